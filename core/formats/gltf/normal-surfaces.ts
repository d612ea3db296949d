import type { GLTF } from '@gltf-transform/core';
import { flatnessOf } from '../../geometry/flatness.ts';
import { mayBeFlatMirror, type Surface } from '../../images/mirror.ts';
import { getOrInsert } from '../../memoize.ts';
import { LAYER_MAPS } from '../../model/layers.ts';
import { glossyOf } from './glossy.ts';
import { TRIANGLES, type Gltf } from './gltf.ts';
import { materialUsersOf } from './variants.ts';

interface Coat {
  clearcoatNormalTexture?: GLTF.ITextureInfo;
  clearcoatRoughnessFactor?: number;
  clearcoatRoughnessTexture?: GLTF.ITextureInfo;
}

type Finish = Omit<Surface<number>, 'flatness'>;

const [GREEN, BLUE] = [1, 2];

/** By the number of each normal texture, what it lies on in any variant, if that may be a flat mirror. Maps are textures too. */
export function normalSurfacesOf(gltf: Gltf): Map<number, Surface<number>[]> {
  const flatnesses = new Map<GLTF.IMaterial, number>();
  const mayShine = ([, finish]: [number, Finish]): boolean => mayBeFlatMirror({ ...finish, flatness: 1 });
  for (const primitive of gltf.primitives) {
    let own: number | undefined;
    for (const { material: index = -1 } of materialUsersOf(primitive)) {
      const material = gltf.json.materials?.[index];
      if (!material || flatnesses.get(material) === 1 || !finishesOf(material).some(mayShine)) continue;
      own ??= flatnessOfPrimitive(gltf, primitive);
      flatnesses.set(material, Math.max(flatnesses.get(material) ?? 0, own));
    }
  }
  const surfaces = new Map<number, Surface<number>[]>();
  for (const [material, flatness] of flatnesses)
    for (const [texture, finish] of finishesOf(material))
      getOrInsert(surfaces, texture, () => []).push({ ...finish, flatness });
  return surfaces;
}

function flatnessOfPrimitive(gltf: Gltf, primitive: GLTF.IMeshPrimitive): number {
  const { attributes, mode = TRIANGLES } = primitive;
  // Strips and fans are rare, and are taken for flat.
  if (mode !== TRIANGLES || attributes.POSITION === undefined) return mode > TRIANGLES ? 1 : 0;
  const positions = gltf.floatsAt(attributes.POSITION);
  const normals = attributes.NORMAL === undefined ? undefined : gltf.floatsAt(attributes.NORMAL);
  return flatnessOf(positions, normals, gltf.cornersOf(primitive, positions.length / 3));
}

/** Each normal texture of a material, with the finish of the layer that it bends. */
function finishesOf(material: GLTF.IMaterial): [number, Finish][] {
  const finishes: [number, Finish][] = [];
  if (material.normalTexture) finishes.push([material.normalTexture.index, baseFinishOf(material)]);
  const coat = (material.extensions?.[LAYER_MAPS.clearcoatNormal.extension] ?? {}) as Coat;
  const { clearcoatNormalTexture, clearcoatRoughnessFactor: value = 0, clearcoatRoughnessTexture } = coat;
  const roughness = { value, map: clearcoatRoughnessTexture?.index, channel: GREEN };
  if (clearcoatNormalTexture) finishes.push([clearcoatNormalTexture.index, { roughness, metalness: { value: 0 } }]);
  return finishes;
}

function baseFinishOf(material: GLTF.IMaterial): Finish {
  const glossy = glossyOf(material);
  if (glossy) {
    // Its map can only make it duller, and any specular colour may be a metal's.
    return { roughness: { value: 1 - (glossy.glossinessFactor ?? 1) }, metalness: { value: 1 } };
  }
  const { roughnessFactor = 1, metallicFactor = 1, metallicRoughnessTexture } = material.pbrMetallicRoughness ?? {};
  const map = metallicRoughnessTexture?.index;
  return {
    roughness: { value: roughnessFactor, map, channel: GREEN },
    metalness: { value: metallicFactor, map, channel: BLUE },
  };
}
