import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { isInside } from '../../../core/files/paths.ts';
import type { ListedModels, LoadedModel } from '../../../core/protocol.ts';
import { differsOnDisk } from '../../../pipeline/files/changes.ts';
import { stampOf, statOf, type Dependencies } from '../../../pipeline/files/disk-files.ts';
import { inputOf, type Input } from '../../../pipeline/open/input.ts';
import { requestOf } from '../../../pipeline/open/open-model.ts';
import { FolderSearch } from './folder-search.ts';
import { RefreshLoop } from './refresh-loop.ts';
import type { OpenRecipes } from './recipes/open-recipes.ts';
import type { StateStore } from './state-store.ts';
import type { Outcome } from '../threads/task.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import { DependencyWatcher } from '../../../pipeline/files/watcher.ts';

/** A copy of many files is many events. It also lets the reload of a saved model go first. */
const SETTLE_MS = 100;
/** A larger model would hold up the page while its thumbnail is drawn. */
const MOST_PREVIEW_BYTES = 30e6;
/** More thumbnails than are ever on screen. */
const MOST_PREVIEWS_WATCHED = 40;

/** The models that were opened together, and those of the open folders, kept in step with the disk. */
export class Listing {
  readonly search: FolderSearch;
  private folders: string[] = [];
  private models: ListedModels = [];
  private named: string[] = [];
  private title?: string;
  private serial = 0;
  private listed: Outcome<ListedModels>[] = [];
  /** What the latest thumbnails were drawn from, and how often each model's has gone out of date. */
  private readonly previewed = new Map<string, Dependencies[]>();
  private readonly redraws = new Map<string, number>();
  private readonly watcher = new DependencyWatcher(() => void this.loop.request(), true);
  private readonly loop: RefreshLoop;

  /** `root` is from the command line. */
  constructor(
    private readonly store: StateStore,
    private readonly pool: TaskPool,
    private readonly recipes: OpenRecipes,
    readonly root?: string,
  ) {
    this.loop = new RefreshLoop(
      ({ signal }) => this.refresh(signal),
      (error) => store.fail(error, this.title ?? ''),
    );
    this.search = new FolderSearch(store, pool);
  }

  get paths(): string[] {
    return this.models.map(([path]) => path);
  }

  /** What the user opened. */
  get inputs(): string[] {
    return [...this.named, ...this.folders];
  }

  /** Without a title, nothing is shown. If it is cancelled, the listing stays as it was. */
  async open(title: string | undefined, named: string[], folders: string[]): Promise<void> {
    this.loop.cancel();
    const listed = await this.search.run('listModels', folders);
    [this.title, this.named, this.folders] = [title, named, folders];
    this.publish(listed);
  }

  inputOf(path: string): Input {
    return inputOf(path, { root: this.root, folder: this.folders.find((folder) => isInside(folder, path)) });
  }

  /** Its blobs last until the next preview. Only a listed model has one. */
  async preview(path: string): Promise<LoadedModel | undefined> {
    if (!this.paths.includes(path) || (statOf(path)?.size ?? 0) > MOST_PREVIEW_BYTES) return undefined;
    const id = ++this.serial;
    const [input, open] = [this.inputOf(path), this.recipes.peek(path)];
    await open.refresh();
    const task = {
      request: requestOf({ input, recipe: open.recipe }),
      mask: open.recipe.settings,
      name: `preview-${id}`,
    };
    // The model's problems are told when it is opened.
    const { value, dependencies } = (await this.pool.run('preview', task).catch(() => undefined)) ?? {};
    this.previewed.delete(path);
    this.previewed.set(path, [
      ...open.dependencies.map((each) => new Map(each)),
      dependencies ?? new Map<string, string>(),
    ]);
    for (const old of [...this.previewed.keys()].slice(0, -MOST_PREVIEWS_WATCHED)) this.previewed.delete(old);
    this.watch();
    if (!value) return undefined;
    const { bytes, images, ...model } = value;
    this.store.offer('preview', [[model.geometry, bytes], ...images]);
    return { ...model, id, path, origin: input.origin, companions: [], searched: [] };
  }

  async close(): Promise<void> {
    await Promise.all([this.watcher.close(), this.loop.close()]);
  }

  private async refresh(signal: AbortSignal): Promise<void> {
    await sleep(SETTLE_MS);
    const { folders } = this;
    const listed = await Promise.all(folders.map((folder) => this.pool.run('listModels', folder, { signal })));
    if (folders === this.folders) this.publish(listed);
  }

  private watch(): void {
    const previews = [...this.previewed.values()].flat();
    this.watcher.follow([...this.listed.map(({ dependencies }) => dependencies), ...previews], this.folders);
  }

  private publish(listed: Outcome<ListedModels>[]): void {
    const { title, named, previewed, redraws } = this;
    for (const [path, records] of previewed) {
      if (records.some(differsOnDisk) && previewed.delete(path)) redraws.set(path, (redraws.get(path) ?? 0) + 1);
    }
    this.listed = listed;
    this.watch();
    const own = named.map((path): ListedModels[number] => [path, stampOf(statOf(path))]);
    const stamps = [...new Map([...own, ...listed.flatMap(({ value }) => value ?? [])])];
    const models = stamps.map(([path, stamp]): ListedModels[number] => [path, `${stamp} ${redraws.get(path) ?? 0}`]);
    if (title === this.store.state.listing?.folder && isDeepStrictEqual(models, this.models)) return;

    const key = `listing-${++this.serial}`;
    this.models = models;
    this.store.offer('listing', [[key, Buffer.from(JSON.stringify(models))]]);
    this.store.update({ listing: title === undefined ? undefined : { folder: title, key } });
  }
}
