import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { hasIntactMark, isWrittenByDrydock, withMark } from '../../pipeline/files/marks.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { validationErrors } from '../support/glb.ts';
import { solidPng } from '../support/pictures.ts';

/** The places at which a changed byte goes unnoticed. */
const blindSpotsOf = (file: Uint8Array) =>
  [...file.keys()].filter((at) => hasIntactMark(file.map((byte, place) => (place === at ? byte ^ 1 : byte))));

test('a GLB stays valid, and its checksum covers every byte', async () => {
  const folder = tempFolder();
  await drydock(['convert', 'shape:cube', '-o', 'a.glb'], folder);
  const glb = new Uint8Array(readFileSync(`${folder}/a.glb`));
  expect([hasIntactMark(glb), blindSpotsOf(glb), await validationErrors(glb)]).toEqual([true, [], []]);

  // As an earlier release wrote it.
  writeFiles(folder, {
    'old.glb': Buffer.from(
      Buffer.from(glb)
        .toString('latin1')
        .replace(/,"extras":{.*?}/, (text) => ' '.repeat(text.length)),
      'latin1',
    ),
  });
  expect([isWrittenByDrydock(`${folder}/old.glb`), hasIntactMark(readFileSync(`${folder}/old.glb`))]).toEqual([
    true,
    false,
  ]);
});

test('a PNG keeps its pixels, and its checksum covers every byte', async () => {
  const png = new Uint8Array(withMark('bake', solidPng(1, 2, 3)));
  expect([hasIntactMark(png, 'bake'), hasIntactMark(png, 'image'), blindSpotsOf(png)]).toEqual([true, false, []]);
  expect(await sharp(png).raw().toBuffer()).toEqual(
    await sharp(solidPng(1, 2, 3))
      .raw()
      .toBuffer(),
  );
});

test.each(['', 'no last line end', 'é\r\nmixed\n', 'ends in a return\r'])(
  'the text %j is marked on a line of its own',
  (text) => {
    const marked = Buffer.from(withMark('code', text)).toString();
    expect(marked).toMatch(/\n\/\/ Written by Drydock, checksum [\da-f]{8}\n$/);
    expect([text, marked, `${marked}more\n`, `more\n${marked}`].map((each) => hasIntactMark(each))).toEqual([
      false,
      true,
      false,
      false,
    ]);
  },
);
