// How far Drydock's picture of each glTF is from that of three.js's own loader and materials, from 0 to 255, the worst first.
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
  const [ours, stock] = ['png', 'stock.png'].map((suffix) => join(folder, `${name}.${suffix}`));
  await renderer.draw(model, sky, stock);
  rows.push({ name, mean: difference(stock, ours) });
}
await renderer.close();
for (const { name, mean } of rows.sort((a, b) => b.mean - a.mean)) console.log(mean.toFixed(1).padStart(5), name);
console.log(`${rows.filter(({ mean }) => mean <= CLOSE).length} of ${rows.length} are within ${CLOSE}`);
