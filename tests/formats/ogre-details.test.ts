import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openInMemory, refusal } from '../support/files.ts';
import { byCorner, cornerNormals, cornerPositions, posedCorners } from '../support/models.ts';

const fixture = (name: string) => readFileSync(`tests/formats/ogre/${name}`);
const close = (...values: number[]) => values.map((value) => expect.closeTo(value, 4));

const vertex = (x: number, y: number, u: number) =>
  `<vertex><position x="${x}" y="${y}" z="0"/><normal x="0" y="0" z="1"/><tangent x="0.6" y="0.8" z="0"/>
  <colour_diffuse value="1 0 0 0.5"/><texcoord u="${u}" v="${1 - y}"/></vertex>`;
const mesh = (operation = 'triangle_list', faces = '', u = 1) =>
  `<mesh><submeshes><submesh material="m" operationtype="${operation}"><faces>${faces}</faces><geometry>
  <vertexbuffer>${vertex(0, 0, 0)}${vertex(1, 0, u)}${vertex(2, 1, 0)}</vertexbuffer></geometry></submesh></submeshes></mesh>`;
const read = async (xml: string, pass = '') =>
  (await openInMemory({ '/art/a.mesh.xml': xml, '/art/a.material': `material m { technique { pass {\n${pass}\n} } }` }))
    .model;

test.each([
  ['point_list', '', 'points', [0, 1, 2]],
  ['line_list', '<face v1="2" v2="0"/>', 'lines', [2, 0]],
  ['line_strip', '', 'lines', [0, 1, 1, 2]],
])('a %s is shown', async (operation, faces, kind, xs) => {
  const [part] = (await read(mesh(operation, faces))).loose ?? [];
  expect([part.kind, [...part.positions].filter((_, at) => at % 3 === 0), part.alphas?.[0]]).toEqual([kind, xs, 0.5]);
});

test('a line with a vertex that is not there is refused', async () => {
  expect((await refusal(read(mesh('line_list', '<face v1="3" v2="0"/>')))).message).toContain('out of range');
});

test.each([1, -1])('a stored tangent takes the sign %d from its UVs', async (u) => {
  const model = await read(mesh(undefined, '', u));
  expect(byCorner(model, model.mesh.tangents, 4)[0]).toEqual([0.6, 0.8, 0, u]);
});

test.each([
  ['diffuse 1 1 1 0.3 \n scene_blend alpha_blend', { alphaMode: 'blend', opacity: 0.3 }],
  ['diffuse 1 1 1 0.3', { alphaMode: 'opaque', opacity: 1 }],
  ['alpha_rejection greater_equal 52', { alphaMode: 'mask', alphaCutoff: 51.5 / 255 }],
  ['lighting off \n diffuse 1 0 0', { selfIllumination: 1, diffuse: [1, 1, 1] }],
  [
    'specular 0.25 1 0 0 \n rtshader_system { lighting_stage metal_roughness }',
    { pbr: { roughness: 0.25, metalness: 1 } },
  ],
  [
    'texture_unit { texture a.png \n scale 0.5 0.5 \n scroll 0 0.25 }',
    { maps: { diffuse: { transform: close(2, 0, -0.5, 0, 2, -0.75) } } },
  ],
  ['texture_unit { texture a.png \n rotate 90 }', { maps: { diffuse: { transform: close(0, 1, 0, -1, 0, 1) } } }],
  [
    'scene_blend add \n texture_unit { texture a.png } texture_unit { texture b.png }',
    { leftOut: ['further textures', 'scene_blend add'] },
  ],
])('a script with %j', async (pass, material) => {
  expect((await read(mesh(), pass)).materials[0]).toMatchObject(material);
});

test.each(['arm.mesh.xml', 'arm-1.100.mesh'])('the poses and morph keys of %s have names', async (name) => {
  const { model } = await openInMemory({ [`/art/${name}`]: fixture(name) });
  expect(model.nodes.map((node) => node.mesh?.morphNames)).toEqual([['Dent'], ['Flutter 1', 'Flutter 2']]);
});

test('vertex colours show where no script defines their material', async () => {
  const { model } = await openInMemory({ '/art/arm.mesh.xml': fixture('arm.mesh.xml') });
  expect(model.materials.map(({ usesVertexColours }) => usesVertexColours)).toEqual([true, false]);
});

test('a skeleton borrows animations, with their moves scaled', async () => {
  const skeleton = (rest: string) =>
    `<skeleton><bones><bone id="0" name="a"/><bone id="1" name="b"/></bones>${rest}</skeleton>`;
  const link = (name: string) => `<animationlink skeletonName="${name}.skeleton" scale="2"/>`;
  const hop =
    '<animation name="Hop" length="1"><track bone="b"><keyframe time="1"><translate x="0" y="3" z="0"/></keyframe></track></animation>';
  const { model } = await openInMemory({
    '/art/arm.mesh.xml': fixture('arm.mesh.xml'),
    '/art/arm.skeleton.xml': skeleton(link('moves')),
    '/art/moves.skeleton.xml': skeleton(hop + link('arm')),
  });
  expect([model.clips?.[0].name, posedCorners(model, 1)[0]]).toEqual(['Hop', [0, 6, 0]]);
});

test('half floats and ten-bit normals are read', async () => {
  const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
  const chunk = (id: number, ...parts: Buffer[]) =>
    Buffer.concat([words(id, Buffer.concat(parts).length + 6, 0), ...parts]);
  // The normal is (0, -511, 0), and the halves are 0, -2 and 0.5.
  const vertices = [
    [0, 0, 0],
    [0xc000, 0, 0],
    [0, 0, 0x3800],
  ].map((position) => words(...position, 0x0400, 0x0008));
  const elements = chunk(0x5100, chunk(0x5110, words(0, 38, 1, 0, 0)), chunk(0x5110, words(0, 35, 4, 6, 0)));
  const geometry = chunk(0x5000, words(3, 0), elements, chunk(0x5200, words(0, 10), chunk(0x5210, ...vertices)));
  const submesh = chunk(0x4000, Buffer.from('\n\0'), words(3, 0), Buffer.of(0), words(0, 1, 2), geometry);
  const bytes = Buffer.concat([Buffer.from('\0\x10[MeshSerializer_v1.100]\n'), chunk(0x3000, Buffer.of(0), submesh)]);
  const { model } = await openInMemory({ '/art/a.mesh': bytes });
  expect([cornerPositions(model).join(' '), cornerNormals(model)[0]]).toEqual(['0,0,0 -2,0,0 0,0,0.5', [0, -1, 0]]);
});
