import { expect, test } from 'vitest';
import { shippedFormOf } from '../../core/checks/shipped-maps.ts';
import type { Treatment } from '../../core/images/treatment.ts';
import { DEFAULT_RECIPE } from '../../core/recipe/recipe.ts';
import type { TextureSettings } from '../../core/recipe/texture-settings.ts';

function shipped(width: number, height: number, settings: Partial<TextureSettings>, use: Partial<Treatment> = {}) {
  const facts = { name: 'map', width, height, gpuFormat: 'rgba', hasAlpha: false, isFlatArt: false } as const;
  return shippedFormOf(facts, { kind: 'colour', channels: 'rgb', ...use }, { ...DEFAULT_RECIPE.settings, ...settings });
}

test.each([
  [128, {}, 'uastc'],
  [2048, {}, 'etc1s'],
  [4096, {}, 'uastc'],
  [2048, { isPixelated: true }, 'uastc'],
])('check counts a colour map of %i a side, used as %j, as the %s that the encoder makes', (side, use, format) => {
  expect(shipped(side, side, { textures: 'ktx2' }, use).gpuFormat).toBe(format);
});

test('check lets only a strip of colours keep its size', () => {
  expect(shipped(64, 8, { maxTextureSize: 4 })).toMatchObject({ width: 4, height: 1 });
  expect(shipped(64, 2, { maxTextureSize: 4 })).toMatchObject({ width: 64, height: 2 });
});
