import { REGIONS, SWITCH } from './kinds.ts';
import { setting, type ValuesOf } from './setting.ts';

/** How the mask is made. */
export const MASK_SETTINGS = {
  regions: setting('Regions', REGIONS, [], 'the parts of the model that take the team colours'),
  whiten: setting('Whiten', SWITCH, false, "make the paint neutral under the model's own misc map too"),
  autoDirt: setting('Auto dirt', SWITCH, false, 'put dirt in the recesses, from baked occlusion and curvature'),
};

export type MaskSettings = ValuesOf<typeof MASK_SETTINGS>;

export const makesMask = ({ regions, whiten, autoDirt }: MaskSettings): boolean =>
  regions.length > 0 || whiten || autoDirt;
