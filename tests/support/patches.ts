/** The point at u and v, each from 0 to 1. */
export type Shape = (u: number, v: number) => number[];

/** Of radius 1. It is rounded, so that its seam and its poles close. */
export const ball: Shape = (u, v) => {
  const [turn, ring] = [2 * Math.PI * u, Math.sin(Math.PI * v)];
  return [ring * Math.sin(turn), -Math.cos(Math.PI * v), ring * Math.cos(turn)].map(
    (at) => Math.round(at * 1e6) / 1e6 + 0,
  );
};

/** A grid of `steps` squares each way. `each` gives any other values for its vertices. */
export function patch(shape: Shape, steps: number) {
  const side = steps + 1;
  const grid = Array.from({ length: side * side }, (_, at) => [(at % side) / steps, Math.floor(at / side) / steps]);
  const each = (values: Shape) => Float32Array.from(grid.flatMap(([u, v]) => values(u, v)));
  const squares = Array.from({ length: steps * steps }, (_, at) => at + Math.floor(at / steps));
  const indices = Uint16Array.from(squares.flatMap((at) => [at, at + 1, at + side + 1, at, at + side + 1, at + side]));
  return { positions: each(shape), uvs: each((u, v) => [u, v]), indices, each };
}
