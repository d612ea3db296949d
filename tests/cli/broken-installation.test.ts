import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect, test } from 'vitest';
import { flatEffect } from '../effects/flat-effect.ts';
import { aseMap, shadedSquareAse, squareAse, texturedSquareAse, tiled } from '../support/ase.ts';
import { REPOSITORY } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { packedGlb } from '../support/gltf.ts';
import { tga } from '../support/image-files.ts';
import { solidPng } from '../support/pictures.ts';
import { fromDrydock, NODE } from '../support/system.ts';
import { machineWith, messagesOf } from '../workspace/faulty.ts';

const FILES = {
  'hull.png': solidPng(1, 2, 3, 4),
  'hull.tga': tga([[[1, 2, 3, 255]]], 24, true, false),
  'hull.ktx2': readFileSync(join(REPOSITORY, 'tests/images/fixtures/quarters-etc1s.ktx2')),
  'png.ase': squareAse(aseMap('MAP_BUMP', 'hull.png')),
  'holes.ase': squareAse(aseMap('MAP_OPACITY', 'hull.png')),
  'tga.ase': texturedSquareAse('hull.tga'),
  'ktx2.ase': texturedSquareAse('hull.ktx2'),
  'tiled.ase': shadedSquareAse('', tiled),
  'draco.glb': await packedGlb(KHRDracoMeshCompression),
  'meshopt.glb': await packedGlb(EXTMeshoptCompression),
  'flat.agal': flatEffect(1),
};
const OUR_FAULT = 'Drydock cannot load a part of itself';

/** The command of an installation in which one file is cut short, or one package is missing. */
function installWithout(part: string) {
  const root = tempFolder();
  for (const path of ['dist', ...['sharp', 'draco3dgltf'].map((name) => `node_modules/${name}`)])
    cpSync(join(REPOSITORY, path), join(root, path), { recursive: true });
  for (const path of ['assets', ...['@img', 'detect-libc', 'semver'].map((name) => `node_modules/${name}`)])
    symlinkSync(join(REPOSITORY, path), join(root, path));
  const path = join(root, part);
  if (part.includes('.')) writeFileSync(path, `${readFileSync(path, 'latin1').slice(0, 20)}\n{`, 'latin1');
  else rmSync(path, { recursive: true, force: true });
  return join(root, 'dist/cli.js');
}

test.each([
  ['node_modules/sharp', 'convert png.ase -o a.glb'],
  ['node_modules/sharp', 'convert tga.ase -o a.glb'],
  ['node_modules/sharp', 'convert png.ase -o a.bin --optimize-textures'],
  ['node_modules/sharp', 'bake holes.ase -o a.png --size 16'],
  ['node_modules/@img', 'check hull.png'],
  ['dist/chunk-tga.js', 'convert tga.ase -o a.glb'],
  ['dist/basis_transcoder.wasm', 'convert ktx2.ase -o a.glb'],
  ['node_modules/draco3dgltf/draco_decoder_gltf.wasm', 'convert draco.glb -o a.bin'],
  ['node_modules/ktx2-encoder', 'convert png.ase -o a.glb --textures ktx2'],
  ['dist/chunk-meshopt.js', 'convert meshopt.glb -o a.bin'],
  ['dist/chunk-unwrap.js', 'convert tiled.ase -o a.bin --ao --size 16'],
  ['dist/bake.wasm', 'bake png.ase -o a.png --size 16'],
  ['dist/chunk-row-kernel.js', 'info png.ase'],
  ['dist/chunk-read-agal.js', 'check flat.agal'],
])('without %s, "%s" fails as our own error, and writes nothing', (part, line) => {
  const cwd = tempFolder(FILES);
  const { status, stderr } = spawnSync(NODE, [installWithout(part), ...line.split(' ')], { cwd, encoding: 'utf8' });
  expect([status, fromDrydock(stderr)]).toEqual([1, expect.stringContaining(`error: ${OUR_FAULT}`)]);
  expect(stderr).not.toMatch(/damaged|: warning/);
  expect(readdirSync(cwd).sort()).toEqual(Object.keys(FILES).sort());
});

test('the window says so too, and exports nothing without the map', async () => {
  const { folder, open } = machineWith(FILES, installWithout('node_modules/sharp'));
  const { now, set, send, stateWhen } = await open('png.ase');
  expect((await stateWhen(messagesOf)).diagnostics).toMatchObject([
    { severity: 'error', message: expect.stringMatching(`^${OUR_FAULT}`) },
  ]);
  await set({ to: 'glb' });
  await send({ type: 'export' });
  await stateWhen(({ notice }) => notice === 'png.ase was not exported');
  expect(messagesOf(now())).not.toContain('damaged');
  expect(readdirSync(folder).sort()).toEqual(Object.keys(FILES).sort());
});
