import { expect, test } from 'vitest';
import { asText, fields, object, scene } from '../support/fbx.ts';
import { openInMemory, writeFiles } from '../support/files.ts';
import { dataUri, gltf } from '../support/gltf.ts';
import { solidPng } from '../support/pictures.ts';
import { machineWith } from '../workspace/faulty.ts';

const PLACING = { texCoord: 1, extensions: { KHR_texture_transform: { scale: [2, 1] } } };

/** Each material is given as its name and that of its embedded image. */
async function miscMapsOf(materials: string[][], beside: string[]) {
  const images = [...new Set(materials.map(([, image]) => image))];
  const attributes = { POSITION: 0, TEXCOORD_0: 1, TEXCOORD_1: 1 };
  const model = gltf({
    meshes: [{ primitives: materials.map((_, material) => ({ mode: 5, material, attributes })) }],
    materials: materials.map(([name, image]) => ({
      name,
      pbrMetallicRoughness: { baseColorTexture: { index: images.indexOf(image), ...PLACING } },
    })),
    textures: images.map((_, source) => ({ source })),
    images: images.map((name) => ({ name, uri: dataUri(solidPng(1, 2, 3)) })),
  });
  const others = Object.fromEntries(beside.map((name) => [`/game/art/${name}`, '']));
  const opened = await openInMemory({ '/game/art/tank.glb': model, ...others });
  return opened.model.materials.slice(0, materials.length).map(({ maps }) => maps.misc);
}

const ALONE = [['Hull', 'camo_d']];
const APART = [...ALONE, ['Tracks', 'steel']];

test.each<[string, string[][], string[], (string | undefined)[]]>([
  ['the model', ALONE, ['tank_misc.png'], ['tank_misc.png']],
  ['the material', APART, ['textures/hull_misc.tga'], ['textures/hull_misc.tga', undefined]],
  ['the image', APART, ['camo_misc.png', 'steel_misc.png'], ['camo_misc.png', 'steel_misc.png']],
  ['both, first of all', ALONE, ['camo_misc.png', 'tank_misc.png', 'tank_Hull_misc.png'], ['tank_Hull_misc.png']],
  ['the model, on one atlas', [...ALONE, ['Gun', 'camo_d']], ['tank_misc.png'], ['tank_misc.png', 'tank_misc.png']],
  ['the model, but not across two images', APART, ['tank_misc.png'], [undefined, undefined]],
  ['nothing of its own', ALONE, ['jeep_misc.png', 'jeep_Hull_misc.png'], [undefined]],
  ['a material, but also another GLB', ALONE, ['hull.glb', 'hull_misc.png'], [undefined]],
  ['both, but also another GLB', ALONE, ['tank_hull.glb', 'tank_hull_misc.png'], [undefined]],
  [
    'what any model may have',
    [['Material', 'Image_0']],
    ['jeep.glb', 'Material_misc.png', 'Image_0_misc.png'],
    [undefined],
  ],
  [
    'the model, in the folder of another',
    ALONE,
    ['textures/jeep/jeep.obj', 'textures/jeep/tank_misc.png'],
    [undefined],
  ],
])('a misc map beside a GLB that is named after %s', async (_, materials, beside, expected) => {
  const maps = await miscMapsOf(materials, beside);
  expect(maps.map((map) => map?.found?.replace('/game/art/', ''))).toEqual(expected);
});

test('it lies as the diffuse map does', async () => {
  expect((await miscMapsOf(ALONE, ['tank_misc.png']))[0]).toMatchObject({ uv: 1, transform: [2, 0, 0, 0, 1, 0] });
});

test("an FBX's is found by the name of its embedded image", async () => {
  const path = fields({ RelativeFilename: 'C:/art/camo.png' });
  const content = fields({ Content: Buffer.from(solidPng(1, 2, 3)).toString('base64') });
  const objects = [
    object('Material', 3, ''),
    object('Texture', 4, '', ...path),
    object('Video', 5, 'Clip', ...path, ...content),
  ];
  const fbx = scene({}, objects, [
    [3, 1],
    [4, 3, 'DiffuseColor'],
    [5, 4],
  ])
    .map(asText)
    .join('');
  const { model } = await openInMemory({ '/game/art/tank.fbx': fbx, '/game/art/camo_misc.png': '' });
  expect(model.materials[0].maps).toMatchObject({
    diffuse: { embedded: expect.any(Uint8Array) },
    misc: { found: '/game/art/camo_misc.png' },
  });
});

test('the window shows one that is saved beside the model later', async () => {
  const { folder, view } = machineWith({ 'tank.gltf': gltf() });
  const { stateWhen } = await view('tank.gltf');
  await stateWhen(({ model }) => model);
  writeFiles(folder, { 'tank_misc.png': solidPng(255, 0, 0) });
  await stateWhen(({ model }) => model?.materials[0].maps.misc?.image);
});
