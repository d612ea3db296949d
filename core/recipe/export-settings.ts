import { COMPRESS_SETTINGS } from './compress-settings.ts';
import { choiceKind, numberKind, SWITCH } from './kinds.ts';
import { setting, type ValuesOf } from './setting.ts';
import { SIMPLIFY_SETTINGS } from './simplify-settings.ts';
import { TEXTURE_SETTINGS } from './texture-settings.ts';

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
  ...COMPRESS_SETTINGS,
};

export type ExportSettings = ValuesOf<typeof EXPORT_SETTINGS>;
