// `convert --compress` beside `gltf-transform optimize` with meshopt and WebP, as whole processes with empty caches.
// Usage: npx tsx bench/compress.ts MODEL... The models are textured glTF files with different names.
// It needs glTF-Transform's command, GNU time, ImageMagick and Chromium. ROUNDS=1 is quicker.
//
// The peer has its other defaults, so it also joins meshes, flattens the nodes, drops unused attributes, simplifies a
// little and scales maps down to 2048. Drydock does none of that. To compare like with like, it gets the same limit on maps.
import { statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parse } from 'node:path';
import { installedPath } from '../pipeline/files/installation.ts';
// @ts-expect-error: it has no types.
import { difference, stockRenderer, writePanorama } from './gltf-yardstick/stock.mjs';
import { DRYDOCK, printRow, printTable, scratchFolder, sideBySide } from './support/measure.ts';

const OUR_FLAGS = '--compress --max-texture-size 2048';
const PEER_FLAGS = '--compress meshopt --texture-compress webp';

const [models, folder, rounds] = [process.argv.slice(2), scratchFolder(), Number(process.env.ROUNDS ?? 3)];
if (models.length === 0) throw new Error('Name some models.');

const AFRESH = `rm -rf "$0/cache" "$0/all"; XDG_CACHE_HOME="$0/cache" exec "$@" ${OUR_FLAGS}`;
const ours = (...words: string[]): string[] => ['sh', '-c', AFRESH, folder, ...DRYDOCK, 'convert', ...words];
const times = ([own, peer]: number[]): string[] => [
  `${own.toFixed(2)} s`,
  `${peer.toFixed(2)} s`,
  `${(peer / own).toFixed(1)}x`,
];
const sizes = ([own, peer]: number[]): string[] => [
  `${Math.round(own / 1000)} kB`,
  `${Math.round(peer / 1000)} kB`,
  (own / peer).toFixed(2),
];
const errors = (means: number[]): string[] => means.map((mean) => mean.toFixed(2));

const runs = models.map((model, at) => {
  const outputs = ['ours', 'peer'].map((maker) => `${folder}/${at}.${maker}.glb`);
  const peer = ['gltf-transform', 'optimize', model, outputs[1], ...PEER_FLAGS.split(' ')];
  const seconds = sideBySide([ours(model, '-o', outputs[0]), peer], rounds).map((cost) => cost.seconds);
  return { model, outputs, seconds, bytes: outputs.map((output) => statSync(output).size), means: [0, 0] };
});

// The peer takes one file, so it gets a process for each, on every core.
writeFileSync(`${folder}/list`, models.join('\0'));
const peerOnEach = `xargs -0 -P ${availableParallelism()} -n 1 sh -c 'gltf-transform optimize "$1" "$0/$$.glb" ${PEER_FLAGS}' "$0" < "$0/list"`;
const together = sideBySide(
  [ours(...models, '-o', `${folder}/all/`, '--to', 'glb'), ['sh', '-c', peerOnEach, folder]],
  rounds,
);

const [sky, renderer] = [writePanorama(`${folder}/sky.hdr`), await stockRenderer(installedPath('.'))];
for (const run of runs) {
  await renderer.draw(run.model, sky, `${folder}/source.png`);
  for (const [at, output] of run.outputs.entries()) {
    await renderer.draw(output, sky, `${folder}/output.png`);
    run.means[at] = difference(`${folder}/source.png`, `${folder}/output.png`);
  }
}
await renderer.close();

const total = (key: 'seconds' | 'bytes' | 'means'): number[] =>
  [0, 1].map((at) => runs.reduce((sum, run) => sum + run[key][at], 0));
printTable(
  ['Model', 'Time', "Peer's", 'Speed-up', 'Size', "Peer's", 'Ratio', 'Error of 255', "Peer's"],
  runs.map(({ model, seconds, bytes, means }) => [
    parse(model).name,
    ...times(seconds),
    ...sizes(bytes),
    ...errors(means),
  ]),
);
printRow([
  'One at a time',
  ...times(total('seconds')),
  ...sizes(total('bytes')),
  ...errors(total('means').map((sum) => sum / runs.length)),
]);
printRow(['As a folder', ...times(together.map(({ seconds }) => seconds)), '', '', '', '', '']);
