import { expect, test } from 'vitest';
import { summarise } from '../../core/checks/summary.ts';
import { geometry, input, channel, library, SQUARE, collada, RIGGED } from '../support/collada.ts';
import { openInMemory, refusal } from '../support/files.ts';
import { cornerNormals, cornerPositions, messagesOf, posedCorners } from '../support/models.ts';

const open = (text: string) => openInMemory({ '/art/a.dae': text });
const shown = (square: string) => collada(`<node>${SQUARE}</node>`, '', square);
const read = async (...parts: Parameters<typeof collada>) => (await open(collada(...parts))).model;

test('the up axis and the unit are applied to every instance', async () => {
  const more = `<asset><unit meter="0,5"/><up_axis> Z_UP </up_axis></asset>${library('nodes', `<node id="part">${SQUARE}</node>`)}`;
  const model = await read(
    '<node><instance_node url="#part"/></node><node><translate>0 0 4</translate><translate>2 0 0</translate><instance_node url="#part"/></node>',
    more,
  );
  expect(summarise(model)).toMatchObject({ triangles: 4, objects: 2, bounds: { min: [0, 0, -0.5], max: [1.5, 2, 0] } });
});

test.each([
  ['tristrips', '<p>0 1 2 3</p>'],
  ['trifans', '<p>0 1 3 2</p>'],
  ['polygons', '<p>0 1 2</p><p>1 3 2</p>'],
])('%s face the front', async (kind, lists) => {
  const model = await read(`<node>${SQUARE}</node>`, '', geometry('square', 0, kind, lists));
  expect(cornerNormals(model).map(String)).toEqual(Array(6).fill('0,0,1'));
});

test('a map is reached through its sampler', async () => {
  const effect = `<effect id="e"><profile_COMMON><newparam sid="s"><sampler2D><instance_image url="#i"/><wrap_s>CLAMP</wrap_s></sampler2D></newparam>
    <technique><phong><diffuse><texture texture="s"/></diffuse></phong></technique><extra><double_sided>1</double_sided></extra></profile_COMMON></effect>`;
  const more =
    library('images', '<image id="i"><init_from><ref>file:///C:/my%20maps/hull.png</ref></init_from></image>') +
    library('effects', effect) +
    library('materials', '<material id="m" name="Hull"><instance_effect url="#e"/></material>');
  const model = await read(
    '<node><instance_geometry url="#square"><bind_material><instance_material symbol="paint" target="#m"/></bind_material></instance_geometry></node>',
    more,
  );
  expect(model.materials).toMatchObject([
    { name: 'Hull', twoSided: true, maps: { diffuse: { asked: '/C:/my maps/hull.png', wrap: ['clamp', 'repeat'] } } },
  ]);
});

test('a map reads the UV set that its material is bound to', async () => {
  const effect = `<effect id="e"><phong><diffuse><texture texture="i" texcoord="LIGHTMAP"/></diffuse></phong></effect>`;
  const more =
    library('images', '<image id="i"><init_from>hull.png</init_from></image>') +
    library('effects', effect) +
    library('materials', '<material id="m"><instance_effect url="#e"/></material>');
  const sets = [1, 3].map((set) => `<input semantic="TEXCOORD" source="#p" offset="0" set="${set}"/>`).join('');
  const binding = '<bind_vertex_input semantic="LIGHTMAP" input_semantic="TEXCOORD" input_set="3"/>';
  const model = await read(
    `<node><instance_geometry url="#square"><bind_material><instance_material symbol="paint" target="#m">${binding}</instance_material></bind_material></instance_geometry></node>`,
    more,
    geometry('square', 0, 'triangles', `${sets}<p>0 1 2</p>`),
  );
  expect(model.materials[0].maps.diffuse?.uv).toBe(1);
});

test("all of a node's rotations play together, whole turns too", async () => {
  const node = `<node id="n"><rotate sid="x">1 0 0 0</rotate><rotate sid="z">0 0 1 0</rotate>${SQUARE}</node>`;
  const model = await read(node, library('animations', channel('n/x.ANGLE', '0 360') + channel('n/z.ANGLE', '0 360')));
  expect(posedCorners(model, 0.5)[1]).toEqual([0, 0, 1]);
});

test('a skin over a morph plays', async () => {
  const { model } = await open(RIGGED);
  expect(cornerPositions(model)[0]).toEqual([3, 0, 0]);
  expect(posedCorners(model, 1)[0]).toEqual([3, 10, 4]);
});

test.each([
  [RIGGED.slice(0, -40), /XML is damaged or cut short/, 10],
  [collada('<node id="n"><instance_node url="#n"/></node>'), /256 levels/, 4],
  [shown(geometry('square', 0, 'triangles', '<p>0 1 9</p>')), /index 9 is out of range/, 3],
  [shown(geometry('square', 0, 'triangles', '<p>0 1 two</p>')), /expected a number, but found "two"/, 3],
  [shown(geometry('square', 0, 'tristrips').replace(input('VERTEX', 'v'), '')), /<tristrips> has no VERTEX input/, 3],
  [collada('<node><translate>1 2</translate></node>'), /2 of its 3 numbers/, 4],
  ['<svg/>', /not Collada/, 1],
])('bad file %# is refused at its line', async (text, message, line) => {
  expect(await refusal(open(text))).toMatchObject({ message: expect.stringMatching(message), line });
});

test('a morph target that is not there is named', async () => {
  expect(messagesOf(await open(RIGGED.replace('>raised<', '>gone<')))).toEqual([expect.stringContaining('"gone"')]);
});

test('every list of a <triangles> counts', async () => {
  const { model } = await open(shown(geometry('square', 0, 'triangles', '<p>0 1 2</p><p>1 3 2</p>')));
  expect(summarise(model).triangles).toBe(2);
});

test('a declared code page, a bare ampersand and a decimal comma in a colour are read', async () => {
  const more =
    library('effects', '<effect id="e"><phong><diffuse><color>0,5 0 1 1</color></diffuse></phong></effect>') +
    library('materials', '<material id="paint" name="Café & bar"><instance_effect url="#e"/></material>');
  const text = collada(`<node>${SQUARE}</node>`, more).replace('?>', ' encoding="ISO-8859-1"?>');
  const { model } = await openInMemory({ '/art/a.dae': Buffer.from(text, 'latin1') });
  expect(model.materials).toMatchObject([{ name: 'Café & bar', diffuse: [0.5, 0, 1] }]);
});

test('stray marks, CDATA and loosely written settings are read', async () => {
  const shading = '<diffuse><color>0.5, 0, 1, 1</color></diffuse><shininess><float>None</float></shininess>';
  const more =
    '<asset><contributor><author>me <me@x> if a < b</author></contributor><unit meter="2.0f"/></asset>' +
    library('images', '<image id="i"><init_from><![CDATA[R&D/a.png]]></init_from></image>') +
    library('effects', `<effect id="e"><phong>${shading}<specular><texture texture="i"/></specular></phong></effect>`) +
    library('materials', '<material id="paint"><instance_effect url="#e"/></material>');
  const model = await read(`<node>${SQUARE}</node>`, more);
  expect(model.materials).toMatchObject([{ diffuse: [0.5, 0, 1], maps: { specular: { asked: 'R&D/a.png' } } }]);
  expect(summarise(model).bounds.max).toEqual([2, 2, 0]);
});

const XYZ = '<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>';

test.each([
  ['starts part of the way in', '9 9 0 0 0 1 0 0 0 2 3', 'offset="2" stride="3"', XYZ],
  ['skips a param with no name', '9 0 0 0 9 1 0 0 9 0 2 3', 'stride="4"', `<param type="float"/>${XYZ}`],
  ['takes the end of interleaved rows', '9 9 0 0 0 9 9 1 0 0 9 9 0 2 3', 'offset="2" stride="5"', XYZ],
])('an accessor that %s gives its own numbers', async (_, numbers, layout, params) => {
  const mesh = `<mesh><source id="other"><float_array id="list">${numbers}</float_array></source>
    <source id="p"><technique_common><accessor source="#list" count="3" ${layout}>${params}</accessor></technique_common></source>
    <vertices id="v">${input('POSITION', 'p')}</vertices><triangles>${input('VERTEX', 'v')}<p>0 1 2</p></triangles></mesh>`;
  const { model } = await open(shown(`<geometry id="square">${mesh}</geometry>`));
  expect(cornerPositions(model).map(String)).toEqual(['0,0,0', '1,0,0', '0,2,3']);
});

test('names are read in the code page that the file declares', async () => {
  const text = collada(`<node name="\xea\xf3\xe1">${SQUARE}</node>`).replace(
    /^(<\?xml[^>]*>)?/,
    '<?xml version="1.0" encoding="windows-1251"?>',
  );
  const { model } = await openInMemory({ '/art/a.dae': Buffer.from(text, 'latin1') });
  expect(model.nodes.map(({ name }) => name)).toContain('куб');
});
