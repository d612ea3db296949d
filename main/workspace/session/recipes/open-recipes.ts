import { countOf, toDiagnostic, type Diagnostic } from '../../../../core/diagnostic.ts';
import { basename } from '../../../../core/files/paths.ts';
import type { Overrides } from '../../../../core/recipe/overrule.ts';
import type { Recipe } from '../../../../core/recipe/recipe.ts';
import { inputOf } from '../../../../pipeline/open/input.ts';
import type { Report } from '../state-store.ts';
import { OpenRecipe } from './open-recipe.ts';
import { listEdited } from './unsaved-edits.ts';

/** The recipe of each model that this run has met. They stay, so that looking at another model loses no undo step. */
export class OpenRecipes {
  /** What the command line says about a model. */
  flagsFor: (model: string) => Overrides = () => ({});
  private readonly opened = new Map<string, OpenRecipe>();
  private readonly leftUnsaved = new Set(listEdited().keys());

  /** The models with unsaved edits, from this run or an earlier one. */
  get unsaved(): string[] {
    const known = new Set([...this.leftUnsaved, ...this.opened.keys()]);
    return [...known].filter((model) => this.opened.get(model)?.isUnsaved ?? true).sort();
  }

  /** It has yet to be refreshed. */
  readonly open = (model: string): OpenRecipe => {
    const recipe = this.peek(model);
    this.opened.set(model, recipe);
    return recipe;
  };

  find(model: string): OpenRecipe | undefined {
    return this.opened.get(model);
  }

  /** For a model that is only looked at in passing. */
  peek(model: string): OpenRecipe {
    return this.opened.get(model) ?? new OpenRecipe(inputOf(model), this.flagsFor(model));
  }

  /** One that cannot be read is left out. */
  async current(models: string[]): Promise<Map<string, Recipe>> {
    const recipes = new Map<string, Recipe>();
    for (const model of models)
      await this.peek(model)
        .current()
        .then((recipe) => recipes.set(model, recipe), Boolean);
    return recipes;
  }

  /** It goes on past one that cannot be saved. */
  async save(models: string[]): Promise<Report> {
    const [saved, problems] = [[] as string[], [] as Diagnostic[]];
    for (const model of models) {
      try {
        // Flags are saved only where they have been on show.
        saved.push(basename(await (this.opened.get(model) ?? new OpenRecipe(inputOf(model), {})).save()));
        this.leftUnsaved.delete(model);
      } catch (error) {
        problems.push(toDiagnostic(error, model));
      }
    }
    const names = saved.length === 1 ? saved[0] : `the settings of ${countOf(saved.length, 'model')}`;
    return { notice: saved.length > 0 ? `Saved ${names}` : undefined, problems };
  }

  async revertAll(): Promise<void> {
    for (const model of this.unsaved) await this.open(model).revert();
  }
}
