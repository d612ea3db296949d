import { closeSync, constants, openSync, readSync } from 'node:fs';
import type { Pieces } from '../../core/files/file-source.ts';

/** Small enough to stay in the processor's cache. A reader looks back a little, so a block starts early. */
export const BLOCK = { length: 512 * 1024, lookBack: 80 * 1024 };

/** A large file, seen through one block of memory. It is not held open, so nothing has to close it. */
export class DiskPieces implements Pieces {
  private readonly block = new Uint8Array(BLOCK.length);
  private blockStart = -Infinity;

  constructor(
    readonly length: number,
    private readonly fill: (block: Uint8Array, offset: number) => void,
  ) {}

  subarray(start: number, wantedEnd: number): Uint8Array {
    const end = Math.max(start, Math.min(wantedEnd, this.length));
    if (end - start > BLOCK.length - BLOCK.lookBack) {
      const bytes = new Uint8Array(end - start);
      this.fill(bytes, start);
      return bytes;
    }
    if (start < this.blockStart || end > this.blockStart + BLOCK.length) {
      this.blockStart = Math.max(0, start - BLOCK.lookBack);
      this.fill(this.block, this.blockStart);
    }
    return this.block.subarray(start - this.blockStart, end - this.blockStart);
  }
}

/** Fills `target`, or as much of it as the file can. */
export function readInto(path: string, target: Uint8Array, offset: number): void {
  // Opening a pipe would wait for its writer.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    for (let filled = 0, count = -1; count !== 0 && filled < target.length; filled += count) {
      count = readSync(file, target, filled, target.length - filled, offset + filled);
    }
  } finally {
    closeSync(file);
  }
}
