import type { Place } from '../diagnostic.ts';

export const LINE_FEED = 10;
export const RETURN = 13;

/** Turns offsets into lines and columns. Messages mostly come in file order, so it counts on from the last one. */
export class LineCounter {
  private counted = 0;
  private line = 1;
  private lineStart = 0;

  constructor(
    readonly text: string,
    private readonly file: string,
  ) {}

  place(offset: number): Required<Place> {
    if (offset < this.counted) [this.counted, this.line, this.lineStart] = [0, 1, 0];
    for (let at = this.counted; at < offset; at++) {
      const code = this.text.charCodeAt(at);
      if (code === LINE_FEED || (code === RETURN && this.text.charCodeAt(at + 1) !== LINE_FEED)) {
        this.line++;
        this.lineStart = at + 1;
      }
    }
    this.counted = offset;
    return { file: this.file, line: this.line, column: offset - this.lineStart + 1 };
  }
}
