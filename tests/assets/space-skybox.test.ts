import sharp from 'sharp';
import { expect, it } from 'vitest';

const SIZE = 1024;
const LAST = SIZE - 1;

/** The pixel at `step` along an edge and `depth` in from it. */
const EDGES = {
  top: (step: number, depth: number) => depth * SIZE + step,
  bottom: (step: number, depth: number) => (LAST - depth) * SIZE + step,
  left: (step: number, depth: number) => step * SIZE + depth,
  right: (step: number, depth: number) => step * SIZE + LAST - depth,
};
type Edge = keyof typeof EDGES;

/** The twelve seams of an OpenGL cube map, and whether the two edges run opposite ways. */
const SEAMS: [number, Edge, number, Edge, boolean][] = [
  [4, 'right', 0, 'left', false],
  [0, 'right', 5, 'left', false],
  [5, 'right', 1, 'left', false],
  [1, 'right', 4, 'left', false],
  [2, 'bottom', 4, 'top', false],
  [2, 'right', 0, 'top', true],
  [2, 'top', 5, 'top', true],
  [2, 'left', 1, 'top', false],
  [3, 'top', 4, 'bottom', false],
  [3, 'right', 0, 'bottom', false],
  [3, 'bottom', 5, 'bottom', true],
  [3, 'left', 1, 'bottom', true],
];

const faces = await Promise.all(
  [0, 1, 2, 3, 4, 5].map((face) => sharp(`assets/skyboxes/space_${face}.jpg`).raw().toBuffer()),
);

function blueAlong(face: number, edge: Edge, depth: number): number[] {
  return Array.from({ length: SIZE }, (_, step) => faces[face][3 * EDGES[edge](step, depth) + 2]);
}

function difference(first: number[], second: number[]): number {
  return first.reduce((sum, value, index) => sum + Math.abs(value - second[index]), 0);
}

it.each(SEAMS)('the space skybox has no seam from %i %s to %i %s', (face, edge, other, otherEdge, reversed) => {
  const [here, there] = [blueAlong(face, edge, 0), blueAlong(other, otherEdge, 0)];
  const stepWithinFace = difference(here, blueAlong(face, edge, 2));
  expect(difference(here, reversed ? there.reverse() : there)).toBeLessThan(1.5 * stepWithinFace);
});
