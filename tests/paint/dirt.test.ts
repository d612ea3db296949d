import { describe, expect, test } from 'vitest';
import type { Image } from '../../core/images/image.ts';
import { filledWith, painterOf } from '../../core/images/resample.ts';
import { createMapRef, createMaterial, type Material } from '../../core/model/material.ts';
import { IDENTITY_FRAME, type Model } from '../../core/model/model.ts';
import type { Painting } from '../../core/paint/painting.ts';
import { DEFAULT_SETTINGS, type RecipeSettings } from '../../core/recipe/settings.ts';
import { bakeModel } from '../../pipeline/bake/bake-model.ts';
import { MapImages } from '../../pipeline/export/map-images.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { encodePng } from '../../pipeline/images/encode-png.ts';
import { bakeDirt } from '../../pipeline/paint/bake-dirt.ts';
import { paintModel, paintOnDirt } from '../../pipeline/paint/paint-model.ts';
import { longs } from '../support/3ds.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';

const SETTINGS: RecipeSettings = { ...DEFAULT_SETTINGS, autoDirt: true, size: 64, dirtReach: '15%', dirtPatchiness: 0 };
type UvOf = (object: number, x: number, y: number) => number[];
const APART: UvOf = (object, x, y) => [0.02 + 0.5 * object + 0.46 * x, 0.02 + 0.96 * y];

/** Object 0 is a floor and object 1 a wall, which meet where their own y is 0. Each is a square of side 1. */
function corner(uvOf?: UvOf, ...materials: Material[]): Model {
  const model = modelOf(rectangle(0, 0, 1, 1), rectangle(0, 0, 1, 1));
  const { positions, normals, uvSets } = model.mesh;
  for (let vertex = 0; vertex < 12; vertex++) {
    const [x, y] = positions.subarray(3 * vertex);
    uvSets[0].set(uvOf?.(Number(vertex >= 6), x, y) ?? [], 2 * vertex);
    if (vertex >= 6) continue;
    positions.set([1 - x, 0, y], 3 * vertex);
    normals.set([0, 1, 0], 3 * vertex);
  }
  if (!uvOf) uvSets.pop();
  for (const part of model.parts)
    Object.assign(part, { material: part.node % (materials.length || 1), uvSetMask: uvOf ? 1 : 0 });
  return materials.length > 0 ? { ...model, materials } : model;
}

async function mapOf(side: number, colourAt: (x: number, y: number) => number[]) {
  const pixels = new Uint8Array(4 * side * side).fill(255);
  for (let at = 0; at < side * side; at++) pixels.set(colourAt(at % side, Math.floor(at / side)), 4 * at);
  const embedded = await encodePng({ width: side, height: side, pixels });
  return createMapRef('map.png', { found: 'map.png', embedded });
}

const textured = async (...args: Parameters<typeof mapOf>) =>
  createMaterial('paint', { maps: { diffuse: await mapOf(...args) } });

const paint = (model: Model, settings: Partial<RecipeSettings> = {}) =>
  paintModel(model, { ...SETTINGS, ...settings }, new MapImages(new DiskFiles()), { threads: 1 });

/** The filtered texel at a point of an object's square. */
function at({ model: { mesh, parts }, coats }: Painting, kind: 'mask' | 'base', object: number, x: number, y: number) {
  const part = parts.find(({ node }) => node === object)!;
  const coat = coats[part.material]!;
  const [a, b, c] = mesh.indices.subarray(3 * part.firstTriangle);
  const uvs = mesh.uvSets[coat.layout.uv];
  const [u, v] = [0, 1].map(
    (axis) => (1 - x) * uvs[2 * a + axis] + (x - y) * uvs[2 * b + axis] + y * uvs[2 * c + axis],
  );
  const texel = filledWith([0, 0, 0, 0]);
  painterOf(coat[kind] as Image, coat.layout, 1)(texel, [0, 0, u, 0, 0, v], 0, 0, 1);
  return [...texel.pixels];
}

const dirtAt = (painting: Painting, object: number, y: number, x = 0.5) => at(painting, 'mask', object, x, y)[2];
const dirtIn = ({ coats }: Painting) =>
  coats[0]!.mask.pixels.reduce((sum, value, lane) => sum + (lane % 4 === 2 ? value : 0), 0);

function expectDirtyCorner(painting: Painting) {
  for (const object of [0, 1]) {
    expect(dirtAt(painting, object, 0.02)).toBeGreaterThan(200);
    // The reach is 0.26.
    for (const y of [0.35, 0.7, 1]) expect(dirtAt(painting, object, y)).toBe(0);
  }
}

describe('where it lies', () => {
  test.each([1, 1e-4, 1e5])('in a corner and not in the open, with no UVs, at a scale of %d', async (scale) => {
    const model = corner();
    model.mesh.positions = model.mesh.positions.map((value) => scale * value);
    expectDirtyCorner(await paint(model));
  });

  test('not on a convex edge', async () => {
    const model = corner();
    model.mesh.normals = model.mesh.normals.map((value) => -value);
    for (let first = 0; first < 12; first += 3) model.mesh.indices.subarray(first, first + 3).reverse();
    expect(dirtIn(await paint(model))).toBe(0);
  });

  test('not on an object that only casts, which keeps its colour', async () => {
    const painting = await paint(corner(), { castOnly: ['Object 1'] });
    expect([dirtAt(painting, 0, 0.02) > 200, dirtAt(painting, 1, 0.02)]).toEqual([true, 0]);
    expect(at(painting, 'base', 1, 0.5, 0.5)).toEqual([204, 204, 204, 255]);
  });

  test('spread widens it, and sharpness leaves fewer half tones', async () => {
    const [narrow, wide] = [await paint(corner(), { dirtSpread: 0.1 }), await paint(corner(), { dirtSpread: 0.9 })];
    expect(dirtAt(wide, 0, 0.17)).toBeGreaterThan(dirtAt(narrow, 0, 0.17) + 60);
    const faint = async (dirtSharpness: number) =>
      (await paint(corner(), { dirtSharpness })).coats[0]!.mask.pixels.filter((value) => value > 10 && value < 128)
        .length;
    expect(await faint(1)).toBeLessThan((await faint(0)) / 3);
  });

  test('patches run across a seam, and are the same each time', async () => {
    const settings = { dirtPatchiness: 1, size: 256, dirtReach: '20%' } as const;
    const painting = await paint(corner(), settings);
    const xs = Array.from({ length: 30 }, (_, step) => 0.2 + step / 50);
    const [floor, wall] = [xs.map((x) => dirtAt(painting, 0, 0, 1 - x)), xs.map((x) => dirtAt(painting, 1, 0, x))];
    expect(Math.max(...floor) - Math.min(...floor)).toBeGreaterThan(40);
    expect(floor.reduce((sum, value, step) => sum + Math.abs(value - wall[step]), 0) / xs.length).toBeLessThan(8);
    expect(
      Buffer.compare((await paint(corner(), settings)).coats[0]!.mask.pixels, painting.coats[0]!.mask.pixels),
    ).toBe(0);
  });
});

describe("on the artist's UVs", () => {
  test.each<[string, UvOf]>([
    ['unique', APART],
    ['mirrored', (_, x, y) => APART(0, x, y)],
    ['in another tile', (object, x, y) => APART(object, x, y).map((value) => value - 1)],
  ])('%s ones leave the mesh and the diffuse map alone', async (_, uvOf) => {
    const model = corner(uvOf, await textured(16, (x) => [16 * x, 0, 0]));
    const painting = await paint(model);
    expectDirtyCorner(painting);
    expect(painting.model.mesh).toBe(model.mesh);
    expect(painting.coats[0]?.base).toBeUndefined();
  });

  test('a face that fills the map gets no line of dirt from its other edge', async () => {
    expectDirtyCorner(await paint(corner((_, x, y) => [x, y], await textured(4, () => [9, 9, 9]))));
  });

  test('a recess puts none on an open face that shares its texels', async () => {
    const model = corner((object, x, y) => [x, object ? 1 - y : y], await textured(4, () => [9, 9, 9]));
    expect(dirtIn(await paint(model))).toBe(0);
  });

  test("the artist's misc map keeps its teams, its formula and the greater blue", async () => {
    const material = createMaterial('paint', { maps: { misc: await mapOf(8, () => [200, 30, 90]) } });
    const painting = await paint(corner(APART, material));
    expect(at(painting, 'mask', 0, 0.5, 0.8)).toEqual([200, 30, 90, 255]);
    expect(dirtAt(painting, 0, 0.02)).toBeGreaterThan(200);
    expect(painting.coats[0]?.isCoverage).toBe(false);
  });

  test('dirt is not left in the pixels of a misc map, which an 8-bit BMP has in a Buffer', async () => {
    const header = [54 + 1024, 40, 64, 64, 0x80001, 0, 0, 0, 0, 256, 0];
    const embedded = Buffer.concat([Buffer.from('BM'), longs(0, 0, ...header), Buffer.alloc(1024 + 64 * 64)]);
    const misc = createMapRef('misc.bmp', { found: 'misc.bmp', embedded });
    const images = new MapImages(new DiskFiles());
    const bake = await bakeDirt(corner(APART, createMaterial('paint', { maps: { misc } })), SETTINGS, images.files, {
      threads: 1,
    });
    const paintAgain = paintOnDirt(bake, images);
    const wide = dirtIn(await paintAgain({ ...SETTINGS, dirtSpread: 1 }));
    expect(dirtIn(await paintAgain({ ...SETTINGS, dirtSpread: 0 }))).toBeLessThan(wide);
  });
});

describe('on an atlas', () => {
  const SWATCHES = [
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ];
  const palette = async () => corner((object) => [0.25 + object / 2, 0.5], await textured(2, (x) => SWATCHES[x]));

  test('a palette gives its own colours, right to the edges, and no other', async () => {
    const painting = await paint(await palette());
    expectDirtyCorner(painting);
    for (const object of [0, 1])
      for (const x of [0, 1]) expect(at(painting, 'base', object, x, x)).toEqual(SWATCHES[object]);
    expect(new Set(new Uint32Array(painting.coats[0]!.base!.pixels.buffer)).size).toBe(2);
  });

  test('regions come along, and all materials share two images', async () => {
    const painting = await paint(await palette(), { regions: [{ team: 'secondary', from: 'object:Object 0' }] });
    expect([0, 1].map((object) => at(painting, 'mask', object, 0.5, 0.8)[1])).toEqual([255, 0]);
    const plain = await paint(
      corner(undefined, createMaterial('red', { diffuse: [1, 0, 0] }), createMaterial('blue', { diffuse: [0, 0, 1] })),
    );
    expect([0, 1].map((object) => at(plain, 'base', object, 0.5, 0.5))).toEqual(SWATCHES);
    expect(new Set(plain.coats.flatMap((coat) => [coat?.mask, coat?.base])).size).toBe(2);
  });

  test('an instance can be painted unlike its original', async () => {
    const model = corner();
    model.nodes.push({ ...model.nodes[1], name: 'Twin' });
    model.copies = [{ node: 2, of: 1, frame: IDENTITY_FRAME.with(9, 0.01).with(11, -0.5) }];
    const painting = await paint(model, { regions: [{ team: 'primary', from: 'object:Twin' }] });
    expect([1, 2].map((object) => at(painting, 'mask', object, 0.5, 0.8)[0])).toEqual([0, 255]);
  });

  test('a tiled map keeps its texels and its holes', async () => {
    const checks = await textured(32, (x, y) =>
      (x >> 2) % 2 ? [250, 0, 0, 255] : [0, 250, 0, (y >> 2) % 2 ? 255 : 0],
    );
    const painting = await paint(corner((_, x, y) => [4 * x, 4 * y], checks));
    expect(painting.warnings).toEqual([]);
    for (let step = 0; step < 32; step++) {
      const colour = step % 2 ? [250, 0, 0, 255] : [0, 250, 0, 0];
      expect(at(painting, 'base', 1, (step + 0.5) / 32, 1 - 0.5 / 32)).toEqual(colour);
    }
  });

  test('the set that a bake of AO has added is used again', async () => {
    const { model } = await bakeModel(await palette(), SETTINGS, new DiskFiles(), { threads: 1, device: 'cpu' });
    const painting = await paint(model);
    expectDirtyCorner(painting);
    expect(painting.model.mesh).toBe(model.mesh);
  });
});
