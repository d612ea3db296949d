import { LIMITS } from '../limits.ts';
import { BITS, choiceKind, choicesKind, DISTANCE, NAME, NAMES, numberKind, PATH, REACH, SWITCH } from './kinds.ts';
import { setting, type ValuesOf } from './setting.ts';

export const BAKE_KIND_NAMES = [
  'ao',
  'normal',
  'object-normal',
  'bent',
  'height',
  'curvature',
  'thickness',
  'position',
  'id',
  'diffuse',
] as const;
export type BakeKind = (typeof BAKE_KIND_NAMES)[number];

/** Whether to bake at all. It keeps the name under which recipes have it. */
export const BAKE_SWITCH = { ao: setting('Bake maps', SWITCH, false, 'bake ambient occlusion') };

/** What a setting that may name a file holds when it names none. */
export const NO_FILE = 'none';
/** The settings that name a file, by its absolute path. */
export const BAKE_FILES = ['high', 'cage'] as const;

const UV_SETS = ['auto', '0', '1', '2', '3', '4', '5', '6', '7'] as const;

export const BAKE_SETTINGS = {
  kinds: setting('Maps', choicesKind(BAKE_KIND_NAMES), ['ao'], 'the maps to bake'),
  high: setting('High model', PATH, NO_FILE, 'the model that the detail comes from'),
  cage: setting('Cage', PATH, NO_FILE, 'the low model, blown up, from which the rays start'),
  reach: setting('Reach', REACH, 'auto', 'how far from the surface, on either side, the high model is looked for'),
  bits: setting('Bits', BITS, 8, 'bits a channel: 8 or 16'),
  rays: setting('Rays', numberKind(1, 4096, true), 512, 'rays a texel: more gives less error, less is faster'),
  strength: setting('Strength', numberKind(0, 4), 1, 'how dark occlusion is: 1 - strength * (1 - open)'),
  size: setting('Size', numberKind(1, LIMITS.imageSide.most, true), 1024, 'width and height of the map, in texels'),
  minDistance: setting('Min distance', DISTANCE, 0, 'anything nearer does not occlude'),
  maxDistance: setting('Max distance', DISTANCE, '10%', 'anything farther does not occlude'),
  margin: setting('Margin', numberKind(0, 128, true), 16, 'texels by which each chart is extended into its gutter'),
  bakeUvSet: setting('UV set', choiceKind(UV_SETS), 'auto', 'the UV set to bake on'),
  bakeMaterial: setting('Material', NAME, 'all', 'the material to bake, while the others only cast shadows'),
  udim: setting('UDIM tiles', SWITCH, false, 'bake a map for each UDIM tile'),
  vertex: setting('In vertices', SWITCH, false, 'bake AO into the vertex colours, with no map and no new UVs'),
  eachPlace: setting('Each place', SWITCH, false, 'bake each place of a shared mesh or a stacked shell by itself'),
  ground: setting('Ground', SWITCH, false, "let an endless floor at the model's lowest point occlude"),
  castOnly: setting('Cast only', NAMES, [], 'objects that shade others and are not baked'),
  receiveOnly: setting('Receive only', NAMES, [], 'objects that are baked and shade nothing'),
  leaveOut: setting('Leave out', NAMES, [], 'objects that shade nothing and are not baked'),
  castAndReceive: setting('Cast, receive', NAMES, [], 'objects to bake as solid and still, even glass or what moves'),
};

export type BakeSettings = ValuesOf<typeof BAKE_SETTINGS>;
