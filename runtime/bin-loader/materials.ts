import { LineBasicMaterial, PointsMaterial, type Material as ThreeMaterial } from 'three';
import type { Liveries } from '../../core/model/livery.ts';
import type { Material } from '../../core/model/material.ts';
import { parametersOf, type MapTextures } from '../materials/parameters.ts';
import { swizzleOf } from '../materials/unpacking.ts';
import { ShipMaterial } from './ship-material.ts';

export function createMaterial(source: Material, maps: MapTextures, paint?: Liveries): ShipMaterial {
  const { basic, standard, physical, unpacking } = parametersOf(source, maps);
  const { misc } = maps;
  const miscMap = misc && swizzleOf(misc.swizzle, misc.isInverted);
  const material = new ShipMaterial({ ...basic, ...standard, ...physical, userData: { ...source.extras } });
  if (paint) material.setLivery(paint.livery);
  return Object.assign(material, {
    liveries: paint?.liveries ?? [],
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
