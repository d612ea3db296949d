import { describe, expect, test } from 'vitest';
import type { HighModel } from '../../core/bake/subject.ts';
import { unwrap } from '../../core/geometry/unwrap.ts';
import type { Clip } from '../../core/model/clip.ts';
import { createMaterial, type Material } from '../../core/model/material.ts';
import type { Model, SceneNode, Vec3 } from '../../core/model/model.ts';
import type { BakeSettings } from '../../core/recipe/bake-settings.ts';
import { bakeModel } from '../../pipeline/bake/bake-model.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { describeFaults } from '../support/faults.ts';
import { tempFolder } from '../support/files.ts';
import { settingsWith } from './baking.ts';
import { block, floor, modelOf, moved, quad, unwrapped, type Patch } from './scenes.ts';

const SIZE = 64;
/** What is open at the middle of a square under another that is twice as wide as it is high above it. */
const UNDER_LID = 1 - (4 / Math.PI) * Math.SQRT1_2 * Math.atan(Math.SQRT1_2);
const lid = (height = 1): Patch => quad([0, height, 0], [2, 0, 0], [0, 0, 2]);
const near = (value: number) => expect.toSatisfy((found: number) => Math.abs(found - value) < 0.03, `near ${value}`);

function sceneOf(patches: Patch[], ...details: Partial<SceneNode>[]): Model {
  const model = modelOf(unwrapped(patches));
  return {
    ...model,
    nodes: model.nodes.map((node, at) => ({ ...node, pose: [0, 0, 0, 0, 0, 0, 1, 1, 1, 1], ...details[at] })),
  };
}

/** How open the middle of each patch is. */
async function baked(source: Model, changes: Partial<BakeSettings> = {}, raw = false, original?: HighModel) {
  const settings = { ...settingsWith({ size: SIZE, rays: 256, maxDistance: 'inf', ...changes }), alphaMask: true };
  const { model, maps, warnings, unwrapReason } = await bakeModel(source, settings, new DiskFiles(), {
    threads: 1,
    device: 'cpu',
    raw,
    original,
  });
  const shades = model.parts.map(({ firstTriangle }) => {
    const [{ uvSet, maps: own }] = maps;
    const [uvs, [a, , c]] = [model.mesh.uvSets[uvSet], model.mesh.indices.subarray(3 * firstTriangle)];
    const [column, row] = [0, 1].map((axis) => Math.floor((SIZE * (uvs[2 * a + axis] + uvs[2 * c + axis])) / 2));
    return own.ao![(SIZE - 1 - row) * SIZE + column] / 255;
  });
  return { shades, warnings, unwrapReason };
}

const shadesOf = async (...given: Parameters<typeof baked>) => (await baked(...given)).shades;

test.each<[Partial<Material>, number]>([
  [{ alphaMode: 'blend', opacity: 0.05 }, 1],
  [{ extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } }, 1],
  [{ alphaMode: 'blend', opacity: 0.9 }, UNDER_LID],
  [{ alphaMode: 'opaque', opacity: 0.05 }, UNDER_LID],
])('under a lid of %j, %f is open', async (values, open) => {
  const model = sceneOf([floor(), { ...lid(), material: 1 }]);
  model.materials[1] = createMaterial('lid', values);
  expect(await shadesOf(model)).toEqual([near(open), near(UNDER_LID)]);
  expect((await shadesOf(model, {}, true))[0]).toEqual(near(UNDER_LID));
});

test.each([
  ...['UCX_Table_01', 'ubx_Table', 'Table-colonly', 'Table-convcolonly.001', 'Table_collider', 'TableCollider'].map(
    (name) => [name, 1] as const,
  ),
  ...['Table-col', 'Table-convcol', 'Collider ring', 'Column'].map((name) => [name, UNDER_LID] as const),
])('under a lid named %s, %f is open', async (name, open) => {
  expect((await shadesOf(sceneOf([floor(), lid()], {}, { name })))[0]).toEqual(near(open));
});

test('a collider or a hidden helper with no UVs forces no new ones', async () => {
  for (const details of [{ name: 'UCX_Table' }, { isHidden: true }]) {
    const model = sceneOf([floor(), lid()], {}, details);
    model.parts[1].uvSetMask = 0;
    expect(await baked(model)).toMatchObject({
      shades: [near(1), expect.anything()],
      unwrapReason: undefined,
      warnings: [],
    });
  }
});

test('a hidden object shades only itself', async () => {
  const model = sceneOf([floor(), lid(), floor()], {}, { isHidden: true }, { parent: 1 });
  expect(await shadesOf(model)).toEqual([1, UNDER_LID, UNDER_LID].map(near));
});

test('levels of detail do not shade each other, and what is around shades each', async () => {
  const lower = moved([floor()], ([x, y, z]) => [x, y + 0.001, z]);
  const model = sceneOf([floor(), ...lower, lid()], { name: 'Rock' }, { name: 'Rock_LOD1' });
  expect(await shadesOf(model)).toEqual([UNDER_LID, UNDER_LID, UNDER_LID].map(near));
});

const lifting = (nodes: number[], height: number): Clip[] => [
  {
    name: 'open',
    tracks: nodes.map((node) => ({
      node,
      path: 'translation',
      interpolation: 'linear',
      times: Float32Array.of(0, 1),
      values: Float32Array.of(0, 0, 0, 0, height, 0),
    })),
  },
];

test('a hatch that opens is baked apart, unless its keys never move it or it is named', async () => {
  const model = sceneOf([floor(), lid()], {}, { name: 'Hatch' });
  expect(await shadesOf({ ...model, clips: lifting([1], 1) })).toEqual([1, 1].map(near));
  expect(await shadesOf({ ...model, clips: lifting([1], 0) })).toEqual([UNDER_LID, UNDER_LID].map(near));
  expect(await shadesOf({ ...model, clips: lifting([1], 1) }, { castAndReceive: ['hatch'] })).toEqual(
    [UNDER_LID, UNDER_LID].map(near),
  );
});

test('of many moving things in one place, each is shaded by its own child alone', async () => {
  const patches = Array.from({ length: 16 }, (_, at) => (at % 2 ? lid() : floor()));
  const model = sceneOf(patches, ...patches.map((_, at) => ({ parent: at % 2 ? at - 1 : -1 })));
  const shades = await shadesOf({ ...model, clips: lifting([0, 2, 4, 6, 8, 10, 12, 14], 1) });
  expect(shades).toEqual(patches.map(() => near(UNDER_LID)));
});

test('what hangs on the joints of a skeleton stays one piece', async () => {
  const model = sceneOf([floor(), lid()], {}, { parent: 0 });
  const joints = model.nodes.map(({ frame }, node) => ({ node, inverseBind: frame }));
  expect(await shadesOf({ ...model, joints, clips: lifting([0, 1], 1) })).toEqual([UNDER_LID, UNDER_LID].map(near));
});

describe('with a high model', () => {
  const low = sceneOf([floor(), lid()], {}, { name: 'Hatch' });
  const high = sceneOf([floor(), { ...lid(), material: 1 }]);
  high.materials[1] = createMaterial('lid');
  const paired = { model: high, groups: { low: [0, 1], high: [0, 1] } };
  const glass = createMaterial('glass', { alphaMode: 'blend', opacity: 0.05 });
  const opening = { ...low, clips: lifting([1], 1) };

  test.each<[string, Model, Partial<BakeSettings>, HighModel, number[]]>([
    ['a lid shades', low, {}, paired, [UNDER_LID, UNDER_LID]],
    ['its glass does not', low, {}, { model: { ...high, materials: [high.materials[0], glass] } }, [1, UNDER_LID]],
    ['nor what is hidden', low, {}, { model: sceneOf([floor(), lid()], {}, { isHidden: true }) }, [1, UNDER_LID]],
    ['nor the partner of one that only receives', low, { receiveOnly: ['Hatch'] }, paired, [1, UNDER_LID]],
    ['a hatch takes its partner along', opening, {}, paired, [1, 1]],
    [
      'and its cage',
      opening,
      { ground: true },
      { ...paired, cage: low.mesh.positions.map((at, lane) => at + 0.1 * low.mesh.normals[lane]) },
      [1, 1],
    ],
    ['objects that are each alone shade only themselves', low, {}, { ...paired, isEachAlone: true }, [1, 1]],
    ['a hatch with no partner stays', opening, {}, { model: high }, [UNDER_LID, UNDER_LID]],
  ])('%s', async (_, model, changes, original, shades) => {
    expect(await baked(model, changes, false, original)).toMatchObject({ shades: shades.map(near), warnings: [] });
  });

  test.each([
    ['Lid', UNDER_LID],
    ['UCX_Table', 1],
  ])('under its object %s, %f is open', async (name, open) => {
    const square = (y: number) => `v 0 ${y} 0\nv 0 ${y} 2\nv 2 ${y} 2\nv 2 ${y} 0\n`;
    const folder = tempFolder({ 'high.obj': `o Table\n${square(0)}f 1 2 3 4\no ${name}\n${square(1)}f 8 7 6 5\n` });
    expect(await shadesOf(sceneOf([floor()]), { high: `${folder}/high.obj`, reach: 0.1 })).toEqual([near(open)]);
  });
});

test('objects cast or receive by name, and a name that matches nothing is a warning', async () => {
  const model = sceneOf([floor(), lid()], { name: 'Table' }, { name: 'Lid (top)' });
  expect(await shadesOf(model, { receiveOnly: ['lid (*'] })).toEqual([1, UNDER_LID].map(near));
  expect(await shadesOf(model, { castOnly: ['Lid (top)'] })).toEqual([UNDER_LID, 1].map(near));
  const bare = { ...model, mesh: { ...model.mesh, uvSets: [] } };
  expect(await shadesOf(bare, { castOnly: ['Lid (top)'] })).toEqual([UNDER_LID, 1].map(near));
  expect(await shadesOf(bare, { leaveOut: ['Lid (top)'] })).toEqual([1, 1].map(near));
  expect(await shadesOf(model, { receiveOnly: ['*'] })).toEqual([1, 1].map(near));
  expect((await baked(model, { leaveOut: ['Tabel'] })).warnings).toEqual([
    expect.stringContaining('Did you mean "Table"?'),
  ]);
  await expect(baked(model, { castOnly: ['*'] })).rejects.toThrow('nothing is left to bake');
});

test('the ground hides half of the sky from a wall, or as much as is in reach', async () => {
  const cube = sceneOf(block([5, 3, 5], [2, 2, 2]));
  expect(await shadesOf(cube, { ground: true })).toEqual([0.5, 0.5, 0, 1, 0.5, 0.5].map(near));
  // From a height of 1, rays of length 2 reach it beyond a chord halfway out on the disc of directions.
  const open = 1 - (Math.acos(0.5) - 0.5 * Math.sqrt(0.75)) / Math.PI;
  expect((await shadesOf(cube, { ground: true, maxDistance: 2 }))[0]).toEqual(near(open));
});

test('a huge floor takes neither the texels of a small prop nor its distances', async () => {
  const model = sceneOf([quad([-100, 0, 100], [200, 0, 0], [0, 0, -200]), ...block([0, 0, 0], [2, 2, 2])]);
  const bare = { ...model, mesh: { ...model.mesh, uvSets: [] } };
  // 10% of the cube's diagonal does not reach the floor from the middle of a side.
  expect((await shadesOf(bare, { maxDistance: '10%' }))[1]).toEqual(near(1));
  const { uvSets, indices } = unwrap(bare, 256).mesh;
  const [a, b] = indices.subarray(6);
  expect(Math.hypot(uvSets[0][2 * a] - uvSets[0][2 * b], uvSets[0][2 * a + 1] - uvSets[0][2 * b + 1])).toBeGreaterThan(
    0.22,
  );
});

test('a black bake says why', async () => {
  const room = moved(block([0, 0, 0], [1, 1, 1]), ([x, y, z]) => [-x, y, z]);
  expect(await baked(sceneOf(room))).toMatchObject({
    shades: room.map(() => 0),
    warnings: [expect.stringContaining('inside out')],
  });
  const boxed = sceneOf([floor(), ...block([-1, -1, -1], [4, 4, 4])], { name: 'Table' });
  expect((await baked(boxed, { castOnly: ['patch *'] })).warnings).toEqual([expect.stringContaining('is enclosed')]);
});

test('check names normals that are far off their faces', () => {
  const leaning = (degrees: number): Model =>
    modelOf([
      {
        ...floor(),
        normalAt: (): Vec3 => [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180), 0],
      },
    ]);
  expect(describeFaults(leaning(50))).toEqual([]);
  expect(describeFaults(leaning(70))).toEqual([
    expect.stringMatching(/^2 faces with normals over 55 degrees off .*"patch 0"/),
  ]);
});
