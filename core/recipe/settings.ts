import type { Tuning } from '../effects/tuning.ts';
import { BAKE_SETTINGS, BAKE_SWITCH } from './bake-settings.ts';
import { BUDGET_SETTINGS } from './budget-settings.ts';
import { EXPORT_SETTINGS } from './export-settings.ts';
import { MASK_SETTINGS } from './paint-settings.ts';
import { defaultsOf, type ValuesOf } from './setting.ts';
import {
  LOOK_SETTINGS,
  SAVED_WINDOW_SETTINGS,
  SHOT_SETTINGS,
  VIEW_SETTINGS,
  WINDOW_SETTINGS,
} from './view-settings.ts';

export const RECIPE_SETTINGS = {
  ...LOOK_SETTINGS,
  ...MASK_SETTINGS,
  ...SHOT_SETTINGS,
  ...BAKE_SWITCH,
  ...BAKE_SETTINGS,
  ...EXPORT_SETTINGS,
  ...BUDGET_SETTINGS,
  ...SAVED_WINDOW_SETTINGS,
};
/** How the user is looking, which is no decision about the model. */
export const VIEWING_SETTINGS = { ...VIEW_SETTINGS, ...WINDOW_SETTINGS };
export const SETTINGS = { ...VIEWING_SETTINGS, ...RECIPE_SETTINGS };

export type RecipeSettings = ValuesOf<typeof RECIPE_SETTINGS>;
export type ViewSettings = ValuesOf<typeof VIEWING_SETTINGS>;
export type SettingName = keyof typeof SETTINGS;
/** With the tuning of each object of the scene. */
export type Settings = ViewSettings & RecipeSettings & { tuning: Tuning[] };

export const DEFAULT_SETTINGS: Settings = { ...defaultsOf(SETTINGS), tuning: [] };
