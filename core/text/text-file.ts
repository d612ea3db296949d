import { utf8toStringLoose } from '@exodus/bytes/utf8.js';
import type { Place } from '../diagnostic.ts';
import type { Pieces } from '../files/file-source.ts';
import { LINE_FEED, RETURN } from './line-counter.ts';

/** What `peek` gives past the last character. */
export const END = -1;

/** How many bytes are made into a string at a time, and how many lie between two places that are remembered. */
const RUN = 2048;
/** A run reaches this much further both ways, for patterns that look around them. */
const MARGIN = 4;
const [SPACE, QUESTION_MARK] = [32, 63];
const NO_BREAK_SPACE = [0xc2, 0xa0];

const fromUtf8 = (bytes: Uint8Array): string => utf8toStringLoose(bytes as Uint8Array<ArrayBuffer>);

/** UTF-8, or UTF-16 with a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decodeUtf16(bytes) ?? fromUtf8(bytes.subarray(utf8MarkLength(bytes)));
}

function decodeUtf16(bytes: Pieces): string | undefined {
  const mark = bytes.subarray(0, 2).join();
  if (mark !== '255,254' && mark !== '254,255') return undefined;
  return new TextDecoder(mark === '255,254' ? 'utf-16le' : 'utf-16be').decode(bytes.subarray(0, bytes.length));
}

function utf8MarkLength(bytes: Pieces): number {
  return bytes.subarray(0, 3).join() === '239,187,191' ? 3 : 0;
}

/** Keeps every offset: a no-break space becomes two spaces, and each other byte outside ASCII a question mark. */
export function maskToAscii(bytes: Uint8Array): Uint8Array {
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] < 0x80) continue;
    if (bytes[at] === NO_BREAK_SPACE[0] && bytes[at + 1] === NO_BREAK_SPACE[1]) bytes.fill(SPACE, at, at + 2);
    else bytes[at] = QUESTION_MARK;
  }
  return bytes;
}

/**
 * A text that may be too large to hold, in the encodings of `decodeText`. Offsets count bytes of UTF-8. `peek` and
 * `find` see it masked to ASCII, and `slice` as it is.
 */
export class TextFile {
  readonly bytes: Pieces;
  /** The offset of the first character. */
  readonly start: number;
  /** The first slice that was not valid in its encoding. */
  firstUndecoded?: number;
  private run = '';
  private runOrigin = 0;
  private runStart = 0;
  private runEnd = 0;
  private isRunMasked = false;
  /** The place of every multiple of RUN, as far as messages have needed. */
  private readonly places = [{ line: 1, column: 1 }];

  constructor(
    bytes: Pieces,
    private readonly file: string,
  ) {
    const wide = decodeUtf16(bytes);
    this.bytes = wide === undefined ? bytes : new TextEncoder().encode(wide);
    this.start = utf8MarkLength(this.bytes);
  }

  peek(at: number): number {
    if (at >= this.bytes.length) return END;
    if (at < this.runStart || at >= this.runEnd) this.openRun(at);
    return this.run.charCodeAt(at - this.runOrigin);
  }

  /** The offset of the last character of the first match, or the end. `pattern` has the `g` flag, and is short. */
  find(pattern: RegExp, from: number): number {
    for (; from < this.bytes.length; from = this.runEnd) {
      if (from < this.runStart || from >= this.runEnd) this.openRun(from);
      pattern.lastIndex = from - this.runOrigin;
      const last = pattern.test(this.run) ? this.runOrigin + pattern.lastIndex - 1 : Infinity;
      if (last < this.runEnd) return last;
    }
    return this.bytes.length;
  }

  slice(start: number, end: number): string {
    if (start >= this.runStart && end <= this.runEnd && !this.isRunMasked) {
      return this.run.slice(start - this.runOrigin, end - this.runOrigin);
    }
    const text = fromUtf8(this.bytes.subarray(start, end));
    if (text.includes('\uFFFD')) this.firstUndecoded ??= start;
    return text;
  }

  /** The offset after the last character before `end` that is not white space. */
  trimmedEnd(end = this.bytes.length): number {
    for (; end > this.start; end -= RUN) {
      const start = Math.max(this.start, end - RUN);
      const { length } = this.masked(start, end).trimEnd();
      if (length > 0) return start + length;
    }
    return this.start;
  }

  place(offset: number): Required<Place> {
    const { places } = this;
    const run = Math.floor(offset / RUN);
    while (places.length <= run) places.push(this.placeAfter(places.length - 1, places.length * RUN));
    return { file: this.file, ...this.placeAfter(run, offset) };
  }

  private placeAfter(run: number, end: number): { line: number; column: number } {
    let { line, column } = this.places[run];
    const start = Math.max(this.start, run * RUN);
    const bytes = this.bytes.subarray(start, end + 1);
    // Searching is far quicker than looking at each byte, which only the last line needs.
    let lineStart = 0;
    for (const ending of [LINE_FEED, RETURN]) {
      for (let at = -1; (at = bytes.indexOf(ending, at + 1)) >= 0 && at < end - start;) {
        if (ending === RETURN && bytes[at + 1] === LINE_FEED) continue;
        line++;
        column = 1;
        lineStart = Math.max(lineStart, at + 1);
      }
    }
    for (let at = lineStart; at < end - start; at++) if ((bytes[at] & 0xc0) !== 0x80) column++;
    return { line, column };
  }

  private openRun(start: number): void {
    this.runStart = start;
    this.runEnd = Math.min(start + RUN, this.bytes.length);
    this.runOrigin = Math.max(0, start - MARGIN);
    const bytes = this.bytes.subarray(this.runOrigin, this.runEnd + MARGIN);
    const text = fromUtf8(bytes);
    this.isRunMasked = text.length !== bytes.length || text.includes('\uFFFD');
    this.run = this.isRunMasked ? this.masked(this.runOrigin, this.runEnd + MARGIN) : text;
  }

  private masked(start: number, end: number): string {
    // A no-break space may lie across either end.
    const from = Math.max(0, start - 1);
    return fromUtf8(maskToAscii(new Uint8Array(this.bytes.subarray(from, end + 1)))).slice(start - from, end - from);
  }
}
