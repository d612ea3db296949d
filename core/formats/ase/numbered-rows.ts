import { integerList, type GrowingList } from '../../growing-list.ts';
import type { AseScanner } from './ase-scanner.ts';

/** A list whose entries carry their own numbers, which nearly always run 0, 1, 2. */
export class NumberedRows<Values extends Float32Array | Int32Array> {
  readonly values: GrowingList<Values>;
  readonly numbers = integerList();
  /** Where each row stands in the text. */
  readonly offsets = integerList();
  readonly noun: string;
  private readonly scanner: AseScanner;
  private inOrder = true;
  private rowsByNumber?: Map<number, number>;

  constructor(scanner: AseScanner, noun: string, values: GrowingList<Values>) {
    this.scanner = scanner;
    this.noun = noun;
    this.values = values;
  }

  get count(): number {
    return this.numbers.length;
  }

  /** Reads the number of a new row. The caller adds its values. */
  begin(): void {
    this.offsets.push(this.scanner.at);
    const number = this.scanner.integer();
    if (number !== this.count) this.inOrder = false;
    this.numbers.push(number);
  }

  /** -1 when there is no such row. */
  rowOf(number: number): number {
    if (this.inOrder) return number >= 0 && number < this.count ? number : -1;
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

export type FloatRows = NumberedRows<Float32Array>;
export type FaceRows = NumberedRows<Int32Array>;
