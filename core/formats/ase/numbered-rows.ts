import { countsUp } from '../../geometry/attribute.ts';
import { integerList, type GrowingList, type IntegerList } from '../../growing-list.ts';
import type { AseScanner } from './ase-scanner.ts';

/** A list whose entries carry their own numbers, which nearly always run 0, 1, 2. */
export class NumberedRows<Values extends Float32Array | Float64Array | Int32Array> {
  readonly numbers = integerList();
  /** Where each row stands in the text. */
  readonly offsets = integerList();
  private inOrder?: boolean;
  private rowsByNumber?: Map<number, number>;

  constructor(
    private readonly scanner: AseScanner,
    readonly noun: string,
    readonly values: GrowingList<Values>,
  ) {}

  get count(): number {
    return this.numbers.length;
  }

  /** In the order of the kernel's columns. */
  get columns(): [IntegerList, IntegerList, GrowingList<Values>] {
    return [this.numbers, this.offsets, this.values];
  }

  /** `size` is the number of values in a row. */
  expect(count: number, size: number): void {
    this.numbers.expected = this.offsets.expected = count;
    this.values.expected = size * count;
  }

  /** Whether each row's number is its place. Ask only once the list is whole. */
  get isInOrder(): boolean {
    return (this.inOrder ??= countsUp(this.numbers.view()));
  }

  /** -1 when there is no such row. */
  rowOf(number: number): number {
    if (this.isInOrder) return number >= 0 && number < this.count ? number : -1;
    this.rowsByNumber ??= this.indexRows();
    return this.rowsByNumber.get(number) ?? -1;
  }

  error(row: number, message: string): Error {
    return this.scanner.error(message, this.offsets.items[row]);
  }

  private indexRows(): Map<number, number> {
    const rows = new Map<number, number>();
    this.numbers.view().forEach((number, row) => {
      if (rows.has(number)) throw this.error(row, `${this.noun} ${number} is listed twice`);
      rows.set(number, row);
    });
    return rows;
  }
}

export type DoubleRows = NumberedRows<Float64Array>;
export type FloatRows = NumberedRows<Float32Array>;
export type FaceRows = NumberedRows<Int32Array>;
