import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compareWithBudgets } from '../../core/checks/budgets.ts';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import { drawCallsOf } from '../../core/geometry/draw-calls.ts';
import { createMaterial } from '../../core/model/material.ts';
import { IDENTITY_FRAME } from '../../core/model/model.ts';
import { MEMORY_LIMIT, parseText } from '../../core/recipe/kinds.ts';
import { bytesIn, type MemorySize } from '../../core/recipe/memory-size.ts';
import { DEFAULT_RECIPE } from '../../core/recipe/recipe.ts';
import { RULES } from '../../core/rules.ts';
import { check, type CheckOptions } from '../../pipeline/index.ts';
import { ModelView } from '../../runtime/model-view.ts';
import { texturedSquareAse } from '../support/ase.ts';
import { drydock, REPOSITORY } from '../support/cli.ts';
import { tempFolder, type Contents } from '../support/files.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import { makePng } from '../support/pictures.ts';

const json = (settings: object) => JSON.stringify({ version: 1, settings });
/** Its map takes 4 * (256² + 128² + ... + 1) = 349,524 bytes. */
const SHIP = {
  'a.ase': texturedSquareAse('hull.png'),
  'hull.png': makePng(256, 256, (x, y) => [(x * y) & 255, (x * x + y) & 255, y]),
};

/** The problems of the first file. */
async function problemsOf(files: Contents, options: CheckOptions = {}) {
  const [{ diagnostics }] = await check(`${tempFolder(files)}/${Object.keys(files)[0]}`, options);
  return diagnostics.map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);
}

test.each([
  ['64', 64e6],
  ['64MB', 64e6],
  ['1,5 gb', 1.5e9],
  ['512 KiB', 524_288],
  ['100B', 100],
  ['67108864', undefined],
  ['1,500MB', undefined],
  ['-1MB', undefined],
])('%s of memory is %s bytes', (text, bytes) => {
  const size = parseText(MEMORY_LIMIT, text) as MemorySize | undefined;
  expect(size && bytesIn(size)).toBe(bytes);
});

test('figures that differ never read alike', () => {
  const uses = compareWithBudgets({ textureBytes: 1_000_001 }, { ...DEFAULT_RECIPE.settings, maxTextureMemory: 1 });
  expect(uses.textureBytes).toMatchObject({ isOver: true, usedText: '1,000,001 bytes', budgetText: '1,000,000 bytes' });
});

test('a budget may be reached, and passing it is an error with both figures', async () => {
  expect(await problemsOf(SHIP, { maxTriangles: 2, maxDrawCalls: 1, maxTextureMemory: '349524B' })).toEqual([]);
  expect(
    await problemsOf(SHIP, { maxTriangles: 1, maxDrawCalls: 0, maxTextureMemory: 0.3, maxTextureSize: 128 }),
  ).toEqual([
    'warning max-texture-size: the texture is oversized: 256 x 256, which is over 128 a side',
    'error max-triangles: its triangle count is 2, which is over the budget of 1',
    'error max-draw-calls: its draw call count is 1, which is over the budget of 0',
    'error max-texture-memory: its texture memory is 350 kB, which is over the budget of 300 kB',
  ]);
});

test.each([
  [
    { triangles: 1, maxTriangles: 1 },
    /^note max-triangles: .* is 2, and its export settings make that about 1, which is within/,
  ],
  [
    { maxTextureSize: 64, maxTextureMemory: 0.3 },
    /^note max-texture-memory: .* 350 kB, .* about 22 kB, which is within/,
  ],
  [{ maxTextureSize: 64, textureSizeBudget: 64 }, /^note max-texture-size: .* 256 x 256, and ships at 64 x 64/],
  [{ textures: 'ktx2', maxTextureMemory: 0.04 }, /^error max-texture-memory: .* about 44 kB, which is over/],
  [{ textures: 'ktx2', textureQuality: 'high', maxTextureMemory: 0.1 }, /^note .* about 88 kB/],
  [{ ao: true, size: 256, maxTextureMemory: 0.5 }, /^error max-texture-memory: .* about 700 kB, which is over/],
])('what ships with %o is judged', async (settings, problem) => {
  expect(await problemsOf({ ...SHIP, 'drydock.json': json(settings) })).toEqual([expect.stringMatching(problem)]);
});

test('draw calls are counted as they are drawn', () => {
  const model = modelOf(...[0, 1, 2, 3, 4, 5].map((at) => rectangle(2 * at, 0, 2 * at + 1, 1)));
  model.materials.push(createMaterial('glass', { alphaMode: 'blend' }));
  for (const part of model.parts.slice(4)) part.material = 1;
  model.nodes[1].isHidden = true;
  const frames = [1, 1, -1].map((side) => [side, ...IDENTITY_FRAME.slice(1)]);
  model.copies = frames.map((frame) => ({ node: model.nodes.push({ ...model.nodes[3], frame }) - 1, of: 3, frame }));
  // Two runs around the hidden one, plain and mirrored instances, and each pane of glass.
  expect(drawCallsOf(model)).toBe(6);
  const groups = new ModelView(model).children.flatMap(
    (child) => (child as { geometry?: { groups: [] } }).geometry?.groups,
  );
  expect(groups).toHaveLength(6);
});

const OBJ = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

test.each<[string, Contents]>([
  ['warning missing-map', { 'a.ase': SHIP['a.ase'] }],
  ['warning missing-file', { 'a.obj': `mtllib gone.mtl\n${OBJ}` }],
  ['warning lossy-import', { 'a.obj': `${OBJ}nonsense 1\n` }],
  ['error unreadable-model', { 'a.glb': 'no' }],
  ['error unreadable-image', { ...SHIP, 'hull.png': 'no' }],
  ['error effect-error', { 'a.fx': 'technique {' }],
  ['error bad-settings', { 'a.obj': OBJ, 'a.obj.drydock.json': '{' }],
  ['error bad-settings', { 'drydock.json': json({ ignore: ['nothing'] }) }],
  ['warning unknown-setting', { 'a.obj': OBJ, 'drydock.json': json({ colour: 1 }) }],
  ['warning unmatched-setting', { 'a.obj': OBJ, 'a.obj.drydock.json': json({ variant: 'Blue' }) }],
  ['warning idle-region', { 'a.obj': OBJ, 'a.obj.drydock.json': json({ primaryFrom: 'object:None' }) }],
])('%s is named, and can be ignored', async (name, files) => {
  expect((await problemsOf(files)).map((problem) => problem.split(':')[0])).toEqual([name]);
  expect(await problemsOf(files, { ignore: name.split(' ')[1] as 'none' })).toEqual([]);
});

test('ignored rules add up, until "none"', async () => {
  const files = { 'a.ase': SHIP['a.ase'], 'drydock.json': json({ maxTriangles: 1, ignore: ['missing-map'] }) };
  expect(await problemsOf(files, { ignore: ['max-triangles'] })).toEqual([]);
  expect(await problemsOf(files, { ignore: 'none', maxTriangles: 'none' })).toEqual([
    expect.stringMatching(/missing-map/),
  ]);
  await expect(problemsOf(files, { ignore: 'missing-maps' as 'none' })).rejects.toThrow('Did you mean "missing-map"?');
});

test('the command fails on a budget, and never on a note', async () => {
  const strip = [0, 1, 2].flatMap((at) => rectangle(at, 0, at + 1, 1));
  const folder = tempFolder({ 'a.bin': writeBin(modelOf([...strip, 9, 9, 0, 9, 9, 0, 9, 9, 0])) });
  const lines = ['--strict', '--max-triangles 6 --ignore degenerate-face --ignore t-junction', '--ignore tjunction'];
  expect(await Promise.all(lines.map((line) => drydock(`check a.bin ${line}`.split(' '), folder)))).toMatchObject([
    { status: 0, stderr: expect.stringMatching(/^a.bin: note: 1 degenerate face, .* \[degenerate-face\]\n$/) },
    { status: 1, stderr: 'a.bin: error: its triangle count is 7, which is over the budget of 6 [max-triangles]\n' },
    { status: 2, stderr: expect.stringContaining('Did you mean "t-junction"?') },
  ]);
});

test('the manual has a row for every rule', () => {
  const page = readFileSync(`${REPOSITORY}/docs/budgets.md`, 'utf8');
  expect(RULES.filter((rule) => !page.includes(`| \`${rule}\``))).toEqual([]);
});
