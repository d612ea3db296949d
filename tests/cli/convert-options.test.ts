import { readFileSync } from 'node:fs';
import { WebIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import { IDENTITY_FRAME } from '../../core/model/model.ts';
import { aseMap, shadedSquareAse, sideBySide } from '../support/ase.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { validationErrors } from '../support/glb.ts';
import { makePng, readPicture, solidPng } from '../support/pictures.ts';

const JUNCTION = writeBin(modelOf(rectangle(0, 0, 2, 1), rectangle(0, 1, 1, 2)));

test('--fix-t-junctions, --up and --scale, after which check is content', async () => {
  const folder = tempFolder({ 'a.bin': JUNCTION, 'wide.png': makePng(4097, 1, () => [0]) });
  const run = (line: string) => drydock(line.split(' '), folder);
  expect(await run('check .')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/1 T-junction, in object "Object 0" \[t-junction\]\n.*oversized: 4097 x 1/),
  });
  expect((await run('check a.bin --strict')).status).toBe(1);
  expect((await run('convert a.bin -o b.bin --fix-t-junctions --up z --scale 10')).stderr).toContain('1 more triangle');
  expect(JSON.parse((await run('info b.bin --json')).stdout)).toMatchObject({
    triangles: 5,
    bounds: { min: [0, 0, 0], max: [20, 0, 20] },
  });
  expect(await run('check b.bin wide.png --strict --max-texture-size 8192')).toMatchObject({ status: 0, stderr: '' });
});

test('a flag turns off a switch that is saved', async () => {
  const saved = JSON.stringify({ version: 1, settings: { fixTJunctions: true } });
  const folder = tempFolder({ 'a.bin': JUNCTION, 'a.bin.drydock.json': saved });
  const run = (line: string) => drydock(line.split(' '), folder);
  expect((await run('convert a.bin -o b.bin')).stderr).toContain('1 more triangle');
  expect(await run('convert a.bin -o b.bin --no-fix-t-junctions')).toMatchObject({ status: 0, stderr: '' });
});

test('a Git LFS pointer is named, and so is a file in the way of the output', async () => {
  const folder = tempFolder({ 'a.obj': 'version https://git-lfs.github.com/spec/v1\nsize 9\n', 'b.bin': JUNCTION });
  const run = (line: string) => drydock(line.split(' '), folder);
  expect(await run('convert a.obj -o a.bin')).toMatchObject({ status: 1, stderr: expect.stringContaining('Git LFS') });
  expect((await run('convert b.bin -o a.obj/b.bin')).stderr).toContain('a.obj is a file, not a folder');
});

test('a packed .bin bakes as its source does, and converts to a GLB with the same texels', async () => {
  const maps = ['DIFFUSE', 'OPACITY', 'SPECULAR'].map((slot) => aseMap(`MAP_${slot}`, `${slot}.png`)).join('\n');
  const folder = tempFolder({
    'a.ase': shadedSquareAse(maps, sideBySide),
    'DIFFUSE.png': solidPng(10, 20, 30),
    'OPACITY.png': makePng(4, 4, (_, y) => [y < 2 ? 0 : 200, 0, 0]),
    'SPECULAR.png': solidPng(90, 90, 90),
  });
  const run = (line: string) => drydock(line.split(' '), folder);
  expect(await run('convert a.ase -o a.bin --optimize-textures')).toMatchObject({
    stdout: 'a.bin\na.pack.0.png\na.pack.1.png\n',
    stderr: expect.stringContaining('3 textures into 2'),
  });
  expect(readBin(readFileSync(`${folder}/a.bin`)).materials.at(-1)!.maps.opacity!.swizzle).not.toBe('rgba');

  for (const name of ['a.ase', 'a.bin']) await run(`bake ${name} -o ${name}.png --size 32 --rays 32 --threads 1`);
  const [source, packed] = ['a.ase', 'a.bin'].map((name) => readPicture(readFileSync(`${folder}/${name}.png`)).data);
  expect(packed).toEqual(source);

  await run('convert a.bin -o a.glb');
  const glb = new Uint8Array(readFileSync(`${folder}/a.glb`));
  expect(await validationErrors(glb)).toEqual([]);
  const textures = (await new WebIO().registerExtensions(KHRONOS_EXTENSIONS).readBinary(glb)).getRoot().listTextures();
  expect(textures.map((texture) => [...decode(texture.getImage()!).data.subarray(-4)])).toEqual([
    [10, 20, 30, 200],
    [90, 90, 90, 90],
  ]);
});

test('a posed rig is baked as it is shown', async () => {
  const model = modelOf(rectangle(0, 0, 0.5, 1), rectangle(0.5, 0, 1, 1));
  model.mesh.skin = {
    joints: new Float32Array(48),
    weights: new Float32Array(48).map((_, at) => Number(at >= 24 && at % 4 === 0)),
  };
  model.joints = [{ node: 1, inverseBind: [...IDENTITY_FRAME.slice(0, 9), -0.5, 0, 0.001] }];
  const folder = tempFolder({ 'a.bin': writeBin(model) });
  await drydock('bake a.bin -o ao.png --size 16 --raw --threads 1'.split(' '), folder);
  const picture = readPicture(readFileSync(`${folder}/ao.png`));
  expect([picture.at(0.25), picture.at(0.75)]).toEqual([[0], [255]]);
});
