import { expect, test } from 'vitest';
import { createMapRef, createMaterial } from '../../core/model/material.ts';
import { withRegion } from '../../core/paint/regions/region-edits.ts';
import { colourAt } from '../../core/picking.ts';

const SIDE = 128;

/** What a click on the texel in this column picks, on a map of greys. */
function greyAt(column: number, greyOf: (x: number, y: number) => number) {
  const pixels = new Uint8Array(4 * SIDE * SIDE).map((_, at) => greyOf((at >> 2) % SIDE, Math.floor(at / 4 / SIDE)));
  const image = { key: 'map', width: SIDE, height: SIDE, channels: 4 as const, hasAlpha: false };
  const materials = [{ ...createMaterial(''), maps: { diffuse: { ...createMapRef(''), image, isChosen: false } } }];
  const [positions, uvs] = [new Float32Array(3), Float32Array.of((column + 0.5) / SIDE, 0.5)];
  const mesh = { positions, normals: positions, uvSets: [uvs], indices: new Uint32Array(3) };
  const unpainted = { model: { mesh, materials, parts: [], nodes: [] }, blobs: new Map([['map', pixels]]) };
  return colourAt(unpainted, { material: 0, triangle: 0, weights: [1, 0, 0] })[0];
}

test('a click averages grain, but neither another paint nor the next cell of a palette', () => {
  const grain = (x: number, y: number) => 96 + 2 * ((x + y) % 5);
  expect(greyAt(31, grain)).toBe(100);
  expect(greyAt(63, (x, y) => (x < 64 ? grain(x, y) : 200))).toBe(100);
  expect(greyAt(63, (x, y) => 100 + 10 * (x >> 6) + 5 * (y >> 6))).toBe(105);
});

test('a click on nearly the same paint moves its region to the end, and keeps its tolerance', () => {
  const regions = [
    { team: 'primary', from: '20,140,130~45' },
    { team: 'none', from: 'object:Top' },
  ] as const;
  expect(withRegion([...regions], { team: 'secondary', from: '22,138,131' })).toEqual([
    regions[1],
    { team: 'secondary', from: '20,140,130~45' },
  ]);
  expect(withRegion([...regions], { team: 'secondary', from: '190,150,40' })).toHaveLength(3);
});
