import { Line3, Vector3 } from 'three';
import { NACELLE_X } from '../design/wings.ts';
import { distanceToSegment } from '../modelling/polygon.ts';
import { box, line, type Paint, PALETTE, type Spot } from './paint.ts';

/** The hull number, 27, as strokes through x, y points on a grid two units high. */
const NUMBER_STROKES: Line3[] = [
  [-1.3, 0.7, -1.05, 1, -0.5, 1, -0.25, 0.7, -0.25, 0.3, -1.3, -0.5, -1.3, -1, -0.25, -1],
  [0.3, 1, 1.35, 1, 1.35, 0.6, 0.7, -1],
].flatMap((path) => {
  const point = (index: number): Vector3 => new Vector3(path[2 * index], path[2 * index + 1], 0);
  return Array.from({ length: path.length / 2 - 1 }, (_, index) => new Line3(point(index), point(index + 1)));
});

/** Coverage of the hull number, at a point measured rightwards and upwards from its middle. */
function hullNumber(right: number, up: number, height: number): number {
  if (box(right, up, height, height) > 0) return 0;
  const point = new Vector3(right, up, 0).divideScalar(height / 2);
  const distances = NUMBER_STROKES.map((stroke) => distanceToSegment(point, stroke));
  return line((Math.min(...distances) * height) / 2, 0.2 * height);
}

/** The fleet's stripe: a broad primary band from 0 to `width`, then a gap, then a narrow secondary one. */
function stripe(paint: Paint, offset: number, width: number): void {
  paint.primary = Math.max(paint.primary, line(offset - width / 2, width));
  paint.secondary = Math.max(paint.secondary, line(offset - width - 0.5, 0.55));
}

/** Stripes and markings, which go on bare armour only. */
export function paintLivery(paint: Paint, { part, position, normal }: Spot): void {
  const { y, z } = position;
  const x = Math.abs(position.x);
  // Lettering must read from the left on both sides of the ship.
  const rightwards = -Math.sign(normal.x);
  if (part === 'Hull' && z > 4) {
    stripe(paint, x - 1, 1.15);
  } else if (part === 'Hull' || part === 'Bridge') {
    paint.primary = normal.y > 0.5 ? line(x, 1.1) : 0;
  } else if (part.startsWith('Wing') && x > NACELLE_X) {
    stripe(paint, 18.2 - x, 1.5);
    const right = Math.sign(normal.y) * Math.sign(position.x) * (x - 14.55);
    paint.cover(PALETTE.black, hullNumber(right, -11.2 - z, 1.1));
  } else if (part.startsWith('Fin')) {
    stripe(paint, 7.2 - y, 1.9);
    paint.cover(PALETTE.black, hullNumber(rightwards * (z + 14.4), y - 3.65, 0.8));
  } else if (part.startsWith('Nacelle')) {
    paint.secondary = line(z + 6.85, 0.55);
  }
}
