import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { WorkspaceState } from '../../core/protocol.ts';
import type { BakeKind } from '../../core/recipe/bake-settings.ts';
import { writeFiles } from '../support/files.ts';
import { highPlateObj, plateObj, smallBake } from '../support/high-to-low.ts';
import { expectColour, solidPng } from '../support/pictures.ts';
import { connectTo, contentsOf, machineWith, messagesOf } from './faulty.ts';

const PAINTED = { head: 'mtllib sculpt.mtl\nusemtl skin\n' };
const FILES = {
  'a_low.obj': plateObj(),
  'a_low.obj.drydock.json': smallBake({ kinds: ['ao', 'normal', 'diffuse'] }),
  'b.obj': plateObj(),
  'sculpt.obj': highPlateObj(0.6, PAINTED),
  'sculpt.mtl': 'newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n',
  'skin.png': solidPng(10, 20, 30),
};

type Window = Awaited<ReturnType<typeof connectTo>>;

async function middleOf({ url, now }: Window, kind: BakeKind) {
  const { key = '', width = 0 } = now().baked?.sheets[0].images[kind] ?? {};
  const bytes = new Uint8Array(await (await fetch(`${url}blob/${key}`)).arrayBuffer());
  return [...bytes.subarray(2 * width * (width + 1)).subarray(0, 3)];
}

const holds = (window: Window, kind: BakeKind, colour: number[]) =>
  expect.poll(async () => expectColour(await middleOf(window, kind), colour)).toBeUndefined();
const isDone = ({ baked, baking, isBakeOutdated }: WorkspaceState) => baked && !baking && !isBakeOutdated;

test('bakes again on a save of the high model, its map or the cage, and keeps the last good bake', async () => {
  const { folder, open } = machineWith({ ...FILES, 'cage.obj': plateObj({ z: 0.1 }) });
  const window = await open('a_low.obj');
  const { pick, set, send, stateWhen, now } = window;
  await set({ high: `${folder}/sculpt.obj` });
  expect([messagesOf(now()), now().settings.high]).toEqual(['this edit does not fit the model', 'none']);
  await pick('high', `${folder}/sculpt.obj`);
  await holds(window, 'normal', [204, 128, 230]);

  writeFiles(folder, { 'skin.png': solidPng(90, 80, 70) });
  await holds(window, 'diffuse', [90, 80, 70]);
  writeFiles(folder, { 'sculpt.obj': 'v 0 0 0\nf 1 2 9\n' });
  await stateWhen(({ diagnostics }) => diagnostics.some(({ file }) => file.endsWith('sculpt.obj')));
  await holds(window, 'normal', [204, 128, 230]);
  await pick('export', `${folder}/a.glb`);
  writeFiles(folder, { 'sculpt.obj': highPlateObj(-0.6, PAINTED) });
  await holds(window, 'normal', [51, 128, 230]);
  expect(messagesOf(now())).toBe('');

  await pick('cage', `${folder}/cage.obj`);
  expect(messagesOf(await stateWhen(isDone))).toBe('');
  writeFiles(folder, { 'cage.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' });
  await stateWhen(({ diagnostics }) => diagnostics.some(({ file }) => file.endsWith('cage.obj')));
  await send({ type: 'undo' });
  expect(messagesOf(await stateWhen(isDone))).toBe('');

  await set({ bakeOnSave: false });
  writeFiles(folder, { 'sculpt.obj': highPlateObj(0, PAINTED) });
  await stateWhen(({ isBakeOutdated }) => isBakeOutdated);
  await holds(window, 'normal', [51, 128, 230]);
  await send({ type: 'bake' });
  await holds(window, 'normal', [128, 128, 255]);
});

test('a new file beside the high model outdates the bake only while one of its files is missing', async () => {
  const { 'sculpt.mtl': library, 'skin.png': skin, ...others } = FILES;
  // It covers half of the low model, so each bake warns of misses.
  const { folder, open } = machineWith({ ...others, 'sculpt.obj': highPlateObj(0, { ...PAINTED, right: 0.1 }) });
  const { pick, send, stateWhen, now } = await open('a_low.obj');
  await pick('high', `${folder}/sculpt.obj`);
  await stateWhen((state) => isDone(state) && messagesOf(state).includes('sculpt.mtl'));
  writeFiles(folder, { 'sculpt.mtl': library });
  await stateWhen((state) => isDone(state) && messagesOf(state).includes('skin.png'));
  writeFiles(folder, { 'skin.png': skin });
  await stateWhen((state) => isDone(state) && !messagesOf(state).includes('skin.png'));

  await pick('export', `${folder}/out.glb`);
  await send({ type: 'bake' });
  expect(now().notice).toBe('The bake is up to date');
});

test('an early export and saved maps are those of the commands, with another model, a second tab and a restart between', async () => {
  const { folder, open, run } = machineWith(FILES);
  const first = await open('a_low.obj b.obj');
  const second = await connectTo(first.url);
  await first.drop({ 'dropped.obj': highPlateObj(0.6) }, 'high');
  await holds(second, 'normal', [204, 128, 230]);
  await second.pick('high', `${folder}/sculpt.obj`);
  await second.pick('export', `${folder}/window/a.glb`);
  await first.send({ type: 'open', path: `${folder}/b.obj` });
  expect(first.now().baked).toBeUndefined();
  await first.stop();

  const again = await open('a_low.obj');
  await again.pick('export-maps', `${folder}/window`);
  await holds(again, 'diffuse', [10, 20, 30]);
  await again.send({ type: 'save' });
  expect(readFileSync(`${folder}/a_low.obj.drydock.json`, 'utf8')).toContain('"high": "sculpt.obj"');
  await Promise.all([run('convert a_low.obj -o command/a.glb'), run('bake a_low.obj -o command/')]);
  const written = contentsOf(`${folder}/window`);
  expect(Object.keys(written)).toHaveLength(4);
  expect(written).toEqual(contentsOf(`${folder}/command`));

  await again.set({ exportOnSave: true });
  await again.stateWhen(({ targets }) => targets?.[0].status === 'current');
  writeFiles(folder, { 'sculpt.obj': highPlateObj(0, PAINTED) });
  await expect.poll(() => contentsOf(`${folder}/window`)['a.glb']).not.toBe(written['a.glb']);
});
