import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openInMemory, refusal } from '../support/files.ts';
import { byCorner, cornerPositions, cornerUvs, posedCorners } from '../support/models.ts';

// The binary files were made from the XML ones by OgreXMLConverter and OgreMeshUpgrader 1.12.
const fixture = (name: string) => readFileSync(`tests/formats/ogre/${name}`);
const XML = fixture('arm.mesh.xml').toString();
const openArm = (mesh: string | Uint8Array, others = {}) =>
  openInMemory({ [`/art/ships/arm.mesh${typeof mesh === 'string' ? '.xml' : ''}`]: mesh, ...others });

describe.each([
  ['arm.mesh.xml', 'arm.skeleton.xml'],
  ['arm-1.100.mesh', 'arm.skeleton'],
  ['arm-1.8-big.mesh', 'arm.skeleton.xml'],
  ['arm-1.40-big.mesh', 'arm.skeleton'],
])('%s with %s', (mesh, skeleton) => {
  const open = async () =>
    (await openInMemory({ [`/art/${mesh}`]: fixture(mesh), [`/art/${skeleton}`]: fixture(skeleton) })).model;

  test('has its triangles, UV sets, colours and names', async () => {
    const model = await open();
    expect(cornerPositions(model).join(' ')).toBe('0,0,0 2,0,0 0,1,0 2,0,0 2,1,0 0,1,0 0,0,5 1,0,5 0,1,5');
    expect([cornerUvs(model)[1], cornerUvs(model, 1)[1]].join(' ')).toBe('1,0 0.5,0.75');
    expect(byCorner(model, model.mesh.colours, 3)[0]).toEqual([1, 0.2, 0]);
    expect(model.nodes.map(({ name }) => name)).toEqual(['Shoulder', 'Elbow', 'Arm', 'Submesh 1']);
    expect(model.materials.map(({ name }) => name)).toEqual(['Crane/Arm', 'Crane/Flag']);
  });

  test('bends about its bone, and blends back to the first key', async () => {
    const model = await open();
    // The elbow's own y is the model's z.
    expect(posedCorners(model, 1).slice(0, 5).join(' ')).toBe('0,0,0 1,3,4 0,1,0 1,3,4 0,2,2');
    expect(posedCorners(model, 2)).toEqual(cornerPositions(model));
  });

  test('plays poses and morph keys', async () => {
    const corners = posedCorners(await open(), 0.5, 1);
    expect([corners[2], corners[7]].join(' ')).toBe('0,1,1 2,0,5');
  });
});

const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const floats = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer);
function chunk(id: number, ...parts: Buffer[]) {
  const body = Buffer.concat(parts);
  return Buffer.concat([words(id, body.length + 6, 0), body]);
}

test.each([
  ['1.10', 0.25],
  ['1.20', 0.75],
])('version %s keeps its vertices in plain lists', async (version, v) => {
  const uvs = chunk(0x5300, words(2), floats(0, 0.25, 0, 0, 0, 0));
  const geometry = chunk(0x5000, words(3, 0), floats(0, 0, 0, 1, 0, 0, 0, 1, 0), uvs);
  const submesh = chunk(0x4000, Buffer.from('hull\n\0'), words(3, 0), Buffer.of(0), words(0, 1, 2), geometry);
  const header = Buffer.from(`\0\x10[MeshSerializer_v${version}]\n`);
  const { model } = await openArm(Buffer.concat([header, chunk(0x3000, Buffer.of(0), submesh)]));
  expect([cornerPositions(model)[1], cornerUvs(model)[0]].join(' ')).toBe(`1,0,0 0,${v}`);
});

test('materials come from a script nearby, through imports, parents and variables', async () => {
  const { model, diagnostics } = await openArm(XML, {
    '/art/materials/scripts/crane.material': `import * from "base.material"\r
      material Crane/Arm : Base { set $paint "1 0.5 0" \r\n set_texture_alias colour "old paint.png" }\r
      /* material Crane/Flag {} */ material "Crane/Flag" // cloth
      { technique { pass { cull_hardware none \n alpha_rejection greater 128 } } }`,
    '/art/materials/scripts/base.material': `abstract material Base { technique { pass { diffuse $paint
      texture_unit { texture dents_normal.png } texture_unit { texture_alias colour } } } }`,
    '/art/materials/textures/old paint.png': '',
    '/art/materials/textures/dents_normal.png': '',
  });
  expect(model.materials).toMatchObject([
    { diffuse: [1, 0.5, 0], twoSided: false, maps: { diffuse: { found: '/art/materials/textures/old paint.png' } } },
    { diffuse: [1, 1, 1], twoSided: true, alphaMode: 'mask' },
  ]);
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('"arm.skeleton" was not found')]);
});

test.each([
  [XML.replace('x="2"', 'x="two"'), 'expected a number', 5],
  [XML.replace('v2="1"', 'v2="-1"'), 'cannot be -1', 18],
  [XML.slice(0, XML.indexOf('<submeshes>')), 'cut short', 16],
  ['<scene/>', 'not an OGRE mesh', 1],
  [XML.replace('v1="3"', 'v1="4"'), 'out of range', undefined],
  [Buffer.from('MeshVersionFormatted 1'), 'not an OGRE mesh', undefined],
  [Buffer.from('\0\x10[MeshSerializer_v2.1 R2]\n'), 'version 2.1 R2', undefined],
])('refusal %# names its cause', async (mesh, cause, line) => {
  const refused = await refusal(openArm(mesh));
  expect([refused.message, refused.line]).toEqual([expect.stringContaining(cause), line]);
});

test('a binary mesh that is cut short says so', async () => {
  const bytes = fixture('arm-1.100.mesh');
  for (let length = 0; length < bytes.length; length++) {
    const problem = await openArm(bytes.subarray(0, length)).then(
      ({ diagnostics }) => diagnostics[0],
      (error: Error) => error,
    );
    expect(problem.message).toMatch(/cut short|empty|not an OGRE/);
  }
});
