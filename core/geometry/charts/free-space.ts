/** The texels that a chart touches, as runs along rows: three numbers each, which are the row, the start and the end. */
export interface Footprint {
  width: number;
  height: number;
  runs: number[];
}

export interface Spot {
  x: number;
  y: number;
}

/** What is left of a strip of texels that has a width and no top. */
export class FreeSpace {
  /** For each row, the start and the end of each free stretch, from the left. Rows past the last are empty. */
  private readonly rows: number[][] = [];

  constructor(
    private readonly width: number,
    private readonly gutter: number,
  ) {}

  /** The lowest spot, and then the leftmost, from row `first` to row `last`. */
  find({ width, runs }: Footprint, first: number, last: number): Spot | undefined {
    const mostX = this.width - width;
    // The run that was last in the way is the likeliest to be so again.
    let at = 0;
    for (let y = first; y <= last; y++) {
      let x = 0;
      for (let fitting = 0; x <= mostX;) {
        const start = runs[at + 1];
        const next = this.nextGap(y + runs[at], x + start, runs[at + 2] - start) - start;
        fitting = next === x ? fitting + 3 : 3;
        x = next;
        if (x > mostX) break;
        if (fitting === runs.length) return { x, y };
        at = (at + 3) % runs.length;
      }
    }
    return undefined;
  }

  /** Takes the footprint, and a gutter all round it. */
  take({ height, runs }: Footprint, { x, y }: Spot): void {
    const { rows, gutter } = this;
    while (rows.length < y + height + gutter) rows.push([0, this.width]);
    for (let at = 0; at < runs.length; at += 3) {
      const [start, end] = [x + runs[at + 1] - gutter, x + runs[at + 2] + gutter];
      const middle = y + runs[at];
      const isRepeat =
        at > 0 && runs[at - 3] === runs[at] - 1 && runs[at - 2] === runs[at + 1] && runs[at - 1] === runs[at + 2];
      const first = isRepeat ? middle + gutter : Math.max(middle - gutter, 0);
      for (let row = first; row <= middle + gutter; row++) cut(rows[row], start, end);
    }
  }

  /** The first place from `x` on at which the row has `length` free texels, or one past its end. */
  private nextGap(row: number, x: number, length: number): number {
    if (row >= this.rows.length) return x;
    const stretches = this.rows[row];
    for (let at = 0; at < stretches.length; at += 2) {
      const start = Math.max(stretches[at], x);
      if (stretches[at + 1] - start >= length) return start;
    }
    return this.width + 1;
  }
}

function cut(stretches: number[], start: number, end: number): void {
  for (let at = stretches.length - 2; at >= 0 && stretches[at + 1] > start; at -= 2) {
    if (stretches[at] >= end) continue;
    const [keepsLeft, keepsRight] = [stretches[at] < start, stretches[at + 1] > end];
    if (keepsLeft && keepsRight) stretches.splice(at + 1, 0, start, end);
    else if (keepsLeft) stretches[at + 1] = start;
    else if (keepsRight) stretches[at] = end;
    else stretches.splice(at, 2);
  }
}
