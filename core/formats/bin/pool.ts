/** Arrays laid end to end, each one once. Offsets count their items. */
export class Pool<Key> {
  readonly pieces: (Uint8Array | Float32Array)[] = [];
  private readonly offsets = new Map<Key, number>();
  private length = 0;

  constructor(private readonly encode: (key: Key) => Uint8Array | Float32Array) {}

  offsetOf(key: Key): number {
    const known = this.offsets.get(key);
    if (known !== undefined) return known;
    const [offset, piece] = [this.length, this.encode(key)];
    this.offsets.set(key, offset);
    this.pieces.push(piece);
    this.length += piece.length;
    return offset;
  }
}
