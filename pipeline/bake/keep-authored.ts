import type { FileSource } from '../../core/files/file-source.ts';
import { collage, type Piece } from '../../core/images/align.ts';
import { widenGrey } from '../../core/images/grey.ts';
import type { Image } from '../../core/images/image.ts';
import { filledWith } from '../../core/images/resample.ts';
import { LIMITS } from '../../core/limits.ts';
import { memoize } from '../../core/memoize.ts';
import { cornerUvsOf } from '../../core/model/corner-uvs.ts';
import { createMapRef, type MapRef, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { leavingOut, MapImages } from '../export/map-images.ts';
import { hasIntactMark } from '../files/marks.ts';
import type { BakedMap } from './bake-model.ts';
import { shadesOf } from './occlusion-png.ts';

const WHITE = filledWith([255, 255, 255, 255]);

/**
 * An output has one place for occlusion, so each map becomes the darker of the bake and the artist's own. Such a map has
 * its strength applied, and grows as far as the artist's needs.
 */
export async function keepAuthored(
  maps: BakedMap[],
  model: Model,
  strength: number,
  files: FileSource,
): Promise<BakedMap[]> {
  const images = new MapImages(files);
  const kept: BakedMap[] = [];
  for (const map of maps) {
    const warnings = new Set(map.warnings);
    const pieces: Piece[] = [];
    for (const index of new Set(model.parts.map((part) => map.material ?? part.material))) {
      const material = model.materials[index];
      const { ao } = material.maps;
      const image = ao && (await authoredOf(material, ao, images).catch(leavingOut('ao', ao, warnings)));
      const cornerUvs = memoize((set: number) => cornerUvsOf(model, index, set));
      pieces.push({ image: image ?? WHITE, layout: image && ao ? ao : createMapRef('', { uv: map.uvSet }), cornerUvs });
    }
    const hasAuthored = pieces.some(({ image }) => image !== WHITE);
    kept.push({ ...map, ...(hasAuthored && darker(map, pieces, strength)), warnings: [...warnings] });
  }
  return kept;
}

/** With the material's strength applied. An earlier bake that nobody has changed is not the artist's. */
async function authoredOf({ pbr }: Material, map: MapRef, images: MapImages): Promise<Image | undefined> {
  if (map.found === null) return undefined;
  const strength = pbr?.occlusionStrength ?? 1;
  return images.once([images.keyOf('ao', map), strength], async () => {
    if (hasIntactMark(map.embedded ?? images.files.read(map.found ?? '', LIMITS.binaryBytes), 'bake')) return undefined;
    const image = await images.read('ao', map);
    const shades = shadesOf(strength);
    return strength === 1 ? image : { ...image, pixels: image.pixels.map((value) => shades[value]) };
  });
}

function darker({ size, maps, uvSet, tile: [u, v] }: BakedMap, pieces: Piece[], strength: number): Partial<BakedMap> {
  const layout = createMapRef('', { uv: uvSet, transform: [1, 0, -u, 0, 1, -v] });
  const [authored, baked] = collage(pieces, {
    image: { width: size, height: size, pixels: widenGrey(maps.ao as Uint8Array) },
    layout,
  });
  const shades = shadesOf(strength);
  const least = new Uint8Array(authored.width * authored.height);
  for (let at = 0; at < least.length; at++) least[at] = Math.min(authored.pixels[4 * at], shades[baked.pixels[4 * at]]);
  return { size: authored.width, maps: { ao: least }, hasAuthored: true };
}
