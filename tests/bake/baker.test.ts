import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { startBaker } from '../../pipeline/bake/baker.ts';
import { shaded } from '../../pipeline/bake/encode-maps.ts';
import { framePng } from '../../pipeline/images/frame-png.ts';
import { oneOffBaker, settingsWith, withOpenness } from './baking.ts';
import { maskableModelOf, maskOf, randomScene } from './scenes.ts';

/** Enough triangles for the threads to share out the tree as well as the tiles. */
const MODEL = maskableModelOf(
  randomScene(11).map((patch, index) => ({ ...patch, steps: patch.steps * 10, material: Number(index > 13) })),
);
/** Takes minutes, unless it is stopped. */
const ENDLESS = settingsWith({ size: 8192, rays: 4096 });

test('any number of threads gives the same bytes', async () => {
  const subject = { model: MODEL, masks: [[], [maskOf(['#.#', '##.'], [9, 0, 0, 0, 9, 0])]] };
  const settings = settingsWith({ size: 520, maxDistance: 2 });
  const alone = await oneOffBaker(1).bake(subject, settings).then(withOpenness);
  expect(new Set(alone.openness).size).toBeGreaterThan(200);
  for (const threads of [2, 5]) {
    const { openness } = await oneOffBaker(threads).bake(subject, settings).then(withOpenness);
    expect(Buffer.compare(openness, alone.openness), `${threads} threads`).toBe(0);
  }
});

test('progress runs from 0 to 1 and never falls', async () => {
  const shares: number[] = [];
  await oneOffBaker(2).bake({ model: MODEL }, settingsWith({ size: 512 }), {
    onProgress: (share) => shares.push(share),
  });
  expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
});

test('a bake can be cancelled while it runs', async () => {
  const cancel = new AbortController();
  const onProgress = (share: number): void => {
    if (share > 0) cancel.abort();
  };
  const bake = oneOffBaker(2).bake({ model: MODEL }, ENDLESS, { signal: cancel.signal, onProgress });
  await expect(bake).rejects.toMatchObject({ name: 'AbortError' });
});

test('a bake that is already cancelled does not start', async () => {
  const shares: number[] = [];
  const control = { signal: AbortSignal.abort(), onProgress: (share: number) => shares.push(share) };
  await expect(oneOffBaker(2).bake({ model: MODEL }, ENDLESS, control)).rejects.toMatchObject({ name: 'AbortError' });
  expect(shares).toEqual([]);
});

test('closing the baker stops its bake', async () => {
  const baker = startBaker(2);
  await expect(baker.bake({ model: MODEL }, ENDLESS, { onProgress: () => baker.close() })).rejects.toThrow(
    'the baker is closed',
  );
});

test.each([
  { strength: 1, shades: [0, 55, 155, 255] },
  { strength: 0.2, shades: [204, 215, 235, 255] },
  { strength: 0, shades: [255, 255, 255, 255] },
  { strength: 2, shades: [0, 0, 55, 255] },
])('the PNG holds 1 - $strength * (1 - open)', async ({ strength, shades }) => {
  const png = await framePng(shaded(Uint8Array.of(0, 55, 155, 255), strength), 2);
  const { width, height, channels, depth, data } = decode(png, { checkCrc: true });
  expect({ width, height, channels, depth }).toEqual({ width: 2, height: 2, channels: 1, depth: 8 });
  expect([...data]).toEqual(shades);
});
