import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openInput } from '../../pipeline/open/open-input.ts';
import { memoryFiles, refusal } from '../support/files.ts';

const open = (link: string, others: Record<string, string>) =>
  openInput(
    '/art/ships/a.obj',
    {},
    memoryFiles({
      '/art/ships/a.obj': 'mtllib gone.mtl\nusemtl hull\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
      '/art/ships/a.obj.drydock.json': JSON.stringify({ version: 1, links: { 'gone.mtl': link } }),
      ...others,
    }),
  );
const GREEN = 'newmtl hull\nKd 0 1 0\n';

test('a saved link stands for the file that the model asks for', async () => {
  const { model, diagnostics } = await open('..\\shared\\new.mtl', { '/art/shared/new.mtl': GREEN });
  expect([model.materials[0].diffuse, diagnostics]).toEqual([[0, 1, 0], []]);
});

test('a link to another kind of file is not read', async () => {
  const { diagnostics } = await open('notes.txt', { '/art/ships/notes.txt': GREEN });
  expect(diagnostics).toMatchObject([{ message: 'the material library "gone.mtl" was not found' }]);
});

test('a link that leaves the folders around the model is refused', async () => {
  const { message } = await refusal(open('/private/new.mtl', { '/private/new.mtl': GREEN }));
  expect(message).toBe('"links" names /private/new.mtl, which is outside the folders around the model');
});

test('saved settings are found under an upper-case name', async () => {
  const files = memoryFiles({
    '/art/A.OBJ': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
    '/art/A.OBJ.DRYDOCK.JSON': '{ "version": 1, "settings": { "dirt": 0.75 } }',
  });
  expect((await openInput('/art/A.OBJ', {}, files)).recipe.settings.dirt).toBe(0.75);
});

test('a linked skeleton gives an OGRE mesh its bones, in either form', async () => {
  const files = memoryFiles({
    '/art/a.mesh': readFileSync('tests/formats/ogre/arm-1.100.mesh'),
    '/art/rigs/new.skeleton.xml': readFileSync('tests/formats/ogre/arm.skeleton.xml'),
    '/art/a.mesh.drydock.json': JSON.stringify({ version: 1, links: { 'arm.skeleton': 'rigs/new.skeleton.xml' } }),
  });
  const { model } = await openInput('/art/a.mesh', {}, files);
  expect(model.nodes.map(({ name }) => name).slice(0, 2)).toEqual(['Shoulder', 'Elbow']);
});
