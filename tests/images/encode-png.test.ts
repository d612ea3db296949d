import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { encodePng } from '../../pipeline/images/encode-png.ts';

test('a PNG keeps the colour under zero alpha', async () => {
  const pixels = Uint8Array.of(10, 20, 30, 0, 200, 100, 50, 1, 1, 2, 3, 255);
  expect([...decode(await encodePng({ width: 3, height: 1, pixels })).data]).toEqual([...pixels]);
});

test('an opaque PNG has three channels', async () => {
  const pixels = Uint8Array.of(10, 20, 30, 255, 40, 50, 60, 255);
  expect([...decode(await encodePng({ width: 1, height: 2, pixels })).data]).toEqual([10, 20, 30, 40, 50, 60]);
});
