import kernelBytes from '#text-kernel';
import type { DoubleList, FloatList, IntegerList } from '../growing-list.ts';
import { LIMITS } from '../limits.ts';
import { errorFor } from './faults.ts';
import { END, PADDING, type Fault } from './kernels/terms.ts';
import type { Scanner } from './scanner.ts';
import { maskToAscii } from './text-file.ts';

/** An instance of `kernels/index.ts`. */
interface Exports {
  memory: WebAssembly.Memory;
  reset: () => void;
  openWindow: (start: number, length: number) => number;
  isAscii: (address: number, length: number) => number;
  moveTo: (offset: number) => void;
  offset: () => number;
  flushColumns: () => void;
  readAseRows: () => number;
  readAseKeys: () => void;
  readAseInteger: () => number;
  finishAseMesh: () => void;
  readObjRows: () => number;
  nextObjRow: () => number;
}

/** Small enough to stay in the cache. */
const WINDOW_LENGTH = 1 << 16;

/** A file is read without a pause, so one instance serves them all. This is whom it works for, during a call. */
const callers: RowKernel[] = [];

const host = {
  mostTriangles: LIMITS.triangles.most,
  raise: (fault: Fault, offset: number, which: number, index: number): never => {
    const { scanner } = callers[0];
    scanner.at = offset;
    throw errorFor(scanner, fault, which, index);
  },
  rareNumber: (offset: number): number => {
    const { scanner } = callers[0];
    scanner.at = offset;
    return scanner.number();
  },
  rareNumberEnd: (): number => callers[0].scanner.at,
  take: (column: number, address: number, count: number): void =>
    callers[0].columns[column].appendBits(kernel.memory.buffer, address, 4 * count),
};

const kernel = new WebAssembly.Instance(new WebAssembly.Module(kernelBytes), { host }).exports as unknown as Exports;

/** Runs the WebAssembly row readers at a scanner's place, on one window of its text after another. */
export class RowKernel {
  readonly exports = kernel;
  /** Where each column's values go. */
  columns: (DoubleList | FloatList | IntegerList)[] = [];
  private windowEnd = 0;

  /** Takes the kernel over from the file before. No row goes on past the end of a match of `boundary`. */
  constructor(
    readonly scanner: Scanner,
    private readonly boundary: RegExp,
  ) {
    kernel.reset();
  }

  /** Calls one of the readers, which stops at the end of the window if not before. */
  run<Result>(read: () => Result): Result {
    const { scanner } = this;
    if (scanner.at >= this.windowEnd) this.openWindow(scanner.at);
    kernel.moveTo(scanner.at);
    const result = this.call(read);
    scanner.at = kernel.offset();
    return result;
  }

  /** Calls one of the exports that only hand over columns. */
  call<Result>(work: () => Result): Result {
    callers.push(this);
    try {
      return work();
    } finally {
      callers.pop();
    }
  }

  /** Whether a reader stopped only because its window ended. */
  get hasMore(): boolean {
    return this.scanner.at >= this.windowEnd && this.scanner.at < this.scanner.text.bytes.length;
  }

  private openWindow(start: number): void {
    const { text } = this.scanner;
    this.windowEnd = Math.min(text.find(this.boundary, start + WINDOW_LENGTH) + 1, text.bytes.length);
    const length = this.windowEnd - start;
    const address = kernel.openWindow(start, length);
    const window = new Uint8Array(kernel.memory.buffer, address, length + PADDING);
    window.set(text.bytes.subarray(start, this.windowEnd));
    if (!kernel.isAscii(address, length)) maskToAscii(window.subarray(0, length));
    window.fill(END, length);
  }
}
