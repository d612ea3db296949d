import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { toDiagnostic } from '../../../core/diagnostic.ts';
import { isInside } from '../../../core/files/paths.ts';
import type { ListedModels, LoadedModel } from '../../../core/protocol.ts';
import { stampOf, statOf } from '../../../pipeline/files/disk-files.ts';
import { dropOf } from '../../../pipeline/files/drops.ts';
import { FolderSearch } from './folder-search.ts';
import { RefreshLoop } from './refresh-loop.ts';
import type { Stage } from './stage.ts';
import type { StateStore } from './state-store.ts';
import type { Outcome } from '../threads/task.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import { DependencyWatcher } from '../../../pipeline/files/watcher.ts';

/** A copy of many files is many events. It also lets the reload of a saved model go first. */
const SETTLE_MS = 100;
/** A larger model would hold up the page while its thumbnail is drawn. */
const MOST_PREVIEW_BYTES = 30e6;

/** The models that were opened together, and those of the open folders, kept in step with the disk. */
export class Listing {
  readonly search: FolderSearch;
  private folders: string[] = [];
  private models: ListedModels = [];
  private named: string[] = [];
  private title?: string;
  private serial = 0;
  private readonly store: StateStore;
  private readonly pool: TaskPool;
  private readonly watcher = new DependencyWatcher(() => void this.loop.request(), true);
  private readonly loop: RefreshLoop;

  constructor(stage: Stage, pool: TaskPool) {
    this.loop = new RefreshLoop(
      ({ signal }) => this.refresh(signal),
      (error) => stage.report([toDiagnostic(error, this.title ?? '')]),
    );
    this.store = stage.store;
    this.pool = pool;
    this.search = new FolderSearch(stage.store, pool);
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

  rootOf(path: string): string | undefined {
    return this.folders.find((folder) => isInside(folder, path));
  }

  /** These two only look, and leave the listing as it is. */
  async holdsModels(folders: string[]): Promise<boolean> {
    const listed = await this.search.run('listModels', folders);
    return listed.some(({ value = [] }) => value.length > 0);
  }

  async imagesIn(folders: string[]): Promise<string[]> {
    const listed = await this.search.run('listImages', folders);
    return listed.flatMap(({ value = [] }) => value);
  }

  /** Its blobs last until the next preview. Only a listed model has one. */
  async preview(path: string): Promise<LoadedModel | undefined> {
    if (!this.paths.includes(path) || (statOf(path)?.size ?? 0) > MOST_PREVIEW_BYTES) return undefined;
    const id = ++this.serial;
    const geometry = `preview-${id}`;
    const request = { path, root: dropOf(path) ?? this.rootOf(path), name: geometry };
    // The model's problems are told when it is opened.
    const { value } = (await this.pool.run('preview', request).catch(() => undefined)) ?? {};
    if (!value) return undefined;
    const { bytes, images, ...scene } = value;
    this.store.offer('preview', [[geometry, bytes], ...images]);
    return { ...scene, id, path, geometry, companions: [], searched: [], isUpload: false };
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

  private publish(listed: Outcome<ListedModels>[]): void {
    const { title, named, folders } = this;
    this.watcher.follow(
      listed.map(({ dependencies }) => dependencies),
      folders,
    );
    const own = named.map((path): ListedModels[number] => [path, stampOf(statOf(path))]);
    const models = [...new Map([...own, ...listed.flatMap(({ value }) => value ?? [])])];
    if (title === this.store.state.listing?.folder && isDeepStrictEqual(models, this.models)) return;

    const key = `listing-${++this.serial}`;
    this.models = models;
    this.store.offer('listing', [[key, Buffer.from(JSON.stringify(models))]]);
    this.store.update({ listing: title === undefined ? undefined : { folder: title, key } });
  }
}
