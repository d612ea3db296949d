import { BAKE_SETTINGS } from './bake-settings.ts';
import { EXPORT_SETTINGS } from './export-settings.ts';
import { defaultsOf, type ValuesOf } from './setting.ts';
import { LOOK_SETTINGS, SAVED_WINDOW_SETTINGS, VIEW_SETTINGS, WINDOW_SETTINGS } from './view-settings.ts';

export const SAVED_SETTINGS = { ...LOOK_SETTINGS, ...BAKE_SETTINGS, ...EXPORT_SETTINGS, ...SAVED_WINDOW_SETTINGS };
export const SETTINGS = { ...VIEW_SETTINGS, ...WINDOW_SETTINGS, ...SAVED_SETTINGS };

export type Settings = ValuesOf<typeof SETTINGS>;
export type SettingName = keyof Settings;

export const DEFAULT_SETTINGS: Settings = defaultsOf(SETTINGS);
