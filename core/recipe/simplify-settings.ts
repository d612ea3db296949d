import { LEVELS, levelsIn, SWITCH, TRIANGLE_COUNT } from './kinds.ts';
import { setting, type ValuesOf } from './setting.ts';

export const SIMPLIFY_SETTINGS = {
  triangles: setting(
    'Triangles',
    TRIANGLE_COUNT,
    'none',
    'simplify to at most this many triangles, and bake the lost detail into maps',
  ),
  lods: setting('Levels of detail', LEVELS, 'none', 'add lower levels of detail, each a share or a count: 50%,25%'),
  msftLod: setting('MSFT_lod', SWITCH, false, "keep a GLB's lower levels out of its scene, and list them in MSFT_lod"),
};

export type SimplifySettings = ValuesOf<typeof SIMPLIFY_SETTINGS>;

export const wantedLevelsOf = ({ lods }: SimplifySettings): string[] => levelsIn(lods);

export const wantsLevels = (settings: SimplifySettings): boolean => wantedLevelsOf(settings).length > 0;

/** Simplifying bakes too. */
export const bakesMaps = ({ ao, triangles }: SimplifySettings & { ao: boolean }): boolean => ao || triangles !== 'none';
