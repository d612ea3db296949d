import { LIMITS } from '../limits.ts';
import { COUNT_LIMIT, MEMORY_LIMIT, numberKind, RULE_NAMES } from './kinds.ts';
import { setting, type ValuesOf } from './setting.ts';

/** What a model may cost. `check` holds it to these, and the window shows them beside its counts. */
export const BUDGET_SETTINGS = {
  maxTriangles: setting('Triangles', COUNT_LIMIT, 'none', 'fail a model that ships more triangles'),
  maxDrawCalls: setting('Draw calls', COUNT_LIMIT, 'none', 'fail a model that takes more draw calls'),
  maxTextureMemory: setting(
    'Texture memory',
    MEMORY_LIMIT,
    'none',
    'fail a model whose maps take more on the GPU, such as 64MB; a bare number is in MB',
  ),
  // Its flag is `--max-texture-size`, which to an export means something else.
  textureSizeBudget: setting(
    'Texture size',
    numberKind(1, LIMITS.imageSide.most, true),
    4096,
    'warn of a texture with a longer side',
  ),
  ignore: setting('Ignore', RULE_NAMES, [], 'leave out what a rule finds'),
};

export type BudgetSettings = ValuesOf<typeof BUDGET_SETTINGS>;
