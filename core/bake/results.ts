import { BAKE_KIND_NAMES } from '../recipe/bake-settings.ts';
import { tablesOf } from './kernel.ts';
import { BAKE_KINDS, type BakeMaps } from './kinds.ts';
import type { PreparedBake } from './prepare.ts';

/** As in `kernels/map.ts`. */
const MISSED = 2;

export interface Misses {
  /** A byte a texel: 1 where no surface of the high model was found. Absent when there is no such texel. */
  missed?: Uint8Array;
  /** Of the texels that the model covers, from 0 to 1. */
  missedShare?: number;
}

/** Copies a finished bake's maps out of the shared memory. */
export function mapsOf({ shared, kernel }: PreparedBake): BakeMaps {
  const { kinds, size, channelBytes } = shared.job;
  const maps: BakeMaps = {};
  for (const [number, kind] of BAKE_KIND_NAMES.entries()) {
    if (!((kinds >> number) & 1)) continue;
    const place = [shared.memory.buffer, kernel.mapOf(number) >>> 0, size * size * BAKE_KINDS[kind].channels] as const;
    maps[kind] = (channelBytes === 2 ? new Uint16Array(...place) : new Uint8Array(...place)).slice();
  }
  return maps;
}

export function missesOf({ shared, kernel }: PreparedBake): Misses {
  const coverage = tablesOf(shared, kernel)
    .bytes('coverage')
    .subarray(0, shared.job.size ** 2);
  if (!coverage.includes(MISSED)) return {};
  const missed = new Uint8Array(coverage.length);
  let [misses, covered] = [0, 0];
  for (let texel = 0; texel < coverage.length; texel++) {
    misses += missed[texel] = Number(coverage[texel] === MISSED);
    covered += Number(coverage[texel] !== 0);
  }
  return { missed, missedShare: misses / covered };
}
