import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { bake, check, convert, DrydockError, open, type ConvertResult } from '../../pipeline/index.ts';
import { OPTIONS } from '../../pipeline/library/arguments.ts';
import { createProgram } from '../../main/cli/program.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { readPicture, solidPng } from '../support/pictures.ts';

const TRIANGLE = 'v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n';
const BROKEN = 'v 0 0 0\nf 1 2 3\n';
const SMALL = { size: 16, rays: 4, threads: 1 };

const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => expect.unreachable('it was accepted'),
    (error: DrydockError) => error,
  );

test("every flag of the commands is an option, and the command's output is the library's", async () => {
  for (const [name, options] of Object.entries(OPTIONS)) {
    const command = createProgram().commands.find((each) => each.name() === (name === 'open' ? 'info' : name))!;
    const flags = new Set(command.options.map((option) => option.attributeName()));
    expect([...flags].filter((flag) => !(flag in options))).toEqual([name in { open, check } ? 'json' : 'output']);
  }

  const folder = tempFolder({ 'ship.ase': texturedSquareAse('hull.png'), 'hull.png': solidPng(1, 2, 3) });
  await Promise.all([
    drydock('convert ship.ase -o a/ship.bin --ao --size 16 --rays 4 --up z --max-distance 50%'.split(' '), folder),
    convert(`${folder}/ship.ase`, `${folder}/b/ship.bin`, { ao: true, ...SMALL, up: 'z', maxDistance: '50%' }),
  ]);
  for (const name of ['ship.bin', 'ship.ao.png'])
    expect(readFileSync(`${folder}/b/${name}`)).toEqual(readFileSync(`${folder}/a/${name}`));
});

test('open gives the counts, the maps and the model', async () => {
  const folder = tempFolder({ 'a.obj': TRIANGLE, 'red.png': solidPng(255, 0, 0) });
  const opened = await open(pathToFileURL(`${folder}/a.obj`), { map: `diffuse=${folder}/red.png` });
  expect(opened).toMatchObject({
    format: 'obj',
    triangles: 1,
    bounds: { min: [0, 0, 0], max: [2, 3, 0] },
    materials: [{ maps: { diffuse: { found: `${folder}/red.png` } } }],
  });
  expect([...opened.model.mesh.positions]).toEqual([0, 0, 0, 2, 0, 0, 0, 3, 0]);
});

test('a recipe is followed, and an option overrules it', async () => {
  const folder = tempFolder({
    'a.obj': TRIANGLE,
    'a.obj.drydock.json': '{ "version": 1, "settings": { "scale": 10, "to": "glb" } }',
  });
  const heightAfter = async (options: object) => {
    const { written } = await convert(`${folder}/a.obj`, `${folder}/out`, options);
    return [written[0].slice(-3), (await open(written[0])).bounds.max[1]];
  };
  expect(await heightAfter({ scale: undefined })).toEqual(['glb', 30]);
  expect(await heightAfter({ scale: 2, to: 'bin' })).toEqual(['bin', 6]);
});

test.each<[string, object, string]>([
  ['a slip', { sise: 16 }, 'convert has no option "sise". Did you mean "size"?'],
  ['a flag as it is typed', { 'fix-t-junctions': true }, 'Did you mean "fixTJunctions"?'],
  ['a negated switch', { noAo: true }, 'write "ao: false"'],
  ["another function's option", { strict: true }, 'convert has no option "strict"'],
  ['an inherited name', { constructor: 1 }, 'convert has no option "constructor"'],
  ['text for a number', { ao: true, size: '16' }, `"size" must be a whole number from 1 to 16384, not '16'`],
  ['text for a switch', { ao: 'no' }, `"ao" must be true or false, not 'no'`],
  ['a controller for a signal', { signal: new AbortController() }, '"signal" must be an AbortSignal'],
  ['a missing root', { root: 'nowhere' }, '"root" must be a folder that exists'],
  ['an unknown slot', { map: ['difuse=a.png'] }, 'Did you mean "diffuse"?'],
  ['a setting of no bake', { rays: 8 }, '"rays" is a setting of the bake: add "ao"'],
  ['a format at odds with the name', { to: 'glb' }, '"to" glb does not fit an output that ends in .bin'],
])('%s is wrong usage', async (_, options, message) => {
  const folder = tempFolder();
  const error = await failureOf(convert('shape:cube', `${folder}/a.bin`, options));
  expect(error).toBeInstanceOf(DrydockError);
  expect([error.code, error.message, readdirSync(folder)]).toEqual(['usage', expect.stringContaining(message), []]);
});

test('wrong arguments reject, and do not throw', async () => {
  const calls = [
    convert([], 'a.bin'),
    bake('a.obj', {} as string),
    open(''),
    check(new URL('data:,a')),
    open('a', null!),
  ];
  for (const error of await Promise.all(calls.map(failureOf))) expect(error.code).toBe('usage');
});

describe.each([
  ['on this thread', {}],
  ['with a signal', { signal: new AbortController().signal }],
])('%s', (_, control) => {
  test('a bad file rejects with its place, after the others are converted', async () => {
    const folder = tempFolder({ 'art/bad.obj': BROKEN, 'art/deep/good.obj': TRIANGLE });
    const error = await failureOf(convert(`${folder}/art`, `${folder}/out`, control));
    const place = { severity: 'error', file: `${folder}/art/bad.obj`, line: 2 };
    expect(error).toBeInstanceOf(DrydockError);
    expect(error).toMatchObject({ code: 'failed', diagnostics: [place], result: { failed: [{ written: [] }] } });
    expect(error.message).toContain('bad.obj:2');
    expect(error.result!.written).toEqual([`${folder}/out/deep/good.bin`]);
    expect((await failureOf(open(place.file, control))).diagnostics).toMatchObject([place]);
    expect(await check(`${folder}/art`, control)).toMatchObject([{ ok: false, diagnostics: [place] }, { ok: true }]);
  });

  test("a file that is not Drydock's stays, unless it is forced", async () => {
    const folder = tempFolder({ 'a.obj': TRIANGLE, 'out/a.bin': 'mine' });
    const run = (force?: boolean) => convert([`${folder}/a.obj`], `${folder}/out`, { ...control, force });
    expect((await failureOf(run())).diagnostics).toMatchObject([{ file: `${folder}/out/a.bin` }]);
    expect(readFileSync(`${folder}/out/a.bin`, 'utf8')).toBe('mine');
    expect((await run(true)).converted).toHaveLength(1);
    expect(await run()).toMatchObject({ written: [], upToDate: [{ output: `${folder}/out/a.bin` }] });
  });

  test('a bake reports its progress, and an open square is white', async () => {
    const [folder, shares] = [tempFolder({ 'a.ase': squareAse() }), [] as number[]];
    const onProgress = (share: number) => shares.push(share);
    const { written } = await bake(`${folder}/a.ase`, `${folder}/ao.png`, { ...control, ...SMALL, onProgress });
    expect(readPicture(readFileSync(written[0])).at()).toEqual([255]);
    expect([shares, shares[0] < 1, shares.at(-1)]).toEqual([shares.toSorted((a, b) => a - b), true, 1]);
  });

  test('what a callback throws is what the call rejects with', async () => {
    const [folder, fault] = [tempFolder(), new Error('mine')];
    const onProgress = () => {
      throw fault;
    };
    const options = { ...control, ao: true, size: 2048, threads: 1, onProgress };
    expect(await failureOf(convert('shape:plane', `${folder}/a.bin`, options))).toBe(fault);
    expect(readdirSync(folder)).toEqual([]);
  });
});

test('an abort ends a bake with its reason, and the old output stays', async () => {
  const [folder, stop] = [tempFolder({ 'ao.png': 'old' }), new AbortController()];
  const options = { size: 4096, rays: 4096, signal: stop.signal, onProgress: () => stop.abort('enough') };
  expect(await failureOf(bake('shape:sphere', `${folder}/ao.png`, options))).toBe('enough');
  expect(await failureOf(open('shape:cube', { signal: stop.signal }))).toBe('enough');
  expect([readdirSync(folder), readFileSync(`${folder}/ao.png`, 'utf8')]).toEqual([['ao.png'], 'old']);
});

test('after an abort in a folder, every output is whole, and the next call finishes', async () => {
  const folder = tempFolder(Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`art/${at}.obj`, TRIANGLE])));
  const [stop, paths] = [new AbortController(), [`${folder}/art`, `${folder}/out`] as const];
  const error = await failureOf(convert(...paths, { threads: 1, signal: stop.signal, onFile: () => stop.abort() }));
  const names = readdirSync(paths[1]);
  expect([error.name, names.length < 200]).toEqual(['AbortError', true]);
  expect((await check(paths[1])).filter(({ ok }) => ok)).toHaveLength(names.length);
  expect(readdirSync(paths[1])).toEqual(names);
  await convert(...paths, { threads: 1 });
  expect(readdirSync(paths[1])).toHaveLength(200);
});

test('a watch follows a save, and ends with its signal', async () => {
  const [folder, stop, rounds] = [tempFolder({ 'art/a.obj': BROKEN }), new AbortController(), [] as number[]];
  function onEnd({ written }: ConvertResult, isNew: boolean) {
    if (isNew) rounds.push(written.length);
    if (written.length > 0) stop.abort();
    else if (isNew) writeFiles(folder, { 'art/a.obj': TRIANGLE });
  }
  const options = { watch: true, depfile: `${folder}/a.d`, signal: stop.signal, onEnd };
  expect((await failureOf(convert(`${folder}/art`, `${folder}/out`, options))).name).toBe('AbortError');
  expect([rounds, existsSync(`${folder}/a.d`)]).toEqual([[0, 1], true]);
});
