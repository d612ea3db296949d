import { expect, test } from 'vitest';
import { buildModel } from '../../core/asset/build-model.ts';
import { boundsOf } from '../../core/model/bounds.ts';
import { createMapRef, createMaterial } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { LEVELS } from '../../core/recipe/kinds.ts';
import { deviationOf } from '../../core/simplify/deviation.ts';
import { lowerLevels } from '../../core/simplify/lower-levels.ts';
import { reducedModel } from '../../core/simplify/reduced-model.ts';
import { drawnBy, runsOf } from '../../core/simplify/runs.ts';
import { simplify } from '../../core/simplify/simplify.ts';
import { refusal } from '../support/files.ts';
import { ball, patch, type Shape } from '../support/patches.ts';

const PLAIN = ['a', 'b'].map((name) => createMaterial(name));
const painted = (repeats: number) => [
  createMaterial('a', { maps: { diffuse: createMapRef('a.png', { transform: [repeats, 0, 0, 0, repeats, 0] }) } }),
];

/** Loose triangles, as an STL has them. */
function soupOf(shapes: Shape[], material = 0, steps = 12) {
  const patches = shapes.map((shape) => patch(shape, steps));
  const loose = (name: 'positions' | 'uvs', size: number) =>
    Float32Array.from(
      patches.flatMap((one) => [...one.indices].flatMap((at) => [...one[name].subarray(size * at, size * at + size)])),
    );
  const positions = loose('positions', 3);
  const indices = new Uint32Array(positions.length / 3).map((_, at) => at);
  return { material, positions, indices, uvSets: [loose('uvs', 2)] };
}

const modelOf = (surfaces: ReturnType<typeof soupOf>[], materials = PLAIN) =>
  buildModel({ materials, nodes: [{ name: 'one', parent: -1, mesh: { surfaces } }] }, () => undefined);

const simplified = (model: Model, triangles: number) =>
  simplify(model, runsOf(model), { triangles, size: 64, bound: new Set(), cutOut: new Set() });

function areaOf({ mesh: { positions, indices }, parts }: Model, part: number) {
  let area = 0;
  for (let at = 0; at < parts[part].triangleCount; at++) {
    const [a, b, c] = [0, 1, 2].map((corner) => 3 * indices[3 * (parts[part].firstTriangle + at) + corner]);
    const [ux, uy, vx, vy] = [b, b + 1, c, c + 1].map((end, lane) => positions[end] - positions[a + (lane % 2)]);
    area += Math.abs(ux * vy - uy * vx) / 2;
  }
  return area;
}

test('the error is the distance to a face, an edge or a corner', () => {
  const triangle = Float32Array.of(0, 0, 0, 4, 0, 0, 0, 4, 0);
  const errorAt = (...point: number[]) => deviationOf(Float32Array.from(point), triangle).error;
  expect([errorAt(1, 1, -2), errorAt(2, -3, 4), errorAt(7, -4, 0), errorAt(3, 3, 0)]).toEqual([2, 5, 5, Math.SQRT2]);
});

test('a cube of loose triangles becomes twelve, with its hard edges', async () => {
  const faces = [0, 1, 2].flatMap((axis) =>
    [0, 1].map((side): Shape => (u, v) => {
      const place = side ? [side, u, v] : [side, v, u];
      return place.map((_, at) => place[(at + 3 - axis) % 3]);
    }),
  );
  const { model, reduction } = await simplified(modelOf([soupOf(faces)]), 12);
  expect(model.mesh.indices).toHaveLength(36);
  expect(reduction.error).toBeLessThan(1e-4);
  expect(model.mesh.normals.every((value) => Math.abs(value - Math.round(value)) < 1e-3)).toBe(true);
});

test('an open border and the line between two materials stay where they were', async () => {
  const halves = [0, 1].map((half) => soupOf([(u, v) => [u + half, v, 0]], half));
  const { model } = await simplified(modelOf(halves), 8);
  expect([areaOf(model, 0), areaOf(model, 1)]).toEqual([expect.closeTo(1, 3), expect.closeTo(1, 3)]);
});

test('a card with two sides keeps both, and its outline', async () => {
  const { model } = await simplified(modelOf([soupOf([(u, v) => [u, v, 0], (u, v) => [v, u, 0]])]), 8);
  expect(areaOf(model, 0)).toBeCloseTo(2, 3);
});

test('a thin rod and a tiny part of its own material outlast a ball', async () => {
  const rod: Shape = (u, v) => ball(u, v).map((value, axis) => (axis === 0 ? 0.8 * value : 0.002 * value + 0.95));
  const speck: Shape = (u, v) => ball(u, v).map((value) => 0.001 * value - 0.9);
  const { model, reduction } = await simplified(modelOf([soupOf([ball, rod], 0, 24), soupOf([speck], 1)]), 150);
  expect(reduction.error).toBeLessThan(0.15);
  expect(model.parts).toHaveLength(2);
  expect(boundsOf(model.mesh.positions).max[1]).toBe(1);
});

test('objects that only touch take no detail from each other', async () => {
  const squashed: Shape = (u, v) => ball(u, v).map((value, axis) => (axis === 0 ? 0.9 * value : value));
  const nodes = [ball, squashed].map((shape) => ({
    name: 'shield',
    parent: -1,
    mesh: { surfaces: [soupOf([shape])] },
  }));
  const { groups } = await simplified(
    buildModel({ materials: PLAIN, nodes }, () => undefined),
    300,
  );
  expect(new Set(groups).size).toBe(2);
});

test('instances count as often as they are drawn', async () => {
  const [shared, single] = [0, 3].map((x) => ({
    surfaces: [soupOf([(u, v) => ball(u, v).map((at) => at + x)], 0, 20)],
  }));
  const nodes = [shared, shared, shared, shared, single].map((mesh) => ({ name: 'ball', parent: -1, mesh }));
  const { model } = await simplified(
    buildModel({ materials: PLAIN, nodes }, () => undefined),
    1000,
  );
  const [first, second] = model.parts.map(({ triangleCount }) => triangleCount);
  expect(4 * first + second).toBeLessThanOrEqual(1000);
  expect(4 * first + second).toBeGreaterThan(950);
});

test('a target that cannot be met names one that can', async () => {
  const model = modelOf([0, 1].map((at) => soupOf([(u, v) => ball(u, v).map((value) => value + 3 * at)], at)));
  const { message } = await refusal(simplified(model, 1));
  const least = Number(/^it cannot have as few as 1 triangle: the least .* is (\d+)$/.exec(message)?.[1]);
  expect(drawnBy((await simplified(model, least)).reduction.runs)).toBeLessThanOrEqual(least);
  expect(least).toBeLessThanOrEqual(12);
});

test('a tiled map keeps its UVs, and any other gets new ones', async () => {
  const hill = soupOf([(u, v) => [u, v, 0.1 * Math.sin(3 * u)]]);
  const [tiled, unique] = await Promise.all([8, 1].map((repeats) => simplified(modelOf([hill], painted(repeats)), 40)));
  expect([tiled.uvSet, unique.uvSet]).toEqual([1, 0]);
  const { positions, uvSets } = tiled.model.mesh;
  expect([...uvSets[0]]).toEqual([...positions].filter((_, at) => at % 3 < 2));
});

test('no triangle of a lower level reaches across the map', async () => {
  // Each pair of triangles is a chart by itself, in one of two far corners of the map.
  const scan = soupOf([ball], 0, 20);
  scan.uvSets[0] = scan.uvSets[0].map(
    (value, at) => 0.1 * value + 0.8 * (Math.floor(at / 12) % 2) + 1e-5 * Math.floor(at / 12),
  );
  const model = modelOf([scan], painted(1));
  const { reductions, levels } = await lowerLevels(model, runsOf(model), ['50%', '100']);
  expect(levels.map(({ triangles }) => Math.round(triangles / 20))).toEqual([40, 20, 5]);
  const { indices, uvSets } = reducedModel(model, reductions[1]).mesh;
  const spans = indices.map(
    (vertex, at) => 10 * Math.abs(uvSets[0][2 * vertex] - uvSets[0][2 * indices[at - (at % 3)]]),
  );
  expect(Math.max(...spans)).toBe(0);
});

test('levels must fall', async () => {
  expect(['50%,25%', '2000, 10%', [500, '10%'], 'none'].map(LEVELS.accepts)).not.toContain(false);
  expect(['25%,50%', '100%', '0', '0.5', '50%,', '', 'half', true].map(LEVELS.accepts)).not.toContain(true);
  const model = modelOf([soupOf([ball])]);
  expect((await refusal(lowerLevels(model, runsOf(model), ['50%', '200']))).message).toMatch(
    /^level 2 \(200\) must have fewer/,
  );
});
