import { expect, test } from 'vitest';
import { srgbToLinear } from '../../core/model/colour.ts';
import { mapsOf } from '../../core/model/material.ts';
import { asText, object, properties, scene, writtenBy, type Entry, type Value } from '../support/fbx.ts';
import { openInMemory } from '../support/files.ts';
import { messagesOf } from '../support/models.ts';

type Values = Record<string, Value>;

const PROGRAMS = {
  blender: ['Blender', '3.4.1'],
  maya: ['Maya', '2024'],
  oldMaya: ['Maya', '2012'],
  max: ['3ds Max', '2023'],
  other: ['', ''],
};

const texture = (id: number, file: string, values: Values = {}): Entry =>
  object('Texture', id, '', ['RelativeFilename', [file]], properties(values));
const under = (prefix: string, values: Values): Values =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + name, value]));
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

async function open(program: keyof typeof PROGRAMS, values: Values, objects: Entry[], links: Value[][]) {
  const [name, version] = PROGRAMS[program];
  const entries = scene({}, [object('Material', 3, '', properties(values)), ...objects], [[3, 1], ...links]);
  const opened = await openInMemory({ '/a.fbx': writtenBy(name, version, entries).map(asText).join('') });
  const [material] = opened.model.materials;
  return {
    ...material,
    base: material.diffuse.map(srgbToLinear),
    glow: material.emissive.map(srgbToLinear),
    files: Object.fromEntries(mapsOf(material).map(([slot, map]) => [slot, (map.isInverted ? '-' : '') + map.asked])),
    warnings: messagesOf(opened).filter((message) => !message.includes('not found')),
  };
}

/** `maps` gives a file for each property. */
function read(program: keyof typeof PROGRAMS, values: Values, maps: Record<string, string> = {}) {
  const links = Object.keys(maps).map((property, at) => [10 + at, 3, property]);
  return open(
    program,
    values,
    Object.values(maps).map((file, at) => texture(10 + at, file)),
    links,
  );
}

test("Blender's Phong is its Principled shader", async () => {
  const values = { DiffuseColor: [0.5, 0.2, 0.05], Shininess: 49, ReflectionFactor: 1, SpecularFactor: 0.125 };
  expect(await read('blender', { ...values, EmissiveColor: [0.2, 0.1, 0], EmissiveFactor: 10 })).toMatchObject({
    base: near([0.5, 0.2, 0.05]),
    glow: near([2, 1, 0]),
    pbr: { metalness: 1, roughness: expect.closeTo(0.3) },
    alphaMode: 'opaque',
    extensions: { KHR_materials_specular: { specularFactor: 0.5 } },
  });
  const maps = { DiffuseColor: 'd.png', ShininessExponent: 'r.png', ReflectionFactor: 'm.png', NormalMap: 'n.png' };
  expect(await read('blender', { ...values, ReflectionFactor: 0, BumpFactor: 2 }, maps)).toMatchObject({
    base: near([1, 1, 1]),
    pbr: { metalness: 1, roughness: 1, normalScale: 2 },
    files: { diffuse: 'd.png', roughness: 'r.png', metalness: 'm.png', normal: 'n.png' },
    warnings: [],
  });
});

test.each([
  ['maya', 0.4],
  ['max', 0.4],
  ['oldMaya', 0.1329],
  ['other', 0.1329],
] as const)("the colour of %s's Phong is linear or not, and has its factor", async (program, light) => {
  const material = await read(program, { DiffuseColor: [0.5, 0.5, 0.5], DiffuseFactor: 0.8 });
  expect([material.base[0], material.pbr]).toEqual([expect.closeTo(light, 4), undefined]);
});

test.each<[string, Values, number]>([
  ["Maya's solid", { TransparentColor: [0, 0, 0], TransparencyFactor: 1, Opacity: 1 }, 1],
  ["Max's solid", { TransparentColor: [1, 1, 1], TransparencyFactor: 0 }, 1],
  ['a solid with both at full', { TransparentColor: [1, 1, 1], TransparencyFactor: 1 }, 1],
  ['a solid with a stray opacity', { TransparencyFactor: 0, Opacity: 0 }, 1],
  ["Maya's glass", { TransparentColor: [0.5, 0.75, 1], TransparencyFactor: 1 }, 0.25],
  ["Max's glass", { TransparentColor: [1, 1, 1], TransparencyFactor: 0.75 }, 0.25],
  ["Blender's glass", { TransparentColor: [0.8, 0.1, 0.1], TransparencyFactor: 0.75, Opacity: 0.25 }, 0.25],
  ['a factor alone', { TransparencyFactor: 0.75 }, 0.25],
  ['what is not seen at all', { TransparentColor: [1, 1, 1], TransparencyFactor: 1, Opacity: 0 }, 0],
  ["Arnold's opacity", under('Maya|', { baseColor: [1, 1, 1], opacity: [0.25, 0.25, 0.25] }), 0.25],
  ["Stingray's opacity", under('Maya|', { base_color: [1, 1, 1], opacity: 0.25, use_opacity_map: 0 }), 0.25],
])('%s', async (_, values, opacity) => {
  const material = await read('other', values);
  expect([material.opacity, material.alphaMode === 'blend']).toEqual([opacity, opacity < 1]);
});

test('a map of transparency takes the place of the value, and may be the alpha of the diffuse map', async () => {
  const values = { TransparentColor: [1, 1, 1], TransparencyFactor: 1, Opacity: 0 };
  const own = await read('blender', values, { DiffuseColor: 'd.png', TransparencyFactor: 'd.png' });
  expect([own.opacity, own.alphaMode, own.files]).toEqual([1, 'mask', { diffuse: 'd.png' }]);
  expect((await read('max', values, { TransparentColor: 'o.png' })).files).toEqual({ opacity: 'o.png' });
  expect((await read('maya', values, { TransparentColor: 'transp.png' })).files).toEqual({ opacity: '-transp.png' });
});

test("Phong's shininess map is glossiness, unless its name says otherwise", async () => {
  expect((await read('max', {}, { ShininessExponent: 'g.png' })).files).toEqual({ roughness: '-g.png' });
  const borrowed = { ShininessExponent: 'a_Roughness.png', ReflectionColor: 'a_Metallic.png' };
  expect((await read('other', {}, borrowed)).files).toEqual({
    roughness: 'a_Roughness.png',
    metalness: 'a_Metallic.png',
  });
});

test('Stingray uses the maps that are switched on, all tiled alike, and finds what is packed', async () => {
  const values = { base_color: [1, 0, 0], metallic: 0.5, roughness: 0.2, use_color_map: 0, uv_scale: [2, 3] };
  const maps = { TEX_color_map: 'd.png', TEX_brdf_lut: 'lut.dds', TEX_roughness_map: 'orm.png', TEX_ao_map: 'orm.png' };
  const material = await read('maya', under('Maya|', values), under('Maya|', maps) as typeof maps);
  expect(material).toMatchObject({ base: near([1, 0, 0]), pbr: { metalness: 0.5, roughness: 1 }, warnings: [] });
  expect(mapsOf(material).map(([slot, { swizzle, transform }]) => `${slot} ${swizzle} ${transform.join()}`)).toEqual([
    'ao rrr1 2,0,0,0,3,0',
    'roughness ggg1 2,0,0,0,3,0',
  ]);
});

test.each([
  [
    'Arnold',
    'Maya|',
    'base baseColor specularRoughness transmission transmissionColor specularIOR coat coatRoughness sheen sheenColor',
  ],
  [
    "Maya's OpenPBR",
    'Maya|',
    'baseWeight baseColor specularRoughness transmissionWeight transmissionColor specularIOR coatWeight coatRoughness fuzzWeight fuzzColor',
  ],
  [
    'Physical',
    '3dsMax|Parameters|',
    'base_weight base_color roughness transparency trans_color trans_ior coating coat_roughness sheen sheen_color',
  ],
])('the layers of %s become extensions', async (_, prefix, names) => {
  const values = [0.5, [0.4, 0.4, 0.4], 0.3, 0.5, [1, 0.6, 0.2], 1.33, 0.7, 0.1, 0.5, [1, 0, 0]];
  const named = Object.fromEntries(names.split(' ').map((name, at) => [prefix + name, values[at]]));
  const { base, pbr, extensions } = await read('other', named);
  expect([base, pbr?.roughness]).toEqual([near([0.6, 0.4, 0.2]), 0.3]);
  expect(extensions).toEqual({
    KHR_materials_transmission: { transmissionFactor: 0.5 },
    KHR_materials_ior: { ior: 1.33 },
    KHR_materials_clearcoat: { clearcoatFactor: 0.7, clearcoatRoughnessFactor: 0.1 },
    KHR_materials_sheen: { sheenColorFactor: [0.5, 0, 0], sheenRoughnessFactor: 0.3 },
  });
});

test.each<[Values, string, number, string]>([
  [{ roughness: 0.25, roughness_inv: 1 }, 'roughness_map', 0.75, '-r.png'],
  [{ roughness: 0.25, useGlossiness: 1 }, 'Roughness_Map', 0.75, '-r.png'],
  [{ glossiness: 0.25, useGlossiness: 1 }, 'glossiness_map', 0.75, '-r.png'],
  [{ glossiness: 0.25, useGlossiness: 2 }, 'glossiness_map', 0.25, 'r.png'],
])("Max's switch in %o says whether it is glossiness", async (own, map, roughness, file) => {
  const values = under('3dsMax|main|', { baseColor: [1, 1, 1, 1], ...own });
  expect((await read('max', values)).pbr?.roughness).toBe(roughness);
  const mapped = await read('max', values, { [`3dsMax|main|${map}`]: 'r.png', ShininessExponent: 'r.png' });
  expect([mapped.files, mapped.warnings]).toEqual([{ roughness: file }, []]);
});

test("Max's glTF material keeps its alpha mode and its sides, and not the layers that are off", async () => {
  const values = { baseColor: [1, 1, 1, 0.5], alphaMode: 3, DoubleSided: 1, enableClearCoat: 0, clearcoat: 1 };
  const material = await read('max', under('3dsMax|main|', values));
  expect([material.alphaMode, material.opacity, material.twoSided, material.extensions]).toEqual([
    'blend',
    0.5,
    true,
    undefined,
  ]);
});

test('an image is found behind nodes, and what is not kept is named', async () => {
  const objects = [
    texture(10, ''),
    texture(11, 'extra.png'),
    texture(12, 'n.png'),
    texture(13, '', { '3dsMax|parameters|outputChannelIndex': 2 }),
    texture(14, '', { '3dsMax|UberBitmap2|Filename': 'C:/maps/orm.png' }),
    texture(15, ''),
    texture(16, 'd.png'),
    texture(17, '', { '3dsMax': 0 }),
  ];
  const links = [
    [10, 3, 'Bump'],
    [11, 10, '3dsMax|parameters|bump_map'],
    [12, 10, '3dsMax|parameters|normal_map'],
    [13, 3, '3dsMax|Parameters|roughness_map'],
    [14, 13, '3dsMax|parameters|sourceMap'],
    [15, 3, '3dsMax|maps|texmap_diffuse'],
    [16, 15, '3dsMax|parameters|map'],
    [17, 3, 'EmissiveColor'],
  ];
  const { files, maps, warnings } = await open('max', {}, objects, links);
  expect(files).toEqual({ diffuse: 'd.png', normal: 'n.png', roughness: 'C:/maps/orm.png' });
  expect(maps.roughness?.swizzle).toBe('ggg1');
  expect(warnings).toEqual([
    'what the node "Texture 15" does to its map is left out',
    'the layers of a texture after the first are left out',
    'the EmissiveColor map of "Material 3" is left out: it is not an image',
  ]);
});

test.each<[keyof typeof PROGRAMS, Values]>([
  ['maya', { Scaling: [2, 4, 1], Rotation: [0, 0, 90], Translation: [0.5, 0.25, 0] }],
  ['blender', { Scaling: [0.5, 0.25, 1], Rotation: [0, 0, -Math.PI / 2], Translation: [0.5, 0.25, 0] }],
])("%s's map is tiled, turned and moved", async (program, values) => {
  const { maps } = await open(program, {}, [texture(10, 'd.png', values)], [[10, 3, 'DiffuseColor']]);
  expect(maps.diffuse?.transform).toEqual(near([0, -4, 0.5, 2, 0, 0.25]));
});
