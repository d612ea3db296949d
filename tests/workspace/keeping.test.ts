import { cpSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { WorkspaceState } from '../../core/protocol.ts';
import { DEFAULT_RECIPE, withSettings, withTuning, type Recipe } from '../../core/recipe/recipe.ts';
import { flatEffect } from '../effects/flat-effect.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { REPOSITORY } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { connectTo, contentsOf, machineWith, messagesOf } from './faulty.ts';

const FILES = {
  'a.ase': squareAse(),
  'one.agal': flatEffect(1),
  'two.agal': flatEffect(0),
  'x.png': solidPng(1, 2, 3),
};
const keep = (name: string) => (recipe: Recipe) => {
  const { primary, secondary, dirt, dirtColor, liveries } = recipe.settings;
  return withSettings(recipe, { liveries: [...liveries, { name, primary, secondary, dirt, dirtColor }] });
};
const liveriesOf = ({ settings }: WorkspaceState) => settings.liveries.map(({ name }) => name);
const tune = (red: number) => (recipe: Recipe) => withTuning(recipe, 0, { values: { fc0: [red, 0, 0, 1] } });
const valuesOf = ({ settings }: WorkspaceState) => settings.tuning[0].values;
const savedIn = (folder: string, model = 'a.ase') =>
  JSON.parse(readFileSync(`${folder}/${model}.drydock.json`, 'utf8'));

describe('unsaved edits', () => {
  test('merge with a change to the saved file, outlast one that is broken, and undo alone', async () => {
    const { folder, open } = machineWith(FILES);
    const { edit, send, stateWhen, now } = await open('a.ase');
    await edit(keep('Red'));
    writeFiles(folder, { 'a.ase.drydock.json': '{ "version": 1, "settings": { "dirt": 0.5 } }' });
    expect(liveriesOf(await stateWhen(({ settings }) => settings.dirt === 0.5))).toEqual(['Red']);
    await send({ type: 'undo' });
    expect([liveriesOf(now()), now().settings.dirt, now().unsaved]).toEqual([[], 0.5, []]);
    await send({ type: 'redo' });

    writeFiles(folder, { 'a.ase.drydock.json': '{ "version": 1, "sett' });
    await send({ type: 'save' });
    expect(messagesOf(now())).toContain('saving would overwrite settings that could not be read');
    writeFiles(folder, { 'a.ase.drydock.json': '{ "version": 1, "settings": { "dirt": 0.25 } }' });
    const mended = await stateWhen(({ settings, diagnostics }) => settings.dirt === 0.25 && diagnostics.length === 0);
    expect(liveriesOf(mended)).toEqual(['Red']);
  });

  test('of two tabs, and of two runs, are all shown and all saved', async () => {
    const { folder, open } = machineWith(FILES);
    const [first, otherRun] = [await open('a.ase'), await open('a.ase')];
    const [second, before] = [await connectTo(first.url), first.now()];
    await first.edit(keep('First'));
    await second.edit(keep('Second'), before);
    await otherRun.edit(keep('Third'), before);
    await first.stateWhen((state) => liveriesOf(state).length === 3);
    await first.send({ type: 'save' });
    expect(
      savedIn(folder)
        .settings.liveries.map(({ name }) => name)
        .sort(),
    ).toEqual(['First', 'Second', 'Third']);
    await otherRun.stateWhen((state) => state.unsaved.length === 0 && liveriesOf(state).length === 3);
  });

  test('of a model that was mended and left are marked after a crash, and saved or reverted together', async () => {
    const { folder, open } = machineWith({
      'a.ase': texturedSquareAse('hull.png'),
      'b.ase': squareAse(),
      'c.ase': squareAse(),
    });
    const first = await open('.');
    await first.drop({ 'hull.png': solidPng(9, 8, 7) });
    await first.send({ type: 'open', path: `${folder}/b.ase` });
    await first.set({ dirt: 0.5 });
    await first.send({ type: 'save' });
    await first.send({ type: 'open', path: `${folder}/c.ase` });
    await first.set({ dirt: 0.75 });
    await first.stop('SIGKILL');

    const { send, set, now } = await open('b.ase --dirt 0.1');
    expect(now().unsaved).toEqual([`${folder}/a.ase`, `${folder}/c.ase`]);
    await send({ type: 'save-all' });
    expect([now().unsaved, savedIn(folder, 'c.ase').settings.dirt]).toEqual([[], 0.75]);
    expect(readFileSync(`${folder}/${savedIn(folder).maps[0].file}`)).toEqual(Buffer.from(solidPng(9, 8, 7)));
    await set({ dirt: 1 });
    await send({ type: 'revert-all' });
    expect([now().unsaved, now().settings.dirt]).toEqual([[], 0.5]);
  });

  test('outlast a start on a recipe that is broken, and a folder that is away', async () => {
    const good = JSON.stringify({ version: 1, settings: { scale: 2 }, objects: [{}, { model: 'a.ase' }] });
    const { folder, open } = machineWith({ 'art/a.ase': squareAse(), 'art/a.ase.drydock.json': good });
    const first = await open('art/a.ase');
    await first.edit((recipe) => withTuning(recipe, 1, { position: [1, 2, 3] }));
    renameSync(`${folder}/art`, `${folder}/away`);
    await first.send({ type: 'save' });
    await first.set({ dirt: 0.5 });
    await first.stop();

    renameSync(`${folder}/away`, `${folder}/art`);
    writeFiles(folder, { 'art/a.ase.drydock.json': '<<<<<<< HEAD' });
    const { set, stateWhen } = await open('art/a.ase');
    await set({ exposure: 1 });
    writeFiles(folder, { 'art/a.ase.drydock.json': good });
    expect((await stateWhen((state) => !messagesOf(state))).recipe).toMatchObject({
      settings: { scale: 2, dirt: 0.5, exposure: 1 },
      objects: [{}, { position: [1, 2, 3] }],
    });
  });

  test('say when they cannot be kept, until they are saved, and when they cannot be read back', async () => {
    const { data, open } = machineWith(FILES);
    writeFiles(data, { unsaved: 'in the way' });
    const { set, send, stateWhen } = await open('a.ase');
    await set({ dirt: 0.5 });
    await stateWhen((state) => messagesOf(state).includes('will not outlast this run'));
    await send({ type: 'save' });
    await stateWhen((state) => !messagesOf(state));

    renameSync(`${data}/unsaved`, `${data}/moved`);
    await set({ dirt: 0.25 });
    writeFiles(`${data}/unsaved`, { [readdirSync(`${data}/unsaved`)[0]]: '{ "mod' });
    expect(messagesOf((await open('a.ase')).now())).toContain('the unsaved edits in this file cannot be read');
  });

  test('go from a dropped copy to the file that it is found to be', async () => {
    const { folder, open } = machineWith(FILES);
    const { drop, set, pick, send, stateWhen, now } = await open('shape:cube');
    await drop({ 'a.ase': FILES['a.ase'] });
    const { copies } = await stateWhen(({ model }) => model?.origin === 'copy');
    await set({ dirt: 0.5 });
    await pick({ original: copies[0] }, `${folder}/a.ase`);
    await send({ type: 'save' });
    expect([now().copies, now().unsaved, savedIn(folder).settings.dirt]).toEqual([[], [], 0.5]);
  });
});

describe("an effect's values", () => {
  test('outlast another effect, a file that is no effect, and a restart', async () => {
    const { folder, open } = machineWith(FILES);
    const { pick, edit, drop, send, stop, now } = await open('a.ase');
    await pick('effect', `${folder}/one.agal`);
    await edit(tune(0.5));
    await pick('effect', `${folder}/two.agal`);
    expect(valuesOf(now())).toBeUndefined();
    await edit(tune(0.25));
    await drop({ 'x.png': FILES['x.png'] }, 'effect');
    await send({ type: 'reload' });
    expect(valuesOf(now())).toEqual({ fc0: [0.25, 0, 0, 1] });
    await send({ type: 'save' });
    await stop();

    const again = await open('a.ase');
    await again.pick('effect', `${folder}/one.agal`);
    expect(valuesOf(again.now())).toEqual({ fc0: [0.5, 0, 0, 1] });
  });

  test('can be undone after Save has copied the dropped effect', async () => {
    const { drop, edit, send, now } = await machineWith(FILES).open('a.ase');
    await drop({ 'one.agal': FILES['one.agal'] }, 'effect');
    for (const red of [0.25, 0.5]) await edit(tune(red));
    for (const type of ['save', 'undo'] as const) await send({ type });
    expect([valuesOf(now()), now().copies]).toEqual([{ fc0: [0.25, 0, 0, 1] }, []]);
  });

  test.each(['one.agal', 'a.ase one.agal', 'a.ase --effect one.agal'])('come back with `drydock %s`', async (line) => {
    const { open } = machineWith(FILES);
    const first = await open(line);
    await first.edit(tune(0.5));
    await first.send({ type: 'save' });
    await first.stop();
    const { now } = await open(line);
    expect([valuesOf(now()), now().unsaved]).toEqual([{ fc0: [0.5, 0, 0, 1] }, []]);
  });
});

describe('the samples', () => {
  test('of the gallery leave the model on show, and are found after its folder has moved', async () => {
    const { folder, open } = machineWith({ 'art/a.ase': squareAse() });
    const { pick, send, now, stop } = await open('art/a.ase');
    for (const effect of now().gallery) {
      await pick('effect', effect);
      await send({ type: 'save' });
      expect(now().objects).toMatchObject([{ path: `${folder}/art/a.ase`, effect: { file: effect } }]);
    }
    await stop();
    cpSync(`${folder}/art`, `${folder}/deeper/still`, { recursive: true });
    const moved = (await open('deeper/still/a.ase')).now();
    expect([moved.objects?.[0].effect?.file, moved.diagnostics]).toEqual([moved.gallery.at(-1), []]);
  });

  test('keep their export place, also beside the copy that 0.2.1 made of them', async () => {
    const { folder, data, open } = machineWith(FILES);
    cpSync(`${REPOSITORY}/assets/models/slot-machine`, `${data}/samples/models/slot-machine`, { recursive: true });
    const { send, pick, now } = await open('a.ase');
    await send({ type: 'open-slot-machine' });
    await pick('export', `${folder}/slots.bin`);
    await send({ type: 'save' });
    expect(now().recipe.exports).toEqual({ bin: `${folder}/slots.bin` });
  });

  test('are not touched by Save or Export, and can be restored', async () => {
    const before = contentsOf(`${REPOSITORY}/assets/models`);
    const { folder, open } = machineWith(FILES);
    const { send, pick, set, now } = await open('a.ase --effect one.agal');
    await send({ type: 'open-slot-machine' });
    const shipped = now().recipe;
    expect([now().objects?.[0].effect?.file, now().diagnostics]).toEqual([
      `${REPOSITORY}/assets/effects/slot-machine.fx`,
      [],
    ]);
    await pick('effect', `${folder}/two.agal`);
    await set({ dirt: 0.5 });
    for (const type of ['save', 'export', 'restore-sample'] as const) await send({ type });
    expect([now().recipe, now().diagnostics]).toEqual([shipped, []]);
    expect(contentsOf(`${REPOSITORY}/assets/models`)).toEqual(before);
  });
});

test('a link from afar is copied by Save, and so is its next version', async () => {
  const model = 'b/c/d/e/f/g/h/i/a.obj';
  const { folder, open } = machineWith({ [model]: 'mtllib gone.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' });
  const { pick, send, now } = await open(model);
  for (const red of [1, 0]) {
    writeFiles(folder, { 'far.mtl': `newmtl m\nKd ${red} 0 0\n` });
    await pick({ relink: 'gone.mtl' }, `${folder}/far.mtl`);
    await send({ type: 'save' });
    expect([now().unsaved, now().model?.materials[0].diffuse]).toEqual([[], [red, 0, 0]]);
    expect(now().recipe.links['gone.mtl']).toContain('a.obj.drydock/');
  }
});

test('an unreadable skybox is refused, and the good one is saved', async () => {
  const faces = Object.fromEntries([0, 1, 2, 3, 4, 5].map((face) => [`sky_${face}.png`, FILES['x.png']]));
  const { folder, open } = machineWith({ ...FILES, ...faces, 'bad.png': 'junk' });
  const { pick, send, now } = await open('a.ase');
  await pick('skybox', `${folder}/sky_0.png`);
  await pick('skybox', `${folder}/bad.png`);
  expect(now().failures).toBe(1);
  await send({ type: 'save' });
  expect(savedIn(folder).settings.skybox).toBe('sky_0.png');
});

test('a flag is no edit: it ends with the run, unless it is saved', async () => {
  const { folder, open } = machineWith(FILES);
  const first = await open('a.ase --dirt 0.5');
  await first.edit(keep('Red'));
  await first.stop();
  const second = await open('a.ase --exposure 2');
  expect([second.now().settings.dirt, liveriesOf(second.now())]).toEqual([DEFAULT_RECIPE.settings.dirt, ['Red']]);
  await second.send({ type: 'save' });
  expect(savedIn(folder).settings.exposure).toBe(2);
});

test('undo brings a flag back as a flag, and the edit that it hid as an edit', async () => {
  const { open } = machineWith(FILES);
  const first = await open('a.ase');
  await first.set({ dirt: 0.25 });
  await first.stop();
  const { set, send, stop, now } = await open('a.ase --dirt 0.5');
  await set({ dirt: 0.25 });
  const shown = [];
  for (const type of ['undo', 'redo', 'undo', 'revert', 'undo'] as const) {
    await send({ type });
    shown.push(now().settings.dirt);
  }
  await stop();
  shown.push((await open('a.ase')).now().settings.dirt);
  expect(shown).toEqual([0.5, 0.25, 0.5, DEFAULT_RECIPE.settings.dirt, 0.5, 0.25]);
});
