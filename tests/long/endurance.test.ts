// A short round. `SAVES=1000 npx vitest run tests/long/endurance` is the full one, and prints its figures.
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Page } from 'playwright-core';
import { expect, test, vi } from 'vitest';
import { TEXTURED_EFFECT } from '../effects/flat-effect.ts';
import { aseMap, SQUARE, squareAse } from '../support/ase.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { makePng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const SAVES = Number(process.env.SAVES ?? 30);
/** Keeping one old copy of the map from each save would cost over 1 MB a save, and of the model 0.2. */
const MOST_GROWTH_MB = 4;
const WARM_UP_SAVES = 10;

const require = createRequire(import.meta.url);
const openWindow = useWindow();

const shadeOf = (save: number) => 5 + (save % 250);
const MAPS = [0, 1, 2].map((blue) => makePng(512, 512, () => [255, 255, 100 * blue]));

/** The square, and many more copies of its faces behind it. Its UVs tell the saves apart. */
function modelOf(save: number) {
  const copies = Array.from({ length: 1000 }, (_, at) => at);
  return squareAse(aseMap('MAP_DIFFUSE', 'hull.png'), {
    vertices: copies.flatMap((at) =>
      SQUARE.vertices.map(([x, , z]) => (at ? [+x / at / 9, 0.1, +z / at / 9] : [x, 0, z])),
    ),
    faces: copies.flatMap((at) => SQUARE.faces.map((face) => face.map((corner) => corner + 4 * at))),
    uvs: copies.flatMap(() => SQUARE.uvs!.map(() => [shadeOf(save) / 255, 0.5])),
  });
}

/** Red is the model's save, green the effect's and blue the map's. */
const effectOf = (save: number) =>
  TEXTURED_EFFECT.replace('mul oc, ft0, fc0', 'mov ft0.x, v0.x\nmul oc, ft0, fc0').replace(
    '[1, 1, 1, 1]',
    `[1, ${shadeOf(save) / 255}, 1, 1]`,
  ) + 'mov ft1, fc0\n'.repeat(save % 7);

const filesOf = (save: number) => ({
  'ship.ase': modelOf(save),
  'hull.png': MAPS[save % 3],
  'tint.agal': effectOf(save),
});

function nextRevision() {
  const canvas = document.querySelector('canvas')!;
  const { seen } = canvas.dataset;
  return new Promise<void>((resolve) => {
    const timer = setInterval(() => {
      if (canvas.dataset.revision === seen) return;
      canvas.dataset.seen = canvas.dataset.revision;
      resolve(clearInterval(timer));
    }, 5);
  });
}

async function measureProcess(probe: string) {
  const answers = () => readdirSync(probe).filter((name) => name.startsWith('answer'));
  writeFiles(probe, { ask: '' });
  // The main thread, and those of models, images and bakes.
  await expect.poll(() => answers().length).toBe(4);
  rmSync(`${probe}/ask`);
  const threads = answers().map((name) => {
    const answer = JSON.parse(readFileSync(`${probe}/${name}`, 'utf8')) as Record<string, number>;
    rmSync(`${probe}/${name}`);
    return answer;
  });
  const { watches, rss } = threads.find(({ isMainThread }) => isMainThread)!;
  return { processMb: threads.reduce((sum, { held }) => sum + held, 0) / 1e6, residentMb: rss / 1e6, watches };
}

async function measurePage(page: Page, calls: Record<string, number>) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  const kinds = ['Buffer', 'Texture', 'Program', 'VertexArray'];
  const gpuObjects = kinds.map((kind) => calls[`create${kind}`] - calls[`delete${kind}`]).join();
  return { pageMb: (usedSize + backingStorageSize) / 1e6, gpuObjects };
}

test(
  `after ${SAVES} saves each of a model, a map and an effect, the last shows and nothing has grown`,
  async () => {
    const probe = tempFolder();
    vi.stubEnv('PROBE_FOLDER', probe);
    vi.stubEnv('NODE_OPTIONS', `--require "${require.resolve('./probe.cjs')}"`);
    const { folder, page, shows, glCalls, problems } = await openWindow('ship.ase --effect tint.agal', filesOf(0));
    vi.unstubAllEnvs();

    let save = 0;
    async function saveAndMeasure(count: number) {
      for (const last = save + count; save < last;) {
        const drawn = page.evaluate(nextRevision);
        for (const [name, content] of Object.entries(filesOf(++save))) {
          writeFileSync(`${folder}/${name}${save % 2 ? '.tmp' : ''}`, content);
          if (save % 2) renameSync(`${folder}/${name}.tmp`, `${folder}/${name}`);
        }
        // The next saves come as soon as anything of these shows, so some arrive in the middle of a reload.
        await drawn;
      }
      await shows(shadeOf(save), shadeOf(save), 100 * (save % 3));
      return { save, ...(await measureProcess(probe)), ...(await measurePage(page, await glCalls())) };
    }

    const figures = [await saveAndMeasure(WARM_UP_SAVES)];
    while (save < SAVES) figures.push(await saveAndMeasure(Math.min(200, SAVES - save)));
    if (process.env.SAVES) console.table(figures);
    // Code is still being compiled during the first few hundred saves.
    const [early, late] = [figures[figures.length > 2 ? 1 : 0], figures.at(-1)!];
    expect(late.processMb - early.processMb).toBeLessThan(MOST_GROWTH_MB);
    expect(late.pageMb - early.pageMb).toBeLessThan(MOST_GROWTH_MB);
    expect(late.residentMb - early.residentMb).toBeLessThan(150);
    expect([late.gpuObjects, late.watches]).toEqual([early.gpuObjects, early.watches]);
    expect(await problems.count()).toBe(0);
  },
  60_000 + 2000 * SAVES,
);
