import { isTuned } from '../../core/effects/tuning.ts';
import type { Settings } from '../../core/recipe/settings.ts';

/** The settings that the materials are made from, as opposed to those that they only read. */
export function materialSettingsOf(settings: Settings): string {
  const { view, uvSet, tuning, shadows, groundShadow, alphaMask, flipGreen, bakedSheet } = settings;
  return JSON.stringify([
    view === 'backfaces',
    uvSet,
    shadows || groundShadow,
    alphaMask,
    settings.anisotropicFiltering,
    flipGreen,
    bakedSheet,
    tuning.map((each) => [each.technique, each.passesOff, isTuned(each, [])]),
  ]);
}

/** The settings that say how far the scene reaches. */
export function placesOf({ clip, tuning }: Settings): string {
  return JSON.stringify([clip, tuning.map(({ position }) => position)]);
}

export const hasWireframe = ({ view, showsEdges }: Settings): boolean =>
  view === 'wireframe' || (view === 'optimized' && showsEdges);
