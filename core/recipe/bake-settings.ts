import { LIMITS } from '../limits.ts';
import { DISTANCE, numberKind, SWITCH } from './kinds.ts';
import { setting, type ValuesOf } from './setting.ts';

export const BAKE_SWITCH = { ao: setting('Bake AO', SWITCH, false, 'bake ambient occlusion') };

export const BAKE_SETTINGS = {
  rays: setting('Rays', numberKind(1, 4096, true), 512, 'rays a texel: more gives less error, less is faster'),
  strength: setting('Strength', numberKind(0, 4), 1, 'how dark occlusion is: 1 - strength * (1 - open)'),
  size: setting('Size', numberKind(1, LIMITS.imageSide.most, true), 1024, 'width and height of the map, in texels'),
  minDistance: setting('Min distance', DISTANCE, 0, 'anything nearer does not occlude'),
  maxDistance: setting('Max distance', DISTANCE, '10%', 'anything farther does not occlude'),
  margin: setting('Margin', numberKind(0, 128, true), 16, 'texels by which each chart is extended into its gutter'),
};

export type BakeSettings = ValuesOf<typeof BAKE_SETTINGS>;
