import type { GLTF } from '@gltf-transform/core';
import type { MapRef, UvTransform, Wrap } from '../../../core/model/material.ts';
import type { Output } from '../../../core/formats/gltf/write/output.ts';

const WRAP_MODES: Record<Wrap, GLTF.TextureWrapMode> = { repeat: 10497, clamp: 33071, mirror: 33648 };
const FILTERS = { nearest: 9728, linear: 9729, trilinear: 9987 } as const;

/** The UV sets that one material needs. */
export interface UvNeeds {
  /** Sets to add after the model's own: each is one of those, transformed. */
  bakedUvs: Pick<MapRef, 'uv' | 'transform'>[];
  uvSetsRead: number;
}

export function samplerOf({
  wrap,
  isPixelated,
  minFilter,
}: Pick<MapRef, 'wrap' | 'isPixelated' | 'minFilter'>): GLTF.ISampler {
  return {
    wrapS: WRAP_MODES[wrap[0]],
    wrapT: WRAP_MODES[wrap[1]],
    magFilter: isPixelated ? FILTERS.nearest : FILTERS.linear,
    minFilter: minFilter ?? FILTERS.trilinear,
  };
}

/** Says how a map is read. A transform that readers of glTF cannot take, or take differently, gets a UV set. */
export function textureInfo(
  output: Output,
  image: number,
  map: MapRef,
  ownSets: number,
  needs: UvNeeds,
): GLTF.ITextureInfo {
  const sampler = output.addShared('samplers', samplerOf(map));
  const steps = map.uv < ownSets ? stepsOf(map.transform) : undefined;
  const isAlike = ({ uv, transform }: UvNeeds['bakedUvs'][number]): boolean =>
    uv === map.uv && transform.every((value, at) => value === map.transform[at]);
  if (!steps && !needs.bakedUvs.some(isAlike)) needs.bakedUvs.push(map);
  const set = steps ? map.uv : ownSets + needs.bakedUvs.findIndex(isAlike);
  needs.uvSetsRead = Math.max(needs.uvSetsRead, set + 1);

  const info: GLTF.ITextureInfo = {
    index: output.addShared('textures', { source: image, sampler }),
    texCoord: set || undefined,
  };
  if (steps && map.transform.join() !== '1,0,0,0,1,0') output.extend(info, 'KHR_texture_transform', steps);
  return info;
}

/** With v running down, as it does in glTF. Undefined for a shear, or for a turn with an uneven scale. */
export function stepsOf([a, b, c, d, e, f]: UvTransform):
  { offset: [number, number]; rotation: number; scale: [number, number] } | undefined {
  const offset: [number, number] = [b + c, 1 - e - f];
  if (b === 0 && d === 0) return { offset, rotation: 0, scale: [a, e] };
  const size = Math.hypot(a, d);
  const isEven = Math.hypot(a - e, b + d) < 1e-6 * size;
  return isEven ? { offset, rotation: Math.atan2(d, a), scale: [size, size] } : undefined;
}
