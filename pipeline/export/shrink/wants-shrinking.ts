import type { ExportSettings } from '../../../core/recipe/export-settings.ts';
import { changesTextures } from '../../../core/recipe/texture-settings.ts';

/** Apart from the work itself, so that an export which asks for none of it loads none of it. */
export const wantsShrinking = (settings: ExportSettings): boolean => settings.compress || changesTextures(settings);
