import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { WebIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { drydock } from '../support/cli.ts';
import { useDrawing } from '../support/drawing.ts';
import { tempFolder } from '../support/files.ts';
import { expectColour, makePng, readPicture, solidPng } from '../support/pictures.ts';

const draw = useDrawing();

const CORNERS = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1';
const BUMPS = solidPng(100, 204, 230);
const project = (bumps = BUMPS) => ({
  'a.obj': `mtllib a.mtl\n${CORNERS}\nusemtl m\nf 1/1 2/2 3/3\nusemtl n\nf 1/1 3/3 4/4`,
  'a.mtl': 'newmtl m\nnorm bumps.png\nnewmtl n\nnorm bumps.png',
  'bumps.png': bumps,
  'a.obj.drydock.json': JSON.stringify({ version: 1, settings: { flipGreen: true } }),
});
const convert = (folder: string, line: string) => drydock(`convert ${line}`.split(' '), folder);
const filesOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`)]));
const normalsOf = async (model: string, files, flipGreen = false) =>
  (await draw(model, { files, view: 'normals', flipGreen })).at(0.55, 0.5);

async function withoutTangents(glb: Uint8Array) {
  const document = await new WebIO().readBinary(glb);
  for (const mesh of document.getRoot().listMeshes())
    for (const primitive of mesh.listPrimitives()) primitive.setAttribute('TANGENT', null);
  return new WebIO().writeBinary(document);
}

test.each([
  ['normal', BUMPS],
  ['height', makePng(8, 8, (_, y) => Array(3).fill(30 * y))],
])("a GLB of a %s map draws as the window does, with its own tangents or an importer's", async (_, bumps) => {
  const folder = tempFolder(project(bumps));
  await convert(folder, 'a.obj -o a.glb');
  const shown = await normalsOf('a.obj', project(bumps), true);
  expect(shown).not.toEqual(await normalsOf('a.obj', project(bumps)));
  const glb = readFileSync(`${folder}/a.glb`);
  for (const bytes of [glb, await withoutTangents(glb)])
    expectColour(await normalsOf('a.glb', { 'a.glb': bytes }), shown);
});

test.each([
  ['', ['a.bin', 'a.flipped.0.png']],
  [' --embed', ['a.bin']],
  [' --optimize-textures', ['a.bin', 'a.pack.0.png']],
])('a .bin%s gets an inverted copy, and keeps its tangents', async (flags, names) => {
  const folder = tempFolder(project());
  await convert(folder, `a.obj -o out/a.bin${flags}`);
  const files = filesOf(`${folder}/out`);
  expect(Object.keys(files)).toEqual(names);
  expect([...readBin(files['a.bin']).mesh.tangents!.subarray(0, 4)]).toEqual([1, 0, 0, 1]);
  expectColour(await normalsOf('a.bin', files), await normalsOf('a.obj', project(), true));
  expect(readFileSync(`${folder}/bumps.png`).equals(BUMPS)).toBe(true);
});

test('the copy is renewed, unless it was painted on or the batch reads it', async () => {
  const other = {
    'b.obj': project()['a.obj'].replace('a.mtl', 'b.mtl'),
    'b.mtl': 'newmtl m\nnorm out/a.flipped.0.png',
  };
  const folder = tempFolder({ ...project(solidPng(128, 128, 255)), ...other });
  const copy = `${folder}/out/a.flipped.0.png`;
  await convert(folder, 'a.obj -o out');
  writeFileSync(`${folder}/bumps.png`, BUMPS);
  expect((await convert(folder, 'a.obj b.obj -o out')).stderr).toContain('would overwrite this input');
  await convert(folder, 'a.obj -o out');
  expect(readPicture(readFileSync(copy)).at()).toEqual([100, 51, 230]);
  writeFileSync(copy, solidPng(1, 2, 3));
  expect((await convert(folder, 'a.obj -o out')).stderr).toContain('Drydock did not write this file');
});

test('a map that cannot be flipped is reported', async () => {
  const { stderr } = await convert(tempFolder({ ...project(), 'a.mtl': 'newmtl m\nnorm gone.png' }), 'a.obj -o a.bin');
  expect(stderr).toContain('the green of "gone.png" is not flipped: it was not found');
});
