import { watch, type FSWatcher } from 'chokidar';
import pLimit from 'p-limit';
import { dirname, isInside, relative, resolve } from '../../core/files/paths.ts';
import { DiskFiles, statOf, type Dependencies } from './disk-files.ts';
import { differsOnDisk } from './changes.ts';

/** A save is several events. This is long enough to gather them, and too short to notice. */
const GATHER_MS = 3;
const POLL_MS = 250;
/** Starting thousands of watchers at once would stall this thread for seconds. */
const STARTING_AT_ONCE = 16;

interface Watch {
  identity: string;
  watcher?: FSWatcher;
  /** Gives its turn to the next that waits to start. */
  endTurn?: () => void;
}

/**
 * Calls back when a dependency may have changed. Folder events make it prompt; a slow poll of the stamps makes it
 * sure, where a folder is deleted and made again, a drive sends no events, or the system has no watches left.
 */
export class DependencyWatcher {
  private readonly poll = setInterval(() => this.nudge(), POLL_MS).unref();
  /** One for each folder, since chokidar's `unwatch` also silences every folder below the one named. */
  private readonly watchers = new Map<string, Watch>();
  private readonly starting = pLimit(STARTING_AT_ONCE);
  private records: Dependencies[] = [];
  private touched = new Set<string>();
  private gathering?: NodeJS.Timeout;
  private isClosed = false;

  /** With `mindsContents`, a write to any file in a recorded folder counts too. */
  constructor(
    private readonly onChange: (touched: Set<string>, noticedAt: number) => void,
    private readonly mindsContents = false,
  ) {}

  /** Folders that were searched outside the asset roots are only polled. */
  follow(records: Dependencies[], roots: string[]): void {
    if (this.isClosed) return;
    this.records = records;
    const folders = foldersToWatch(records, roots);
    for (const [folder, { identity }] of this.watchers) if (folders.get(folder) !== identity) void this.unwatch(folder);
    for (const [folder, identity] of folders) if (!this.watchers.has(folder)) void this.start(folder, { identity });
  }

  async close(): Promise<void> {
    clearInterval(this.poll);
    clearTimeout(this.gathering);
    this.isClosed = true;
    await Promise.all([...this.watchers.keys()].map((folder) => this.unwatch(folder)));
  }

  private async start(folder: string, entry: Watch): Promise<void> {
    this.watchers.set(folder, entry);
    await this.starting(
      () =>
        new Promise<void>((endTurn) => {
          if (this.watchers.get(folder) === entry)
            Object.assign(entry, { endTurn, watcher: this.watch(folder, endTurn) });
          if (!entry.watcher) endTurn();
        }),
    );
    // Something may have changed before it was listening.
    if (this.starting.pendingCount === 0 && !this.isClosed) this.nudge();
  }

  /** The cooked events are held back for up to 50 ms, and the raw ones say enough. So no file needs tracking. */
  private watch(folder: string, onSettled: () => void): FSWatcher | undefined {
    try {
      // `atomic` would ignore a folder whose name looks like an editor's backup, such as `art~`.
      return watch(folder, {
        depth: 0,
        atomic: false,
        ignoreInitial: true,
        ignored: (path) => relative(folder, path) !== '',
      })
        .on('raw', (_event, name) => this.nudge(resolve(folder, name ?? '')))
        .on('ready', onSettled)
        .on('error', onSettled);
    } catch {
      // It throws when CHOKIDAR_INTERVAL, set for some other program, is no number.
      return undefined;
    }
  }

  private async unwatch(folder: string): Promise<void> {
    const { watcher, endTurn } = this.watchers.get(folder) ?? {};
    this.watchers.delete(folder);
    endTurn?.();
    await watcher?.close().catch(() => undefined);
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

/** Each with what tells it from another folder of the same name. A file that is a link is saved where it leads. */
function foldersToWatch(records: Dependencies[], roots: string[]): Map<string, string> {
  const disk = new DiskFiles();
  const folders = [...new Set(records.flatMap((record) => [...record.keys()]))].flatMap((path) => {
    const stats = statOf(path);
    if (stats?.isDirectory()) return roots.some((root) => isInside(root, path)) ? [path] : [];
    return stats ? [dirname(path), dirname(disk.realPath(path))] : [dirname(path)];
  });
  return new Map(
    [...new Set(folders)].flatMap((folder) => {
      const stats = statOf(folder);
      return stats?.isDirectory() ? [[folder, `${stats.ino} ${stats.birthtimeMs}`]] : [];
    }),
  );
}
