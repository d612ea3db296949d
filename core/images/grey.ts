/** A byte for each pixel, as opaque RGBA. */
export function widenGrey(grey: Uint8Array): Uint8Array {
  const pixels = new Uint8Array(4 * grey.length).fill(255);
  for (let at = 0; at < grey.length; at++) pixels[4 * at] = pixels[4 * at + 1] = pixels[4 * at + 2] = grey[at];
  return pixels;
}

/** A byte for each pixel. Undefined if that would lose a colour or an alpha. */
export function narrowGrey(pixels: Uint8Array): Uint8Array | undefined {
  const grey = new Uint8Array(pixels.length / 4);
  for (let at = 0, from = 0; at < grey.length; at++, from += 4) {
    const red = pixels[from];
    if (pixels[from + 1] !== red || pixels[from + 2] !== red || pixels[from + 3] !== 255) return undefined;
    grey[at] = red;
  }
  return grey;
}
