// For a kept livery of each painted GLB: how far apart, from 0 to 255, are the window's picture, its variant in a plain
// three.js page, and `setLivery` in that page.
// Usage: node bench/gltf-yardstick/liveries.mjs FOLDER LIVERY GLB... It needs what run.mjs does, and leaves the pictures in FOLDER.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { difference, FLAGS, stockRenderer, writePanorama } from './stock.mjs';

const root = join(import.meta.dirname, '../..');
const [folder, livery, ...models] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
const sky = writePanorama(join(folder, 'sky.hdr'));
const command = [
  join(root, 'dist/cli.js'),
  'render',
  ...models,
  '-o',
  `${folder}/`,
  '--skybox',
  sky,
  '--livery',
  livery,
];
execFileSync(process.execPath, [...command, ...FLAGS.split(' ')], { stdio: ['ignore', 'ignore', 'inherit'] });

const [renderer, rows] = [await stockRenderer(root), {}];
const between = (a, b) => Number(difference(a, b).toFixed(2));
for (const model of models) {
  const { name } = parse(model);
  const [window, variant, live] = ['png', 'variant.png', 'live.png'].map((suffix) => join(folder, `${name}.${suffix}`));
  await renderer.draw(model, sky, variant, { variant: livery, isLikeWindow: true });
  await renderer.draw(model, sky, live, { livery, isLikeWindow: true });
  rows[name] = {
    'setLivery to variant': between(live, variant),
    'setLivery to window': between(live, window),
    'variant to window': between(variant, window),
  };
}
await renderer.close();
console.table(rows);
