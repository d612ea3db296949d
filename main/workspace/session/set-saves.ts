import { basename } from '../../../core/files/paths.ts';
import { mapsOf } from '../../../core/model/material.ts';
import type { LoadedMaterial } from '../../../core/protocol.ts';

/** How long a lone save waits for a second. A large map has less, as it needs the rest of its 100 ms to reach the GPU. */
const briefGapMs = (megapixels: number): number => Math.max(0, 60 - 25 * megapixels);
/** How long a painter may take over one map, and over one that is not used, such as the height. */
const longGapMs = (megapixels: number): number => 500 + 200 * megapixels;
/** A map that looks broken is being written for as long as it keeps changing this often. */
const WRITING_GAP_MS = 300;
/** A stream of saves shows something after this many long gaps. */
const MOST_GAPS = 10;

/**
 * A painter writes a texture set one file after another, and half of the new set with half of the old is no use to see.
 * This says how long to wait for the rest. Files are known by their names.
 */
export class SetSaves {
  /** When the first save was noticed that is still waiting. */
  since?: number;
  private waiting: string[] = [];
  private lastNoticedAt = 0;
  private wasHalfWritten = false;
  private known = new Set<string>();
  /** The last save that was shown, if it was of one map. */
  private lone?: { name: string; at: number };
  /** The last export was too slow to be seen as one from its first map, so the next is expected to be. */
  private isSlow = false;

  /** Until when to wait for another save. `read` and `broken` are the files that have become so since the last picture. */
  waitUntil(
    materials: LoadedMaterial[],
    read: Set<string>,
    broken: Set<string>,
    noticedAt: number,
  ): number | undefined {
    const sizes = megapixelsOf(materials);
    this.waiting = [...sizes.keys()].filter((name) => read.has(name) || broken.has(name));
    if (this.waiting.length === 0) return undefined;
    const since = (this.since ??= noticedAt);
    const isHalfWritten = this.waiting.some((name) => broken.has(name));
    this.wasHalfWritten ||= isHalfWritten;
    this.lastNoticedAt = noticedAt;
    const megapixels = this.waiting.reduce((most, name) => Math.max(most, sizes.get(name) ?? 0), 0);
    const [brief, long] = [briefGapMs(megapixels), longGapMs(megapixels)];

    const { lone } = this;
    if (lone && since - lone.at < long && !this.waiting.includes(lone.name)) {
      this.waiting.push(lone.name);
      this.isSlow = true;
    }
    const isRun = this.waiting.length > 1;
    // Of a set that is written for the first time, nothing says how many maps it has.
    const isWhole = [...sizes.keys()].every(
      (name) => this.waiting.includes(name) && this.known.has(name) && !broken.has(name),
    );
    const expectsMore = isRun ? !isWhole : this.isSlow;
    if (noticedAt > since + (isRun || this.wasHalfWritten ? MOST_GAPS : 1) * long) return undefined;
    return noticedAt + (expectsMore ? long : isHalfWritten ? WRITING_GAP_MS : brief);
  }

  /** For each picture that is shown. */
  shown(materials: LoadedMaterial[]): void {
    const { waiting, since } = this;
    if (since !== undefined)
      this.lone = waiting.length === 1 ? { name: waiting[0], at: this.lastNoticedAt } : undefined;
    if (waiting.length === 1) this.isSlow = false;
    this.wasHalfWritten = false;
    [this.since, this.waiting, this.known] = [undefined, [], new Set(megapixelsOf(materials).keys())];
  }
}

/** Those of each map of the materials that have a set. */
function megapixelsOf(materials: LoadedMaterial[]): Map<string, number> {
  const sets = materials
    .filter(({ pbr }) => pbr)
    .map((material) => {
      const sizes = new Map<string, number>();
      for (const [, { found, image }] of mapsOf(material))
        if (found) sizes.set(basename(found), image ? (image.width * image.height) / 2 ** 20 : 0);
      return sizes;
    });
  return new Map(sets.flatMap((set) => (set.size > 1 ? [...set] : [])));
}
