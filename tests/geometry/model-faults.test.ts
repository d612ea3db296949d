import { expect, test } from 'vitest';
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
