import { describe, expect, test } from 'vitest';
import { findFaults } from '../../core/checks/model-faults.ts';
import { createMapRef } from '../../core/model/material.ts';
import { describeFaults } from '../support/faults.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';

const STRIP = [...rectangle(0, 0, 1, 1), ...rectangle(1, 0, 2, 1)];

test('a clean model has none', () => {
  expect(describeFaults(modelOf(STRIP))).toEqual([]);
});

test('counts each kind, and names the objects', () => {
  const stacked = rectangle(5, 0, 6, 1).map((value, at) => (at % 3 === 2 ? 1 : value));
  const model = modelOf(
    STRIP,
    [9, 9, 0, 9.1, 9.1, 0, 9.3, 9.3, 0],
    rectangle(5, 0, 6, 1),
    stacked,
    rectangle(0.5, 1, 1.5, 2),
  );
  expect(describeFaults(model)).toEqual([
    '4 faces with overlapping UVs, in objects "Object 2", "Object 3"',
    '1 degenerate face, in object "Object 1"',
    '3 T-junctions, in objects "Object 0", "Object 4"',
  ]);
});

test('overlap is no fault with a second set that is unique, or between materials', () => {
  const model = modelOf(rectangle(0, 0, 1, 1), rectangle(2, 0, 3, 1));
  const [unique] = model.mesh.uvSets;
  model.mesh.uvSets = [unique.map((value) => value % 2)];
  expect(describeFaults(model)).toHaveLength(1);
  expect(describeFaults({ ...model, mesh: { ...model.mesh, uvSets: [...model.mesh.uvSets, unique] } })).toEqual([]);
  model.parts[1].material = model.materials.push(model.materials[0]) - 1;
  expect(describeFaults(model)).toEqual([]);
});

test.each([0, 1, 2, 3])('face %d is flipped when it winds against its neighbours, whatever its normals say', (face) => {
  const model = modelOf(STRIP);
  model.mesh.indices.subarray(3 * face, 3 * face + 3).reverse();
  for (let vertex = 3 * face; vertex < 3 * face + 3; vertex++) model.mesh.normals[3 * vertex + 2] = -1;
  expect(describeFaults(model)).toEqual(['1 flipped face, in object "Object 0"']);
  model.materials[0].twoSided = true;
  expect(describeFaults(model)).toEqual([]);
});

test('faces that wind against their own normals are flipped', () => {
  const model = modelOf(STRIP);
  model.mesh.indices.reverse();
  expect(describeFaults(model)).toEqual(['4 flipped faces, in object "Object 0"']);
});

const verdictsOf = (...what: Parameters<typeof findFaults>) =>
  findFaults(...what).map(({ severity, rule }) => `${severity} ${rule}`);

describe('what can be seen is a warning, and the rest a note', () => {
  const SEAM = [...rectangle(0, 0, 2, 1), ...rectangle(0, 1, 1, 2), ...rectangle(1, 1, 2, 2)];
  const bare = (...objects: number[][]) => {
    const model = modelOf(...objects);
    return { ...model, mesh: { ...model.mesh, uvSets: [] } };
  };
  const wall = rectangle(-1, -1, 3, 3).map((value, at) => (at % 3 === 2 ? -1 : value));

  test('a crack shows against the background, or where it is wide, unless the export repairs it', () => {
    expect(verdictsOf(bare(SEAM))).toEqual(['warning t-junction']);
    expect(verdictsOf(bare(SEAM), { fixTJunctions: true })).toEqual(['note t-junction']);
    expect(verdictsOf(bare(SEAM, wall))).toEqual(['note t-junction']);
    const rounded = SEAM.map((value, at) => (at % 3 === 1 && value === 1 && SEAM[at - 1] === 1 ? 1.0001 : value));
    expect(verdictsOf(bare(rounded, wall))).toEqual(['warning t-junction']);
  });

  test('a vertex that touches a closed surface makes no crack', () => {
    expect(verdictsOf(bare(rectangle(0, 0, 2, 2), [1, 1, 0, 1.5, 1, 0.1, 1, 1.5, 0.1]))).toEqual(['note t-junction']);
  });

  test('degenerate faces show when much of a part has collapsed', () => {
    const point = [5, 5, 0, 5, 5, 0, 5, 5, 0];
    expect(verdictsOf(bare([...STRIP, ...point]))).toEqual(['note degenerate-face']);
    expect(verdictsOf(bare(STRIP, point))).toEqual(['warning degenerate-face']);
  });

  test.each([
    [0.1, 'warning'],
    [0.001, 'note'],
  ])('a flipped face %d across is a %s', (side, severity) => {
    expect(verdictsOf(bare([...STRIP, 3, 0, 0, 3, side, 0, 3 + side, 0, 0]))).toEqual([`${severity} flipped-face`]);
  });

  const image = (shadeAt: (x: number, y: number) => number) => ({
    width: 256,
    height: 256,
    pixels: new Uint8Array(4 * 256 * 256).map((_, at) => shadeAt((at >> 2) & 255, at >> 10)),
  });
  const palette = image((x, y) => (x >> 7) * 100 + y / 2);

  test.each([
    ['no map', undefined, undefined, 'note'],
    ["a palette's gradient", 'diffuse', palette, 'note'],
    ['a pattern', 'diffuse', image((x, y) => 255 * (((x >> 3) + (y >> 3)) & 1)), 'warning'],
    ['occlusion', 'ao', palette, 'warning'],
    ['a map that is missing', 'diffuse', undefined, 'warning'],
  ] as const)('overlapping UVs under %s', (_, slot, thumbnail, severity) => {
    const model = modelOf(rectangle(0, 0, 1, 1), rectangle(2, 0, 3, 1));
    model.mesh.uvSets = [model.mesh.uvSets[0].map((value) => 0.05 + 0.4 * (value % 2))];
    if (slot) model.materials[0].maps[slot] = createMapRef('a.png');
    expect(verdictsOf(model, { thumbnailFor: () => thumbnail })).toEqual([`${severity} overlapping-uvs`]);
  });
});
