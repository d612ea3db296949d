import { readFileSync } from 'node:fs';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { readEffects } from '../../core/effects/dialects.ts';
import { memoryFiles } from '../support/files.ts';
import { CORPUS } from './shared.ts';

const source = (name: string) => readFileSync(join(CORPUS, '../sources', name), 'utf8');
const read = (text: string) => readEffects({ file: '/a.txt', files: memoryFiles({ '/a.txt': text }), choices: {} });

test('the published slot machine has errors in both blocks and in a name', async () => {
  const { diagnostics } = await read(source('slot-machine.txt'));
  const linesOf = (wanted: string) => [
    ...new Set(diagnostics.filter(({ severity }) => severity === wanted).map(({ line }) => line)),
  ];
  const [pixel, vertex] = [
    [63, 64, 65, 66, 68, 69, 71],
    [96, 97, 98, 99, 100, 101, 103, 105, 109, 110, 112, 114, 115, 117, 118, 119],
  ];
  expect(linesOf('error')).toEqual([...pixel, ...vertex, 125]);
  expect(linesOf('warning')).toContain(79);
});

test('the FX Composer snippet works as pasted', async () => {
  const { effects, diagnostics } = await read(/^float4x4 worldViewProj_m.*/m.exec(source('ogre-inflation.txt'))![0]);
  expect(diagnostics).toEqual([]);
  expect(effects[0].parameters).toMatchObject([
    { source: { transform: 'worldViewProjection', transposed: true } },
    { source: { scene: 'time' } },
    { name: 'bothSides', source: [0] },
    { name: 'worldScale', source: [1] },
  ]);
});
