/** A byte for each pixel, as opaque RGBA. */
export function widenGrey(grey: Uint8Array): Uint8Array {
  const pixels = new Uint8Array(4 * grey.length).fill(255);
  for (let at = 0; at < grey.length; at++) pixels[4 * at] = pixels[4 * at + 1] = pixels[4 * at + 2] = grey[at];
  return pixels;
}
