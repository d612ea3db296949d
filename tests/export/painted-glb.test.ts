import { readdirSync, readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { packGlb } from '../../core/formats/gltf/write/container.ts';
import { createMapRef, createMaterial, type Material } from '../../core/model/material.ts';
import { convert } from '../../pipeline/library/convert.ts';
import { converted, floats, gltfOf, meshOf, UVS, valuesOf } from '../support/amended-gltf.ts';
import { openInMemory, tempFolder } from '../support/files.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import { exported } from '../support/glb.ts';
import { dataUri } from '../support/gltf.ts';
import { expectColour, makePng, solidPng } from '../support/pictures.ts';

const [LIVERY, VARIANTS] = ['DRYDOCK_livery', 'KHR_materials_variants'];
const [RED, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 0, 255],
  [255, 255, 255],
];
const JOB = { primary: RED, secondary: BLUE, dirt: 1, dirtColor: [0, 255, 0] };
const row = (...texels: number[][]) => makePng(texels.length, 1, (x) => texels[x]);
/** Bare, primary, secondary, and a fifth dirt. */
const MISC = row([0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 51]);
const recipe = (settings: object) => ({ 'a.gltf.drydock.json': JSON.stringify({ version: 1, settings }) });

function texelsOf(png: Uint8Array) {
  const { width, height, channels, data } = decode(png);
  return Array.from({ length: width * height }, (_, at) => [...data.subarray(channels * at, channels * (at + 1))]);
}

const hull = (material: object = {}, more: object = {}, png = solidPng(...WHITE)) =>
  gltfOf({
    meshes: [meshOf({ TEXCOORD_0: UVS }, { material: 0 })],
    materials: [{ name: 'hull', pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, ...material }],
    textures: [{ source: 0 }],
    images: [{ uri: dataUri(png) }],
    ...more,
  });
const withMisc = (source: string, settings: object = {}, options: object = {}) =>
  converted(source, options, { 'a_misc.png': MISC, ...recipe({ ...JOB, ...settings }) });

function edited(glb: Buffer, edit: (json) => void) {
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.toString('utf8', 20, end));
  edit(json);
  return packGlb(JSON.stringify(json), [glb.subarray(end + 8)]);
}

/** A painted GLB, converted under its own extension. */
async function again(glb: Uint8Array, options: object = {}) {
  const folder = tempFolder({ 'a.glb': glb });
  const { diagnostics } = await convert([`${folder}/a.glb`], `${folder}/b.glb`, options);
  const bytes = readFileSync(`${folder}/b.glb`);
  const json = JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
  return { bytes, json, messages: diagnostics.map(({ message }) => message) };
}

test('team colours and dirt go into the base colour, the roughness, the metal and the glass', async () => {
  const pbr = { baseColorTexture: { index: 0 }, baseColorFactor: [0.5, 0.5, 0.5, 0.25], roughnessFactor: 0.5 };
  const extensions = { KHR_materials_transmission: { transmissionFactor: 1 } };
  const source = hull(
    { pbrMetallicRoughness: pbr, extensions },
    { extensionsUsed: Object.keys(extensions) },
    row(WHITE),
  );
  const { json, imageOf, messages } = await withMisc(source);
  const [{ pbrMetallicRoughness: painted, extensions: made }] = json.materials;
  // In sRGB, 0.5 is 188, 0.4 is 170 and 0.6 is 203.
  expectColour(
    texelsOf(imageOf(painted.baseColorTexture)).flat(),
    [188, 188, 188, 188, 0, 0, 0, 0, 188, 170, 203, 170],
  );
  expect([painted.baseColorFactor, painted.roughnessFactor, messages]).toEqual([[1, 1, 1, 0.25], 1, []]);
  const [clean, , , soiled] = texelsOf(imageOf(painted.metallicRoughnessTexture));
  expectColour([...clean.slice(1), ...soiled.slice(1)], [128, 255, 153, 204]);
  expect(texelsOf(imageOf(made.KHR_materials_transmission.transmissionTexture))[3][0]).toBe(204);
  expect(made[LIVERY].plain).toMatchObject({ baseColorFactor: pbr.baseColorFactor, roughnessFactor: 0.5 });
  expect([...imageOf(made[LIVERY].maskTexture)]).toEqual([...MISC]);
  expect([json.extensionsRequired, json.extensions[LIVERY]]).toEqual([undefined, { livery: JOB }]);
});

test('a colour over 255 brightens dark paint, and keeps its hue on white', async () => {
  const source = hull({}, {}, row(WHITE, WHITE, [137, 137, 137], WHITE));
  const { json, imageOf, messages } = await withMisc(source, { primary: [510, 256, 0], secondary: [0, 0, 510] });
  const [, first, second] = texelsOf(imageOf(json.materials[0].pbrMetallicRoughness.baseColorTexture));
  expectColour([...first, ...second], [255, 128, 0, 0, 0, 188]);
  expect(messages).toEqual([expect.stringContaining('dimmed')]);
});

test('--no-paint leaves the material as it was, with its mask and no variants', async () => {
  const { json } = await withMisc(hull(), { liveries: [{ ...JOB, name: 'Red' }] }, { paint: false });
  expect([json.images.length, json.extensionsUsed, json.extensions[LIVERY].liveries.length]).toEqual([2, [LIVERY], 1]);
  expect(json.materials[0].pbrMetallicRoughness).toEqual({ baseColorTexture: { index: 0 } });
});

const VARIED = {
  meshes: [
    meshOf(
      { TEXCOORD_0: UVS },
      { material: 0, extensions: { [VARIANTS]: { mappings: [{ material: 1, variants: [0] }] } } },
    ),
  ],
  materials: [0, 1].map((at) => ({ name: `hull ${at}`, pbrMetallicRoughness: { baseColorTexture: { index: 0 } } })),
  extensions: { [VARIANTS]: { variants: [{ name: 'Red' }] } },
  extensionsUsed: [VARIANTS],
};
const LIVERIES = [
  { ...JOB, name: 'Red' },
  { ...JOB, name: 'Blue', primary: BLUE },
  { ...JOB, name: 'Navy', primary: BLUE },
];

test("liveries follow the file's variants, and share the images that come out alike", async () => {
  const { json, imageOf, messages } = await withMisc(hull({}, VARIED), { liveries: LIVERIES });
  expect(json.extensions[VARIANTS].variants.map(({ name }) => name)).toEqual(['Red', 'Red (livery)', 'Blue', 'Navy']);
  const { mappings } = json.meshes[0].primitives[0].extensions[VARIANTS];
  const bases = mappings.map(({ material }) => json.materials[material].pbrMetallicRoughness.baseColorTexture);
  expect(bases.map((info) => texelsOf(imageOf(info))[1])).toEqual([RED, RED, BLUE, BLUE]);
  // The plain image, the mask, two colours and one roughness.
  expect([json.images.length, messages]).toEqual([5, [expect.stringContaining('"Red (livery)"')]]);
});

test('a variant that a made mask does not reach is named', async () => {
  const { messages } = await converted(hull({}, VARIED), { primaryFrom: ['material:hull 0'] });
  expect(messages).toEqual([expect.stringContaining('no paint reaches the variant "Red"')]);
});

test.each([
  ['', {}],
  [' beside an unknown extension', { extensionsUsed: [VARIANTS, 'ACME_thing'] }],
])('a painted GLB opens plain, and converts to itself%s', async (_, more) => {
  const { bytes } = await withMisc(hull({}, { ...VARIED, ...more }), { liveries: LIVERIES });
  const { model, variants } = await openInMemory({ '/a.glb': bytes });
  const { diffuse, misc, metalrough } = model.materials[0].maps;
  expect([variants, metalrough]).toEqual([['Red'], undefined]);
  expect([[...diffuse!.embedded!], [...misc!.embedded!]]).toEqual([[...solidPng(...WHITE)], [...MISC]]);
  const green = await again(bytes, { primary: [0, 255, 0] });
  expect(green.bytes.equals(bytes)).toBe(false);
  expect((await again(green.bytes, { primary: RED })).bytes.equals(bytes)).toBe(true);
});

test('a clip does not disturb the plain values', async () => {
  const keys = { input: floats('SCALAR', 0, 1), output: floats('VEC3', 0, 0, 0, 1, 1, 1) };
  const animations = [{ channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }], samplers: [keys] }];
  expect((await again((await withMisc(hull({}, { animations }))).bytes)).messages).toEqual([]);
});

test.each<[string, (json) => unknown]>([
  ['another program has changed', (json) => (json.materials[0].pbrMetallicRoughness.baseColorFactor[0] = 0.5)],
  ['another program has changed', (json) => (json.images = json.images.toReversed())],
  ['texture 99', (json) => (json.materials[0].extensions[LIVERY].maskTexture.index = 99)],
  ['plain.baseColorFactor is not valid', (json) => (json.materials[0].extensions[LIVERY].plain.baseColorFactor = 'x')],
  [`${LIVERY} is not valid`, (json) => (json.materials[0].extensions[LIVERY] = 7)],
])('a file in which the extension is wrong opens as it looks: %s', async (reason, edit) => {
  const glb = edited((await withMisc(hull(), { liveries: LIVERIES })).bytes, edit);
  const { model, variants, diagnostics } = await openInMemory({ '/b.glb': glb });
  expect([model.materials[0].maps.misc, variants]).toEqual([undefined, ['Red', 'Blue', 'Navy']]);
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining(reason)]);
  expect(JSON.stringify((await again(glb)).json)).not.toContain(LIVERY);
});

async function exportShip(values: Partial<Material>, misc: object = {}) {
  const map = (png: Uint8Array, more = {}) => createMapRef('map.png', { found: '/a.bin', embedded: png, ...more });
  const maps = { diffuse: map(row(WHITE)), misc: map(MISC, misc) };
  const model = { ...modelOf(rectangle(0, 0, 1, 1)), materials: [createMaterial('hull', { maps, ...values })] };
  const { bytes } = await exported(model, `${tempFolder()}/a.glb`, JOB as object);
  return converted(bytes, JOB);
}

test("a ship's misc map may lie otherwise than its diffuse map", async () => {
  const { json, imageOf } = await exportShip({}, { transform: [2, 0, 0, 0, 1, 0], isPixelated: true });
  const texels = texelsOf(imageOf(json.materials[0].pbrMetallicRoughness.baseColorTexture));
  expect([texels.length, texels[1], texels[5], texels[6]]).toEqual([8, RED, RED, BLUE]);
});

test('it is the painted colour that glows', async () => {
  const { json, bytes } = await exportShip({ selfIllumination: 0.25 });
  const [{ emissiveTexture, emissiveFactor, pbrMetallicRoughness: pbr }] = json.materials;
  expect([emissiveTexture, emissiveFactor[0], pbr.baseColorFactor[0]]).toEqual([pbr.baseColorTexture, 0.25, 0.75]);
  const [opened] = (await openInMemory({ '/a.glb': bytes })).model.materials;
  expect([opened.selfIllumination, opened.emissive, opened.maps.emissive]).toEqual([0.25, [0, 0, 0], undefined]);
});

const TEAL = [0, 128, 128];

test('a shared mesh is doubled only for the object that is painted, and its image stays for the others', async () => {
  const nodes = ['a', 'b', 'c'].map((name, at) => ({
    name,
    mesh: 0,
    translation: [2 * at, 0, 0],
    scale: [at - 1 || -2, 1, 1],
  }));
  const source = hull({}, { nodes, scenes: [{ nodes: [0, 1, 2] }] }, solidPng(...TEAL));
  const { json, imageOf } = await converted(source, { primaryFrom: ['object:b'], primary: RED });
  const colours = json.nodes.map(({ mesh }) => {
    const { pbrMetallicRoughness } = json.materials[json.meshes[mesh].primitives[0].material];
    return texelsOf(imageOf(pbrMetallicRoughness.baseColorTexture))[0].slice(0, 3);
  });
  expectColour(colours.flat(), [TEAL, RED, TEAL].flat(), 16);
  expect([json.meshes.length, json.meshes[0].primitives[0].attributes]).toEqual([
    2,
    json.meshes[1].primitives[0].attributes,
  ]);
});

const PAIR = {
  POSITION: floats('VEC3', 0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0, 3, 0, 0, 2, 1, 0),
  TEXCOORD_0: floats('VEC2', 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
};

test('a stacked island gets a primitive of its own, on the same vertices', async () => {
  const meshes = [{ name: 'pair', ...meshOf(PAIR, { material: 0, extras: { kept: true } }) }];
  const { json, read } = await converted(hull({}, { meshes }, solidPng(...TEAL)), {
    primaryFrom: ['island:pair@0.75,0.25,0'],
  });
  const [first, second] = json.meshes[0].primitives;
  expect([second.attributes, second.extras]).toEqual([first.attributes, { kept: true }]);
  const painted = (await read())
    .listMeshes()[0]
    .listPrimitives()
    .map((each, at) => [
      valuesOf(each.getIndices()).flat(),
      json.materials[[first, second][at].material].extensions?.[LIVERY].coverage,
    ]);
  expect(painted).toEqual([
    [[0, 1, 2], undefined],
    [[3, 4, 5], true],
  ]);
});

test('vertex colours are whitened in a region, and keep their alpha', async () => {
  const COLOR_0 = floats('VEC4', ...[0, 0, 0, 1, 1, 1].flatMap((blue) => [0, 1 - blue, blue, 0.5]));
  const source = gltfOf({ meshes: [meshOf({ POSITION: PAIR.POSITION, COLOR_0 })] });
  const { read } = await converted(source, { primaryFrom: ['0,0,255'] });
  const colours = (await read())
    .listMeshes()[0]
    .listPrimitives()
    .map((each) => {
      const [[vertex]] = valuesOf(each.getIndices());
      return valuesOf(each.getAttribute('COLOR_0'))[vertex].map((value) => Math.round(2 * value) / 2);
    });
  expect(colours).toEqual([
    [0, 1, 0, 0.5],
    [1, 1, 1, 0.5],
  ]);
});

test('a .bin has its made maps beside it, which the next run replaces and does not read', async () => {
  const folder = tempFolder({ 'a.gltf': hull({}, {}, solidPng(...TEAL)) });
  for (const flag of ['primaryFrom', 'secondaryFrom'])
    await convert([`${folder}/a.gltf`], `${folder}/out/a.bin`, { [flag]: [TEAL.join()] });
  const { misc, diffuse } = readBin(readFileSync(`${folder}/out/a.bin`)).materials[0].maps;
  expect([misc?.asked, misc?.isCoverage, diffuse?.asked]).toEqual(['a.paint.0.png', true, 'a.paint.1.png']);
  expect(readdirSync(`${folder}/out`)).toEqual(['a.bin', 'a.paint.0.png', 'a.paint.1.png']);
  expect(texelsOf(readFileSync(`${folder}/out/a.paint.0.png`))[0]).toEqual([0, 255, 0]);
});
