import { InputError } from '../../diagnostic.ts';
import { SLOTS, type Material, type Rgb, type UvTransform } from '../../model/material.ts';
import type { Model } from '../../model/model.ts';
import {
  ALIGNMENT,
  HEADER,
  MATERIAL_IS_TWO_SIDED,
  NODE_IS_OBJECT,
  STRIDES,
  TABLE_ENTRY_BYTES,
  type Tag,
} from './layout.ts';

export function damaged(reason: string): InputError {
  return new InputError(`the file is damaged: ${reason}`);
}

/** A model whose arrays are views of `file`. For bytes from outside, call `readBin`, which checks them first. */
export function viewBin(file: Uint8Array): Model {
  const sections = readTable(file.byteOffset % 4 === 0 ? file : new Uint8Array(file));
  const bytesOf = (tag: Tag): Uint8Array => sections.get(tag)?.[0] ?? new Uint8Array(0);
  const optional = (tag: Tag): Float32Array | undefined => (sections.has(tag) ? floatsOf(bytesOf(tag)) : undefined);

  function records<Item>(tag: Tag, integerCount: number, read: (integers: number[], floats: number[]) => Item): Item[] {
    const floats = floatsOf(bytesOf(tag));
    const integers = new Int32Array(floats.buffer, floats.byteOffset, floats.length);
    const words = STRIDES[tag] / 4;
    return Array.from({ length: floats.length / words }, (_, index) => {
      const split = index * words + integerCount;
      const values = [...floats.subarray(split, (index + 1) * words)];
      if (!values.every(Number.isFinite)) throw damaged(`${tag} holds a value that is not a number`);
      return read([...integers.subarray(index * words, split)], values);
    });
  }

  const names = new Map<number, string>();
  function nameAt(offset: number): string {
    const text = bytesOf('TEXT');
    const known = names.get(offset);
    if (known !== undefined) return known;
    const end = offset === 0 || text[offset - 1] === 0 ? text.indexOf(0, offset) : -1;
    if (end < 0) throw damaged('a name lies outside TEXT');
    const name = new TextDecoder('utf-8', { ignoreBOM: true }).decode(text.slice(offset, end));
    names.set(offset, name);
    return name;
  }

  const materials = records('MATL', 2, ([name, flags], values): Material => {
    const [diffuse, specular, emissive] = [0, 3, 6].map((at) => values.slice(at, at + 3) as Rgb);
    const [shine, opacity, selfIllumination] = values.slice(9);
    const twoSided = (flags & MATERIAL_IS_TWO_SIDED) !== 0;
    return { name: nameAt(name), diffuse, specular, emissive, shine, opacity, selfIllumination, twoSided, maps: {} };
  });

  // Images are copied out, so that a material can go to another thread without the whole file.
  const images = new Map<string, Uint8Array>();
  let uncopied = bytesOf('BLOB').length;
  function imageAt(start: number, length: number): Uint8Array {
    const known = images.get(`${start} ${length}`);
    if (known) return known;
    const image = bytesOf('BLOB').subarray(start, start + length);
    if (start < 0 || image.length !== length || (uncopied -= length) < 0) throw damaged('a map lies outside BLOB');
    const copy = new Uint8Array(image);
    images.set(`${start} ${length}`, copy);
    return copy;
  }

  records('MAPS', 6, ([material, slot, uv, path, start, length], [bumpScale, ...transform]) => {
    if (!materials[material] || uv < 0) throw damaged('a map names a material or a UV set that is not there');
    // Like a section, a slot from a later release is skipped.
    if (!SLOTS[slot]) return;
    const map = { asked: nameAt(path), found: null, uv, transform: transform as UvTransform, bumpScale };
    materials[material].maps[SLOTS[slot]] = length ? { ...map, embedded: imageAt(start, length) } : map;
  });

  const indices = bytesOf('INDX');
  return {
    mesh: {
      positions: floatsOf(bytesOf('POSN')),
      normals: floatsOf(bytesOf('NORM')),
      tangents: optional('TANG'),
      uvSets: sections.get('TEXC')?.map(floatsOf) ?? [],
      colours: optional('COLR'),
      indices: new Uint32Array(indices.buffer, indices.byteOffset, indices.length / 4),
    },
    parts: records('PART', 5, ([node, material, firstTriangle, triangleCount, uvSetMask]) => ({
      node,
      material,
      firstTriangle,
      triangleCount,
      uvSetMask,
    })),
    nodes: records('NODE', 3, ([name, parent, flags], frame) => ({
      name: nameAt(name),
      parent,
      isObject: (flags & NODE_IS_OBJECT) !== 0,
      frame,
    })),
    materials,
  };
}

function floatsOf(bytes: Uint8Array): Float32Array {
  return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

/** The bytes of the sections that this release knows, by tag. */
function readTable(file: Uint8Array): Map<Tag, Uint8Array[]> {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const tableEnd = HEADER.end + TABLE_ENTRY_BYTES * view.getUint32(HEADER.sectionCount, true);
  if (tableEnd > file.length) throw damaged('the section table runs past its end');

  const sections = new Map<Tag, Uint8Array[]>();
  for (let entry = HEADER.end; entry < tableEnd; entry += TABLE_ENTRY_BYTES) {
    const tag = String.fromCharCode(...file.subarray(entry, entry + 4)) as Tag;
    if (!Object.hasOwn(STRIDES, tag)) continue;
    const [offset, count, stride] = [4, 8, 12].map((at) => view.getUint32(entry + at, true));
    const end = offset + count * stride;
    if (stride !== STRIDES[tag]) throw damaged(`${tag} has records of ${stride} bytes`);
    if (offset < tableEnd || offset % ALIGNMENT !== 0 || end > file.length) throw damaged(`${tag} lies outside it`);
    const list = sections.get(tag) ?? [];
    list.push(file.subarray(offset, end));
    sections.set(tag, list);
  }
  return sections;
}
