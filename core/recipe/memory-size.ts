/** A number alone is in megabytes. */
export type MemorySize = number | `${number}${string}B`;

const UNITS = new Map(Object.entries({ '': 1, k: 1e3, m: 1e6, g: 1e9, ki: 2 ** 10, mi: 2 ** 20, gi: 2 ** 30 }));
/** More was surely meant as bytes, and as megabytes would let every model pass. */
export const MOST_BARE_MEGABYTES = 99_999;
/** With no flags, since a JSON Schema takes it too. */
export const MEMORY_PATTERN = /^(\d+\.?\d*|\.\d+) ?([kKmMgG][iI]?)?[bB]$/;

export function isMemorySize(value: unknown): value is MemorySize {
  if (typeof value === 'number') return value >= 0 && value <= MOST_BARE_MEGABYTES;
  return typeof value === 'string' && MEMORY_PATTERN.test(value);
}

export function bytesIn(size: MemorySize): number {
  const [, amount = size, unit = ''] = typeof size === 'number' ? ['', size, 'm'] : (MEMORY_PATTERN.exec(size) ?? []);
  return Math.round(Number(amount) * (UNITS.get(unit.toLowerCase()) ?? 1));
}
