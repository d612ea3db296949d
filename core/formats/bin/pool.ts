import { memoize } from '../../memoize.ts';

/** Arrays laid end to end, each one once. Offsets count their items. */
export class Pool<Key> {
  readonly pieces: (Uint8Array | Float32Array)[] = [];
  private length = 0;

  constructor(private readonly encode: (key: Key) => Uint8Array | Float32Array) {}

  readonly offsetOf = memoize((key: Key): number => {
    const piece = this.encode(key);
    this.pieces.push(piece);
    this.length += piece.length;
    return this.length - piece.length;
  });
}
