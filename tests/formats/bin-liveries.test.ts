import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { liveriesOfBin } from '../../core/formats/bin/livery-sections.ts';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import type { Liveries } from '../../core/model/livery.ts';
import { convert } from '../../pipeline/index.ts';
import { shapeBin } from '../support/built-models.ts';
import { tempFolder } from '../support/files.ts';
import { stripedMaps } from '../support/striped-paint.ts';

const PAINT: Liveries = {
  livery: { primary: [510, 2, 3], secondary: [4, 5, 6], dirt: 0.35, dirtColor: [7, 8, 9.1] },
  liveries: [{ name: 'Grün', primary: [0, 200, 0], secondary: [1, 1, 1], dirt: 1, dirtColor: [2, 2, 2] }],
};
const painted = (paint = PAINT) => shapeBin('plane', { maps: stripedMaps(2) }, (model) => (model.paint = paint));

/** As docs/bin-format.md says to find it. */
function sectionOf(file: Uint8Array, tag: string) {
  const bytes = Buffer.from(file);
  const entry = bytes.subarray(0, 24 + 16 * bytes.readUInt32LE(20)).indexOf(tag, 24);
  const [offset, count, stride] = [4, 8, 12].map((at) => bytes.readUInt32LE(entry + at));
  return entry < 0 ? undefined : file.slice(offset, offset + count * stride).buffer;
}

test('liveries and coverage are sections of version 1, and come back as they were typed', () => {
  const file = painted();
  expect([file[8], ...new Int32Array(sectionOf(file, 'COVR')!)]).toEqual([1, 0]);
  expect(new Float32Array(sectionOf(file, 'LIVR')!, 0, 11)).toEqual(
    Float32Array.of(0, 510, 2, 3, 4, 5, 6, 7, 8, 9.1, 0.35),
  );
  expect([readBin(file).paint, liveriesOfBin(file)]).toEqual([PAINT, PAINT]);
  expect(readBin(file).materials[0].maps.misc?.isCoverage).toBe(true);
});

test('the first file with liveries still opens', () => {
  const { paint, materials } = readBin(readFileSync(`${import.meta.dirname}/frozen/liveries.bin`));
  expect([paint, materials[0].maps.misc?.isCoverage]).toEqual([PAINT, true]);
});

test('a damaged livery is refused, and a file that is no whole .bin has none', () => {
  const damaged = painted({ ...PAINT, livery: { ...PAINT.livery, dirt: 2 } });
  expect(() => readBin(damaged)).toThrow('a livery holds a value out of range');
  for (const file of [damaged, painted().slice(0, 100), new Uint8Array(3)]) expect(liveriesOfBin(file)).toBeUndefined();
});

test.each([{}, { embed: true }, { optimizeTextures: true }])(
  'a made mask and its livery go through two exports with %j',
  async (options) => {
    const folder = tempFolder();
    await convert('shape:plane', `${folder}/a.bin`, { primaryFrom: ['204,204,204'], primary: [1, 2, 3], ...options });
    await convert(`${folder}/a.bin`, `${folder}/b.bin`, options);
    const { paint, materials } = readBin(readFileSync(`${folder}/b.bin`));
    expect([paint?.livery.primary, materials[0].maps.misc?.isCoverage]).toEqual([[1, 2, 3], true]);
  },
);

test('a model with no misc map has neither section, whatever its colours', async () => {
  const folder = tempFolder();
  await convert('shape:plane', `${folder}/a.bin`, { primary: [1, 2, 3] });
  expect(['LIVR', 'COVR'].map((tag) => sectionOf(readFileSync(`${folder}/a.bin`), tag))).toEqual([
    undefined,
    undefined,
  ]);
});
