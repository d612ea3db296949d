type Point = [time: number, value: number];

function along([a, b, c, d]: Point[], axis: number, share: number): number {
  const rest = 1 - share;
  return rest ** 3 * a[axis] + 3 * rest * share * (rest * b[axis] + share * c[axis]) + share ** 3 * d[axis];
}

/** The value at a time of the curve from a key, by its handle and the next key's, to the next key. */
export function bezierAt(points: [Point, Point, Point, Point], time: number): number {
  let share = 0.5;
  for (let step = 0.25; step > 1e-7; step /= 2) share += along(points, 0, share) < time ? step : -step;
  return along(points, 1, share);
}
