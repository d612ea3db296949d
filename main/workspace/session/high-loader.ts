import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { LoadedModel } from '../../../core/protocol.ts';
import { NO_FILE } from '../../../core/recipe/bake-settings.ts';
import { DEFAULT_RECIPE, type Recipe } from '../../../core/recipe/recipe.ts';
import { findHighModel } from '../../../pipeline/bake/find-high.ts';
import { DiskFiles, type Dependencies } from '../../../pipeline/files/disk-files.ts';
import { inputOf, type Input } from '../../../pipeline/open/input.ts';
import { ModelLoader } from './model-loader.ts';
import type { Reading } from './reading.ts';
import type { Blobs } from './state-store.ts';

/** A model's high model, for looking at. A sculpt is large, so it is read only when it is to be shown. */
export class HighLoader {
  /** The file that its name suggests, while the recipe has none. */
  offered?: string;
  private search?: Dependencies;
  private model?: ModelLoader;

  constructor(private readonly low: Input) {}

  get loaded(): LoadedModel | undefined {
    return this.model?.loaded;
  }

  get dependencies(): Dependencies[] {
    return [this.search ?? [], this.model?.dependencies ?? []].flat();
  }

  /** What a sculpt lacks as a game model is of no concern. */
  get diagnostics(): Diagnostic[] {
    return this.model?.isBroken ? this.model.diagnostics.slice(0, 1) : [];
  }

  get blobs(): Blobs {
    return this.model?.blobs ?? [];
  }

  async update({ settings: { high } }: Recipe, isShown: boolean, reading: Reading): Promise<void> {
    const files = new DiskFiles();
    this.offered = high === NO_FILE && this.low.origin !== 'shape' ? findHighModel(this.low.path, files) : undefined;
    this.search = files.dependencies;
    // Out of sight it is kept, so that flipping is instant, until it would have to be read again.
    if (this.model?.input.path !== high || (!isShown && this.model.dependencies.some(reading.isStale)))
      this.model = undefined;
    if (!isShown || high === NO_FILE) return;
    this.model ??= new ModelLoader(inputOf(high));
    await this.model.update(DEFAULT_RECIPE, reading);
  }
}
