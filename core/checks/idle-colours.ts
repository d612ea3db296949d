import { makesMask, type MaskSettings } from '../recipe/paint-settings.ts';
import type { Overrides } from '../recipe/overrule.ts';
import { HOW_TO_MASK } from '../recipe/region-flags.ts';
import { pickSettings } from '../recipe/setting.ts';
import { LIVERY_SETTINGS } from '../recipe/view-settings.ts';

export const NO_MASK = `the model has no mask, so team colours and dirt change nothing: ${HOW_TO_MASK}`;

export const givesColours = ({ settings = {}, livery }: Overrides): boolean =>
  livery !== undefined || Object.keys(pickSettings(LIVERY_SETTINGS, settings)).length > 0;

/** Whether a livery may show. `whiten` alone makes no mask where there is no misc map. */
export function hasMask(settings: MaskSettings, materials: { maps: { misc?: unknown } }[]): boolean {
  return makesMask({ ...settings, whiten: false }) || materials.some(({ maps }) => maps.misc);
}
