/** Phong's exponent, 0 to 1000, as a material's shine. */
export function shineOf(exponent: number): number {
  return Math.sqrt(Math.max(0, Math.min(1, exponent / 1000)));
}
