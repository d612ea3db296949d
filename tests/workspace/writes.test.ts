import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryPathIn } from '../../pipeline/files/leftovers.ts';
import { STOP_SIGNALS } from '../../main/stop-signals.ts';
import { flatEffect } from '../effects/flat-effect.ts';
import { aseMap, squareAse, texturedSquareAse } from '../support/ase.ts';
import { CLI, REPOSITORY } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf, machineWith, messagesOf } from './faulty.ts';

const FULL = 'cannot write it: no space left on device';
const FILES = {
  'ship.ase': squareAse(aseMap('MAP_DIFFUSE', 'hull.png') + aseMap('MAP_OPACITY', 'holes.png')),
  'hull.png': solidPng(9, 8, 7),
  'holes.png': solidPng(200, 200, 200),
  'flat.agal': flatEffect(1),
};

const allOld = (files: object) => Object.fromEntries(Object.keys(files).map((name) => [name, 'old']));
const drafts = (names: string[]) => names.filter((name) => name.includes('.drydock-'));
/** Without the drafts that SIGKILL leaves. */
const visibleIn = (folder: string) =>
  Object.fromEntries(Object.entries(contentsOf(folder)).filter(([name]) => drafts([name]).length === 0));
const emptied = (folder: string) => expect.poll(() => readdirSync(folder), { interval: 10 }).toEqual([]);

// The fault comes in the last file of each set, when all the others are already on the disk.
test.each([
  ['a .bin with its AO map and packed maps', 'convert ship.ase -o out/a.bin --ao --size 16 --optimize-textures'],
  ['a GLB', 'convert ship.ase -o out/a.glb'],
  ['a depfile', 'convert ship.ase -o a.bin --depfile out/a.d'],
  ['an AO map', 'bake ship.ase -o out/ao.png --size 16'],
  ['a built effect', `effect build ${REPOSITORY}/assets/effects/transparency.effect -o out/a.beffect --data out/data`],
  ['an exported effect', 'effect export flat.agal -o out'],
  ['a palette', 'effect slot-palette -o out'],
  ['a picture', 'render ship.ase -o out/a.png --size 16x16'],
])('%s stays whole through a full disk and each signal', async (_, line) => {
  const { folder, temporary, run, arm } = machineWith(FILES);
  const out = `${folder}/out`;
  expect((await run(line)).end).toBe(0);
  const whole = contentsOf(out);
  const runWith = (does: string) => {
    writeFiles(out, allOld(whole));
    arm({ writingIn: out, nth: Object.keys(whole).length, does });
    return run(`${line} --force`);
  };

  expect(await runWith('ENOSPC')).toEqual({ end: 1, stderr: expect.stringMatching(`out/\\S+: error: ${FULL}`) });
  expect(contentsOf(out)).toEqual(allOld(whole));
  expect((await runWith('SIGKILL')).end).toBe('SIGKILL');
  expect(visibleIn(out)).toEqual(allOld(whole));
  expect(drafts(Object.keys(contentsOf(out)))).toHaveLength(Object.keys(whole).length);
  // The first of these sweeps the drafts away.
  for (const signal of STOP_SIGNALS) {
    await runWith(signal);
    expect(contentsOf(out)).toEqual(whole);
  }
  await emptied(temporary);
});

test('a set that is killed between two renames has only whole files, and the next run finishes it', async () => {
  const { folder, run, arm } = machineWith(FILES);
  const [out, line] = [`${folder}/out`, 'convert ship.ase -o out/a.bin --ao --optimize-textures --size'];
  await run(`${line} 32`);
  const next = contentsOf(out);
  await run(`${line} 16 --scale 2`);
  const old = contentsOf(out);
  arm({ renamingIn: out, does: 'SIGKILL' });
  expect((await run(`${line} 32`)).end).toBe('SIGKILL');
  const left = visibleIn(out);
  expect(left['a.bin']).toBe(old['a.bin']);
  for (const name of Object.keys(old)) expect([old[name], next[name]]).toContain(left[name]);
  expect((await run(`${line} 32`)).end).toBe(0);
  expect(contentsOf(out)).toEqual(next);
});

test('a real limit on the size of files leaves the old output', () => {
  const folder = tempFolder({ 'out/a.bin': 'old' });
  const script = 'ulimit -f 8; exec "$0" "$1" convert shape:sphere -o out/a.bin';
  const { status, stderr } = spawnSync('sh', ['-c', script, process.execPath, CLI], { cwd: folder, encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, 'out/a.bin: error: cannot write it: file too large\n']);
  expect(contentsOf(`${folder}/out`)).toEqual({ 'a.bin': 'old' });
});

test('a signal waits for the write of another thread, and then ends the run', async () => {
  const padded = `${squareAse()}${' '.repeat(200_000)}`;
  const models = Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`art/${at}.ase`, padded]));
  const { folder, run, arm } = machineWith(models);
  const line = 'convert art -o out --threads 2';
  arm({ writingIn: `${folder}/out`, onWorker: true, does: 'SIGTERM' });
  expect((await run(line)).end).toBe(130);
  const outputs = contentsOf(`${folder}/out`);
  expect(drafts(Object.keys(outputs))).toEqual([]);
  expect(new Set(Object.values(outputs)).size).toBe(1);
});

test("the converter's ledger is no reason to fail, and leaves nothing behind", async () => {
  const { home, run, arm } = machineWith({ 'art/a.ase': squareAse() });
  const [line, ledgers] = ['convert art -o out', `${home}/cache/drydock/converted`];
  arm({ writingIn: ledgers, does: 'ENOSPC' });
  expect((await run(line)).end).toBe(0);
  expect(contentsOf(ledgers)).toEqual({});
  arm({ writingIn: ledgers, does: 'SIGKILL' });
  expect((await run(line)).end).toBe('SIGKILL');
  expect(visibleIn(ledgers)).toEqual({});
  for (const does of STOP_SIGNALS) {
    arm({ writingIn: ledgers, does });
    await run(line);
    const names = readdirSync(ledgers);
    expect(names).toEqual([expect.stringMatching(/^\w+$/)]);
    expect((await run(line)).stderr).toContain('1 up to date');
    rmSync(`${ledgers}/${names[0]}`);
  }
});

test.each([
  ['save', /^ship\.ase\.drydock\.json$/],
  ['export', /^ship\.bin$/],
] as const)("the window's %s stays whole, and its drops do not outlast it", async (type, output) => {
  const machine = machineWith({ 'ship.ase': texturedSquareAse('hull.png') });
  const { folder, temporary, arm } = machine;
  const before = contentsOf(folder);
  async function open() {
    const window = await machine.view('ship.ase');
    await window.stateWhen(({ model }) => model);
    await window.drop({ 'hull.png': solidPng(1, 2, 3) });
    return window;
  }
  // Saving writes a copy of the dropped map, and then the settings.
  const fault = { writingIn: folder, nth: type === 'save' ? 2 : 1 };

  const first = await open();
  arm({ ...fault, does: 'ENOSPC' });
  await first.send({ type });
  await first.stateWhen((state) => messagesOf(state) === FULL);
  expect(contentsOf(folder)).toEqual(before);
  arm({ ...fault, does: 'SIGKILL' });
  await Promise.all([first.send({ type }), first.ended]);
  expect(visibleIn(folder)).toEqual(before);

  for (const does of STOP_SIGNALS) {
    for (const name of readdirSync(folder)) if (!(name in before)) rmSync(`${folder}/${name}`, { recursive: true });
    const window = await open();
    arm({ ...fault, does });
    await Promise.all([window.send({ type }), window.ended]);
    const after = contentsOf(folder);
    expect(Object.keys(after)).toContainEqual(expect.stringMatching(output));
    expect([drafts(Object.keys(after)), readdirSync(temporary)]).toEqual([[], []]);
  }
  expect(await machine.run(`check ${type === 'save' ? 'ship.ase' : 'ship.bin'}`)).toMatchObject({ end: 0 });
});

test('the list of recent files stays whole', async () => {
  const { folder, home, data, view, arm } = machineWith({ 'a.ase': squareAse() });
  writeFiles(data, { 'recent.json': '["old"]' });
  // The address is stored first.
  arm({ writingIn: home, nth: 2, does: 'ENOSPC' });
  const { diagnostics } = await (await view('a.ase')).stateWhen(({ recent }) => recent.length === 2);
  expect([diagnostics, contentsOf(data)['recent.json']]).toEqual([[], '["old"]']);
  for (const does of ['SIGKILL', ...STOP_SIGNALS]) {
    writeFiles(data, { 'recent.json': '["old"]' });
    arm({ writingIn: home, nth: 2, does });
    const window = await view('a.ase');
    await window.ended;
    const recent = does === 'SIGKILL' ? ['old'] : [`${folder}/a.ase`, 'old'];
    expect(contentsOf(data)['recent.json']).toBe(JSON.stringify(recent));
  }
});

test("sweeping spares the drafts of a running process, the fresh ones of another machine, and the user's files", async () => {
  const { folder, run } = machineWith({});
  const running = temporaryPathIn(folder).slice(folder.length + 1);
  const spared = { [running]: '', '.drydock-0e15e0e0-1-00000000f4e5.tmp': '', '.drydock-backup-2024-final': '' };
  const stale = '.drydock-0e15e0e0-1-000000000001.tmp';
  writeFiles(folder, { ...spared, [stale]: '' });
  for (const name of [stale, '.drydock-backup-2024-final']) utimesSync(`${folder}/${name}`, 0, 0);
  await run('convert shape:cube -o a.bin');
  expect(contentsOf(folder)).toEqual({ ...spared, 'a.bin': expect.any(String) });
});
