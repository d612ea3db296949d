import { BAKE_KIND_NAMES, NO_FILE, type BAKE_FILES, type BakeKind } from './bake-settings.ts';
import { withSettings, type Recipe } from './recipe.ts';

/** In the order of the table, so that the order of the clicks leaves no trace. */
export function withKind(recipe: Recipe, kind: BakeKind, isWanted: boolean): Recipe {
  const kinds = BAKE_KIND_NAMES.filter((each) => (each === kind ? isWanted : recipe.settings.kinds.includes(each)));
  return withSettings(recipe, { kinds });
}

/** Whoever hands over a high model or a cage wants a bake, and from a first high model its normals. */
export function withBakeFile(recipe: Recipe, role: (typeof BAKE_FILES)[number], file: string): Recipe {
  const edited = withSettings(recipe, { [role]: file, ao: true });
  return role === 'high' && recipe.settings.high === NO_FILE ? withKind(edited, 'normal', true) : edited;
}
