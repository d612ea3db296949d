import { watch, type FSWatcher } from 'chokidar';
import { dirname, resolve } from 'pathe';
import { isInside } from '../../core/files/paths.ts';
import { statOf, type Dependencies } from '../files/disk-files.ts';
import { differsOnDisk } from './changes.ts';

/** A save is several events. This is long enough to gather them, and too short to notice. */
const GATHER_MS = 3;
const POLL_MS = 250;

/**
 * Calls back when a dependency may have changed. Folder events make it prompt; a slow poll of the stamps makes it
 * sure, where a folder is deleted and made again, a drive sends no events, or the system has no watches left.
 */
export class DependencyWatcher {
  private readonly onChange: (touched: Set<string>, noticedAt: number) => void;
  private readonly mindsContents: boolean;
  private readonly poll = setInterval(() => this.nudge(), POLL_MS).unref();
  private records: Dependencies[] = [];
  private watcher?: FSWatcher;
  private watchedKey = '';
  private touched = new Set<string>();
  private gathering?: NodeJS.Timeout;

  /** With `mindsContents`, a write to any file in a recorded folder counts too. */
  constructor(onChange: (touched: Set<string>, noticedAt: number) => void, mindsContents = false) {
    this.onChange = onChange;
    this.mindsContents = mindsContents;
  }

  /** Folders that were searched outside the asset roots are only polled. */
  follow(records: Dependencies[], roots: string[]): void {
    this.records = records;
    const paths = new Set(records.flatMap((record) => [...record.keys()]));
    const folders = new Map<string, string>();
    for (const path of paths) {
      const isFolder = statOf(path)?.isDirectory();
      if (isFolder && !roots.some((root) => isInside(root, path))) continue;
      const folder = isFolder ? path : dirname(path);
      const stats = statOf(folder);
      if (stats) folders.set(folder, `${stats.ino} ${stats.birthtimeMs}`);
    }

    const key = JSON.stringify([...folders].sort(([a], [b]) => (a < b ? -1 : 1)));
    if (key === this.watchedKey) return;
    this.watchedKey = key;
    void this.watcher?.close();
    // The cooked events are held back for up to 50 ms, and the raw ones say enough. So no file needs tracking.
    this.watcher = watch([...folders.keys()], {
      depth: 0,
      ignoreInitial: true,
      ignored: (path) => !folders.has(resolve(path)),
    })
      .on('raw', (_event, name, details) =>
        this.nudge(resolve((details as { watchedPath?: string }).watchedPath ?? '', name ?? '')),
      )
      .on('ready', () => this.nudge())
      .on('error', () => this.nudge());
  }

  async close(): Promise<void> {
    clearInterval(this.poll);
    clearTimeout(this.gathering);
    this.records = [];
    await this.watcher?.close();
  }

  private nudge(path?: string): void {
    if (path !== undefined && this.records.some((record) => record.has(this.mindsContents ? dirname(path) : path)))
      this.touched.add(path);
    const noticedAt = Date.now();
    this.gathering ??= setTimeout(() => {
      const { touched } = this;
      [this.touched, this.gathering] = [new Set(), undefined];
      if (touched.size > 0 || this.records.some(differsOnDisk)) this.onChange(touched, noticedAt);
    }, GATHER_MS);
  }
}
