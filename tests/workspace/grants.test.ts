import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Command } from '../../core/commands.ts';
import { filesOf, withMaps, withObject, withTuning } from '../../core/recipe/recipe.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { makePng } from '../support/pictures.ts';
import { contentsOf, machineWith, messagesOf } from './faulty.ts';

// The token, Host, Origin and routes are in tests/shell/loopback.test.ts.

const SECRET = 'swordfish';
/** Its size gives it away. */
const PRIVATE_PNG = makePng(37, 1, () => [1, 2, 3]);
const PRIVATE = {
  'private/notes.txt': `password = ${SECRET}\n`,
  'private/keys.h': `#define KEY "${SECRET}"\n`,
  'private/photo.png': PRIVATE_PNG,
  'private/shader.inc': `float4 ${SECRET} oops;\n`,
  'private/model.obj': `o ${SECRET}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 9 9 9\nf 1 2 3\nf 2 3 4\nf 1 3 4\n`,
  'private/paint.mtl': `newmtl a\nKd 0.37 0.37 0.37\n`,
};
const GIVEAWAYS = new RegExp(`${SECRET}|"width":37|"triangles":3\\b|0\\.37`);

const saved = (content: object) => JSON.stringify({ version: 1, ...content });
const effectIncluding = (path: string) => `#include "${path}"\ntechnique T { pass P { } }\n`;

/** Every state so far, and every blob that they name and that is still on offer. */
async function allSeen({ url, states }: { url: string; states: object[] }) {
  const text = JSON.stringify(states);
  const keys = new Set([...text.matchAll(/"(?:key|geometry)":"([^"]+)"/g)].map(([, key]) => key));
  return text + (await Promise.all([...keys].map(async (key) => (await fetch(`${url}blob/${key}`)).text()))).join();
}

test('a model, its settings or an include gets nothing out of a file that is no asset', async () => {
  const { folder, view, run } = machineWith(PRIVATE);
  const notes = `${folder}/private/notes.txt`;
  writeFiles(folder, {
    'art/map.ase': texturedSquareAse(notes),
    'art/linked.ase': texturedSquareAse('link.png'),
    'art/library.obj': 'mtllib ../private/notes.txt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
    'art/saved.ase': squareAse(),
    'art/saved.ase.drydock.json': saved({
      settings: { skybox: notes },
      maps: [{ slot: 'diffuse', file: notes }],
      objects: [{ effect: notes }, { model: notes, effect: 'notes.fx' }, { effect: 'keys.fx' }, { effect: 'line.fx' }],
    }),
    'art/notes.fx': effectIncluding('../private/notes.txt'),
    'art/keys.fx': effectIncluding(`${folder}/private/keys.h`),
    'art/line.fx': `#include "../private/notes.txt"\n#line 1 "${notes}"\n#error\n`,
    'art/odd.ase': squareAse(),
  });
  for (const name of ['link.png', 'odd.ase.drydock.json']) symlinkSync(notes, `${folder}/art/${name}`);

  const window = await view('art');
  await window.stateWhen(({ model }) => model);
  for (const name of readdirSync(`${folder}/art`).filter((each) => /\.(ase|obj)$/.test(each))) {
    await window.send({ type: 'open', path: `${folder}/art/${name}` });
    await window.stateWhen((state) => state.model?.path.endsWith(name) && messagesOf(state));
    expect(await allSeen(window)).not.toContain(SECRET);
  }
  const { stderr } = await run('convert art -o out --to glb');
  expect(stderr + JSON.stringify(contentsOf(`${folder}/out`))).not.toContain(SECRET);
});

test('a link that leaves the open folder is neither listed nor followed', async () => {
  const { folder, view } = machineWith({ ...PRIVATE, 'art/a.ase': texturedSquareAse('link.png') });
  symlinkSync('../private/photo.png', `${folder}/art/link.png`);
  symlinkSync('../private', `${folder}/art/door`);
  symlinkSync('../private/model.obj', `${folder}/art/z.obj`);
  const window = await view('art');
  await window.stateWhen(({ model }) => model);
  for (const path of ['art/door/model.obj', 'art/z.obj', 'art/../private/model.obj']) {
    await window.send({ type: 'open', path: `${folder}/${path}` });
    const preview = await fetch(`${window.url}preview`, { method: 'POST', body: `${folder}/${path}` });
    expect(await preview.json()).toBeNull();
  }
  await window.stateWhen((state) => messagesOf(state).includes('not among the files'));
  expect(await allSeen(window)).not.toMatch(GIVEAWAYS);
});

test('what the page uploads reaches not even an asset outside its own drop', async () => {
  const { data, view } = machineWith({ 'a.ase': squareAse() });
  // Two folders above a drop, where a search for maps or includes would come by.
  writeFiles(data, PRIVATE);
  const near = `${data}/private`;
  const window = await view('a.ase');
  await window.stateWhen(({ model }) => model);
  const library = 'mtllib ../../private/paint.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
  const uploads = [
    [{ 'map.ase': texturedSquareAse('../../private/photo.png'), 'other.obj': library }, 'open'],
    [
      {
        'library.obj': library,
        'library.obj.drydock.json': saved({ links: { '../../private/paint.mtl': `${near}/paint.mtl` } }),
      },
      'open',
    ],
    [{ 'object.ase': texturedSquareAse('../../private/photo.png') }, 'object'],
    [{ 'include.fx': effectIncluding('../../private/shader.inc') }, 'effect'],
    [
      {
        'saved.ase': squareAse(),
        'saved.ase.drydock.json': saved({
          maps: [{ slot: 'diffuse', file: `${near}/photo.png` }],
          objects: [{ effect: `${near}/shader.inc` }, { model: `${near}/model.obj` }],
        }),
      },
      'open',
    ],
  ] as const;
  for (const [files, destination] of uploads) {
    expect(await window.drop(files, destination)).toBe(204);
    const { model } = await window.stateWhen(
      (state) => JSON.stringify(state).includes(Object.keys(files)[0]) && !state.opening,
    );
    const preview = await fetch(`${window.url}preview`, { method: 'POST', body: model?.path });
    expect((await preview.text()) + (await allSeen(window))).not.toMatch(GIVEAWAYS);
  }
});

test('an upload with an odd name is refused with a reason, and leaves nothing', async () => {
  const { data, folder, view } = machineWith({ 'a.ase': squareAse() });
  const { drop, stateWhen } = await view('a.ase');
  await stateWhen(({ recent }) => recent.length > 0);
  const odd = [
    '',
    '.',
    '..',
    '../x.ase',
    'a/../../x.ase',
    '..\\x.ase',
    `${folder}/x.ase`,
    'x\0.ase',
    'x'.repeat(300),
    'first.ase/x',
  ];
  for (const name of odd) {
    expect(await drop({ 'first.ase': squareAse(), [name]: squareAse() })).toBe(400);
    await stateWhen(
      ({ diagnostics: [first] }) => first?.file === name && first.message.startsWith('cannot take a copy'),
    );
  }
  expect([contentsOf(`${data}/copies`), existsSync(`${folder}/x.ase`)]).toEqual([{}, false]);

  const name = `%2e%2e%2f "a" & 'b' é?#+.ase`;
  expect(await drop({ [name]: squareAse() })).toBe(204);
  await stateWhen(({ model }) => model?.path.endsWith(`/${name}`));
});

test('no edit of the page brings in a file, and the picker takes only the kind that it asked for', async () => {
  const { folder, view } = machineWith({ ...PRIVATE, 'art/a.ase': squareAse() });
  const window = await view('art/a.ase');
  await window.stateWhen(({ model }) => model);
  const [photo, model, notes] = ['photo.png', 'model.obj', 'notes.txt'].map((name) => `${folder}/private/${name}`);
  await window.set({ skybox: photo });
  await window.edit((recipe) => withMaps(recipe, [{ slot: 'diffuse', file: photo }]));
  await window.edit((recipe) => withObject(recipe, 1, { model }));
  await window.edit((recipe) => withTuning(recipe, 0, { textures: { fs0: photo } }));
  await window.edit((recipe) => ({ ...recipe, exports: { bin: `${folder}/private/out.bin` } }));
  for (const destination of ['open', 'effect', 'skybox', { relink: 'a.mtl' }] as const)
    await window.pick(destination, notes);
  const commands = [
    { type: 'view', settings: { skybox: photo } },
    { type: 'pick', destination: { relink: photo } },
    { type: 'open', path: `shape:../${model}` },
    { type: 'export', output: `${folder}/private/out.bin` },
    { type: 'save' },
    { type: 'reload' },
  ];
  for (const command of commands) await window.send(command as Command);
  const { recipe, settings } = await window.stateWhen(() => true);
  expect([filesOf(recipe).filter((file) => file.includes('private')), settings.skybox]).toEqual([[], 'grey']);
  expect(await allSeen(window)).not.toMatch(GIVEAWAYS);
  expect(readdirSync(`${folder}/private`)).toHaveLength(Object.keys(PRIVATE).length);
});
