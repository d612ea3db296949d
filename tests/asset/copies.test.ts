import fc from 'fast-check';
import { Matrix4, Quaternion } from 'three';
import { expect, test } from 'vitest';
import type { AssetMesh, AssetNode } from '../../core/asset/asset.ts';
import { buildMappedModel } from '../../core/asset/build-model.ts';
import { summarise } from '../../core/checks/summary.ts';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import { writeBin, writeBinWithCopies } from '../../core/formats/bin/write-bin.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import { fixTJunctions, surveyTJunctions } from '../../core/geometry/t-junctions.ts';
import type { Track } from '../../core/model/clip.ts';
import type { Model } from '../../core/model/model.ts';
import { BAKE_SETTINGS } from '../../core/recipe/bake-settings.ts';
import { defaultsOf } from '../../core/recipe/setting.ts';
import { bakeModel } from '../../pipeline/bake/bake-model.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { describeFaults } from '../support/faults.ts';
import { differenceOf, posedTriangles, trianglesByThree, validationErrors } from '../support/glb.ts';
import { assetOf, built, floats, glbOf, meshOf, placedAt, surfaceOf, TRIANGLE } from './assets.ts';

const quarters = (length: number) =>
  fc.array(
    fc.integer({ min: -8, max: 8 }).map((value) => value / 4),
    { minLength: length, maxLength: length },
  );
const turn = quarters(3).map((axis) => new Quaternion(axis[0], axis[1], axis[2], 1).normalize().toArray());
const scale = fc.constantFrom(1, 1, 1, 0.5, 2, -1);
const instance = fc.record({
  parent: fc.nat(),
  place: quarters(3),
  turns: fc.tuple(turn, turn),
  scales: fc.tuple(scale, scale, scale),
  role: fc.constantFrom('still', 'still', 'moving', 'flat', 'skinned', 'camera'),
  weight: fc.constantFrom(0, 0.5, 1),
});

test('instances of any kind stand where meshes of their own would: in the model, the .bin and the GLB', async () => {
  const skin = { joints: [0, 1, 0, 1, 0, 1], weights: [1, 0, 0.5, 0.5, 0, 1] };
  const morphs = [{ vertices: Uint32Array.of(1), positions: floats(0, 0, 2) }];
  const mesh: AssetMesh = {
    surfaces: [surfaceOf(TRIANGLE, { material: 1, skin, morphs }), surfaceOf([1, 1, 1, 3, 1, 0, 1, 2, 2], { skin })],
  };
  const property = fc.asyncProperty(
    fc.array(instance, { minLength: 2, maxLength: 5 }),
    fc.boolean(),
    fc.boolean(),
    async (specs, isFar, isZUp) => {
      const far = isFar ? 4096 : 0;
      const tracks: Track[] = [];
      const nodes: Partial<AssetNode>[] = [{ transform: placedAt(far, 0, 0) }];
      for (const { parent: wish, place, turns, scales, role, weight } of specs) {
        const [node, wanted] = [nodes.length, wish % nodes.length];
        const parent = specs[wanted - 1]?.role === 'flat' ? 0 : wanted;
        const transform = [...place, ...turns[0], ...(role === 'flat' ? [1, 1, 0] : scales)];
        const joints = [0, parent].map((joint) => ({
          node: joint,
          inverseBind: new Matrix4().makeTranslation(place[0], joint, 0).elements,
        }));
        const camera = role === 'camera' ? ({ type: 'perspective', near: 1, verticalAngle: 1 } as const) : undefined;
        nodes.push({
          parent,
          transform,
          mesh: camera ? undefined : mesh,
          camera,
          morphWeights: [weight],
          joints: role === 'skinned' ? joints : undefined,
        });
        const keys = { node, interpolation: 'linear', times: floats(0, 1) } as const;
        if (!camera) tracks.push({ ...keys, path: 'weights', values: floats(weight, 1 - weight) });
        if (role === 'moving' || camera) tracks.push({ ...keys, path: 'rotation', values: floats(...turns.flat()) });
      }
      nodes.push({ parent: 0, mesh });
      const clips = [{ name: 'Move', tracks }];
      const shared = built(nodes, { clips });
      const apart = built(nodes.map((node) => ({ ...node, mesh: node.mesh && { ...node.mesh } })).with(0, {}), {
        clips,
      });
      const expected = posedTriangles(apart, 0, 0.5);
      const moved = (triangles: number[][][], x: number) =>
        triangles.map((each) => each.map(([a, b, c]) => [a + x, b, c]));

      for (const model of [shared, viewBin(writeBinWithCopies(shared)), readBin(writeBin(shared))]) {
        const [x, y, z] = model.origin ?? [0, 0, 0];
        const triangles = posedTriangles(withoutCopies(model), 0, 0.5).map((each) =>
          each.map(([a, b, c]) => [a, b + y, c + z]),
        );
        expect(differenceOf(moved(triangles, x - far), expected)).toBeLessThan(2e-3);
      }
      const { bytes } = await glbOf(shared, isZUp ? { up: 'z', scale: 2 } : {});
      expect(await validationErrors(bytes)).toEqual([]);
      const drawn = (await trianglesByThree(bytes, 0, 0.5)).map((each) =>
        each.map(([x, y, z]) => (isZUp ? [x / 2, z / 2, -y / 2] : [x, y, z])),
      );
      expect(differenceOf(moved(drawn, -far), expected)).toBeLessThan(2e-3);
    },
  );
  await fc.assert(property, { numRuns: 30 });
});

test('an instance costs no vertices, still counts, and shares its mesh in a GLB', async () => {
  const mesh = { ...meshOf(), name: 'Rock' };
  const model = built([0, 1, 2].map((x) => ({ mesh, transform: placedAt(5 * x, 0, 0, [x === 2 ? -3 : 1, 1, 1]) })));
  expect(model.mesh.positions).toHaveLength(9);
  expect(summarise(model)).toMatchObject({
    triangles: 3,
    vertices: 9,
    objects: 3,
    bounds: { min: [0, 0, 0], max: [10, 1, 0] },
  });
  const { json } = await glbOf(model);
  expect(json.meshes).toMatchObject([{ name: 'Rock' }]);
  expect(json.nodes).toEqual([
    { name: 'n0', mesh: 0 },
    { name: 'n1', mesh: 0, translation: [5, 0, 0] },
    { name: 'n2', mesh: 0, translation: [10, 0, 0], scale: [-3, 1, 1] },
  ]);
});

test('the vertices are kept in a place where floats hold them', () => {
  const mesh = meshOf();
  const model = built([{ mesh, transform: placedAt(100, 0, 0, [1e-5, 1e-5, 1e-5]) }, { mesh }]);
  expect([...model.mesh.positions]).toEqual(TRIANGLE);
  expect(model.copies).toMatchObject([{ node: 0, of: 1 }]);
});

test('tells where each surface went', () => {
  const broken = surfaceOf([NaN, ...TRIANGLE.slice(1), ...TRIANGLE], { material: 2 });
  const [first, second] = [{ surfaces: [broken, surfaceOf(TRIANGLE)] }, meshOf([...TRIANGLE, ...TRIANGLE])];
  const asset = assetOf([{ mesh: first, transform: placedAt(0, 0, 0, [-1, 1, 1]) }, { mesh: second }, { mesh: first }]);
  asset.materials.push({ ...asset.materials[0] });
  const { places, materialNumbers } = buildMappedModel(asset, () => {});
  expect(materialNumbers).toEqual([0, undefined, 1]);
  expect(places.get(second)).toMatchObject([{ node: 1, firstTriangle: 1, triangleCount: 2, isFlipped: false }]);
  expect(places.get(first)).toMatchObject([
    { surface: first.surfaces[1], node: 0, firstTriangle: 0, isFlipped: true },
    { surface: broken, firstTriangle: 3, triangleCount: 1, sourceTriangles: Uint32Array.of(1) },
  ]);
});

const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0];

test.each([1, -1])('bricks are split once, so that no place has a T-junction (mirrored: %i)', (side) => {
  const mesh = meshOf(SQUARE);
  const wall = built([
    { mesh },
    { mesh, transform: placedAt(1, 0, 0) },
    { mesh, transform: placedAt(side > 0 ? 0.25 : 1.25, 1, 0, [side, 1, 1]) },
    { mesh: meshOf([0.75, 2, 0, 1, 3, 0, 0, 3, 0]) },
  ]);
  expect(describeFaults(wall)).toEqual([expect.stringMatching(/^4 T-junctions/)]);
  const { model, sourceTriangles, hasLeftovers } = fixTJunctions(wall);
  expect([hasLeftovers, model.copies?.length, surveyTJunctions(model).count]).toEqual([undefined, 2, 0]);
  expect(new Set(sourceTriangles)).toEqual(new Set([0, 1, 2]));
  expect(sourceTriangles).toHaveLength(model.mesh.indices.length / 3);
});

test('bricks that never line up stop being split, and say so', () => {
  const mesh = meshOf(SQUARE);
  const rows = Array.from({ length: 6 }, (_, row) =>
    [0, 1, 2].map((column) => ({
      mesh,
      transform: placedAt(column + (Math.sqrt(row) % 1), row, 0, [1, row % 2 ? -1 : 1, 1]).with(1, row + (row % 2)),
    })),
  );
  const { model, hasLeftovers } = fixTJunctions(built(rows.flat()));
  expect([hasLeftovers, model.copies?.length]).toEqual([true, 17]);
  expect(model.mesh.indices.length / 3).toBeLessThan(100);
});

test('check counts the faults of every instance, but their shared UVs are none', () => {
  const mesh = meshOf([...TRIANGLE, 0, 0, 0, 0, 0, 1, 0, 0, 2], {
    uvSets: [floats(0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0)],
  });
  const model = built([{ mesh }, { mesh, transform: placedAt(5, 0, 0) }]);
  expect(describeFaults(model)).toEqual(['2 degenerate faces, in objects "n0", "n1"']);
});

test('the occlusion of a shared mesh is the mean of its places, and other meshes keep their own', async () => {
  const flat = (u: number, v: number, size = 1) =>
    meshOf(
      SQUARE.map((value, at) => (at % 3 < 2 ? size * (value - 0.5) : 0)),
      {
        uvSets: [floats(...SQUARE.flatMap((value, at) => (at % 3 < 2 ? [0.4 * value + [u, v][at % 3]] : [])))],
      },
    );
  const tile = flat(0.05, 0.55);
  const model: Model = built([
    { mesh: tile },
    { mesh: tile, transform: placedAt(100, 0, 0) },
    { mesh: tile, transform: placedAt(200, 0, 0, [-1, 1, 1]) },
    { mesh: flat(0.55, 0.55), transform: placedAt(50, 0, 0) },
    // A roof over the second tile.
    { mesh: flat(0.05, 0.05, 40), transform: placedAt(100, 0, 0.5) },
  ]);
  const settings = { ...defaultsOf(BAKE_SETTINGS), size: 32, rays: 64, alphaMask: false };
  const bake = await bakeModel(model, settings, new DiskFiles(), { threads: 1, device: 'cpu', raw: true });
  expect([bake.unwrapReason, bake.model.copies?.length]).toEqual([undefined, 2]);
  const openness = bake.maps[0].maps.ao!;
  expect(Math.abs(openness[8 * 32 + 8] - (2 / 3) * 255)).toBeLessThan(4);
  expect(openness[8 * 32 + 24]).toBeGreaterThan(252);
});
