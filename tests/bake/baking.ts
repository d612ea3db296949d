import { expect } from 'vitest';
import type { AlphaMask } from '../../core/bake/subject.ts';
import type { Model } from '../../core/model/model.ts';
import { BAKE_SETTINGS, type BakeSettings } from '../../core/recipe/bake-settings.ts';
import { defaultsOf } from '../../core/recipe/setting.ts';
import { startBaker, type Baker, type BakeResult } from '../../pipeline/bake/baker.ts';

export type OcclusionMap = BakeResult & { openness: Uint8Array };

export const withOpenness = (result: BakeResult): OcclusionMap => ({
  ...result,
  openness: result.maps.ao as Uint8Array,
});

export function settingsWith(changes: Partial<BakeSettings>): BakeSettings {
  return { ...defaultsOf(BAKE_SETTINGS), size: 32, ...changes };
}

/** A baker that closes itself after one bake. */
export function oneOffBaker(...setup: Parameters<typeof startBaker>): Pick<Baker, 'bake'> {
  const baker = startBaker(...setup);
  return { bake: (...order) => baker.bake(...order).finally(() => baker.close()) };
}

export function bakeRaw(model: Model, changes: Partial<BakeSettings> = {}, threads: number = 1): Promise<OcclusionMap> {
  return oneOffBaker(threads).bake({ model, raw: true }, settingsWith(changes)).then(withOpenness);
}

export function bakeWithMargin(
  model: Model,
  changes: Partial<BakeSettings> = {},
  threads: number = 1,
): Promise<OcclusionMap> {
  return oneOffBaker(threads).bake({ model }, settingsWith(changes)).then(withOpenness);
}

export function bakeMasked(
  model: Model,
  masks: AlphaMask[][],
  changes: Partial<BakeSettings> = {},
): Promise<OcclusionMap> {
  return oneOffBaker(1).bake({ model, masks }, settingsWith(changes)).then(withOpenness);
}

export function rootMeanSquare(errors: number[]): number {
  return Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0) / errors.length);
}

/** The limits that the default settings keep to. Errors are in 0..1. */
export function expectWithinLimits(errors: number[]): void {
  const sorted = errors.map(Math.abs).sort((a, b) => a - b);
  expect(rootMeanSquare(errors), 'RMSE').toBeLessThanOrEqual(0.01);
  expect(Math.abs(errors.reduce((sum, error) => sum + error, 0) / errors.length), 'bias').toBeLessThanOrEqual(0.003);
  expect(sorted[Math.ceil(0.999 * sorted.length) - 1], '99.9th percentile').toBeLessThanOrEqual(0.06);
}
