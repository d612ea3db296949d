import { readdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { STOP_SIGNALS } from '../../main/stop-signals.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { REPOSITORY } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { drafts, FILES, visibleIn } from '../workspace/drafts.ts';
import { contentsOf, machineWith, messagesOf } from '../workspace/faulty.ts';

const FULL = 'cannot write it: no space left on device';

const allOld = (files: object) => Object.fromEntries(Object.keys(files).map((name) => [name, 'old']));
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
