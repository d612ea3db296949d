import type { ExportSettings } from '../../../core/recipe/export-settings.ts';

/** Apart from the work itself, so that an export which asks for none of it loads none of it. */
export const wantsShrinking = ({ compress }: ExportSettings): boolean => compress;
