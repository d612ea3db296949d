const POLL_MS = 5;

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves when the GPU has done all that it has been given. The page is free meanwhile. */
export async function untilDrawn(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await sleep(POLL_MS);
  gl.deleteSync(fence);
}

/** The canvas as it is now. The next picture may be drawn on it before these pixels have come. */
export async function readBack(gl: WebGL2RenderingContext): Promise<ImageData> {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const [buffer, stored] = [gl.createBuffer(), new Uint8Array(4 * width * height)];
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, stored.length, gl.STREAM_READ);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  await untilDrawn(gl);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, stored);
  gl.deleteBuffer(buffer);

  // WebGL's rows run upwards, and its colours are multiplied by alpha.
  const image = new ImageData(width, height);
  const { data } = image;
  for (let row = 0; row < height; row++)
    data.set(stored.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 255) continue;
    for (let channel = 0; channel < 3; channel++) data[at + channel] *= 255 / data[at + 3];
  }
  return image;
}
