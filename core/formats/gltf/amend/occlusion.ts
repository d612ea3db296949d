import type { GLTF } from '@gltf-transform/core';
import { getOrInsert, memoize } from '../../../memoize.ts';
import type { Gltf } from '../gltf.ts';
import { materialIn, variantMappingsOf } from '../variants.ts';

export interface Occlusion {
  name: string;
  png: Uint8Array;
  uvSet: number;
}

const [LINEAR, TRILINEAR] = [9729, 9987] as const;

/**
 * Gives each baked primitive its map, in every variant. A material is doubled if it is also used where another map, or
 * none, was baked. A variant with an AO map that went into no bake keeps that. `variant` is the one that was baked.
 */
export function addOcclusion(gltf: Gltf, baked: Map<GLTF.IMeshPrimitive, Occlusion>, variant: number): void {
  const { json } = gltf;
  const materials = (json.materials ??= []);
  const samplerOf = memoize(() => (json.samplers ??= []).push({ magFilter: LINEAR, minFilter: TRILINEAR }) - 1);
  const textureOf = memoize(({ name, png }: Occlusion) =>
    gltf.addTexture({ source: gltf.addImage(name, png), sampler: samplerOf(0) }),
  );
  const originals = structuredClone(materials);
  const authoredOf = (material = -1): string | undefined => {
    const info = (originals[material] as GLTF.IMaterial | undefined)?.occlusionTexture;
    return info && JSON.stringify({ ...info, index: json.textures?.[info.index] });
  };
  const versionsOf = memoize((_material: number | undefined) => new Map<Occlusion | undefined, number | undefined>());

  // The baked ones come first, and so keep their materials' numbers.
  for (const primitive of new Set([...baked.keys(), ...gltf.primitives])) {
    const merged = authoredOf(materialIn(variant, primitive, json));
    for (const user of [primitive, ...variantMappingsOf(primitive)]) {
      const { material } = user;
      const map = [undefined, merged].includes(authoredOf(material)) ? baked.get(primitive) : undefined;
      const versions = versionsOf(material);
      user.material = getOrInsert(versions, map, () => {
        if (!map && (material === undefined || versions.size === 0)) return material;
        const index = material !== undefined && versions.size === 0 ? material : materials.length;
        const version = (materials[index] = structuredClone(originals[material ?? -1] ?? {}));
        if (!map) return index;
        const { extras } = version.occlusionTexture ?? {};
        version.occlusionTexture = { index: textureOf(map), texCoord: map.uvSet || undefined, extras };
        return index;
      });
    }
  }
}
