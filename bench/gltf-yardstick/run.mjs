// How far Drydock's picture of each glTF is from that of three.js's own loader and materials, from 0 to 255, the worst first.
// The second column gives three.js Drydock's camera, so that thin parts fall on the same pixels.
// Usage: node bench/gltf-yardstick/run.mjs FOLDER MODEL... It needs ImageMagick and Chromium, and leaves the pairs in FOLDER.
// The models need different names and all their images: Drydock draws checks where a base colour map is missing.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { difference, FLAGS, stockRenderer, writePanorama } from './stock.mjs';

const CLOSE = 4;

const root = join(import.meta.dirname, '../..');
const [folder, ...models] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
const sky = writePanorama(join(folder, 'sky.hdr'));
const command = [join(root, 'dist/cli.js'), 'render', ...models, '-o', `${folder}/`, '--skybox', sky];
execFileSync(process.execPath, [...command, ...FLAGS.split(' ')], { stdio: ['ignore', 'ignore', 'inherit'] });

const [renderer, rows] = [await stockRenderer(root), []];
for (const model of models) {
  const { name } = parse(model);
  const [ours, stock, framed] = ['png', 'stock.png', 'framed.png'].map((suffix) => join(folder, `${name}.${suffix}`));
  await renderer.draw(model, sky, stock);
  await renderer.draw(model, sky, framed, { isLikeWindow: true });
  rows.push({ name, means: [stock, framed].map((picture) => difference(picture, ours)) });
}
await renderer.close();
for (const { name, means } of rows.sort((a, b) => b.means[0] - a.means[0]))
  console.log(...means.map((mean) => mean.toFixed(1).padStart(5)), name);
const [close, closeWhenFramed] = [0, 1].map((at) => rows.filter(({ means }) => means[at] <= CLOSE).length);
console.log(`${close} of ${rows.length} are within ${CLOSE}, and ${closeWhenFramed} with the same camera`);
