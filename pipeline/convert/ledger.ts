import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import envPaths from 'env-paths';
import { join } from 'pathe';
import { version } from '../../package.json';
import { DiskFiles, isFolderStamp, stampOf, statOf, type Listings } from '../files/disk-files.ts';
import { installedPath } from '../files/installation.ts';
import { writeOutputsSync } from '../files/write-output.ts';
import { findsTheSame } from '../open/open-model.ts';
import type { Conversion, ConvertJob } from './convert-one.ts';

interface Entry {
  recipe: string;
  conversion: Conversion;
}

const keyOf = ({ input, output }: ConvertJob): string => `${input}\0${output}`;

/** The stamp tells two builds of one version apart. */
const programStamp = (): string => `${version} ${stampOf(statOf(installedPath('dist/cli.js')))}`;

/**
 * Remembers what each output was made from. It is kept in the user's cache, so that an output folder holds only what
 * ships. Losing it costs one full conversion, so failing to read or write it is no error.
 */
export class Ledger {
  private readonly path?: string;
  private entries = new Map<string, Entry>();
  private isChanged = false;

  /** Without an output folder, it starts empty and is never stored. */
  constructor(folder?: string) {
    if (folder === undefined) return;
    // Folders with one checksum share a file, which is harmless: each entry names its output.
    const name = crc32(folder).toString(16);
    this.path = join(envPaths('drydock', { suffix: '' }).cache, 'converted', name);
    try {
      const [stamp, entries] = deserialize(readFileSync(this.path)) as [string, Map<string, Entry>];
      if (stamp === programStamp()) this.entries = entries;
    } catch {
      this.entries = new Map();
    }
  }

  /** The last conversion, if another would come to the same. */
  recall(job: ConvertJob, listings: Listings): Conversion | undefined {
    const entry = this.entries.get(keyOf(job));
    if (entry?.recipe !== recipeOf(job)) return undefined;
    const { conversion } = entry;
    if (job.force && conversion.foreignFile !== undefined) return undefined;
    const files = new DiskFiles(listings, job);
    const isCurrent =
      [...conversion.dependencies].every(([path, stamp]) => files.isUnchanged(path, stamp)) &&
      (!conversion.search || findsTheSame(conversion.search, files));
    return isCurrent ? { ...conversion, dependencies: files.dependencies } : undefined;
  }

  record(job: ConvertJob, conversion: Conversion): void {
    // A folder changes with every file that comes or goes. That matters only if the search then ends elsewhere.
    const dependencies = new Map(
      [...conversion.dependencies].filter(([, stamp]) => !conversion.search || !isFolderStamp(stamp)),
    );
    this.entries.set(keyOf(job), { recipe: recipeOf(job), conversion: { ...conversion, dependencies } });
    this.isChanged = true;
  }

  /** A failure is not stored, so the next run tries again. */
  store(): void {
    if (this.path === undefined || !this.isChanged) return;
    const kept = new Map([...this.entries].filter(([, { conversion }]) => conversion.written.length > 0));
    try {
      writeOutputsSync([{ path: this.path, data: serialize([programStamp(), kept]), isNamed: true }]);
      this.isChanged = false;
    } catch {
      this.isChanged = true;
    }
  }
}

/** Neither the order of the flags nor the number of threads changes an output. */
function recipeOf({ flags: { root, maps, settings }, bake, remark }: ConvertJob): string {
  const sorted = Object.entries(settings).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify([root, maps, sorted, remark, bake && [bake.raw, bake.device]]);
}
