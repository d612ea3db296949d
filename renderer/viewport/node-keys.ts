/** A key for each node's name that tells namesakes apart. */
export function nodeKeysOf(names: string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => `${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)} ${name}`);
}
