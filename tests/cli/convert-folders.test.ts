import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { convertAll } from '../../pipeline/convert/convert-all.ts';
import { Ledger } from '../../pipeline/convert/ledger.ts';
import { planJobs } from '../../pipeline/convert/plan-jobs.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { CLI, drydock } from '../support/cli.ts';
import { tempFolder, writeFiles, type Contents } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { NODE } from '../support/system.ts';

const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
const ART = {
  'art/ships/ship.ase': texturedSquareAse('hull.png'),
  'art/ships/hull.png': solidPng(1, 2, 3),
  'art/rock.obj': TRIANGLE,
};

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(`${folder}/${name}`).isFile())
    .sort();

/** A folder, and a way to convert in it that gives the names written. */
function project(contents: Contents) {
  const [folder, cache] = [tempFolder(contents), tempFolder()];
  const run = (line: string) => drydock(['convert', ...line.split(' ')], folder, { XDG_CACHE_HOME: cache });
  return {
    folder,
    cache,
    run,
    written: async (line: string) => (await run(line)).stdout.split('\n').filter(Boolean).sort(),
  };
}

test('mirrors the tree, goes on past a bad file, and sums up', async () => {
  const { folder, run } = project({ ...ART, 'art/bad.obj': 'f 1 2 3' });
  const first = await run('art -o out --to glb');
  expect(first).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('2 converted, 0 up to date, 1 failed\n  failed: art/bad.obj'),
  });
  expect(filesIn(`${folder}/out`)).toEqual(['rock.glb', 'ships/ship.glb']);
  expect(await run('art -o out --to glb')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('2 up to date, 1 failed'),
  });
});

test('converts again only what a change reaches', async () => {
  const folder = tempFolder({ ...ART, 'art/lost.ase': texturedSquareAse('lost.tga') });
  const ledger = new Ledger();
  const convertAfter = async (changes: Contents, settings = {}) => {
    writeFiles(folder, changes);
    const request = { inputs: [`${folder}/art`], output: `${folder}/art/out`, flags: { maps: [], settings } };
    return (await convertAll(await planJobs(request), { ledger })).converted
      .map(({ output }) => basename(output))
      .sort();
  };
  expect(await convertAfter({})).toEqual(['lost.bin', 'rock.bin', 'ship.bin']);
  expect(await convertAfter({ 'art/ships/unrelated.png': solidPng(0, 0, 0) })).toEqual([]);
  expect(await convertAfter({ 'art/ships/new.obj': TRIANGLE })).toEqual(['new.bin']);
  expect(await convertAfter({ 'art/ships/hull_n.png': solidPng(128, 128, 255) })).toEqual(['ship.bin']);
  expect(await convertAfter({ 'art/maps/LOST.png': solidPng(0, 0, 0) })).toEqual(['lost.bin']);
  expect(await convertAfter({ 'art/rock.obj.drydock.json': '{"version": 1, "settings": {"scale": 3}}' })).toEqual([
    'rock.bin',
  ]);
  expect(Math.max(...readBin(readFileSync(`${folder}/art/out/rock.bin`)).mesh.positions)).toBe(3);
  rmSync(`${folder}/art/out/rock.bin`);
  expect(await convertAfter({})).toEqual(['rock.bin']);
  expect(await convertAfter({ 'art/ships/hull.png': solidPng(9, 9, 9, 9) })).toEqual(['ship.bin']);
  expect(await convertAfter({}, { embed: true })).toHaveLength(4);
});

test('two inputs never share an output', async () => {
  const { folder, run } = project({
    'a/ship.ase': squareAse(),
    'a/SHIP.obj': TRIANGLE,
    'a/x.obj': TRIANGLE,
    'b/x.obj': TRIANGLE,
  });
  expect(await run('a b/x.obj -o out')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('../b/x.obj would get the same name'),
  });
  expect(filesIn(`${folder}/out`)).toEqual(['SHIP.obj.bin', 'ship.ase.bin']);
  expect((await run('a b -o both')).status).toBe(0);
  expect(filesIn(`${folder}/both`)).toEqual(['a/SHIP.obj.bin', 'a/ship.ase.bin', 'a/x.bin', 'b/x.bin']);
});

test("in place, it neither takes its own outputs for inputs nor overwrites another program's file", async () => {
  const { folder, cache, written } = project({
    'rock.obj': TRIANGLE,
    'ship.obj': TRIANGLE,
    'ship.bin': 'a glTF buffer',
  });
  expect(await written('. -o .')).toEqual(['rock.bin', 'ship.obj.bin']);
  expect(await written('. -o . --to glb')).toEqual(['rock.glb', 'ship.glb']);
  rmSync(cache, { recursive: true });
  expect(await written('. -o . --to glb')).toEqual(['rock.glb', 'ship.glb']);
  expect(readFileSync(`${folder}/ship.bin`, 'utf8')).toBe('a glTF buffer');
});

test('threads give the same bytes, with progress, and stop when aborted', async () => {
  const folder = tempFolder(
    Object.fromEntries(Array.from({ length: 90 }, (_, at) => [`in/${at}.obj`, TRIANGLE.replace('1', `${at + 1}`)])),
  );
  const plan = (output: string) => planJobs({ inputs: [`${folder}/in`], output: `${folder}/${output}`, flags: {} });
  const shares: number[] = [];
  await convertAll(await plan('one'), { ledger: new Ledger(), threads: 1 });
  await convertAll(await plan('three'), {
    ledger: new Ledger(),
    threads: 3,
    onProgress: (share) => shares.push(share),
  });
  const [one, three] = ['one', 'three'].map((output) =>
    filesIn(`${folder}/${output}`).map((name) => readFileSync(`${folder}/${output}/${name}`)),
  );
  expect([three, shares.length, shares.at(-1)]).toEqual([one, 90, 1]);

  const cancel = new AbortController();
  const control = { ledger: new Ledger(), threads: 3, signal: cancel.signal, onConversion: () => cancel.abort() };
  await expect(convertAll(await plan('stopped'), control)).rejects.toThrow('aborted');
  expect(filesIn(`${folder}/stopped`).length).toBeLessThan(90);
});

test('--watch follows edits, new folders and repairs', async () => {
  const { folder, cache } = project({ ...ART, 'art/bad.obj': 'f 1 2 3' });
  const child = spawn(NODE, [CLI, 'convert', 'art', '-o', 'art/out', '--watch'], {
    cwd: folder,
    env: { ...process.env, XDG_CACHE_HOME: cache },
  });
  onTestFinished(() => void child.kill());
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.on('data', (text) => (stderr += text));
  await expect.poll(() => stderr).toContain('Watching');
  for (const name of ['new/deep/moon', 'bad', 'rock']) {
    stdout = '';
    writeFiles(folder, { [`art/${name}.obj`]: `${TRIANGLE}f 3 2 1\n` });
    await expect.poll(() => stdout).toBe(`art/out/${name}.bin\n`);
  }
  expect(stderr.match(/error/g)).toHaveLength(1);
});

describe('--depfile', () => {
  test('a name that Make would take for a rule or a recipe stays out', async () => {
    const { folder, run } = project({ 'art/a;touch x\nall:.obj': TRIANGLE, 'b.obj': TRIANGLE });
    const { stderr } = await drydock(['convert', 'art/a;touch x\nall:.obj', '-o', 'a.bin', '--depfile', 'a.d'], folder);
    expect(readFileSync(`${folder}/a.d`, 'utf8')).toBe('a.bin: \\\n  art\nart:\n');
    expect(stderr).toContain('warning: the depfile lists its folder instead');
    expect(await run('b.obj -o b;c.bin --depfile b.d')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('b;c.bin: error: a depfile cannot name it'),
    });
  });
});
