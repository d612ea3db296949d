import { BAKE_SETTINGS } from './bake-settings.ts';
import { DISTANCE, numberKind, REGIONS, SWITCH } from './kinds.ts';
import { setting, type ValuesOf } from './setting.ts';

/** How auto dirt looks. A change to these needs no new bake. */
export const DIRT_SETTINGS = {
  dirtSpread: setting('Spread', numberKind(0, 1), 0.65, 'how far auto dirt creeps out of the recesses'),
  dirtSharpness: setting('Sharpness', numberKind(0, 1), 0.3, 'how hard the edge of auto dirt is'),
  dirtPatchiness: setting('Patchiness', numberKind(0, 1), 0.5, 'how far auto dirt breaks up into patches'),
};

export type DirtSettings = ValuesOf<typeof DIRT_SETTINGS>;

/** How the mask is made. */
export const MASK_SETTINGS = {
  regions: setting('Regions', REGIONS, [], 'the parts of the model that take the team colours'),
  whiten: setting('Whiten', SWITCH, false, "make the paint neutral under the model's own misc map too"),
  autoDirt: setting('Auto dirt', SWITCH, false, 'put dirt in the recesses, from baked occlusion and curvature'),
  ...DIRT_SETTINGS,
  dirtReach: setting('Recess size', DISTANCE, '4%', 'the widest gap that auto dirt counts as a recess'),
};

export type MaskSettings = ValuesOf<typeof MASK_SETTINGS>;

export const makesMask = ({ regions, whiten, autoDirt }: MaskSettings): boolean =>
  regions.length > 0 || whiten || autoDirt;

const { size, castOnly, receiveOnly, leaveOut, castAndReceive } = BAKE_SETTINGS;
/** The settings of the bake that auto dirt follows too. */
export const SHARED_WITH_BAKE = { size, castOnly, receiveOnly, leaveOut, castAndReceive };

/** All that the bake for auto dirt depends on, beside the model and its alpha maps. */
export type DirtBakeSettings = ValuesOf<typeof SHARED_WITH_BAKE> &
  Pick<MaskSettings, 'dirtReach'> & { alphaMask: boolean };
export const DIRT_BAKE_SETTINGS = [
  'dirtReach',
  'alphaMask',
  ...Object.keys(SHARED_WITH_BAKE),
] as (keyof DirtBakeSettings)[];
