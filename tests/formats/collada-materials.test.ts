import { expect, test } from 'vitest';
import { collada, input, library } from '../support/collada.ts';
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

function open(shading: string, geometries = triangle('a', []), nodes = node('a', 0)) {
  const libraries = [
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

test('a mask that may be the other way round gets a warning', async () => {
  const opened = await open('<phong><transparent opaque="RGB_ZERO"><texture texture="i"/></transparent></phong>');
  expect(messagesOf(opened).join()).toContain('calls black solid');
});
