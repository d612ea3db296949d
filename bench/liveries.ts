// Exporting a GLB in four liveries of 2048 maps, beside encoding the images that the export made. Both run in this process.
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import type { Image } from '../core/images/image.ts';
import type { Livery } from '../core/model/livery.ts';
import type { Rgb } from '../core/model/material.ts';
import { installedPath } from '../pipeline/files/installation.ts';
import { encodePng } from '../pipeline/images/encode-png.ts';
import { convert } from '../pipeline/library/convert.ts';
import { median, printTable, scratchFolder } from './support/measure.ts';

const SIZE = 2048;
const ROUNDS = 5;
const SHIP = installedPath('assets/models/corvette/corvette');
const COLOURS: Rgb[] = [
  [200, 40, 30],
  [30, 90, 200],
  [40, 160, 70],
  [240, 190, 40],
];

const liveriesWith = (dirtOf: (at: number) => number): Livery[] =>
  COLOURS.map((primary, at) => ({
    name: `Team ${at + 1}`,
    primary,
    secondary: COLOURS[(at + 1) % COLOURS.length],
    dirt: dirtOf(at),
    dirtColor: [70, 58, 44],
  }));

/** The sample ship, with its maps enlarged. Gives their bytes. */
async function writeShip(folder: string, suffixes: string[]): Promise<Buffer[]> {
  writeFileSync(`${folder}/corvette.ase`, readFileSync(`${SHIP}.ase`));
  const maps = await Promise.all(suffixes.map((suffix) => sharp(`${SHIP}${suffix}.png`).resize(SIZE).png().toBuffer()));
  suffixes.forEach((suffix, at) => writeFileSync(`${folder}/corvette${suffix}.png`, maps[at]));
  return maps;
}

async function madeImagesOf(glb: string, own: Buffer[]): Promise<Image[]> {
  const { json, resources } = await new NodeIO().readAsJSON(glb);
  const [body] = Object.values(resources);
  const pngs = (json.images ?? []).map(({ bufferView = 0 }) => {
    const { byteOffset = 0, byteLength = 0 } = json.bufferViews?.[bufferView] ?? {};
    return body.subarray(byteOffset, byteOffset + byteLength);
  });
  const made = pngs.filter((png) => !own.some((map) => map.equals(png)));
  return Promise.all(
    made.map(async (png) => {
      const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
      return { width: info.width, height: info.height, pixels: data };
    }),
  );
}

/** In milliseconds: on the clock, and on all cores together. */
async function time(work: () => Promise<unknown>): Promise<number[]> {
  const [start, used] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(used);
  return [performance.now() - start, (user + system) / 1000];
}

async function measure(title: string, suffixes: string[], liveries: Livery[], options = {}): Promise<string[]> {
  const folder = scratchFolder();
  const own = await writeShip(folder, suffixes);
  writeFileSync(`${folder}/corvette.ase.drydock.json`, JSON.stringify({ version: 1, settings: { liveries } }));
  const exporting = (): Promise<unknown> =>
    convert([`${folder}/corvette.ase`], `${folder}/out.glb`, { livery: liveries[0].name, ...options });
  await exporting();
  const images = await madeImagesOf(`${folder}/out.glb`, own);
  const works = [
    exporting,
    () => Promise.all(images.map(encodePng)),
    () => images.reduce((before: Promise<unknown>, image) => before.then(() => encodePng(image)), Promise.resolve()),
  ];
  const runs: number[][][] = works.map(() => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [at, work] of works.entries()) runs[at].push(await time(work));
  const [ours, together, inTurn] = runs.map((each) => [0, 1].map((kind) => median(each.map((run) => run[kind]))));
  const ratios = [ours[0] / inTurn[0], ours[0] / together[0], ours[1] / together[1]];
  return [title, String(images.length), ours[0].toFixed(0), ...ratios.map((ratio) => `${ratio.toFixed(2)}x`)];
}

const MAPS = ['', '_n', '_s', '_e'];
console.log(`${availableParallelism()} cores. The export's time is compared with that of encoding its new images.\n`);
printTable(
  ['Mask', 'Images', 'Export, ms', 'Encoded in turn', 'Encoded at once', 'CPU time'],
  [
    await measure(
      "The artist's",
      [...MAPS, '_misc'],
      liveriesWith(() => 0.35),
    ),
    await measure(
      "The artist's, with dirt that differs",
      [...MAPS, '_misc'],
      liveriesWith((at) => (at + 1) / 5),
    ),
    await measure(
      'Made from a colour',
      MAPS,
      liveriesWith(() => 0),
      { primaryFrom: ['200,200,200'] },
    ),
  ],
);
