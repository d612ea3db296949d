import { readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { InputError } from '../../core/diagnostic.ts';
import type { FileSource, FolderEntry, Pieces } from '../../core/files/file-source.ts';
import { join, normalize } from '../../core/files/paths.ts';
import { enforceLimit, type Limit } from '../../core/limits.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { orUndefined } from '../../core/or-undefined.ts';
import { BLOCK, DiskPieces, readInto } from './disk-pieces.ts';
import { isLock, isStillLocked, LockedError, lockedStamp, patiently } from './locks.ts';
import { describeSystemError } from './system-error.ts';
import { whyForbidden } from './windows-names.ts';

const FOLDER = 'folder';
const LFS_POINTER = 'version https://git-lfs.';

/** Each file read and folder listed, missing ones too, with the stamp that it had just before. */
export type Dependencies = Map<string, string>;

export type Listings = Map<string, { stamp: string; entries: FolderEntry[] }>;

/** The disk as a FileSource. Its record of what was asked for is the watch list. */
export class DiskFiles implements FileSource {
  readonly home = normalize(homedir());
  readonly dependencies: Dependencies = new Map();
  /** Of the first file that stayed locked. What is made without it is not to be kept. */
  lock?: LockedError;
  private readonly recordsFolders: boolean;

  /** The models of a batch share their listings. */
  constructor(
    private readonly listings: Listings = new Map(),
    { recordsFolders = true } = {},
  ) {
    this.recordsFolders = recordsFolders;
  }

  read(path: string, limit: Limit): Uint8Array {
    this.admit(path, limit);
    return this.readWhole(path);
  }

  open(path: string, limit: Limit): Pieces {
    const stats = this.admit(path, limit);
    if (!stats || stats.size <= BLOCK.length) return this.readWhole(path);
    return new DiskPieces(stats.size, (block, offset) => {
      this.reading(path, () => readInto(path, block, offset));
      // Pieces of two saves would make a model that never was.
      if (stampOf(statOf(path)) !== stampOf(stats))
        throw new InputError('it changed while it was being read', { file: path });
    });
  }

  exists(path: string): boolean {
    return this.record(path)?.isFile() ?? false;
  }

  list(folder: string): FolderEntry[] {
    const listing = getOrInsert(this.listings, folder, () => ({
      stamp: stampOf(statOf(folder)),
      entries: listFolder(folder),
    }));
    if (this.recordsFolders && !this.dependencies.has(folder)) this.dependencies.set(folder, listing.stamp);
    return listing.entries;
  }

  realPath(path: string): string {
    return realPathOf(path);
  }

  /** Whether a path still has the stamp that it had. */
  isUnchanged(path: string, stamp: string): boolean {
    this.dependencies.set(path, stamp);
    return hasStamp(path, stamp);
  }

  noteLock(error: LockedError): void {
    this.lock ??= error;
    this.dependencies.set(error.file, lockedStamp());
  }

  private readWhole(path: string): Buffer {
    const bytes = this.reading(path, () => readFileSync(path));
    if (bytes.toString('latin1', 0, LFS_POINTER.length) === LFS_POINTER) {
      throw new InputError('this is a Git LFS pointer, not the file itself: run "git lfs pull"', { file: path });
    }
    return bytes;
  }

  private reading<Result>(path: string, read: () => Result): Result {
    try {
      return patiently(read);
    } catch (error) {
      if (!isLock(error))
        throw new InputError(`cannot read it: ${whyForbidden(path) ?? describeSystemError(error)}`, { file: path });
      const lock = new LockedError('read', path);
      this.noteLock(lock);
      throw lock;
    }
  }

  private admit(path: string, limit: Limit): Stats | undefined {
    const stats = this.record(path);
    // Reading a pipe or a device might never end.
    if (stats && !stats.isFile()) throw new InputError('this is not a file', { file: path });
    enforceLimit(limit, stats?.size ?? 0, { file: path });
    return stats;
  }

  private record(path: string): Stats | undefined {
    const stats = statOf(path);
    if (!this.dependencies.has(path)) this.dependencies.set(path, stampOf(stats));
    return stats;
  }
}

export function statOf(path: string): Stats | undefined {
  return orUndefined(() => statSync(path, { throwIfNoEntry: false }));
}

/** The same for every name of a file, so that links and letter case do not hide it. Empty, for one that is missing. */
export function identityOf(path: string): string {
  // A double cannot tell NTFS's 64-bit numbers apart, and some network drives give every file the number 0.
  const stats = orUndefined(() => statSync(path, { bigint: true, throwIfNoEntry: false }));
  if (!stats) return '';
  return stats.ino === 0n ? realPathOf(path).toLowerCase() : `${stats.dev} ${stats.ino}`;
}

const realPathOf = (path: string): string => orUndefined(() => normalize(realpathSync.native(path))) ?? path;

/** Of those that exist. */
export function identitiesOf(paths: Iterable<string>): Set<string> {
  return new Set([...paths].map(identityOf).filter(Boolean));
}

export function isSameFile(first: string, second: string): boolean {
  return identitiesOf([second]).has(identityOf(first));
}

/** Changes when a file is written or replaced, and when a folder gains or loses an entry. */
export function stampOf(stats: Stats | undefined): string {
  if (!stats) return 'missing';
  return `${stats.isDirectory() ? FOLDER : 'file'} ${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

export function hasStamp(path: string, stamp: string): boolean {
  return isStillLocked(stamp) || stampOf(statOf(path)) === stamp;
}

export function isFolderStamp(stamp: string): boolean {
  return stamp.startsWith(FOLDER);
}

/** The first bytes of a file. What cannot be read is zero. */
export function startOf(path: string, length: number): Buffer {
  const start = Buffer.alloc(length);
  orUndefined(() => patiently(() => readInto(path, start, 0)));
  return start;
}

function listFolder(folder: string): FolderEntry[] {
  const entries = orUndefined(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const target = entry.isSymbolicLink() ? statOf(join(folder, entry.name)) : entry;
    return target?.isFile() || target?.isDirectory() ? [{ name: entry.name, isFolder: target.isDirectory() }] : [];
  });
}

export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;
