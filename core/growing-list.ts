type NumberArray = Float32Array | Float64Array | Int32Array | Uint32Array;

interface ArrayType<Items> {
  BYTES_PER_ELEMENT: number;
  new (length: number): Items;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Items;
}

/** Spare room is never touched and so costs no memory, while each copy does. */
const GROWTH = 4;
/** A file's word is believed only once this share of it has come true. */
const PROVEN_SHARE = 1 / 16;

/** An ASE has 27 lists for each object, and many stay empty. */
const EMPTY = new Map<unknown, NumberArray>(
  [Float32Array, Float64Array, Int32Array, Uint32Array].map((Items) => [Items, new Items()]),
);

/** A typed array that grows as it fills. */
export class GrowingList<Items extends NumberArray> {
  length = 0;
  /** Longer than `length`, and replaced on growth. */
  items: Items;
  /** The length that a file says it will reach. Knowing it saves the largest copies. */
  expected = 0;

  constructor(
    private readonly Items: ArrayType<Items>,
    initial: readonly number[] = [],
  ) {
    this.items = EMPTY.get(Items) as Items;
    for (const value of initial) this.push(value);
  }

  push(value: number): void {
    if (this.length === this.items.length) this.reserve(1);
    this.items[this.length++] = value;
  }

  append(values: ArrayLike<number>): void {
    this.reserve(values.length);
    this.items.set(values, this.length);
    this.length += values.length;
  }

  /** Appends the bytes that lie in `buffer` as this list's type. */
  appendBits(buffer: ArrayBuffer, byteOffset: number, byteLength: number): void {
    this.append(new this.Items(buffer, byteOffset, byteLength / this.Items.BYTES_PER_ELEMENT));
  }

  repeat(value: number, count: number): void {
    this.reserve(count);
    this.items.fill(value, this.length, this.length + count);
    this.length += count;
  }

  view(): Items {
    return this.length === this.items.length ? this.items : (this.items.subarray(0, this.length) as Items);
  }

  private reserve(count: number): void {
    const needed = this.length + count;
    if (needed <= this.items.length) return;
    const isAsExpected = needed <= this.expected && needed >= PROVEN_SHARE * this.expected;
    const larger = new this.Items(isAsExpected ? this.expected : Math.max(needed, GROWTH * this.length));
    if (this.length > 0) larger.set(this.view());
    this.items = larger;
  }
}

export type FloatList = GrowingList<Float32Array>;
export type DoubleList = GrowingList<Float64Array>;
export type IntegerList = GrowingList<Int32Array>;

export const floatList = (initial?: readonly number[]): FloatList =>
  new GrowingList<Float32Array>(Float32Array, initial);
export const doubleList = (initial?: readonly number[]): DoubleList =>
  new GrowingList<Float64Array>(Float64Array, initial);
export const integerList = (initial?: readonly number[]): IntegerList =>
  new GrowingList<Int32Array>(Int32Array, initial);
