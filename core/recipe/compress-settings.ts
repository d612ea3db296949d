import { SWITCH } from './kinds.ts';
import { setting } from './setting.ts';

export const COMPRESS_SETTINGS = {
  compress: setting(
    'Compress',
    SWITCH,
    false,
    "make a small file: meshopt for a GLB's geometry, and WebP for the maps",
  ),
};
