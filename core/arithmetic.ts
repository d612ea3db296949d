export const ARITHMETIC = {
  '+': (a: number, b: number): number => a + b,
  '-': (a: number, b: number): number => a - b,
  '*': (a: number, b: number): number => a * b,
  '/': (a: number, b: number): number => a / b,
};

/** Its multiples spread evenly from 0 to 1, once their whole parts are dropped. */
export const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Brings a value into the range from 0 to 1. */
export const saturate = (value: number): number => Math.max(0, Math.min(1, value));

/** An S-curve from 0 to 1, which is level at both ends and beyond them. */
export function smoothstep(value: number): number {
  const share = saturate(value);
  return share * share * (3 - 2 * share);
}
