import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Region } from '../../core/recipe/region.ts';
import type { WorkspaceState } from '../../core/protocol.ts';
import { aseMap, shadedSquareAse, sideBySide } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { makePng } from '../support/pictures.ts';
import { connectTo, machineWith, messagesOf } from '../workspace/faulty.ts';

const [TEAL, OCHRE] = ['20,140,130', '190,150,40'];
const stripes = (...colours: string[]) => makePng(1024, 16, (x) => colours[x >> 9].split(',').map(Number));
const source = shadedSquareAse(aseMap('MAP_DIFFUSE', 'd.png'), sideBySide);
const FILES = { 'a.ase': source, 'b.ase': source, 'd.png': stripes(TEAL, OCHRE) };
const primary = (from: string): Region => ({ team: 'primary', from });
const isDone = ({ painted, painting, baking }: WorkspaceState) => painted && !painting && !baking;

/** The mask of the first material at a quarter and at three quarters of its width. */
async function maskOf(window: Awaited<ReturnType<typeof connectTo>>) {
  const { key, width, height } = (await window.stateWhen(isDone)).painted!.coats.find(Boolean)!.mask;
  const pixels = new Uint8Array(await (await fetch(`${window.url}blob/${key}`)).arrayBuffer());
  const row = 4 * width * (height >> 1);
  return { width, teams: [width, 3 * width].map((at) => [...pixels.subarray(row + at, row + at + 2)]) };
}

test('the last of many clicks wins in both tabs, and is there after another model and a restart', async () => {
  const { folder, open } = machineWith(FILES);
  let window = await open('a.ase b.ase');
  const second = await connectTo(window.url);
  for (let tolerance = 10; tolerance < 20; tolerance++)
    await window.set({ regions: [primary(`${TEAL}~${tolerance}`)] });
  const { serial } = await window.set({ regions: [{ team: 'secondary', from: OCHRE }] });
  const expected = {
    width: 1024,
    teams: [
      [0, 0],
      [0, 255],
    ],
  };
  await second.stateWhen((state) => state.serial >= serial!);
  for (const tab of [window, second]) expect(await maskOf(tab)).toEqual(expected);
  expect(window.states.some(({ painted }) => painted?.coats.find(Boolean)?.mask.width === 512)).toBe(true);

  await window.send({ type: 'open', path: `${folder}/b.ase` });
  expect(window.states.filter(({ model, painted }) => model?.path.endsWith('b.ase') && painted)).toEqual([]);
  await window.send({ type: 'open', path: `${folder}/a.ase` });
  expect(await maskOf(window)).toEqual(expected);
  await window.stop();
  window = await open('a.ase b.ase');
  expect(await maskOf(window)).toEqual(expected);
});

test.each(['bin', 'glb'] as const)(
  'an early export of a .%s with a bake and dirt is what convert makes',
  async (to) => {
    const { folder, open, run } = machineWith(FILES);
    const window = await open('a.ase');
    await window.set({ to, ao: true, size: 64, rays: 16, autoDirt: true, regions: [primary(TEAL)] });
    await window.send({ type: 'export' });
    await window.send({ type: 'save' });
    expect(messagesOf(await window.stateWhen(isDone))).not.toMatch(/solid|died/);
    expect(window.states.some(({ painting }) => painting?.progress?.label === 'Baking dirt')).toBe(true);
    expect(await run(`convert a.ase -o other/a.${to} --embed`)).toMatchObject({ end: 0 });
    await window.set({ embed: true });
    await window.send({ type: 'export' });
    expect(readFileSync(`${folder}/a.${to}`).equals(readFileSync(`${folder}/other/a.${to}`))).toBe(true);

    // Neither new colours nor a click bakes the dirt again.
    const seen = window.states.length;
    writeFiles(folder, { 'd.png': stripes(OCHRE, TEAL) });
    await window.stateWhen(({ reload }) => reload?.files.includes('d.png'));
    await window.set({ regions: [primary(OCHRE)] });
    await window.stateWhen(isDone);
    expect(window.states.slice(seen).filter(({ painting }) => painting?.progress)).toEqual([]);
  },
);
