/** The very same ones, in the same order. */
export function haveSameItems(one: readonly unknown[], other: readonly unknown[] | undefined): boolean {
  return one.length === other?.length && one.every((item, at) => item === other[at]);
}
