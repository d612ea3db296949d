import type { GLTF } from '@gltf-transform/core';
import { materialPointersOf, textureInfosOf } from '../references.ts';
import { isPixelated, placingOf } from '../textures.ts';

/** How closely the vertices that a material draws must be kept. */
export interface MaterialNeeds {
  /** It may reflect sharply, which shows a normal's error many times over. */
  isGlossy: boolean;
  /** The order of its triangles shows. */
  isBlended: boolean;
  /** By UV set, how many times its maps repeat at most. It is infinite where the least change may pick another texel. */
  repeats: Map<number, number>;
}

const MATTE_ROUGHNESS = 0.4;
const COATS = /clearcoat|transmission|iridescence|anisotropy|Glossiness/;

/** By the number of each material. */
export function needsOfMaterials(json: GLTF.IGLTF): MaterialNeeds[] {
  const pointers = materialPointersOf(json);
  return (json.materials ?? []).map((material, index) => {
    const moved = pointers.get(index) ?? [];
    const repeats = new Map<number, number>();
    for (const { info } of textureInfosOf(material)) {
      const { scale = [1], texCoord = info.texCoord ?? 0 } = placingOf(info);
      const isSharp = isPixelated(json, info.index);
      const own = isSharp || moved.some((pointer) => pointer.endsWith('/scale')) ? [Infinity] : scale.map(Math.abs);
      repeats.set(texCoord, Math.max(repeats.get(texCoord) ?? 0, ...own));
    }
    const { roughnessFactor = 1, metallicRoughnessTexture } = material.pbrMetallicRoughness ?? {};
    const isGlossy =
      roughnessFactor < MATTE_ROUGHNESS ||
      metallicRoughnessTexture !== undefined ||
      moved.length > 0 ||
      Object.keys(material.extensions ?? {}).some((name) => COATS.test(name));
    return { isGlossy, isBlended: material.alphaMode === 'BLEND', repeats };
  });
}
