/** What a setting holds while it picks nothing of a model's. */
export const NONE = 'none';

/** Names that a setting can tell apart, from each other and from `none`: a second "Red" is "Red (2)". */
export function distinctNames(names: string[]): string[] {
  const [taken, counts] = [new Set([NONE, ...names]), new Map([[NONE, 1]])];
  return names.map((name) => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && taken.has(`${name} (${count})`)) count++;
    counts.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}
