/** A square image of running sums, with v = 0 in its first row. */
export class Canvas {
  /** Red, green, blue and the number of samples, for each texel. */
  private readonly sums: Float32Array;

  constructor(
    private readonly size: number,
    private readonly encode: (value: number) => number = (value) => value,
  ) {
    this.sums = new Float32Array(size * size * 4);
  }

  add(texel: number, red: number, green: number, blue: number): void {
    this.sums[4 * texel] += red;
    this.sums[4 * texel + 1] += green;
    this.sums[4 * texel + 2] += blue;
    this.sums[4 * texel + 3]++;
  }

  /** Lends each empty texel the samples of the nearest painted one, so that no seam shows under mipmaps. */
  private fillGutters(): void {
    const { size, sums } = this;
    const queue = Array.from({ length: size * size }, (_, texel) => texel).filter((texel) => sums[4 * texel + 3] > 0);
    for (const texel of queue) {
      const x = texel % size;
      for (const next of [x > 0 ? texel - 1 : -1, x < size - 1 ? texel + 1 : -1, texel - size, texel + size]) {
        if (sums[4 * next + 3] !== 0) continue;
        sums.copyWithin(4 * next, 4 * texel, 4 * texel + 4);
        queue.push(next);
      }
    }
  }

  /** RGB bytes, top row first. */
  toBytes(): Uint8ClampedArray {
    const { size, sums } = this;
    this.fillGutters();
    return new Uint8ClampedArray(size * size * 3).map((_, index) => {
      const pixel = Math.floor(index / 3);
      const texel = (size - 1 - Math.floor(pixel / size)) * size + (pixel % size);
      return Math.round(255 * this.encode(sums[4 * texel + (index % 3)] / sums[4 * texel + 3]));
    });
  }
}
