// The row kernel sees a text through a window. These files are several windows long.
import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../core/limits.ts';
import { LineCounter } from '../../core/text/line-counter.ts';
import { TextFile } from '../../core/text/text-file.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { openModel } from '../../pipeline/open/open-model.ts';
import { aseFile, aseObject } from '../support/ase.ts';
import { openInMemory, tempFolder } from '../support/files.ts';
import { cornerPositions } from '../support/models.ts';

const CORNERS = 30_000;
const points = Array.from({ length: CORNERS }, (_, at) => [at + 0.5, 1 + (at % 3), 1 + (at % 2)]);
const faces = Array.from({ length: CORNERS / 3 }, (_, face) => [3 * face, 3 * face + 1, 3 * face + 2]);

const obj = [
  ...points.map((point) => `v ${point.join(' \\\r\n')} # 船`),
  ...faces.map((face) => `f ${face.map((index) => index + 1).join('\u00a0')}`),
].join('\r\n');
const ase = aseFile(aseObject({ vertices: points.map(([x, y, z]) => [x, -z, y]), faces })).replaceAll(
  '*MESH_VERTEX ',
  '船 *MESH_VERTEX\u00a0',
);

test.each([
  ['obj', obj],
  ['ase', ase],
])('no row of a long %s is lost or cut', async (extension, text) => {
  const folder = tempFolder({
    [`utf8.${extension}`]: text,
    [`utf16.${extension}`]: Buffer.from(`\uFEFF${text}`, 'utf16le'),
  });
  for (const name of ['utf8', 'utf16']) {
    // A fault leaves the kernel in the middle of a file.
    await expect(openInMemory({ [`/art/bad.${extension}`]: text.replace('200.5', 'x') })).rejects.toThrow('"x"');
    const { model } = await openModel(
      { origin: 'disk', path: `${folder}/${name}.${extension}`, choices: [] },
      new DiskFiles(),
    );
    expect(cornerPositions(model)).toEqual(points);
  }
});

test.each([
  ['obj', obj],
  ['ase', ase],
])('an error late in a long %s keeps its line and column', async (extension, text) => {
  const lines = text.slice(0, text.indexOf('29000.5')).split('\n');
  await expect(openInMemory({ [`/art/ship.${extension}`]: text.replace('29000.5', 'x') })).rejects.toMatchObject({
    place: { line: lines.length, column: lines.at(-1)!.length + 1 },
  });
});

test('a file that is saved again between two pieces is refused', () => {
  const path = `${tempFolder({ 'ship.ase': ase })}/ship.ase`;
  const pieces = new DiskFiles().open(path, LIMITS.textBytes);
  expect(Buffer.from(pieces.subarray(0, 7)).toString()).toBe('*3DSMAX');
  appendFileSync(path, '\n');
  expect(() => pieces.subarray(pieces.length - 9, pieces.length)).toThrow('it changed while it was being read');
});

test('a text in pieces finds, slices and counts lines as the whole string does', () => {
  const stretch = fc.tuple(fc.constantFrom('a', ' ', '\r\n', '\r', '\n', 'à', '船', '\u00a0'), fc.nat(9000));
  const texts = fc
    .array(stretch, { maxLength: 6 })
    .map((list) => list.map(([unit, count]) => unit.repeat(count)).join(''));
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      const bytes = Buffer.from(`\uFEFF${before}*${after}`);
      const text = new TextFile(bytes, 'a');
      const star = text.find(/\*/g, text.start);
      expect(text.slice(text.start, star)).toBe(before);
      expect(text.slice(star + 1, text.trimmedEnd())).toBe(after.trimEnd());
      expect(text.place(star)).toEqual(new LineCounter(`${before}*`, 'a').place(before.length));
    }),
  );
});

test.each(['7000', '10000.5', '1e15', '-1', 'many'])('a count of %s faces changes none of them', async (count) => {
  const text = ase.replace(/NUMFACES \d+/, `NUMFACES ${count}`);
  const { model } = await openInMemory({ '/a.ase': text });
  expect(cornerPositions(model).join()).toBe(points.join());
});
