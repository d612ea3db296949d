import { InputError } from '../../diagnostic.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import { ALIGNMENT, HEADER, STRIDES, TABLE_ENTRY_BYTES, type Tag } from './layout.ts';

export function damaged(reason: string): InputError {
  return new InputError(`the file is damaged: ${reason}`);
}

/** The sections of a `.bin` that this release knows, as views of the file. */
export class Sections {
  private readonly byTag = new Map<Tag, Uint8Array[]>();
  constructor(bytes: Uint8Array) {
    const file = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
    const view = new DataView(file.buffer, file.byteOffset, file.length);
    const tableEnd = HEADER.end + TABLE_ENTRY_BYTES * view.getUint32(HEADER.sectionCount, true);
    if (tableEnd > file.length) throw damaged('the section table runs past its end');

    for (let entry = HEADER.end; entry < tableEnd; entry += TABLE_ENTRY_BYTES) {
      const tag = String.fromCharCode(...file.subarray(entry, entry + 4)) as Tag;
      if (!Object.hasOwn(STRIDES, tag)) continue;
      const [offset, count, stride] = [4, 8, 12].map((at) => view.getUint32(entry + at, true));
      const end = offset + count * stride;
      if (stride !== STRIDES[tag]) throw damaged(`${tag} has records of ${stride} bytes`);
      if (offset < tableEnd || offset % ALIGNMENT !== 0 || end > file.length) throw damaged(`${tag} lies outside it`);
      getOrInsert(this.byTag, tag, () => []).push(file.subarray(offset, end));
    }
  }

  bytes(tag: Tag): Uint8Array {
    return this.byTag.get(tag)?.[0] ?? new Uint8Array(0);
  }

  integers(tag: Tag): Uint32Array {
    const { buffer, byteOffset, length } = this.bytes(tag);
    return new Uint32Array(buffer, byteOffset, length / 4);
  }

  /** An array for each section with this tag. */
  floats(tag: Tag): Float32Array[] {
    return (
      this.byTag.get(tag)?.map(({ buffer, byteOffset, length }) => new Float32Array(buffer, byteOffset, length / 4)) ??
      []
    );
  }

  /** In every record the integers come first. */
  records<Item>(tag: Tag, integerCount: number, read: (integers: number[], floats: number[]) => Item): Item[] {
    const [floats = new Float32Array(0)] = this.floats(tag);
    const integers = new Int32Array(floats.buffer, floats.byteOffset, floats.length);
    const words = STRIDES[tag] / 4;
    return Array.from({ length: floats.length / words }, (_, index) => {
      const split = index * words + integerCount;
      const values = [...floats.subarray(split, (index + 1) * words)];
      if (!values.every(Number.isFinite)) throw damaged(`${tag} holds a value that is not a number`);
      return read([...integers.subarray(index * words, split)], values);
    });
  }

  readonly name = memoize((offset: number): string => {
    const text = this.bytes('TEXT');
    const end = offset === 0 || text[offset - 1] === 0 ? text.indexOf(0, offset) : -1;
    if (end < 0) throw damaged('a name lies outside TEXT');
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(text.slice(offset, end));
  });
}

/** The item that a record names by its number. */
export function itemAt<Item>(items: readonly Item[], index: number, noun: string): Item {
  if (!(index in items)) throw damaged(`it names ${noun} ${index}, which is not there`);
  return items[index];
}
