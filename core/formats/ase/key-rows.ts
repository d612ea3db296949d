import { doubleList, integerList } from '../../growing-list.ts';
import type { AseScanner } from './ase-scanner.ts';

export const CONTROLLER = /^CONTROL_(POS|ROT|SCALE)_(TRACK|LINEAR|TCB|BEZIER)$/;

/** The keys of one controller as written: each is a time in ticks, a value, and what the controller adds. */
export class KeyRows {
  /** The numbers in each key. */
  readonly counts = integerList();
  private readonly offsets = integerList();
  private readonly values = doubleList();

  /** Reads them, from just inside the controller's block. */
  constructor(private readonly scanner: AseScanner) {
    const { kernel } = scanner;
    // In the order of KeyColumn.
    kernel.columns = [this.offsets, this.counts, this.values];
    do kernel.run(kernel.exports.readAseKeys);
    while (kernel.hasMore);
    kernel.call(kernel.exports.flushColumns);
  }

  /** Those of all the keys, end to end. */
  get numbers(): Float64Array {
    return this.values.view();
  }

  tooShort(key: number, least: number): Error {
    const { scanner } = this;
    const offset = (scanner.at = this.offsets.items[key]);
    return scanner.error(`*${scanner.keyword()} needs a time and ${least} numbers`, offset);
  }
}
