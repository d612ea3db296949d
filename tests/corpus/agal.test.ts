import { readFileSync } from 'node:fs';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { attributesOf, openAgal, sourcesOf } from '../support/agal.ts';
import { useDrawing } from '../support/drawing.ts';
import { expectColour, solidPng } from '../support/pictures.ts';
import { CORPUS } from './shared.ts';

/** A web page's text: prose, a column of line numbers, and a listing whose constants are only in its comments. */
const PAGE = join(CORPUS, '../sources/agal-fog.txt');
const draw = useDrawing();

test('a fog listing binds as it was pasted', () => {
  const { effect, problems } = openAgal({ '/fog.txt': readFileSync(PAGE) });
  expect([problems, effect.binary!.bytes.length]).toEqual([[], 2 * 175]);
  expect(attributesOf(effect)).toEqual({ va0: 'position', va1: 'uv' });
  expect(sourcesOf(effect)).toMatchObject({
    vc0: { transform: 'worldView' },
    vc4: { transform: 'projection' },
    'vc8.fogstart': { scene: 'nearSide' },
    'vc8.fogend': { scene: 'farSide' },
    fc0: [1, 0, 0, 0],
    fc1: [1, 1, 1, 1],
  });
});

test('it mixes the texel with the fog by (end - w) / (end - start)', async () => {
  const shown = { effect: PAGE, maps: { diffuse: solidPng(200, 0, 100) } };
  expectColour((await draw('shape:plane', { ...shown, ortho: false })).at(), [228, 128, 178]);
  // With no perspective w is 1, which makes the factor 3 / 4.
  expectColour(
    (await draw('shape:plane', { ...shown, set: { vc8: [0, 4, 4, 0], fc1: [0, 1, 0] } })).at(),
    [150, 64, 75],
  );
});
