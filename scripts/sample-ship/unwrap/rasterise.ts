import { Box2, type Vector2 } from 'three';
import { edgesOf } from '../modelling/polygon.ts';

/** Visits each cell whose centre lies in a counter-clockwise triangle grown by a square of radius `margin`. */
export function rasterise(corners: Vector2[], margin: number, visit: (x: number, y: number) => void): void {
  const { min, max } = new Box2().setFromPoints(corners).expandByScalar(margin);
  const sides = edgesOf(corners).map(([from, to]) => {
    const [a, b] = [from.y - to.y, to.x - from.x];
    return { a, b, c: margin * (Math.abs(a) + Math.abs(b)) - a * from.x - b * from.y };
  });
  for (let y = Math.ceil(min.y - 0.5); y + 0.5 <= max.y; y++) {
    for (let x = Math.ceil(min.x - 0.5); x + 0.5 <= max.x; x++) {
      if (sides.every(({ a, b, c }) => a * (x + 0.5) + b * (y + 0.5) + c >= 0)) visit(x, y);
    }
  }
}
