/** An image that is worked out, where there is no file. Two of one name are the same. */
export interface Pattern {
  name: string;
  size: [width: number, height: number, layers?: number];
  /** From 0 to 255. It is opaque without a fourth number. */
  texelAt: (x: number, y: number, layer: number) => number[];
}

/** Checks show the shape and the UVs, and cannot be mistaken for art. */
export function checksOf(...colours: [number[], number[]]): Pattern {
  return { name: `checks ${colours.join()}`, size: [16, 16], texelAt: (x, y) => colours[(x + y) % 2] };
}

export function paint({ size: [width, height, layers = 1], texelAt }: Pattern): Uint8Array {
  const pixels = new Uint8Array(4 * width * height * layers).fill(255);
  for (let at = 0; 4 * at < pixels.length; at++)
    pixels.set(texelAt(at % width, Math.floor(at / width) % height, Math.floor(at / (width * height))), 4 * at);
  return pixels;
}
