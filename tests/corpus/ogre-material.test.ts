import { readFileSync } from 'node:fs';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { useDrawing } from '../support/drawing.ts';
import { CORPUS } from './shared.ts';

const draw = useDrawing();

test('a material and its HLSL file work as pasted from a web page', async () => {
  const lines = readFileSync(join(CORPUS, '../sources/ogre-inflation.txt'), 'utf8').split('\n');
  const pasted = (start: string) => lines.find((line) => line.startsWith(start)) ?? '';
  const files = { 'grow.hlsl': pasted('struct vertexIn'), 'pasted.txt': pasted('vertex_program') };
  const widthAt = async (time: number) =>
    (await draw('shape:sphere', { files, effect: 'pasted.txt', time, pixels: [200, 100] })).covered().width;
  // The radius is 1 + cos(2 pi t / 10).
  expect((await widthAt(2)) / (await widthAt(2.5))).toBeCloseTo(1.309, 1);
});
