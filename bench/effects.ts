// Draws each effect under a folder on the teapot, in one browser, and counts those that show a picture, with guessed
// values and without. Build first. Usage: tsx bench/effects.ts FOLDER [PICTURES] [MOST_PER_PROJECT_FOLDER]
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'pathe';
import sharp from 'sharp';
import { findDialect } from '../core/effects/dialects.ts';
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
/** By the first of each dialect's extensions. */
const DIALECTS: Record<string, string> = {
  fx: '.fx',
  material: 'OGRE',
  agal: 'AGAL',
  as: 'AGAL',
  effect: 'Lua and binary',
};
/** These are parts of other effects. */
const PART = /\.(program|hlsl|cg|glsl\w*|vert|frag|inc|fxh|h)$/i;
const hashOf = (data: string | Uint8Array): string => createHash('sha1').update(data).digest('hex');

interface Entry {
  file: string;
  root: string;
  dialect: string;
  name?: string;
}

/** Copies of a file count once. Of more than `most`, the same ones are taken in every run. */
async function entriesOf(project: string): Promise<Entry[]> {
  const root = `${folder}/${project}`;
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => resolve(root, path));
  const files = await findEffects(
    paths.filter((path) => !PART.test(path)),
    true,
  );
  const entries: Entry[] = [];
  for (const file of new Map(files.map((each) => [hashOf(readFileSync(each)), each])).values()) {
    const context = { file, root, choices: {}, files: new DiskFiles(), only: {} };
    const dialect = DIALECTS[(await findDialect(file, context.files))?.extensions[0] ?? ''];
    if (!dialect) continue;
    const names = dialect === 'OGRE' ? (await openEffects(context)).names : undefined;
    entries.push(...(names ?? [undefined]).map((name) => ({ file, root, dialect, name })));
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
    said: diagnostics.find(({ message }) => message.match(/^the effect [a-z]/))?.message,
  };
}

const { pixels: plain = new Uint8Array() } = await draw();
const empty = plain.map((_, at) => plain[at % 4]);
const isEmpty = (pixel: number): boolean => plain[4 * pixel] === empty[0];
/** The smoothed edge of a black model is not black. */
const isEdge = (pixel: number): boolean =>
  [1, -1, SIDE, -SIDE].some((step) => isEmpty(pixel + step) !== isEmpty(pixel)) && !isEmpty(pixel);
/** Of the finished picture, whatever the trials made of it. */
function faultOf(drawn: Uint8Array): Fault | undefined {
  if (judgeFilter({ drawn, before: plain }).fault === 'unchanged') return 'unchanged';
  const { fault } = judgeDrawing({ drawn, before: empty }, false);
  const inner = drawn.map((level, at) => (isEdge(at >> 2) ? empty[at] : level));
  return fault ?? (judgeDrawing({ drawn: inner, before: empty }, true).fault === 'black' ? 'black' : undefined);
}

if (pictures) mkdirSync(pictures, { recursive: true });
const counts = new Map<string, number[]>();
let number = 0;
for (const project of readdirSync(folder))
  for (const entry of await entriesOf(project)) {
    const first = await draw(entry);
    // An effect that follows time may start blank.
    const time =
      first.pixels &&
      faultOf(first.pixels) &&
      (/--time (.*)/.exec(first.said ?? '')?.[1] ?? (first.said ? undefined : 1.3));
    const { png, pixels, said } = time ? await draw(entry, undefined, Number(time)) : first;
    const isGuessed = said?.includes('guessed') ?? false;
    // Any value, even for a name that the effect lacks, turns guessing off.
    const bare = isGuessed ? (await draw(entry, { '': [0] })).pixels : pixels;
    const [shows, showed] = [pixels, bare].map((each) => each !== undefined && !faultOf(each));
    const row = getOrInsert(counts, entry.dialect, () => [0, 0, 0, 0, 0]);
    [true, pixels, showed, shows, !shows && said].forEach((isSo, at) => (row[at] += isSo ? 1 : 0));
    const outcome = pixels ? (faultOf(pixels) ?? (isGuessed ? 'guessed' : 'shows')) : 'refused';
    if (pictures && png) writeFileSync(`${pictures}/${outcome}-${number}.png`, png);
    console.error(number++, outcome, entry.file.slice(folder.length + 1), entry.name ?? '', said ?? '');
  }
await viewer.close();

const share = (part: number, whole: number): string => `${part} (${Math.round((100 * part) / (whole || 1))}%)`;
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
