import { expect, test } from 'vitest';
import { summarise } from '../../core/model/summary.ts';
import { openInMemory, refusal } from '../support/files.ts';
import { cornerNormals, cornerPositions } from '../support/models.ts';
import { posedCorners, survivesDamage } from '../support/scenes.ts';

const source = (id: string, values: string, stride = 1, kind = 'float') =>
  `<source id="${id}"><${kind}_array>${values}</${kind}_array><technique_common><accessor stride="${stride}"/></technique_common></source>`;
const input = (semantic: string, id: string, offset = 0) =>
  `<input semantic="${semantic}" source="#${id}" offset="${offset}"/>`;
const geometry = (id: string, z: number, kind = 'polylist', lists = '<vcount>4</vcount><p>0 1 3 2</p>') =>
  `<geometry id="${id}"><mesh>${source('p', `0 0 ${z} 1 0 0 0 1 0 1,0 1 0`, 3)}<vertices id="v">${input('POSITION', 'p')}</vertices>
  <${kind} material="paint">${input('VERTEX', 'v')}${lists}</${kind}></mesh></geometry>`;
const channel = (target: string, values: string) =>
  `<animation>${source('t', '0 2')}${source('o', values)}<sampler id="s">${input('INPUT', 't')}${input('OUTPUT', 'o')}</sampler><channel source="#s" target="${target}"/></animation>`;
const library = (name: string, content: string) => `<library_${name}>${content}</library_${name}>`;
const SQUARE = '<instance_geometry url="#square"/>';

const collada = (nodes: string, more = '', square = geometry('square', 0)) =>
  `<?xml version="1.0"?>\n<COLLADA>${more}${library('geometries', square)}
  ${library('visual_scenes', `<visual_scene id="scene">${nodes}</visual_scene>`)}<scene><instance_visual_scene url="#scene"/></scene></COLLADA>`;
const open = (text: string) => openInMemory({ '/art/a.dae': text });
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

const RIGGED = collada(
  '<node id="arm" sid="bone"><translate sid="t">0 0 0</translate></node><node><instance_controller url="#skin"><skeleton>#arm</skeleton></instance_controller></node>',
  library('geometries', geometry('raised', 8)) +
    library('animations', channel('arm/t.Y', '0 20') + channel('amounts(0)', '0 1')) +
    library(
      'controllers',
      `<controller id="morph"><morph source="#square">${source('targets', 'raised', 1, 'IDREF')}${source('amounts', '0')}
      <targets>${input('MORPH_TARGET', 'targets')}${input('MORPH_WEIGHT', 'amounts')}</targets></morph></controller>
      <controller id="skin"><skin source="#morph"><bind_shape_matrix>1 0 0 3 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>
      ${source('j', 'bone', 1, 'Name')}${source('m', '1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1', 16)}${source('w', '1')}
      <joints>${input('JOINT', 'j')}${input('INV_BIND_MATRIX', 'm')}</joints>
      <vertex_weights>${input('JOINT', 'j')}${input('WEIGHT', 'w', 1)}<vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller>`,
    ),
);

test('a skin over a morph plays', async () => {
  const { model } = await open(RIGGED);
  expect(cornerPositions(model)[0]).toEqual([3, 0, 0]);
  expect(posedCorners(model, 1)[0]).toEqual([3, 10, 4]);
});

test.each([
  [RIGGED.slice(0, -40), /XML is damaged or cut short/],
  [collada('<node id="n"><instance_node url="#n"/></node>'), /256 levels/],
  [
    collada(`<node>${SQUARE}</node>`, '', geometry('square', 0, 'triangles', '<p>0 1 9</p>')),
    /index 9 is out of range/,
  ],
  ['<svg/>', /not Collada/],
])('bad file %# is refused', async (text, message) => {
  expect((await refusal(open(text))).message).toMatch(message);
});

test('a damaged file gives a sound model or an InputError', () => survivesDamage('/art/a.dae', RIGGED));
