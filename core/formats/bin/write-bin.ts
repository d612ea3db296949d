import { enforceLimit, LIMITS } from '../../limits.ts';
import { mapsOf, SLOTS } from '../../model/material.ts';
import type { Model } from '../../model/model.ts';
import { checksumOf } from './checksum.ts';
import {
  ALIGNMENT,
  HEADER,
  MAGIC,
  MATERIAL_IS_TWO_SIDED,
  NODE_IS_OBJECT,
  STRIDES,
  TABLE_ENTRY_BYTES,
  VERSION,
  type Tag,
} from './layout.ts';

type Section = [tag: Tag, pieces: ArrayBufferView[]];

/** Byte strings laid end to end, each one once. */
class Pool<Key> {
  readonly pieces: Uint8Array[] = [];
  private readonly offsets = new Map<Key, number>();
  private readonly encode: (key: Key) => Uint8Array;
  private length = 0;

  constructor(encode: (key: Key) => Uint8Array) {
    this.encode = encode;
  }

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

/** Each map is stored under its `asked` path, with its `embedded` bytes if it has them. */
export function writeBin({ mesh, parts, nodes, materials }: Model): Uint8Array<ArrayBuffer> {
  const text = new Pool((name: string) => new TextEncoder().encode(`${name.replaceAll('\0', '')}\0`));
  const blobs = new Pool((bytes: Uint8Array) => bytes);
  text.offsetOf('');

  const partRecords = parts.flatMap((part) =>
    record([part.node, part.material, part.firstTriangle, part.triangleCount, part.uvSetMask], []),
  );
  const nodeRecords = nodes.flatMap((node) =>
    record([text.offsetOf(node.name), node.parent, node.isObject ? NODE_IS_OBJECT : 0], node.frame),
  );
  const materialRecords = materials.flatMap(({ name, twoSided, ...values }) =>
    record(
      [text.offsetOf(name), twoSided ? MATERIAL_IS_TWO_SIDED : 0],
      [
        ...values.diffuse,
        ...values.specular,
        ...values.emissive,
        values.shine,
        values.opacity,
        values.selfIllumination,
      ],
    ),
  );
  const mapRecords = materials.flatMap((material, index) =>
    mapsOf(material).flatMap(([slot, { asked, uv, embedded, bumpScale, transform }]) =>
      record(
        [
          index,
          SLOTS.indexOf(slot),
          uv,
          text.offsetOf(asked),
          embedded ? blobs.offsetOf(embedded) : 0,
          embedded?.length ?? 0,
        ],
        [bumpScale, ...transform],
      ),
    ),
  );

  const sections: Section[] = [
    ['POSN', [mesh.positions]],
    ['NORM', [mesh.normals]],
    ['TANG', mesh.tangents ? [mesh.tangents] : []],
    ...mesh.uvSets.map((uvs): Section => ['TEXC', [uvs]]),
    ['COLR', mesh.colours ? [mesh.colours] : []],
    ['INDX', [mesh.indices]],
    ['PART', partRecords],
    ['NODE', nodeRecords],
    ['MATL', materialRecords],
    ['MAPS', mapRecords],
    ['TEXT', text.pieces],
    ['BLOB', blobs.pieces],
  ];
  return pack(sections.filter(([, pieces]) => pieces.length > 0));
}

/** In every record the integers come first. */
function record(integers: number[], floats: number[]): ArrayBufferView[] {
  return [Int32Array.from(integers), Float32Array.from(floats)];
}

function pack(sections: Section[]): Uint8Array<ArrayBuffer> {
  let size = HEADER.end + TABLE_ENTRY_BYTES * sections.length;
  const placed = sections.map(([tag, pieces]) => {
    const offset = Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    size = pieces.reduce((end, piece) => end + piece.byteLength, offset);
    return { tag, pieces, offset, count: (size - offset) / STRIDES[tag] };
  });
  enforceLimit(LIMITS.binaryBytes, size);

  const file = new Uint8Array(size);
  const view = new DataView(file.buffer);
  file.set(MAGIC);
  view.setUint32(HEADER.version, VERSION, true);
  view.setUint32(HEADER.fileSize, size, true);
  view.setUint32(HEADER.sectionCount, sections.length, true);
  placed.forEach(({ tag, pieces, offset, count }, index) => {
    const entry = HEADER.end + TABLE_ENTRY_BYTES * index;
    file.set(new TextEncoder().encode(tag), entry);
    [offset, count, STRIDES[tag]].forEach((word, at) => view.setUint32(entry + 4 * (at + 1), word, true));
    for (const piece of pieces) {
      file.set(new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength), offset);
      offset += piece.byteLength;
    }
  });
  view.setUint32(HEADER.checksum, checksumOf(file), true);
  return file;
}
