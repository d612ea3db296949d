import { unmetSettings } from '../../../core/checks/unmet-settings.ts';
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { isInside } from '../../../core/files/paths.ts';
import type { SceneObject } from '../../../core/protocol.ts';
import { tuningOf, type Recipe } from '../../../core/recipe/recipe.ts';
import type { Dependencies } from '../../../pipeline/files/disk-files.ts';
import { inputOf, type Input } from '../../../pipeline/open/input.ts';
import type { EffectSource } from '../threads/effect-task.ts';
import { EffectLoader } from './effect-loader.ts';
import { HighLoader } from './high-loader.ts';
import { ModelLoader } from './model-loader.ts';
import type { Reading } from './reading.ts';
import type { OpenRecipe } from './recipes/open-recipe.ts';

export type RecipeOf = (model: string) => OpenRecipe;

export interface Member {
  /** Of another object, only the map choices, the links and the variant count. */
  recipe: OpenRecipe;
  model: ModelLoader;
  effect: EffectLoader;
}

/** A model with all that its recipe names: the other objects, and the effect of each. */
export class Scene {
  readonly recipe: OpenRecipe;
  readonly model: ModelLoader;
  readonly high: HighLoader;
  members: Member[];

  constructor(
    input: Input,
    private readonly recipeOf: RecipeOf,
  ) {
    this.members = [this.newMember(input)];
    [{ recipe: this.recipe, model: this.model }] = this.members;
    this.high = new HighLoader(input);
  }

  get objects(): SceneObject[] {
    return this.members.map(({ model, effect }, at) => ({
      path: model.input.path,
      model: at > 0 ? model.loaded : undefined,
      hasOwnEffect: model.ownEffect !== undefined,
      effect: effect.loaded,
    }));
  }

  get dependencies(): Dependencies[] {
    const parts = this.members.flatMap(({ recipe, model, effect }) => [recipe, model, effect]);
    return [...parts, this.high].flatMap((part) => part.dependencies);
  }

  get diagnostics(): Diagnostic[] {
    return this.members.flatMap(({ recipe, model, effect }, at) => {
      const { settings } = recipe.recipe;
      const wanted = at === 0 ? settings : { variant: settings.variant };
      const unmet = model.loaded ? unmetSettings(wanted, model.loaded.summary, model.input.path, recipe.given) : [];
      return [...[model, recipe, effect].flatMap((part) => part.diagnostics), ...unmet];
    });
  }

  get blobs(): [string, Uint8Array][] {
    return [...this.members.flatMap(({ model, effect }) => [model, effect]), this.high].flatMap(({ blobs }) => blobs);
  }

  async update(reading: Reading): Promise<void> {
    await updateModel(this.members[0], reading);
    if (!this.model.loaded) return;
    const members: Member[] = [];
    for (const [at, object] of this.recipe.recipe.objects.entries()) {
      const path = object.model ?? this.model.input.path;
      const kept = this.members.find((each) => each.model.input.path === path && !members.includes(each));
      const member = kept ?? this.newMember(inputOf(path));
      members.push(member);
      if (at > 0) await updateModel(member, reading);

      const { model, effect } = member;
      const source = object.effect === undefined ? model.ownEffect : this.sourceOf(object.effect);
      await effect.update(source, tuningOf(object), reading);
      if (!effect.readsTangents || model.needsTangents) continue;
      model.needsTangents = true;
      await model.update(member.recipe.recipe, reading);
    }
    this.members = members;
  }

  private newMember(input: Input): Member {
    return { recipe: this.recipeOf(input.path), model: new ModelLoader(input), effect: new EffectLoader() };
  }

  /** The root that the user gave fences an effect only if it holds it. */
  private sourceOf(file: string): EffectSource {
    const { root, folder } = this.model.input;
    const [ownRoot, ownFolder] = [root, folder].map((top) => (top && isInside(top, file) ? top : undefined));
    const input = inputOf(file, { root: ownRoot, folder: ownFolder });
    return { file, root: input.root, folder: input.folder };
  }
}

async function updateModel({ recipe, model }: Member, reading: Reading): Promise<void> {
  await recipe.refresh(reading.isStale);
  await model.update(recipe.recipe, reading);
}

/** The part of a recipe that decides what is read from the disk, and what is warned of. */
export function readingKeyOf({ settings, maps, links, objects }: Recipe): string {
  const { skybox, variant, fileCamera, fileLights, high, ao, udim, eachPlace } = settings;
  const reshapes = [ao && udim, ao && eachPlace];
  const effects = objects.map((object) => {
    const { position: _, values = {}, ...tuning } = tuningOf(object);
    return [object.model, object.effect, tuning, Object.keys(values)];
  });
  return JSON.stringify([skybox, variant, fileCamera, fileLights, high, reshapes, maps, links, effects]);
}
