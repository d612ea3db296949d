// Draws each effect under a folder on the teapot, in one browser, and counts those that show a picture, with guessed
// values and without. Build first. Usage: tsx bench/effects.ts FOLDER [PICTURES] [MOST_PER_PROJECT_FOLDER]
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'pathe';
import sharp from 'sharp';
import { judgeDrawing, judgeFilter, type Fault } from '../core/effects/guessing/judge.ts';
import { getOrInsert } from '../core/memoize.ts';
import { startHeadlessViewer } from '../main/browser/headless-viewer.ts';
import { effectOverrides } from '../main/cli/effect-flags.ts';
import { DiskFiles } from '../pipeline/files/disk-files.ts';
import { findEffects, openEffects } from '../pipeline/open/open-effect.ts';
import { printTable } from './support/measure.ts';

const [given, pictures, most = 'Infinity'] = process.argv.slice(2);
if (!given) throw new Error('name a folder that has a folder for each project');
const folder = resolve(given);
const SIDE = 96;
const DIALECTS: [string, RegExp][] = [
  ['.fx', /\.(fx|cgfx)$/i],
  ['OGRE', /\.material$/i],
  ['AGAL', /\.(as|agal)$/i],
  ['Lua and binary', /^(?!.*\.(program|hlsl|cg|glsl\w*|vert|frag|inc|fxh|h)$)/i],
];
const hashOf = (data: string | Uint8Array): string => createHash('sha1').update(data).digest('hex');

interface Entry {
  file: string;
  root: string;
  name?: string;
}

/** Copies of a file count once. Of more than `most`, the same ones are taken in every run. */
async function entriesOf(project: string): Promise<Entry[]> {
  const root = `${folder}/${project}`;
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => resolve(root, path));
  const files = await findEffects(
    paths.filter((path) => DIALECTS.some(([, names]) => names.test(path))),
    true,
  );
  const entries: Entry[] = [];
  for (const file of new Map(files.map((each) => [hashOf(readFileSync(each)), each])).values()) {
    const context = { file, root, choices: {}, files: new DiskFiles(), only: {} };
    const names = file.endsWith('.material') ? (await openEffects(context)).names : undefined;
    entries.push(...(names ?? [undefined]).map((name) => ({ file, root, name })));
  }
  const orderOf = ({ file, name }: Entry): string => hashOf(`${file.slice(root.length)}#${name}`);
  return entries.toSorted((a, b) => orderOf(a).localeCompare(orderOf(b))).slice(0, Number(most));
}

interface Drawn {
  png?: Uint8Array;
  pixels?: Uint8Array;
  /** What was guessed, or what the effect needs. */
  said?: string;
}

const viewer = await startHeadlessViewer();
async function draw(entry?: Entry, set?: Record<string, number[]>, time = 0): Promise<Drawn> {
  const effect = entry && [entry.file, entry.name ?? []].flat().join('#');
  const flags = { root: entry?.root, settings: { time }, ...effectOverrides({ effect, set }, {}) };
  const { images, diagnostics } = await viewer
    .draw('shape:teapot', flags, { width: SIDE, height: SIDE })
    .catch(() => ({ images: undefined, diagnostics: [] }));
  const pixels = images && (await sharp(images[0]).ensureAlpha().raw().toBuffer());
  return {
    png: images?.[0],
    pixels,
    said: diagnostics.find(({ message }) => message.startsWith('the effect '))?.message,
  };
}

const { pixels: plain = new Uint8Array() } = await draw();
const empty = plain.map((_, at) => plain[at % 4]);
/** Of the finished picture, whatever the trials made of it. */
function faultOf(drawn: Uint8Array): Fault | undefined {
  if (judgeFilter({ drawn, before: plain }).fault === 'unchanged') return 'unchanged';
  return judgeDrawing({ drawn, before: empty }, false).fault;
}

if (pictures) mkdirSync(pictures, { recursive: true });
const counts = new Map<string, number[]>();
let number = 0;
for (const project of readdirSync(folder))
  for (const entry of await entriesOf(project)) {
    const first = await draw(entry);
    const time = /--time (.*)/.exec(first.said ?? '')?.[1];
    const { png, pixels, said } = time ? await draw(entry, undefined, Number(time)) : first;
    const isGuessed = said?.includes('guessed') ?? false;
    // Any value, even for a name that the effect lacks, turns guessing off.
    const bare = isGuessed ? (await draw(entry, { '': [0] })).pixels : pixels;
    const [shows, showed] = [pixels, bare].map((each) => each !== undefined && !faultOf(each));
    const [dialect = ''] = DIALECTS.find(([, names]) => names.test(entry.file)) ?? [];
    const row = getOrInsert(counts, dialect, () => [0, 0, 0, 0, 0]);
    [true, pixels, showed, shows, !shows && said].forEach((isSo, at) => (row[at] += isSo ? 1 : 0));
    const outcome = pixels ? (faultOf(pixels) ?? (isGuessed ? 'guessed' : 'shows')) : 'refused';
    if (pictures && png) writeFileSync(`${pictures}/${outcome}-${number}.png`, png);
    console.error(number++, outcome, entry.file.slice(folder.length + 1), entry.name ?? '', said ?? '');
  }
await viewer.close();

const share = (part: number, whole: number): string => `${part} (${Math.round((100 * part) / whole)}%)`;
printTable(
  ['Dialect', 'Effects', 'Compile', 'Show with no guess', 'Show', 'Of the rest, with a warning'],
  [...counts].map(([dialect, [all, compile, showed, show, warned]]) => [
    dialect,
    all,
    share(compile, all),
    share(showed, compile),
    share(show, compile),
    warned,
  ]),
);
