import { crc32 } from 'node:zlib';
import { BAKE_SETTINGS } from '../../core/recipe/bake-settings.ts';
import { EXPORT_SETTINGS } from '../../core/recipe/export-settings.ts';
import { DIRT_BAKE_SETTINGS, makesMask, MASK_SETTINGS } from '../../core/recipe/paint-settings.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { LIVERY_SETTINGS } from '../../core/recipe/view-settings.ts';
import { bakesMaps } from '../../core/recipe/simplify-settings.ts';
import { readCached, writeCached } from '../files/cache-file.ts';
import { DiskFiles, isFolderStamp, type Listings } from '../files/disk-files.ts';
import { requestOf, searchAgain, type Search } from '../open/open-model.ts';
import type { Conversion, ConvertJob } from './convert-one.ts';

interface Entry {
  decisions: string;
  conversion: Conversion;
}

const keyOf = ({ input, output }: ConvertJob): string => `${input.path}\0${output}`;

/** Remembers what each output was made from. It is kept in the user's cache, so that an output folder holds only what ships. */
export class Ledger {
  private readonly name?: string;
  private readonly entries: Map<string, Entry>;
  private isChanged = false;

  /** Without an output folder, it starts empty and is never stored. */
  constructor(folder?: string) {
    // Folders with one checksum share a file, which is harmless: each entry names its output.
    this.name = folder && `converted/${crc32(folder).toString(16)}`;
    this.entries = (this.name && readCached<Map<string, Entry>>(this.name)) || new Map<string, Entry>();
  }

  /** The last conversion, if another would come to the same. */
  recall(job: ConvertJob, listings: Listings): Conversion | undefined {
    const entry = this.entries.get(keyOf(job));
    if (!entry || entry.decisions !== decisionsOf(job, entry.conversion)) return undefined;
    const { conversion } = entry;
    const { dependencies, foreignFiles, search } = conversion;
    if (job.force && foreignFiles) return undefined;
    const files = new DiskFiles(listings, job);
    const isCurrent =
      [...dependencies].every(([path, stamp]) => files.isUnchanged(path, stamp)) &&
      (!search || findsTheSame(searchAgain(requestOf(job), search.wants, files), search.found));
    return isCurrent ? { ...conversion, dependencies: files.dependencies } : undefined;
  }

  record(job: ConvertJob, conversion: Conversion): void {
    // A folder changes with every file that comes or goes. That matters only if the search then ends elsewhere.
    const dependencies = new Map(
      [...conversion.dependencies].filter(([, stamp]) => !conversion.search || !isFolderStamp(stamp)),
    );
    this.entries.set(keyOf(job), {
      decisions: decisionsOf(job, conversion),
      conversion: { ...conversion, dependencies },
    });
    this.isChanged = true;
  }

  /** A failure is not stored, so the next run tries again. */
  store(): void {
    if (this.name === undefined || !this.isChanged) return;
    const kept = new Map([...this.entries].filter(([, { conversion }]) => conversion.written.length > 0));
    this.isChanged = !writeCached(this.name, kept);
  }
}

/** The part of a job that an output depends on. The output's own name has the format. */
export function decisionsOf(job: Omit<ConvertJob, 'output'>, { isPlain }: Pick<Conversion, 'isPlain'>): string {
  const { input, recipe, given, isColoured = false, bake, remarks = [] } = job;
  const { maps, links, settings } = recipe;
  const { ao, alphaMask, flipGreen, variant } = settings;
  return JSON.stringify([
    [input.root, remarks, flipGreen, variant, given?.variant],
    Object.entries(links).sort(([a], [b]) => (a < b ? -1 : 1)),
    maps.map(({ slot, material, occurrence, file }) => [slot, material, occurrence, file]),
    { ...pickSettings(EXPORT_SETTINGS, settings), to: undefined },
    bakesMaps(settings) && [ao, pickSettings(BAKE_SETTINGS, settings), alphaMask, bake?.raw, bake?.device],
    makesMask(settings) && [pickSettings(MASK_SETTINGS, settings), alphaMask],
    settings.autoDirt && DIRT_BAKE_SETTINGS.map((name) => settings[name]),
    isPlain ? isColoured : [pickSettings(LIVERY_SETTINGS, settings), settings.liveries],
  ]);
}

function findsTheSame({ found, tiled }: Search, before: Search['found']): boolean {
  return tiled.length === 0 && found.join('\0') === before.join('\0');
}
