import { expect, test } from 'vitest';
import { cutPolygons } from '../../core/geometry/triangulate.ts';

test.each([0, 1, 2, 3])('a twisted quad that starts at its corner %i keeps all four edges', (start) => {
  // Seen along Z, two of its edges cross.
  const positions = Float32Array.of(0, 0, 0, 4, 0, 0.5, 1, 2, 0, 3, 2, -0.5);
  const rows = Int32Array.from([0, 1, 2, 3], (corner) => (corner + start) % 4);
  const { corners } = cutPolygons(positions, rows, Int32Array.of(4));
  const edges = [...corners].map((corner, at) => `${corner}-${corners[at % 3 === 2 ? at - 2 : at + 1]}`);
  expect(edges).toEqual(expect.arrayContaining(['0-1', '1-2', '2-3', '3-0']));
});
