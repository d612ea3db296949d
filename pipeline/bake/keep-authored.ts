import type { Texels } from '../../core/bake/kinds.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { collage, type Piece } from '../../core/images/align.ts';
import { widenGrey } from '../../core/images/grey.ts';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { filledWith } from '../../core/images/resample.ts';
import { swizzled } from '../../core/images/swizzle.ts';
import { LIMITS } from '../../core/limits.ts';
import { memoize } from '../../core/memoize.ts';
import { cornerUvsOf } from '../../core/model/corner-uvs.ts';
import {
  createMapRef,
  tangentLayoutOf,
  type BakedSlot,
  type MapRef,
  type Material,
} from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { leavingOut, MapImages } from '../export/map-images.ts';
import { hasIntactMark } from '../files/marks.ts';
import type { Bake, BakedMap } from './bake-model.ts';
import { shaded } from './encode-maps.ts';

const WHITE = filledWith([255, 255, 255, 255]);

/**
 * An output has one map in each slot. So baked AO becomes the darker of itself and the artist's own: such a map has its
 * strength applied, and grows as far as the artist's needs. Baked colour keeps the alpha of the map that it replaces.
 * What is replaced outright is named.
 */
export async function keepAuthored(
  { maps, model, slotted }: Bake,
  strength: number,
  files: FileSource,
): Promise<BakedMap[]> {
  const images = new MapImages(files);
  const kept: BakedMap[] = [];
  for (const map of maps) {
    const warnings = new Set(map.warnings);
    const indices = [...new Set(model.parts.map((part) => map.material ?? part.material))];
    const piecesOf = async (slot: 'ao' | 'diffuse'): Promise<Piece[] | undefined> => {
      const pieces: Piece[] = [];
      for (const index of slotted.includes(slot) ? indices : []) {
        const material = model.materials[index];
        const own = material.maps[slot];
        const image = own && (await READERS[slot](material, own, images).catch(leavingOut(slot, own, warnings)));
        const cornerUvs = memoize((set: number) => cornerUvsOf(model, index, set));
        pieces.push({
          image: image ?? WHITE,
          layout: image && own ? own : createMapRef('', { uv: map.uvSet }),
          cornerUvs,
        });
      }
      return pieces.some(({ image }) => image !== WHITE) ? pieces : undefined;
    };
    const [occlusion, holes] = [await piecesOf('ao'), await piecesOf('diffuse')];
    for (const index of indices) for (const loss of lossesOf(model, index, map, slotted, images)) warnings.add(loss);
    kept.push({
      ...map,
      ...(occlusion && { maps: { ...map.maps, ao: darker(map, occlusion, strength) }, hasAuthored: true }),
      ...(holes && { alphas: alphasOf(map, holes) }),
      warnings: [...warnings],
    });
  }
  return kept;
}

/** An earlier bake that nobody has changed is not the artist's. */
function isAuthored({ found, embedded }: MapRef, { files }: MapImages, slot: BakedSlot): boolean {
  if (found === null) return false;
  const bytes = embedded ?? files.read(found, LIMITS.binaryBytes);
  return !hasIntactMark(bytes, 'bake') && !(slot === 'ao' && hasIntactMark(bytes, 'orm'));
}

/** What to keep of a material's map, in red. */
const READERS = {
  /** With the material's strength applied. */
  async ao({ pbr }: Material, map: MapRef, images: MapImages): Promise<Image | undefined> {
    if (map.found === null) return undefined;
    const strength = pbr?.occlusionStrength ?? 1;
    return images.once([images.keyOf('ao', map), strength], async () => {
      if (!isAuthored(map, images, 'ao')) return undefined;
      const image = await images.read('ao', map);
      return { ...image, pixels: shaded(image.pixels, strength) };
    });
  },
  async diffuse({ alphaMode }: Material, map: MapRef, images: MapImages): Promise<Image | undefined> {
    if (map.found === null || alphaMode === 'opaque') return undefined;
    const image = await images.read('diffuse', map);
    return hasAlpha(image) ? swizzled(image, 'aaa1') : undefined;
  },
};

function lossesOf(model: Model, index: number, { uvSet }: BakedMap, slotted: BakedSlot[], images: MapImages): string[] {
  const material = model.materials[index];
  const losses = slotted.flatMap((slot) => {
    const own = slot === 'ao' ? undefined : material.maps[slot];
    return own && isAuthored(own, images, slot) ? `the baked ${slot} map takes the place of "${own.asked}"` : [];
  });
  const layer = tangentLayoutOf({ ...material, maps: { ...material.maps, normal: undefined } });
  if (slotted.includes('normal') && layer && layer.uv !== uvSet)
    losses.push(`the clear coat or anisotropy of "${material.name}" now follows the tangents of UV set ${uvSet}`);
  return losses;
}

function collageOn({ size, uvSet, tile: [u, v] }: BakedMap, pieces: Piece[], base: Uint8Array): [Image, Image] {
  const layout = createMapRef('', { uv: uvSet, transform: [1, 0, -u, 0, 1, -v] });
  return collage(pieces, { image: { width: size, height: size, pixels: widenGrey(base) }, layout });
}

/** Of 8 bits, as the artist's is read. */
function darker(map: BakedMap, pieces: Piece[], strength: number): Uint8Array {
  const openness = map.maps.ao as Texels;
  const bytes = openness instanceof Uint16Array ? Uint8Array.from(openness, (value) => value / 257 + 0.5) : openness;
  const [authored, baked] = collageOn(map, pieces, bytes);
  const shades = shaded(baked.pixels, strength);
  const least = new Uint8Array(authored.width * authored.height);
  for (let at = 0; at < least.length; at++) least[at] = Math.min(authored.pixels[4 * at], shades[4 * at]);
  return least;
}

/** At the size of the bake. */
function alphasOf(map: BakedMap, pieces: Piece[]): Uint8Array {
  const { size } = map;
  const alphas = new Uint8Array(size * size);
  const [{ width, pixels }] = collageOn(map, pieces, alphas);
  const nearest = (at: number): number => Math.floor(((at + 0.5) * width) / size);
  return alphas.map((_, at) => pixels[4 * (nearest(Math.floor(at / size)) * width + nearest(at % size))]);
}
