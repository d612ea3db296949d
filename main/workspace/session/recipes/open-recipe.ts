import { isDeepStrictEqual } from 'node:util';
import { InputError, messageOf, toDiagnostic, warning, type Diagnostic } from '../../../../core/diagnostic.ts';
import { overrule, type Overrides } from '../../../../core/recipe/overrule.ts';
import { applyPatch, diff, isRegion, type Patch } from '../../../../core/recipe/patch.ts';
import { DEFAULT_RECIPE, type Recipe } from '../../../../core/recipe/recipe.ts';
import type { SavedRecipe } from '../../../../core/recipe/saved-form.ts';
import { differsOnDisk, type IsStale } from '../../../../pipeline/files/changes.ts';
import { DiskFiles, stampOf, statOf, type Dependencies } from '../../../../pipeline/files/disk-files.ts';
import { isFolderFile } from '../../../../pipeline/open/folder-files.ts';
import type { Input } from '../../../../pipeline/open/input.ts';
import { readRecipe } from '../../../../pipeline/open/recipe-file.ts';
import { History } from './history.ts';
import { saveRecipe } from './save-recipe.ts';
import { editsPath, keepEdits, readEdits } from './unsaved-edits.ts';

/**
 * A model's recipe as it is being edited: what is saved, under the unsaved edits, under this run's flags. Each layer
 * holds only what it changes, so a change to the saved file merges with the others.
 */
export class OpenRecipe {
  readonly history = new History();
  recipe = DEFAULT_RECIPE;
  /** The last that could be read, in this run or in the one that left the edits. */
  saved: SavedRecipe = { recipe: DEFAULT_RECIPE, warnings: [] };
  /** The settings of this run's flags, even those that changed nothing. */
  given: Overrides['settings'];
  private edits: Patch = [];
  private withoutFlags = DEFAULT_RECIPE;
  /** Flags are no edits: they end with the run, unless they are saved. */
  private flags: Patch = [];
  /** Until they have become `flags`. */
  private overrides: Overrides[];
  private readError?: Diagnostic;
  private editsError?: Diagnostic;
  /** Old edits may need the model's unit, and so wait for a model that can be read. */
  private awaitsModel = false;
  private savedFiles?: Dependencies;
  /** Another run of Drydock may be editing the same model. */
  private readonly editsFile: Dependencies;

  /** `render` draws what is saved, and so goes without the unsaved edits. */
  constructor(
    readonly input: Input,
    overrides: Overrides,
    { hasEdits = true } = {},
  ) {
    this.overrides = [overrides];
    this.editsFile = new Map(hasEdits ? [[editsPath(input.path), 'unread']] : []);
    this.compose();
  }

  get isUnsaved(): boolean {
    return this.edits.length > 0;
  }

  get dependencies(): Dependencies[] {
    return this.isAway ? [] : [this.savedFiles ?? [], this.editsFile].flat();
  }

  get diagnostics(): Diagnostic[] {
    return [this.readError ?? [], this.editsError ?? [], this.saved.warnings].flat();
  }

  async refresh(isStale: IsStale = differsOnDisk): Promise<void> {
    if (!this.isAway && (!this.savedFiles || isStale(this.savedFiles))) {
      const files = new DiskFiles();
      try {
        const saved = await readRecipe(this.input, files, { last: this.saved });
        if (!isDeepStrictEqual(saved, this.saved)) this.saved = saved;
        this.readError = undefined;
      } catch (error) {
        this.readError = toDiagnostic(error, this.input.path);
      }
      this.savedFiles = files.dependencies;
    }
    this.compose();
    for (const overrides of this.overrides.splice(0)) {
      this.given = { ...this.given, ...overrides.settings };
      this.flags = [...this.flags, ...diff(this.recipe, overrule(this.recipe, overrides, this.saved.own))];
      this.compose();
    }
  }

  /** It takes hold at the next refresh. */
  overrule(overrides: Overrides): void {
    this.overrides.push(overrides);
  }

  /** The recipe as the disk has it now. It throws what a command would. */
  async current(): Promise<Recipe> {
    await this.refresh();
    if (this.readError) throw new InputError(this.readError.message, this.readError);
    return this.recipe;
  }

  edit(patch: Patch, gesture?: string): void {
    this.compose();
    const { withoutFlags: before, flags } = this;
    this.apply(patch);
    const ended = flags.filter((flag) => !this.flags.includes(flag));
    this.history.record({ before, after: this.withoutFlags, ended, gesture });
  }

  /** An edit that is no undo step. */
  apply(patch: Patch): void {
    this.compose();
    const { recipe: saved } = this.saved;
    // Regions are in one order, so an edit to any makes edits of those that flags gave.
    const adopted = patch.some(({ key }) => isRegion(key)) ? this.flags.filter(({ key }) => isRegion(key)) : [];
    this.endFlags([...adopted, ...patch]);
    this.keep(diff(saved, applyPatch(saved, [...this.edits, ...adopted, ...patch])));
  }

  /** By a patch, so that what has changed on the disk since the edit is not undone with it. */
  undo(): void {
    const step = this.history.undo();
    if (!step) return;
    this.apply(diff(step.after, step.before));
    this.flags = [...this.flags, ...step.ended];
    this.compose();
  }

  redo(): void {
    const step = this.history.redo();
    if (!step) return;
    this.endFlags(step.ended);
    this.apply(diff(step.before, step.after));
  }

  /** It can be undone, like any edit. */
  async revert(): Promise<void> {
    await this.refresh();
    const { withoutFlags: before, flags: ended } = this;
    this.flags = [];
    this.keep([]);
    this.history.record({ before, after: this.withoutFlags, ended });
  }

  /** Moves its unsaved edits to another model. */
  async handOver(heir: OpenRecipe): Promise<void> {
    heir.edit(this.edits);
    await this.revert();
  }

  /** Returns the file's path. */
  async save(): Promise<string> {
    await this.refresh();
    const { readError } = this;
    if (readError?.file === this.input.path || this.awaitsModel)
      throw new InputError('its settings cannot be saved until it can be read', { file: this.input.path });
    if (readError) {
      const harm = isFolderFile(readError.file) ? 'saving needs the' : 'saving would overwrite';
      const message = `${harm} settings that could not be read: mend or delete this file`;
      throw new InputError(message, { file: readError.file });
    }
    const { file, recipe, copies } = saveRecipe(this.input, this.recipe, this.saved);
    this.history.rename(copies);
    [this.saved, this.flags] = [{ ...this.saved, recipe }, []];
    this.keep([]);
    await this.refresh();
    return file;
  }

  /** A model that is gone may have taken its folder along. What was saved for it stays until it is back. */
  private get isAway(): boolean {
    return this.input.origin !== 'shape' && !statOf(this.input.path);
  }

  private endFlags(patch: Patch): void {
    this.flags = this.flags.filter(({ key }) => !patch.some((change) => change.key === key));
  }

  private keep(edits: Patch): void {
    const { input, saved } = this;
    [this.edits, this.awaitsModel] = [edits, false];
    try {
      keepEdits(input.path, saved.recipe, applyPatch(saved.recipe, edits));
      this.editsError = undefined;
    } catch (error) {
      const message = `unsaved edits will not outlast this run: ${messageOf(error)}`;
      this.editsError = warning(message, { file: editsPath(input.path) });
    }
    this.noteEditsFile();
    this.compose();
  }

  private compose(): void {
    if (this.awaitsModel || differsOnDisk(this.editsFile)) this.readEditsFile();
    const withoutFlags = applyPatch(this.saved.recipe, this.edits);
    if (!isDeepStrictEqual(withoutFlags, this.withoutFlags)) this.withoutFlags = withoutFlags;
    const recipe = applyPatch(withoutFlags, this.flags);
    if (!isDeepStrictEqual(recipe, this.recipe)) this.recipe = recipe;
  }

  private readEditsFile(): void {
    const file = editsPath(this.input.path);
    this.noteEditsFile();
    this.awaitsModel = false;
    try {
      const kept = readEdits(file, this.input.path);
      [this.edits, this.editsError] = [kept ? diff(kept.saved, kept.edited) : [], undefined];
      if (kept && !this.savedFiles) this.saved = { recipe: kept.saved, warnings: [] };
    } catch (error) {
      this.awaitsModel = toDiagnostic(error, file).file === this.input.path;
      const when = this.awaitsModel ? ' until the model can' : '';
      const message = `the unsaved edits in this file cannot be read${when}: the next edit replaces it`;
      this.editsError = warning(message, { file });
    }
  }

  private noteEditsFile(): void {
    for (const path of this.editsFile.keys()) this.editsFile.set(path, stampOf(statOf(path)));
  }
}
