import { InputError } from '../../diagnostic.ts';
import { decodeText } from '../../text/text-file.ts';

const CHUNK_HEADER = 6;

/** What to do for each chunk id. `length` is that of the chunk's body, as the file declares it. */
export type ChunkReaders = Partial<Record<number, (length: number) => unknown>>;

/** A cursor over a binary `.mesh` or `.skeleton`, in either byte order. */
export class Chunks {
  readonly version: string;
  readonly isLittleEndian: boolean;
  private readonly view: DataView;
  private at = 2;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly file: string,
    kind: 'mesh' | 'skeleton',
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.isLittleEndian = bytes[0] === 0;
    const header = /^(?:\0\cP|\cP\0)\[(Mesh)?Serializer_v([ -~]+)\]\n/.exec(
      String.fromCharCode(...bytes.subarray(0, 64)),
    );
    if (!header || (header[1] === 'Mesh') !== (kind === 'mesh')) throw this.error(`this is not an OGRE ${kind}`);
    this.version = header[2];
    this.at = header[0].length;
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** As OGRE does, this goes by ids and fields, since exporters get the lengths of chunks that hold others wrong. */
  readAll(readers: ChunkReaders): void {
    while (this.left > 0) {
      const [id, length] = [this.u16(), this.u32() - CHUNK_HEADER];
      const read = readers[id];
      if (!read) throw this.damaged(`there is no chunk 0x${id.toString(16)}`);
      read(length);
    }
  }

  /** The part that the chunk in hand belongs to. */
  owner<Part>(part: Part | undefined): Part {
    if (part === undefined) throw this.damaged('a chunk refers to something that is not there');
    return part;
  }

  block(length: number): DataView {
    return new DataView(this.bytes.buffer, this.bytes.byteOffset + this.take(length), length);
  }

  flag(): boolean {
    return this.bytes[this.take(1)] !== 0;
  }

  u16(): number {
    return this.view.getUint16(this.take(2), this.isLittleEndian);
  }

  u32(): number {
    return this.view.getUint32(this.take(4), this.isLittleEndian);
  }

  float(): number {
    return this.view.getFloat32(this.take(4), this.isLittleEndian);
  }

  floats(count: number): number[] {
    const values: number[] = [];
    while (values.length < count) values.push(this.float());
    return values;
  }

  indices(count: number, size: 2 | 4): Uint32Array {
    const [block, indices] = [this.block(count * size), new Uint32Array(count)];
    for (let at = 0; at < count; at++) {
      indices[at] =
        size === 2 ? block.getUint16(2 * at, this.isLittleEndian) : block.getUint32(4 * at, this.isLittleEndian);
    }
    return indices;
  }

  line(): string {
    const end = this.bytes.indexOf(10, this.at);
    const start = this.take(end < 0 ? Infinity : end + 1 - this.at);
    return decodeText(this.bytes.subarray(start, end)).replace(/\r$/, '');
  }

  error(message: string): InputError {
    return new InputError(message, { file: this.file });
  }

  damaged(reason: string): InputError {
    return this.error(`the file is damaged before byte ${this.at}: ${reason}`);
  }

  cutShort(): InputError {
    return this.error('the file is cut short');
  }

  private take(length: number): number {
    if (length < 0) throw this.damaged('a chunk is shorter than its header');
    if (length > this.left) throw this.cutShort();
    this.at += length;
    return this.at - length;
  }
}
