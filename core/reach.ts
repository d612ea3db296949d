/** The items themselves, and all that can be reached from them by `next`, nearest first. */
export function reach<Item>(items: readonly Item[], next: (item: Item) => readonly Item[]): Item[] {
  const reached = new Set(items);
  for (const item of reached) for (const each of next(item)) reached.add(each);
  return [...reached];
}
