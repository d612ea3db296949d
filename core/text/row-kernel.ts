import kernelBytes from '#text-kernel';
import type { FloatList, IntegerList } from '../growing-list.ts';
import { LIMITS } from '../limits.ts';
import { errorFor } from './faults.ts';
import { END, PADDING, type Fault } from './kernels/terms.ts';
import type { Scanner } from './scanner.ts';

/** An instance of `kernels/index.ts`. */
interface Exports {
  memory: WebAssembly.Memory;
  openWindow: (start: number, length: number) => number;
  moveTo: (offset: number) => void;
  offset: () => number;
  flushColumns: () => void;
  readAseRows: () => number;
  readAseInteger: () => number;
  finishAseMesh: () => void;
  readObjRows: () => number;
}

/** Small enough to stay in the cache. */
const WINDOW_LENGTH = 1 << 16;

const compiled = new WebAssembly.Module(kernelBytes);
const encoder = new TextEncoder();

/** Runs the WebAssembly row readers at a scanner's place, on one window of its text after another. */
export class RowKernel {
  readonly exports: Exports;
  /** Where each column's values go. */
  columns: (FloatList | IntegerList)[] = [];
  private readonly scanner: Scanner;
  private readonly boundary: RegExp;
  private windowEnd = 0;

  /** No row goes on past the end of a match of `boundary`, which has the `g` flag. */
  constructor(scanner: Scanner, boundary: RegExp) {
    this.scanner = scanner;
    this.boundary = boundary;
    const host = {
      mostTriangles: LIMITS.triangles.most,
      raise: (fault: Fault, offset: number, which: number, index: number): never => {
        scanner.at = offset;
        throw errorFor(scanner, fault, which, index);
      },
      rareNumber: (offset: number): number => {
        scanner.at = offset;
        return scanner.number();
      },
      rareNumberEnd: (): number => scanner.at,
      take: (column: number, address: number, count: number): void =>
        this.columns[column].appendBits(this.exports.memory.buffer, address, count),
    };
    this.exports = new WebAssembly.Instance(compiled, { host }).exports as unknown as Exports;
  }

  /** Calls one of the readers, which stops at the end of the window if not before. */
  run(read: () => number): number {
    const { scanner, exports } = this;
    if (scanner.at >= this.windowEnd) this.openWindow(scanner.at);
    exports.moveTo(scanner.at);
    const result = read();
    scanner.at = exports.offset();
    return result;
  }

  /** Whether a reader stopped only because its window ended. */
  get hasMore(): boolean {
    return this.scanner.at >= this.windowEnd && this.scanner.at < this.scanner.text.length;
  }

  private openWindow(start: number): void {
    const { boundary, exports } = this;
    const { text } = this.scanner;
    boundary.lastIndex = start + WINDOW_LENGTH;
    this.windowEnd = boundary.test(text) ? boundary.lastIndex : text.length;
    const part = text.slice(start, this.windowEnd);
    const address = exports.openWindow(start, part.length);
    const bytes = new Uint8Array(exports.memory.buffer, address, part.length + PADDING);
    const { read, written } = encoder.encodeInto(part, bytes);
    if (read !== part.length || written !== read) encoder.encodeInto(toAscii(part), bytes);
    bytes.fill(END, part.length);
  }
}

/** With one byte a character, the kernel's offsets are those of the text. */
function toAscii(text: string): string {
  return text.replaceAll('\u00a0', ' ').replace(/[\u0080-\uffff]/g, '?');
}
