// The row kernel sees a text through a window. These files are several windows long.
import { expect, test } from 'vitest';
import { aseFile, aseObject } from '../support/ase.ts';
import { openInMemory } from '../support/files.ts';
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
  const { model } = await openInMemory({ [`/art/ship.${extension}`]: text });
  expect(cornerPositions(model)).toEqual(points);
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
