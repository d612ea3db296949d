import { readdirSync, readFileSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  ancestorsOf,
  basename,
  dirname,
  isInside,
  join,
  normalize,
  relative,
  resolve,
} from '../../core/files/paths.ts';
import { REPOSITORY } from '../support/cli.ts';

const steps = fc.array(fc.constantFrom('art', 'Art', 'é b', '..', '.', '..x', 'ship.ase'), { maxLength: 5 });
const ours = (path: string) => path.replaceAll('\\', '/');

test.each([
  [win32, 'C:\\'],
  [win32, '\\\\nas\\art\\'],
  [posix, '/'],
])("paths agree with Node's own, under the root %$", (native, root) => {
  fc.assert(
    fc.property(steps, steps, (first, second) => {
      const [typed, way] = [root + first.join(native.sep), second.join(native.sep)];
      const [folder, other] = [native.resolve(typed), native.resolve(root, way)];
      expect(resolve(typed, way)).toBe(ours(native.resolve(typed, way)));
      expect(resolve(typed, native.sep + way)).toBe(ours(native.resolve(typed, native.sep + way)));
      expect(join(folder, way)).toBe(ours(native.join(folder, way)));
      expect(dirname(folder)).toBe(ours(native.dirname(folder)));
      expect(relative(folder, other)).toBe(ours(native.relative(folder, other)));
      expect(isInside(folder, other)).toBe(native.relative(folder, other).split(native.sep)[0] !== '..');
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ['e:', 'E:/'],
  ['\\\\?\\e:\\art\\a.ase', 'E:/art/a.ase'],
  ['\\\\?\\UNC\\nas\\art\\a.ase', '//nas/art/a.ase'],
  ['\\\\nas\\art', '//nas/art/'],
  ['\\\\nas\\art\\..\\..\\a.ase', '//nas/art/a.ase'],
  ['maps\\..\\..\\a.png', '../a.png'],
])('%s is %s', (typed, path) => expect(normalize(typed)).toBe(path));

test('no way leads to another drive or share, and nothing lies above one', () => {
  expect([relative('C:/art', 'E:/art'), relative('//nas/art/a', '//nas/game/a')]).toEqual(['E:/art', '//nas/game/a']);
  expect([isInside('C:/', 'E:/a'), isInside('/', '//nas/art/a'), isInside('//NAS/Art', '//nas/art/a')]).toEqual([
    false,
    false,
    true,
  ]);
  expect([ancestorsOf('//nas/art/a/b.ase'), basename('E:/')]).toEqual([['//nas/art/a', '//nas/art/'], 'E']);
});

test('no other source uses pathe', () => {
  const sources = ['core', 'main', 'pipeline', 'renderer', 'runtime'].flatMap((top) =>
    readdirSync(`${REPOSITORY}/${top}`, { recursive: true, encoding: 'utf8' }).map((name) => join(top, name)),
  );
  const users = sources.filter(
    (path) => /\.tsx?$/.test(path) && readFileSync(`${REPOSITORY}/${path}`, 'utf8').includes("'pathe'"),
  );
  expect(users).toEqual(['core/files/paths.ts']);
});
