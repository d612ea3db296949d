import { choiceKind, numberKind, SWITCH } from './kinds.ts';
import { setting, type ValuesOf } from './setting.ts';
import { SIMPLIFY_SETTINGS } from './simplify-settings.ts';
import { changesTextures, TEXTURE_SETTINGS } from './texture-settings.ts';

export const EXPORT_FORMATS = ['bin', 'glb'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXPORT_SETTINGS = {
  to: setting('Format', choiceKind(EXPORT_FORMATS), 'bin', 'the format to write into a folder'),
  up: setting('Up axis', choiceKind(['y', 'z']), 'y', "the engine's up axis"),
  scale: setting('Scale', numberKind(1e-9, 1e9), 1, 'multiply every length by this'),
  fixTJunctions: setting('Fix T-junctions', SWITCH, false, 'split each edge on which another vertex lies'),
  optimizeTextures: setting('Pack textures', SWITCH, false, 'pack the maps into the fewest textures'),
  paint: setting('Paint the GLB', SWITCH, true, "put the team colours and the dirt into a GLB's base colour"),
  embed: setting('Embed maps', SWITCH, false, 'put the maps inside the .bin'),
  ...TEXTURE_SETTINGS,
  ...SIMPLIFY_SETTINGS,
  compress: setting(
    'Compress',
    SWITCH,
    false,
    "make a small file: meshopt for a GLB's geometry, and WebP for the maps",
  ),
};

export type ExportSettings = ValuesOf<typeof EXPORT_SETTINGS>;

export const wantsShrinking = (settings: ExportSettings): boolean => settings.compress || changesTextures(settings);
