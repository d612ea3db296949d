import { LineBasicMaterial, PointsMaterial, type Material as ThreeMaterial } from 'three';
import type { Material } from '../../core/model/material.ts';
import { parametersOf, type MapTextures } from '../materials/parameters.ts';
import { swizzleOf } from '../materials/unpacking.ts';
import { ShipMaterial } from './ship-material.ts';

export function createMaterial(source: Material, maps: MapTextures): ShipMaterial {
  const { basic, standard, physical, unpacking } = parametersOf(source, maps);
  const { misc } = maps;
  const miscMap = misc && swizzleOf(misc.swizzle, misc.isInverted);
  return Object.assign(new ShipMaterial({ ...basic, ...standard, ...physical, userData: { ...source.extras } }), {
    miscMap: misc?.texture ?? null,
    miscIsCoverage: source.maps.misc?.isCoverage === true,
    unpacking: { ...unpacking, ...(miscMap && { miscMap }) },
    selfIllumination: source.selfIllumination,
    occludesAllLight: !source.pbr,
  });
}

/** Points and lines are unlit, and points keep their size on the screen, as `GLTFLoader` has them. */
export function looseMaterial(kind: 'points' | 'lines', surface: ShipMaterial): ThreeMaterial {
  const { name, color, opacity, transparent } = surface;
  const shared = { name, color, opacity, transparent };
  return kind === 'points' ? new PointsMaterial({ ...shared, sizeAttenuation: false }) : new LineBasicMaterial(shared);
}
