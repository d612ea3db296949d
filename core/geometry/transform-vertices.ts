import { vec3 } from 'gl-matrix';

/** Takes the first three of every `size` floats through a matrix. */
export function transform(from: Float32Array, to: Float32Array, size: number, m: ArrayLike<number>): Float32Array {
  for (let at = 0; at < from.length; at += size) {
    const x = from[at];
    const y = from[at + 1];
    const z = from[at + 2];
    to[at] = m[0] * x + m[4] * y + m[8] * z + m[12];
    to[at + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    to[at + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
  return to;
}

/** What keeps a normal square to its surface, even under a matrix that flattens it. */
export function normalMatrixOf(matrix: ArrayLike<number>): number[] {
  const [x, y, z] = [0, 4, 8].map((at): vec3 => [matrix[at], matrix[at + 1], matrix[at + 2]]);
  const column = (a: vec3, b: vec3): number[] => [...vec3.cross([0, 0, 0], a, b), 0];
  const columns = [...column(y, z), ...column(z, x), ...column(x, y), 0, 0, 0, 0];
  const sign = vec3.dot(x, columns as vec3) < 0 ? -1 : 1;
  const largest = Math.max(...columns.map(Math.abs)) || 1;
  return columns.map((value) => (sign * value) / largest);
}

/** What takes a direction to unit length, or 0 for one that has none. */
export function toUnit(directions: Float32Array, at: number): number {
  const length = Math.sqrt(directions[at] ** 2 + directions[at + 1] ** 2 + directions[at + 2] ** 2);
  return length > 1e-20 && length < Infinity ? 1 / length : 0;
}

export function toUnitLength(directions: Float32Array, size: number): Float32Array {
  for (let at = 0; at < directions.length; at += size) {
    const scale = toUnit(directions, at);
    for (let lane = at; lane < at + 3; lane++) directions[lane] = scale && scale * directions[lane];
  }
  return directions;
}
