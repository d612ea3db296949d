import { join } from 'pathe';
import { describe, expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import { orderForVertexCache } from '../../core/geometry/vertex-cache.ts';
import { mapsOf } from '../../core/model/material.ts';
import { summarise } from '../../core/checks/summary.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { ensureTangents, openModel } from '../../pipeline/open/open-model.ts';
import { refusal } from '../support/files.ts';
import { triangleSet } from '../support/models.ts';
import { CORPUS, expectedIn } from './shared.ts';

interface Expected {
  file: string;
  triangles: number;
  objects: number;
  objectNames: string[];
  bounds: { min: number[]; max: number[] };
  trianglesByMaterial: Record<string, number>;
  bitmaps: { path: string; file: string | null }[];
  uvChannels: number[];
  vertexColours: boolean;
}

const { models, notModels } = expectedIn('models') as {
  models: Expected[];
  notModels: { file: string; format: string }[];
};
const open = (file: string) =>
  openModel({ origin: 'disk', path: join(CORPUS, 'models', file), choices: [] }, new DiskFiles());

describe.each(models)('$file', (expected) => {
  test('has the expected counts, names and bounds', async () => {
    const { model } = await open(expected.file);
    const { triangles, objects, bounds } = summarise(model);
    expect([triangles, objects]).toEqual([expected.triangles, expected.objects]);
    expect([model.mesh.uvSets.length, model.mesh.colours !== undefined]).toEqual([
      expected.uvChannels.length,
      expected.vertexColours,
    ]);
    expect(model.nodes.map(({ name }) => name)).toEqual(expect.arrayContaining(expected.objectNames));

    const { min, max } = expected.bounds;
    const turned = [min[0], min[2], -max[1], max[0], max[2], -min[1]];
    [...bounds.min, ...bounds.max].forEach((value, at) => expect(value).toBeCloseTo(turned[at], 2));
  });

  test('shares its triangles among its materials as expected', async () => {
    const { model } = await open(expected.file);
    const counts = model.materials.map(() => 0);
    for (const { material, triangleCount } of model.parts) counts[material] += triangleCount;
    // Objects with no material each get one of their own colour.
    const { none = 0, ...assigned } = expected.trianglesByMaterial;
    const used = counts.filter(Boolean);
    const listed = Object.values(assigned);
    expect(used).toEqual(expect.arrayContaining(listed));
    expect(used.reduce((sum, count) => sum + count)).toBe(listed.reduce((sum, count) => sum + count, none));
  });

  test('finds the images that are there', async () => {
    const found = (await open(expected.file)).model.materials.flatMap(mapsOf).map(([, map]) => map.found);
    const there = expected.bitmaps.flatMap(({ file }) => (file ? [join(CORPUS, 'models', file)] : []));
    expect(found).toEqual(expect.arrayContaining(there));
  });

  test('keeps every triangle through a .bin', async () => {
    const { model } = await open(expected.file);
    const bytes = writeBin(await orderForVertexCache(await ensureTangents({ model })));
    expect(triangleSet(readBin(bytes))).toEqual(triangleSet(model));
  });
});

test.each(notModels)('$file is refused by name', async ({ file, format }) => {
  expect((await refusal(open(file))).message.toLowerCase()).toContain(format.replaceAll('-', ' '));
});
