import { judgeSize } from '../../core/checks/budget-findings.ts';
import { shippedFormOf } from '../../core/checks/shipped-maps.ts';
import { errorOf, toDiagnostic } from '../../core/diagnostic.ts';
import { hasEffectExtension } from '../../core/effects/dialects.ts';
import { isImagePath } from '../../core/images/image.ts';
import { SAFEST } from '../../core/images/treatment.ts';
import { isShape } from '../../core/model/shapes.ts';
import { overrule } from '../../core/recipe/overrule.ts';
import { DEFAULT_RECIPE, type Recipe } from '../../core/recipe/recipe.ts';
import { isIgnored } from '../../core/rules.ts';
import { DiskFiles, isFolder, statOf } from '../files/disk-files.ts';
import { whyMissing } from '../files/system-error.ts';
import { FolderFiles, isFolderFile } from '../open/folder-files.ts';
import { inputOf, type Input } from '../open/input.ts';
import { listFiles, looksLikeModel } from '../open/list-assets.ts';
import { findEffects, openEffects } from '../open/open-effect.ts';
import { recipeFor, type ModelFlags } from '../open/open-input.ts';
import { ImageSurveyor } from './check-images.ts';
import { checkModel } from './check-model.ts';
import { underRule, type Problem } from './problems.ts';

export interface Subject {
  file: string;
  /** The one among the arguments that it was found in. */
  folder?: string;
  kind: 'model' | 'image' | 'effect' | 'settings';
}

function kindOf(file: string, isEffect: boolean): Subject['kind'] {
  if (isFolderFile(file)) return 'settings';
  return isEffect ? 'effect' : isImagePath(file) ? 'image' : 'model';
}

/** Finds the problems of models, images and effects. */
export class FileChecker {
  private readonly files = new DiskFiles();
  private readonly folders = new FolderFiles(this.files);
  private readonly images = new ImageSurveyor(this.files);

  constructor(
    private readonly flags: ModelFlags,
    /** For effects. */
    private readonly choices: Record<string, string>,
  ) {}

  /** A file itself, whatever it is, or the assets under a folder. */
  async subjectsAt(path: string): Promise<Subject[]> {
    if (!isFolder(path)) return [{ file: path, kind: kindOf(path, (await findEffects([path])).length > 0) }];
    const listed = listFiles(path, this.files);
    const effects = new Set(await findEffects(listed.filter(hasEffectExtension), true));
    return listed
      .filter((file) => effects.has(file) || isImagePath(file) || looksLikeModel(file))
      .map((file) => ({ file, folder: path, kind: kindOf(file, effects.has(file)) }));
  }

  async check({ file, folder, kind }: Subject): Promise<Problem[]> {
    const input = inputOf(file, { root: this.flags.root, folder });
    const { recipe, problems } =
      isShape(file) || statOf(file)
        ? await this.settingsFor(input, kind)
        : { problems: underRule('no-such-file', [errorOf(whyMissing(file), { file })]) };
    const found = recipe ? await this.examine(input, kind, recipe) : [];
    const ignored = (recipe ?? this.flags).settings?.ignore ?? [];
    return [...problems, ...found].filter(({ rule }) => !isIgnored(rule, ignored));
  }

  /** Only a model has a recipe of its own. A folder's warnings are listed with its models, and not with every image. */
  private async settingsFor(input: Input, kind: Subject['kind']): Promise<{ recipe?: Recipe; problems: Problem[] }> {
    try {
      if (kind === 'model') {
        const { recipe, warnings } = await recipeFor(input, this.flags, this.files, this.folders);
        return { recipe, problems: underRule('unknown-setting', warnings) };
      }
      const { settings, warnings } = await this.folders.defaultsFor(input);
      const recipe = overrule({ ...DEFAULT_RECIPE, settings }, this.flags);
      return { recipe, problems: kind === 'settings' ? underRule('unknown-setting', warnings) : [] };
    } catch (error) {
      const fault = toDiagnostic(error, input.path);
      // An old recipe needs the model's unit.
      const isOfModel = kind === 'model' && fault.file === input.path;
      return { problems: underRule(isOfModel ? 'unreadable-model' : 'bad-settings', [fault]) };
    }
  }

  private async examine(input: Input, kind: Subject['kind'], recipe: Recipe): Promise<Problem[]> {
    const { path: file, root, folder } = input;
    const { files, choices } = this;
    if (kind === 'settings') return [];
    if (kind === 'image') {
      const image = await this.images.survey({ path: file });
      if (image.error) return underRule('unreadable-image', [image.error]);
      const shipped = shippedFormOf(image.facts, SAFEST, recipe.settings);
      return judgeSize(shipped, recipe.settings).map((finding) => ({ ...finding, file }));
    }
    try {
      if (kind === 'model') return await checkModel(input, recipe, files, this.images);
      const { diagnostics } = await openEffects({ file, root, folder, files, choices });
      return diagnostics.flatMap((each) =>
        underRule(each.severity === 'error' ? 'effect-error' : 'effect-warning', [each]),
      );
    } catch (error) {
      return underRule(kind === 'model' ? 'unreadable-model' : 'effect-error', [toDiagnostic(error, file)]);
    }
  }
}
