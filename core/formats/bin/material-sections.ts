import { getOrInsert } from '../../memoize.ts';
import {
  ALPHA_MODES,
  mapsOf,
  SLOTS,
  WRAPS,
  type MapRef,
  type Material,
  type Rgb,
  type UvTransform,
} from '../../model/material.ts';
import { MAP_IS_INVERTED, MAP_IS_PIXELATED, MATERIAL_FLAGS, record, type Section } from './layout.ts';
import { Pool } from './pool.ts';
import { damaged, itemAt, type Sections } from './sections.ts';

const SWIZZLE_SHIFTS = [0, 8, 16, 24];

/** Each map is stored under its `asked` path, with its `embedded` bytes if it has them. */
export function writeMaterials(materials: Material[], text: Pool<string>): Section[] {
  const blobs = new Pool((bytes: Uint8Array) => bytes);
  const mapRecord = (material: number, slot: number, map: MapRef): ArrayBufferView[] => {
    const { asked, uv, embedded, wrap, isPixelated, isInverted, swizzle } = map;
    const flags = (isPixelated ? MAP_IS_PIXELATED : 0) | (isInverted ? MAP_IS_INVERTED : 0);
    const sampling = WRAPS.indexOf(wrap[0]) | (WRAPS.indexOf(wrap[1]) << 2) | flags;
    const letters = SWIZZLE_SHIFTS.reduce((word, shift, at) => word | (swizzle.charCodeAt(at) << shift), 0);
    const image = embedded ? [blobs.offsetOf(embedded), embedded.length] : [0, 0];
    return record(
      [material, slot, uv, text.offsetOf(asked), ...image, sampling, letters],
      [map.bumpScale, ...map.transform],
    );
  };
  return [
    ['MATL', materials.flatMap((material) => materialRecord(material, text))],
    [
      'MAPS',
      materials.flatMap((material, index) =>
        mapsOf(material).flatMap(([slot, map]) => mapRecord(index, SLOTS.indexOf(slot), map)),
      ),
    ],
    ['COVR', materials.flatMap(({ maps }, index) => (maps.misc?.isCoverage ? record([index]) : []))],
    ['BLOB', blobs.pieces],
  ];
}

function materialRecord(material: Material, text: Pool<string>): ArrayBufferView[] {
  const { diffuse, specular, emissive, shine, opacity, selfIllumination, alphaCutoff, pbr } = material;
  const flags = MATERIAL_FLAGS.reduce((word, name, bit) => word | (material[name] ? 1 << bit : 0), 0);
  const factors = pbr ? [pbr.metalness, pbr.roughness, pbr.normalScale, pbr.occlusionStrength] : [0, 0, 0, 0];
  return record(
    [text.offsetOf(material.name), flags, ALPHA_MODES.indexOf(material.alphaMode)],
    [...diffuse, ...specular, ...emissive, shine, opacity, selfIllumination, alphaCutoff, ...factors],
  );
}

export function viewMaterials(sections: Sections): Material[] {
  const materials = sections.records('MATL', 3, ([name, flags, alphaMode], values): Material => {
    const [diffuse, specular, emissive] = [0, 3, 6].map((at) => values.slice(at, at + 3) as Rgb);
    const [shine, opacity, selfIllumination, alphaCutoff, metalness, roughness, normalScale, occlusionStrength] =
      values.slice(9);
    const [twoSided, usesVertexColours, isPbr] = MATERIAL_FLAGS.map((_, bit) => (flags & (1 << bit)) !== 0);
    return {
      name: sections.name(name),
      alphaMode: itemAt(ALPHA_MODES, alphaMode, 'alpha mode'),
      pbr: isPbr ? { metalness, roughness, normalScale, occlusionStrength } : undefined,
      maps: {},
      diffuse,
      specular,
      emissive,
      shine,
      opacity,
      selfIllumination,
      alphaCutoff,
      twoSided,
      usesVertexColours,
    };
  });

  const imageAt = imageCopier(sections.bytes('BLOB'));
  sections.records(
    'MAPS',
    8,
    ([material, slot, uv, path, start, length, sampling, letters], [bumpScale, ...transform]) => {
      // Like a section, a slot from a later release is skipped.
      if (!SLOTS[slot]) return;
      const swizzle = String.fromCharCode(...SWIZZLE_SHIFTS.map((shift) => (letters >> shift) & 0xff));
      if (uv < 0 || !/^[rgba01]+$/.test(swizzle)) throw damaged('a map names a UV set or a channel that is not there');
      itemAt(materials, material, 'material').maps[SLOTS[slot]] = {
        asked: sections.name(path),
        found: null,
        transform: transform as UvTransform,
        wrap: [itemAt(WRAPS, sampling & 3, 'wrap'), itemAt(WRAPS, (sampling >> 2) & 3, 'wrap')],
        isPixelated: (sampling & MAP_IS_PIXELATED) !== 0,
        isInverted: (sampling & MAP_IS_INVERTED) !== 0 || undefined,
        embedded: length ? imageAt(start, length) : undefined,
        uv,
        bumpScale,
        swizzle,
      };
    },
  );
  sections.records('COVR', 1, ([material]) => {
    const { misc } = itemAt(materials, material, 'material').maps;
    if (misc) misc.isCoverage = true;
  });
  return materials;
}

/** Images are copied out, so that a material can go to another thread without the whole file. */
function imageCopier(blob: Uint8Array): (start: number, length: number) => Uint8Array {
  const copies = new Map<string, Uint8Array>();
  let uncopied = blob.length;
  return (start, length) =>
    getOrInsert(copies, `${start} ${length}`, () => {
      const image = blob.subarray(start, start + length);
      if (start < 0 || image.length !== length || (uncopied -= length) < 0) throw damaged('a map lies outside BLOB');
      return new Uint8Array(image);
    });
}
