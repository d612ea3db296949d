/** Makes a value once for each pair of keys, which are told apart as a Map does. */
export class PairCache<Value> {
  private readonly values = new Map<unknown, Map<unknown, Value>>();

  get(first: unknown, second: unknown, make: () => Value): Value {
    const row = this.values.get(first) ?? new Map<unknown, Value>();
    const value = row.get(second) ?? make();
    this.values.set(first, row.set(second, value));
    return value;
  }
}
