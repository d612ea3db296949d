import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drydock, REPOSITORY } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';

test('the C reader in the docs reads a converted model', async () => {
  const [, source] = /```c\n(.*?)```/s.exec(readFileSync(join(REPOSITORY, 'docs/bin-format.md'), 'utf8'))!;
  const folder = tempFolder({
    'reader.c': source,
    'a.obj': 'mtllib a.mtl\nusemtl hull\nv 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 -3\ns 1\nf 1 2 3 4\n',
    'a.mtl': 'newmtl hull\n',
  });
  await drydock(['convert', 'a.obj', '-o', 'a.bin'], folder);
  writeFileSync(`${folder}/cut.bin`, readFileSync(`${folder}/a.bin`).subarray(0, 300));
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  run('cc', '-std=c99', '-Wall', '-Wextra', '-Werror', 'reader.c', '-o', 'reader');
  expect(run('./reader', 'a.bin')).toBe('4 vertices, 2 triangles\nhull: 2 triangles, the first at 0 0 0\n');
  expect(run('./reader', join(REPOSITORY, 'tests/formats/frozen/version-1.bin'))).toContain(
    'morph 0 moves vertex 2 by 0 0 3\n',
  );
  expect(run('./reader', join(REPOSITORY, 'tests/formats/frozen/version-2.bin'))).toMatch(
    /\nmorph 0 moves vertex 2 by 0 0 3\n$/,
  );
  await drydock(
    'convert shape:plane -o b.bin --primary-from 204,204,204 --primary 1,2,3 --dirt 0.25'.split(' '),
    folder,
  );
  expect(run('./reader', 'b.bin')).toContain("livery '': primary 1 2 3, dirt 0.25\n");
  expect(() => run('./reader', 'cut.bin')).toThrow('not a whole Drydock');
});
