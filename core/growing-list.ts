type NumberArray = Float32Array | Int32Array | Uint32Array;

/** A typed array that doubles as it fills. */
export class GrowingList<Items extends NumberArray> {
  length = 0;
  /** Longer than `length`, and replaced on growth. */
  items: Items;
  private readonly Items: new (length: number) => Items;

  constructor(Items: new (length: number) => Items, initial: readonly number[] = []) {
    this.Items = Items;
    this.items = new Items(16);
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

  repeat(value: number, count: number): void {
    this.reserve(count);
    this.items.fill(value, this.length, this.length + count);
    this.length += count;
  }

  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }

  private reserve(count: number): void {
    if (this.length + count <= this.items.length) return;
    const larger = new this.Items(Math.max(this.length + count, 2 * this.length));
    larger.set(this.items);
    this.items = larger;
  }
}

export type FloatList = GrowingList<Float32Array>;
export type IntegerList = GrowingList<Int32Array>;

export const floatList = (initial?: readonly number[]): FloatList => new GrowingList(Float32Array, initial);
export const integerList = (initial?: readonly number[]): IntegerList => new GrowingList(Int32Array, initial);
