import type { GLTF, TextureInfo } from '@gltf-transform/core';
import { KHRTextureTransform } from '@gltf-transform/extensions';
import type { MapRef, UvTransform, Wrap } from '../../../core/model/material.ts';
import type { Output } from './output.ts';

const WRAP_MODES: Record<Wrap, GLTF.TextureWrapMode> = { repeat: 10497, clamp: 33071, mirror: 33648 };
const FILTERS = { nearest: 9728, linear: 9729, trilinear: 9987 } as const;

/** The UV sets that one material needs. */
export interface UvNeeds {
  /** Sets to add after the model's own: each is one of those, transformed. */
  bakedUvs: Pick<MapRef, 'uv' | 'transform'>[];
  uvSetsRead: number;
}

export function haveSameLayout(first: UvNeeds['bakedUvs'][number], second: UvNeeds['bakedUvs'][number]): boolean {
  return first.uv === second.uv && first.transform.every((value, at) => value === second.transform[at]);
}

/** Says how a map is read. A transform that readers of glTF cannot take, or take differently, gets a UV set. */
export function setSampling(
  { document }: Output,
  info: TextureInfo,
  map: MapRef,
  ownSets: number,
  needs: UvNeeds,
): void {
  info.setWrapS(WRAP_MODES[map.wrap[0]]).setWrapT(WRAP_MODES[map.wrap[1]]);
  info.setMagFilter(map.isPixelated ? FILTERS.nearest : FILTERS.linear).setMinFilter(FILTERS.trilinear);

  const steps = map.uv < ownSets ? stepsOf(map.transform) : undefined;
  if (!steps && !needs.bakedUvs.some((other) => haveSameLayout(map, other))) needs.bakedUvs.push(map);
  const set = steps ? map.uv : ownSets + needs.bakedUvs.findIndex((other) => haveSameLayout(map, other));
  info.setTexCoord(set);
  needs.uvSetsRead = Math.max(needs.uvSetsRead, set + 1);

  if (!steps || map.transform.join() === '1,0,0,0,1,0') return;
  const transform = document.createExtension(KHRTextureTransform).createTransform();
  transform.setOffset(steps.offset).setRotation(steps.rotation).setScale(steps.scale);
  info.setExtension(transform.extensionName, transform);
}

/** With v running down, as it does in glTF. Undefined for a shear, or for a turn with an uneven scale. */
function stepsOf([a, b, c, d, e, f]: UvTransform):
  { offset: [number, number]; rotation: number; scale: [number, number] } | undefined {
  const offset: [number, number] = [b + c, 1 - e - f];
  if (b === 0 && d === 0) return { offset, rotation: 0, scale: [a, e] };
  const size = Math.hypot(a, d);
  const isEven = Math.hypot(a - e, b + d) < 1e-6 * size;
  return isEven ? { offset, rotation: Math.atan2(d, a), scale: [size, size] } : undefined;
}
