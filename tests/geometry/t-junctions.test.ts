import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { doubleAreaOf } from '../../core/geometry/measure.ts';
import { fixTJunctions, locateTJunctions } from '../../core/geometry/t-junctions.ts';
import type { Model } from '../../core/model/model.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import '../support/seeded.ts';

const trianglesOf = ({ mesh: { indices } }: Model) =>
  Array.from({ length: indices.length / 3 }, (_, at) => [...indices.subarray(3 * at, 3 * at + 3)]);

const areaOf = (model: Model) =>
  trianglesOf(model).reduce((sum, [a, b, c]) => sum + doubleAreaOf(model.mesh.positions, a, b, c) / 2, 0);

/** The length of the edges that no triangle runs back along. A junction leaves its edges open. */
function openLength(model: Model) {
  const at = (vertex: number) => model.mesh.positions.subarray(3 * vertex, 3 * vertex + 3);
  const edges = trianglesOf(model).flatMap((corners) => corners.map((a, side) => [at(a), at(corners[(side + 1) % 3])]));
  const keys = new Set(edges.map((edge) => edge.join(' ')));
  return edges.reduce((sum, [a, b]) => sum + (keys.has([b, a].join(' ')) ? 0 : vec3.distance(a, b)), 0);
}

/** A triangle below the x axis, whose tip is at the given place. */
const touching = (x: number, y = 0) => [x, y, 0, x - 0.1, -1, 0, x + 0.1, -1, 0];
const withoutJunctions = (model: Model) => fixTJunctions(model).model;
const BIG = [0, 0, 0, 4, 0, 0, 0, 4, 0];

test('splits across objects, and interpolates every attribute', () => {
  const model = modelOf(BIG, touching(1));
  const { mesh } = model;
  mesh.normals.set([1, 0, 0], 3);
  mesh.colours = new Float32Array(18).fill(1, 3, 6);
  mesh.tangents = new Float32Array(24).map((_, at) => [0, 1, 0, -1][at % 4]);
  mesh.morphs = [{ vertices: Uint32Array.of(1), positions: Float32Array.of(8, 8, 8), normals: new Float32Array(3) }];
  expect([...locateTJunctions(model)]).toEqual([3, 1, 0]);

  const fixed = withoutJunctions(model);
  expect(fixed.parts.map((part) => [part.firstTriangle, part.triangleCount])).toEqual([
    [0, 2],
    [2, 1],
  ]);
  const last = (values: Float32Array | undefined, size: number) => [...values!.subarray(6 * size)];
  expect(last(fixed.mesh.positions, 3)).toEqual([1, 0, 0]);
  expect(last(fixed.mesh.uvSets[0], 2)).toEqual([1, 0]);
  expect(last(fixed.mesh.colours, 3)).toEqual([0.25, 0.25, 0.25]);
  expect(last(fixed.mesh.tangents, 4)).toEqual([0, 1, 0, -1]);
  expect(fixed.mesh.morphs).toMatchObject([
    { vertices: Uint32Array.of(1, 6), positions: Float32Array.of(8, 8, 8, 2, 2, 2) },
  ]);
  expect(last(fixed.mesh.normals, 3)).toEqual([1, 0, 3].map((value) => expect.closeTo(value / Math.sqrt(10), 6)));
});

test('merges skin weights by joint', () => {
  const model = modelOf([...BIG, ...touching(1)]);
  model.mesh.skin = { joints: new Float32Array(24), weights: new Float32Array(24) };
  model.mesh.skin.joints.set([7, 2, 0, 0, 2, 5, 0, 0]);
  model.mesh.skin.weights.set([0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0]);
  const { joints, weights } = withoutJunctions(model).mesh.skin!;
  expect([...joints.subarray(24)]).toEqual([2, 7, 5, 0]);
  expect([...weights.subarray(24)]).toEqual([0.5, 0.375, 0.125, 0]);
});

test('leaves parts that move differently, near misses and degenerate triangles', () => {
  const moving = modelOf(BIG, touching(1));
  const track = { times: Float32Array.of(0), values: Float32Array.of(0, 0, 0), interpolation: 'step' as const };
  moving.clips = [{ name: 'Go', tracks: [{ ...track, node: 1, path: 'translation' }] }];
  expect(withoutJunctions(moving)).toBe(moving);
  moving.nodes[0].parent = -1;
  moving.nodes[1].parent = 0;
  moving.clips[0].tracks[0].node = 0;
  expect(locateTJunctions(moving)).toHaveLength(3);

  expect(locateTJunctions(modelOf(BIG, touching(1, -0.001)))).toHaveLength(0);
  const flat = [0, 0, 0, 4, 0, 0, 4, 0, 0, 2, 2, 2, 2, 2, 2, 2, 2, 2];
  expect(trianglesOf(withoutJunctions(modelOf([...BIG, ...flat], touching(1))))).toHaveLength(5);
});

type Cuts = { share: number; halves: Cuts[] } | undefined;
const cuts = (depth: number): fc.Arbitrary<Cuts> =>
  depth === 0
    ? fc.constant(undefined)
    : fc.option(
        fc.record({ share: fc.integer({ min: 1, max: 3 }), halves: fc.tuple(cuts(depth - 1), cuts(depth - 1)) }),
        { nil: undefined },
      );

function tiles(cut: Cuts, [left, bottom, right, top]: number[], isUpright = true): number[] {
  if (!cut) return rectangle(left, bottom, right, top);
  const [x, y] = [left + ((right - left) * cut.share) / 4, bottom + ((top - bottom) * cut.share) / 4];
  const first = isUpright ? [left, bottom, x, top] : [left, bottom, right, y];
  const second = isUpright ? [x, bottom, right, top] : [left, y, right, top];
  return [first, second].flatMap((box, half) => tiles(cut.halves[half], box, !isUpright));
}

test('closes a square of any tiles, however it is turned, placed and rounded, and then has nothing to do', () => {
  const angle = fc.integer({ min: 0, max: 359 });
  const placings = fc.constantFrom([1e-6, 0], [1, 50], [1e9, 0], [5, 0, 4], [300, 1000, 4]);
  fc.assert(
    fc.property(cuts(5), fc.tuple(angle, angle, angle), placings, (cut, angles, [size, offset, decimals]) => {
      const flat = tiles(cut, [0, 0, size, size]);
      const turn = quat.fromEuler([0, 0, 0, 1], ...angles);
      const placed = flat.map((_, at) => {
        const value = vec3.transformQuat([0, 0, 0], flat.slice(at - (at % 3)), turn)[at % 3] + offset;
        return decimals ? Number(value.toFixed(decimals)) + 0 : value + 0;
      });
      const fixed = withoutJunctions(modelOf(placed));
      expect(areaOf(fixed) / size ** 2).toBeCloseTo(1, 3);
      expect(openLength(fixed) / size).toBeCloseTo(4, 3);
      expect(withoutJunctions(fixed)).toBe(fixed);
    }),
  );
});

test('a second run does nothing even to triangles that cross one another', () => {
  const corner = fc.tuple(fc.nat(6), fc.nat(6), fc.nat(1));
  fc.assert(
    fc.property(fc.array(fc.tuple(corner, corner, corner), { minLength: 1, maxLength: 30, size: 'max' }), (soup) => {
      const model = modelOf(soup.flat(2));
      const fixed = withoutJunctions(model);
      expect(areaOf(fixed)).toBeCloseTo(areaOf(model), 6);
      expect(locateTJunctions(fixed)).toHaveLength(0);
    }),
  );
});

test('long thin strips are split at each junction and nowhere else', () => {
  const strips = Array.from({ length: 10_000 }, (_, row) => {
    const [bottom, top] = [row / 1024, (row + 1) / 1024];
    return row % 2
      ? rectangle(0, bottom, 1000, top)
      : [...rectangle(0, bottom, 300, top), ...rectangle(300, bottom, 1000, top)];
  });
  expect(withoutJunctions(modelOf(strips.flat())).parts[0].triangleCount).toBe(30_000 + 9999);
});
