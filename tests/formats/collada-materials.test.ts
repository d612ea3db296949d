import { expect, test } from 'vitest';
import { collada, input, library, writtenBy } from '../support/collada.ts';
import { openInMemory } from '../support/files.ts';
import { cornerUvs, messagesOf } from '../support/models.ts';

const TEXTURED = '<lambert><diffuse><texture texture="i" texcoord="UV"/></diffuse></lambert>';

const source = (id: string, stride: number, numbers: string) =>
  `<source id="${id}"><float_array>${numbers}</float_array><accessor stride="${stride}"/></source>`;

/** Each UV set is given by its `set` attribute and the one number that fills it. */
function triangle(id: string, sets: [attribute: string, value: number][], extra = '') {
  const lists = sets.map(([, value], at) => source(`uv${at}`, 2, `${value} `.repeat(6)));
  const inputs = sets.map(([set], at) => `<input semantic="TEXCOORD" source="#uv${at}" offset="0" ${set}/>`);
  return `<geometry id="${id}"><mesh>${source('p', 3, '0 0 0 1 0 0 0 1 0')}${lists.join('')}<vertices id="v">${input('POSITION', 'p')}</vertices>
    <triangles material="S">${input('VERTEX', 'v')}${inputs.join('')}<p>0 1 2</p></triangles></mesh>${extra}</geometry>`;
}

const node = (id: string, set: number) =>
  `<node><instance_geometry url="#${id}"><instance_material symbol="S" target="#m"><bind_vertex_input semantic="UV" input_set="${set}"/></instance_material></instance_geometry></node>`;

function open(shading: string, geometries = triangle('a', []), nodes = node('a', 0), tool = '') {
  const libraries = [
    writtenBy(tool),
    library('images', '<image id="i"><init_from>a.png</init_from></image>'),
    library('effects', `<effect id="e">${shading}</effect>`),
    library('materials', '<material id="m"><instance_effect url="#e"/></material>'),
  ];
  return openInMemory({ '/art/a.dae': collada(nodes, libraries.join(''), geometries), '/art/a.png': '' });
}

const BOTH = triangle('a', [
  ['set="0"', 3],
  ['set="1"', 4],
]);

test.each([
  ['a mesh that has only that set', BOTH + triangle('b', [['set="1"', 5]]), node('a', 1) + node('b', 1), [4, 5]],
  ['instances that bind different sets', BOTH, node('a', 0) + node('a', 1), [3, 4]],
  [
    'sets with no numbers',
    triangle('a', [
      ['', 3],
      ['', 4],
    ]),
    node('a', 0) + node('a', 1),
    [3, 4],
  ],
])('a map reads the UVs that it is bound to, with %s', async (_, geometries, nodes, values) => {
  const { model } = await open(TEXTURED, geometries, nodes);
  const uvs = cornerUvs(model, model.materials[0].maps.diffuse?.uv);
  expect([uvs[0][0], uvs[3][0]]).toEqual(values);
});

test.each([
  [
    '<constant><emission><color>0 0 0.5 1</color></emission></constant>',
    { diffuse: [0, 0, 0], specular: [0, 0, 0], emissive: [0, 0, 0.5] },
  ],
  [
    '<newparam sid="c"><float4>1 0 0 1</float4></newparam><lambert><diffuse><param ref="c"/></diffuse></lambert>',
    { diffuse: [1, 0, 0] },
  ],
  [
    '<phong><transparent><color>1 1 1 0.5</color></transparent><transparency><float>0.5</float></transparency></phong>',
    { opacity: 0.25 },
  ],
  [
    '<phong><transparent><color>1 1 1 1</color></transparent><transparency><float>0</float></transparency></phong>',
    { opacity: 1 },
  ],
  [TEXTURED.replace('/>', '><mirrorU>1</mirrorU></texture>'), { maps: { diffuse: { wrap: ['mirror', 'repeat'] } } }],
])('reads %s', async (shading, material) => {
  expect((await open(shading)).model.materials[0]).toMatchObject(material);
});

test('a geometry can make its material two-sided', async () => {
  const { model } = await open(TEXTURED, triangle('a', [], '<extra><double_sided>1</double_sided></extra>'));
  expect(model.materials[0].twoSided).toBe(true);
});

const shaded = (shading: string, tool = '') => open(shading, undefined, undefined, tool);
const materialOf = async (shading: string, tool = '') => (await shaded(shading, tool)).model.materials[0];
const MAX = 'OpenCOLLADA for 3ds Max;  Version: 1.6.68';
const FBX = 'FBX COLLADA exporter';

test.each([
  ['', 'A_ONE', '0 0 0 0.5', 0.5, 0.25],
  ['', 'A_ZERO', '0 0 0 0.5', 0.5, 0.75],
  ['', 'RGB_ONE', '0.4 0.4 0.4 1', 0.5, 0.2],
  ['', 'RGB_ZERO', '0 1 0 1', 1, 0.28484],
  ['', 'RGB_ZERO', '1 1 1 1', 1, 1],
  ['Blender 3.4.1', 'A_ONE', '0 0 0 0', 1, 0],
  [MAX, 'A_ONE', '1 1 1 1', 0.8, 0.8],
  [FBX, 'RGB_ZERO', '1 1 1 1', 0.2, 0.8],
  [FBX, '', '1 1 1 1', 0.2, 0.8],
  ['Google SketchUp 6.0.515', '', '1 1 1 1', 0.3, 0.7],
  ['SketchUp 15.3.331', 'RGB_ZERO', '0.3 0.3 0.3 0.3', 1, 0.7],
  ['VCGLib | MeshLab', '', '0 0 0 1', 0, 1],
  ['Maya 8.0 | ColladaMaya v3.02', '', '0 0 0 1', 1, 1],
])('from "%s", %s of %s times %d is an opacity of %d', async (tool, mode, colour, amount, opacity) => {
  const shading = `<phong><transparent opaque="${mode}"><color>${colour}</color></transparent><transparency><float>${amount}</float></transparency></phong>`;
  expect(await materialOf(shading, tool)).toMatchObject({ opacity, alphaMode: opacity < 1 ? 'blend' : 'mask' });
});

test.each([
  ['', 'A_ONE', undefined],
  ['', 'A_ZERO', true],
  ['OpenCOLLADA2011 x64', 'RGB_ZERO', true],
  [MAX, 'RGB_ZERO', undefined],
  [FBX, 'RGB_ZERO', undefined],
])('from "%s", a mask of %s has isInverted %s', async (tool, mode, isInverted) => {
  const shading = `<phong><transparent opaque="${mode}"><texture texture="i"/></transparent></phong>`;
  expect((await materialOf(shading, tool)).maps.opacity?.isInverted).toBe(isInverted);
});

const RUST = `<lambert><diffuse><color>0.2140411 0 0 1</color></diffuse><reflectivity><float>0.8</float></reflectivity>
  <index_of_refraction><float>1.33</float></index_of_refraction></lambert>`;

test("Blender's colours are linear, and its reflectivity is metal", async () => {
  expect(await materialOf(RUST, 'Blender 3.4.1')).toMatchObject({
    diffuse: [expect.closeTo(0.5), 0, 0],
    pbr: { metalness: 0.8, roughness: 0.5 },
    extensions: { KHR_materials_ior: { ior: 1.33 } },
  });
  expect(await materialOf(TEXTURED, 'Blender 3.4.1')).toMatchObject({ diffuse: [1, 1, 1], pbr: { metalness: 0 } });
  const { diffuse, pbr, extensions } = await materialOf(RUST, MAX);
  expect([diffuse, pbr, extensions]).toEqual([[0.2140411, 0, 0], undefined, undefined]);
});

test('maps in an extra fill their slots, and the others are named', async () => {
  const maps = ['bump', 'gloss', 'specularLevel', 'displacement'].map(
    (tag) => `<${tag}><texture texture="i"><amount>0.6</amount></texture></${tag}>`,
  );
  const opened = await shaded(`<phong/><extra><technique>${maps.join('')}</technique></extra>`, MAX);
  expect(opened.model.materials[0].maps).toMatchObject({
    normal: { bumpScale: 2 },
    roughness: { isInverted: true },
    specular: { asked: 'a.png' },
  });
  expect(messagesOf(opened)).toEqual(['the displacement map "a.png" of "m" is left out']);
});

test('a map repeats, and then turns about its middle', async () => {
  const shading = TEXTURED.replace('/>', '><repeatU>2</repeatU><rotateUV>90</rotateUV></texture>');
  const { maps } = await materialOf(shading);
  expect(maps.diffuse?.transform).toEqual([0, -1, 1, 2, 0, 0].map((value) => expect.closeTo(value)));
});
