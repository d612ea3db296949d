import { scanTriangle } from '../images/scan-triangle.ts';
import type { UvLayout } from './uv-layout.ts';

/** Texels are counted from the start of the map, top row first. `end` is one past the last. */
type SpanVisitor = (start: number, end: number) => void;

/**
 * Makes a function that visits the texels whose centres a triangle covers. A centre on an edge belongs to both
 * neighbours if `slack`, in texels, is positive, and to neither if it is negative.
 */
export function spanScanner(
  indices: Uint32Array,
  { uvs, uOrigin, vOrigin }: Pick<UvLayout, 'uvs' | 'uOrigin' | 'vOrigin'>,
  size: number,
  slack: number,
): (triangle: number, visit: SpanVisitor) => void {
  const [xs, ys] = [new Float64Array(3), new Float64Array(3)];
  return (triangle, visit) => {
    for (let corner = 0; corner < 3; corner++) {
      const at = 2 * indices[3 * triangle + corner];
      xs[corner] = size * (uvs[at] - uOrigin) - 0.5;
      ys[corner] = size * (1 - (uvs[at + 1] - vOrigin)) - 0.5;
    }
    if ((xs[1] - xs[0]) * (ys[2] - ys[0]) === (xs[2] - xs[0]) * (ys[1] - ys[0])) return;
    const bottom = Math.min(size - 1, Math.max(ys[0], ys[1], ys[2]) + Math.min(slack, 0));
    const top = Math.max(0, Math.min(ys[0], ys[1], ys[2]) - Math.min(slack, 0));
    scanTriangle(xs, ys, top, bottom, (row, left, right) => {
      const start = Math.max(0, Math.ceil(left - slack));
      const end = Math.min(size, Math.floor(right + slack) + 1);
      if (start < end) visit(row * size + start, row * size + end);
    });
  };
}
