import CRC32 from 'crc-32';
import { listOf } from '../../diagnostic.ts';
import { withoutCopies } from '../../geometry/copies.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { Mesh, Model } from '../../model/model.ts';
import { writeAnimation } from './animation-sections.ts';
import { checksumOf, type Crc32 } from './checksum.ts';
import { writeCopies } from './copy-sections.ts';
import { writeDetails } from './detail-sections.ts';
import {
  ALIGNMENT,
  HEADER,
  MAGIC,
  NODE_IS_HIDDEN,
  NODE_IS_OBJECT,
  record,
  STRIDES,
  TABLE_ENTRY_BYTES,
  VERSIONS,
  type Section,
  type Tag,
} from './layout.ts';
import { writeLiveries } from './livery-sections.ts';
import { writeLooseParts } from './loose-sections.ts';
import { writeMaterials } from './material-sections.ts';
import { hasSparseMorphs, writeMorphs } from './morph-sections.ts';
import { writeOrigin } from './origin-sections.ts';
import { Pool } from './pool.ts';

const encoder = new TextEncoder();

export function writeBin(model: Model, crc32?: Crc32): Uint8Array<ArrayBuffer> {
  return writeBinWithCopies(withoutCopies(model), crc32);
}

/** A warning for each thing of the model's that only a GLB holds. */
export function leftOutOfBin({ mesh, loose = [] }: Model): string[] {
  const names = [mesh, ...loose].flatMap(({ further = {} }) => Object.keys(further));
  return [
    ...(mesh.skin?.lighter ? ['some vertices follow more than four joints: a .bin keeps only the heaviest four'] : []),
    ...(names.length > 0 ? [`a .bin has no place for the ${listOf('vertex attribute', names)}`] : []),
  ];
}

/** For `viewBin`, in this same release. No file is written this way. */
export function writeBinWithCopies(source: Model, crc32: Crc32 = CRC32.buf): Uint8Array<ArrayBuffer> {
  const { absolute: model, sections: fromOrigin } = writeOrigin(source);
  const text = new Pool((name: string) => encoder.encode(`${name.replaceAll('\0', '')}\0`));
  text.offsetOf('');
  const parts = model.parts.flatMap((part) =>
    record([part.node, part.material, part.firstTriangle, part.triangleCount, part.uvSetMask]),
  );
  const nodes = model.nodes.flatMap((node) =>
    record(
      [
        text.offsetOf(node.name),
        node.parent,
        (node.isObject ? NODE_IS_OBJECT : 0) | (node.isHidden ? NODE_IS_HIDDEN : 0),
      ],
      node.frame,
    ),
  );
  const sections: Section[] = [
    ...meshSections(model.mesh),
    ['PART', parts],
    ['NODE', nodes],
    ...writeMaterials(model.materials, text),
    ...writeAnimation(model, text),
    ...writeLooseParts(model),
    ...writeCopies(model),
    ...writeDetails(model, text),
    ...writeLiveries(model, text),
    ...fromOrigin,
    ['TEXT', text.pieces],
  ];
  const file = pack(
    sections.filter(([, pieces]) => pieces.length > 0),
    hasSparseMorphs(model.mesh) ? VERSIONS.sparseMorphs : VERSIONS.first,
  );
  new DataView(file.buffer).setUint32(HEADER.checksum, checksumOf(file, crc32), true);
  return file;
}

function meshSections(mesh: Mesh): Section[] {
  const { positions, normals, tangents, uvSets, colours, alphas, skin, indices } = mesh;
  const each = (tag: Tag, ...arrays: (ArrayBufferView | undefined)[]): Section[] =>
    arrays.map((array) => [tag, array ? [array] : []]);
  return [
    ...each('POSN', positions),
    ...each('NORM', normals),
    ...each('TANG', tangents),
    ...each('TEXC', ...uvSets),
    ...each('COLR', colours),
    ...each('ALPH', alphas),
    ...each('JOIN', skin && new Uint32Array(skin.joints)),
    ...each('WGHT', skin?.weights),
    ...writeMorphs(mesh),
    ...each('INDX', indices),
  ];
}

function pack(sections: Section[], version: number): Uint8Array<ArrayBuffer> {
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
  view.setUint32(HEADER.version, version, true);
  view.setUint32(HEADER.fileSize, size, true);
  view.setUint32(HEADER.sectionCount, sections.length, true);
  placed.forEach(({ tag, pieces, offset, count }, index) => {
    const entry = HEADER.end + TABLE_ENTRY_BYTES * index;
    file.set(encoder.encode(tag), entry);
    [offset, count, STRIDES[tag]].forEach((word, at) => view.setUint32(entry + 4 * (at + 1), word, true));
    for (const piece of pieces) {
      file.set(new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength), offset);
      offset += piece.byteLength;
    }
  });
  return file;
}
