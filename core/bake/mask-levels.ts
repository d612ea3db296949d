// An alpha mask and its ever coarser copies, in which a byte says how much of a texel is solid.

import type { AlphaMask } from './subject.ts';

const SOLID = 255;
/** A region is searched for holes at the level where it is no more than this many texels across. */
const SEARCH_SIDE = 16;

interface Level {
  width: number;
  height: number;
  texels: Uint8Array;
}

/** Of the way across or down a mask. It may run beyond 0 to 1, where the mask repeats. */
export type Span = [from: number, to: number];

/** Level n starts at `2 * area - (2 * area >> n)`, as `kernels/materials.ts` expects. */
export function roomForLevels({ solid }: AlphaMask): number {
  return 2 * solid.length;
}

/** Averages by area, so odd sides work too. Only what is solid throughout stays SOLID. */
function shrink(from: Level, to: Level): void {
  const [across, down] = [from.width / to.width, from.height / to.height];
  for (let row = 0; row < to.height; row++) {
    const [top, bottom] = [row * down, Math.min((row + 1) * down, from.height)];
    for (let column = 0; column < to.width; column++) {
      const left = column * across;
      const right = Math.min(left + across, from.width);
      let missing = 0;
      for (let y = Math.floor(top); y < bottom; y++) {
        const height = Math.min(y + 1, bottom) - Math.max(y, top);
        for (let x = Math.floor(left); x < right; x++) {
          missing += (SOLID - from.texels[y * from.width + x]) * height * (Math.min(x + 1, right) - Math.max(x, left));
        }
      }
      to.texels[row * to.width + column] = missing ? SOLID - (Math.round(missing / (across * down)) || 1) : SOLID;
    }
  }
}

export class MaskLevels {
  private readonly levels: Level[];

  /** Writes the levels into `room`. */
  constructor({ width, height, solid }: AlphaMask, room: Uint8Array) {
    for (let at = 0; at < solid.length; at++) room[at] = solid[at] * SOLID;
    this.levels = Array.from({ length: 32 - Math.clz32(Math.max(width, height)) }, (_, level) => ({
      width: width >> level || 1,
      height: height >> level || 1,
      texels: room.subarray(room.length - (room.length >> level)),
    }));
    for (let level = 1; level < this.levels.length; level++) shrink(this.levels[level - 1], this.levels[level]);
  }

  /** The finest level at which a region is at most `side` texels each way, or else the last. */
  levelFor([left, right]: Span, [top, bottom]: Span, side: number): number {
    const fits = ({ width, height }: Level): boolean =>
      Math.max((right - left) * width, (bottom - top) * height) <= side;
    const level = this.levels.findIndex(fits);
    return level < 0 ? this.levels.length - 1 : level;
  }

  /** It may say no for a region that only comes close to a hole. */
  isSolidThroughout(across: Span, down: Span): boolean {
    const { width, height, texels } = this.levels[this.levelFor(across, down, SEARCH_SIDE)];
    const columns = texelsAlong(across, width);
    return texelsAlong(down, height).every((row) => columns.every((column) => texels[row * width + column] === SOLID));
  }
}

function texelsAlong([from, to]: Span, length: number): number[] {
  const first = Math.floor((from - Math.floor(from)) * length);
  const count = Math.min(Math.floor(to * length) - Math.floor(from * length) + 1, length);
  return Array.from({ length: count }, (_, step) => (first + step) % length);
}
