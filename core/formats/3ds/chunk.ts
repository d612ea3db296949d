import { utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';

const HEADER = 6;

/** A cursor over one chunk of a 3DS file: some values, and then the chunks inside it. */
export class Chunk {
  private at = 0;
  private inner?: Chunk[];

  constructor(
    readonly id: number,
    private readonly view: DataView,
  ) {}

  byte(): number {
    return this.view.getUint8(this.take(1));
  }

  word(): number {
    return this.view.getUint16(this.take(2), true);
  }

  long(): number {
    return this.view.getUint32(this.take(4), true);
  }

  float(): number {
    return this.view.getFloat32(this.take(4), true);
  }

  words(count: number): Uint16Array {
    return new Uint16Array(this.copy(2 * count));
  }

  floats(count: number): Float32Array {
    return new Float32Array(this.copy(4 * count));
  }

  masks(count: number): Int32Array {
    return new Int32Array(this.copy(4 * count));
  }

  /** UTF-8 if it can be, else the Windows code page that old exporters wrote. */
  text(): string {
    const codes: number[] = [];
    for (let code = this.byte(); code !== 0; code = this.byte()) codes.push(code);
    const text = utf8toStringLoose(Uint8Array.from(codes));
    return text.includes('\ufffd') ? codes.map((code) => String.fromCharCode(code)).join('') : text;
  }

  /** The chunks inside this one with any of these ids. Its own values must have been read first. */
  all(...ids: number[]): Chunk[] {
    this.inner ??= this.readInner();
    return this.inner.filter(({ id }) => ids.includes(id));
  }

  first(...ids: number[]): Chunk | undefined {
    return this.all(...ids).at(0);
  }

  /** The chunk at the cursor. It is taken to be `mostBytes` long if it says that it is longer. */
  next(mostBytes = Infinity): Chunk {
    const { buffer, byteOffset } = this.view;
    const [start, id, size] = [this.at, this.word(), Math.min(this.long(), mostBytes) - HEADER];
    if (size < 0) throw new InputError(`the file is damaged: the chunk at byte ${byteOffset + start} has no size`);
    return new Chunk(id, new DataView(buffer, byteOffset + this.take(size), size));
  }

  private readInner(): Chunk[] {
    if (this.view.byteLength > HEADER * LIMITS.records.most) this.checkCount();
    const chunks: Chunk[] = [];
    while (this.hasNext) chunks.push(this.next());
    return chunks;
  }

  /** Too many would fill the heap before the limit was reached. */
  private checkCount(): void {
    const start = this.at;
    for (let count = 1; this.hasNext; this.next()) enforceLimit(LIMITS.records, count++);
    this.at = start;
  }

  private get hasNext(): boolean {
    return this.at + HEADER <= this.view.byteLength;
  }

  private copy(size: number): ArrayBuffer {
    return new Uint8Array(this.view.buffer, this.view.byteOffset + this.take(size), size).slice().buffer;
  }

  private take(size: number): number {
    if (this.at + size > this.view.byteLength)
      throw new InputError('the file is damaged or cut short: a chunk ends too soon');
    this.at += size;
    return this.at - size;
  }
}
