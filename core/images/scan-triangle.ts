/**
 * Visits the rows from `top` to `bottom` of a triangle, with where each enters and leaves it. Everything is in texels,
 * whose centres lie at whole numbers.
 */
export function scanTriangle(
  xs: Float64Array,
  ys: Float64Array,
  top: number,
  bottom: number,
  visit: (row: number, left: number, right: number) => void,
): void {
  for (let row = Math.ceil(top); row <= bottom; row++) {
    let left = Infinity;
    let right = -Infinity;
    for (let from = 0; from < 3; from++) {
      const to = (from + 1) % 3;
      const share = (row - ys[from]) / (ys[to] - ys[from]);
      if (!(share >= 0 && share <= 1)) continue;
      const crossing = xs[from] + share * (xs[to] - xs[from]);
      left = Math.min(left, crossing);
      right = Math.max(right, crossing);
    }
    visit(row, left, right);
  }
}
