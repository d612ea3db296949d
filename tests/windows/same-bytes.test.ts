import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { aseMap, shadedSquareAse, squareAse, texturedSquareAse, tiled } from '../support/ase.ts';
import { CLI, drydock, REPOSITORY } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { packedGlb } from '../support/gltf.ts';
import { makePng } from '../support/pictures.ts';
import { contentsOf } from '../workspace/faulty.ts';

const PNG = makePng(16, 16, (x, y) => [16 * x, 16 * y, 255]);

test('every decoder and kernel loads, and gives the bytes that it gives on Linux', async () => {
  const folder = tempFolder({
    'art/a.png': PNG,
    'art/b.jpg': await sharp(PNG).jpeg().toBuffer(),
    'art/c.webp': await sharp(PNG).webp().toBuffer(),
    'art/d.ktx2': readFileSync(`${REPOSITORY}/tests/images/fixtures/quarters-etc1s.ktx2`),
    'art/png.ase': squareAse(aseMap('MAP_BUMP', 'a.png') + aseMap('MAP_OPACITY', 'b.jpg')),
    'art/webp.ase': texturedSquareAse('c.webp'),
    'art/ktx2.ase': texturedSquareAse('d.ktx2'),
    'art/tiled.ase': shadedSquareAse('', tiled),
    'art/draco.glb': await packedGlb(KHRDracoMeshCompression),
    'art/meshopt.glb': await packedGlb(EXTMeshoptCompression),
  });
  const line = (output: string) => `convert art -o ${output} --to glb --ao --size 32`.split(' ');
  execFileSync(process.execPath, [CLI, ...line('linux')], { cwd: folder, stdio: 'ignore' });
  expect(await drydock(line('windows'), folder)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('6 converted'),
  });
  expect(contentsOf(`${folder}/windows`)).toEqual(contentsOf(`${folder}/linux`));
});
