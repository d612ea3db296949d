import { DoubleSide, FrontSide, Matrix3, ShaderMaterial, type Texture } from 'three';
import { createMapRef, SLOTS, type Slot } from '../../core/model/material.ts';
import type { BakedOcclusion, SceneMaterial } from '../../core/protocol.ts';
import { srgbToLinear } from '../../core/settings/colour.ts';
import { VIEWS } from '../../core/settings/view-settings.ts';
import type { Look } from './look.ts';
import fragmentShader from './shaders/ship.frag.glsl?raw';
import vertexShader from './shaders/ship.vert.glsl?raw';
import type { Blobs, Textures } from './textures.ts';

const COLOUR_SLOTS: Slot[] = ['diffuse', 'emissive'];

const DEFINES = Object.fromEntries([
  ['SLOT_COUNT', SLOTS.length],
  ...SLOTS.map((slot, index) => [slot.toUpperCase(), index]),
  ...VIEWS.map((view, index) => [`VIEW_${view.toUpperCase()}`, index]),
]) as Record<string, number>;

export const uvAttributeOf = (slot: Slot): string => `uv_${slot}`;

/** The window's bake takes the place of the materials' own AO maps. */
export function withOcclusion(materials: SceneMaterial[], baked: BakedOcclusion | undefined): SceneMaterial[] {
  return materials.map((material, index) => {
    const map = baked?.maps.find((each) => (each.material ?? index) === index);
    if (!map) return material;
    const ao = { ...createMapRef('Baked', { uv: map.uvSet }), image: map.image, isChosen: false, isBaked: true };
    return { ...material, maps: { ...material.maps, ao } };
  });
}

export interface MaterialSources {
  look: Look;
  textures: Textures;
  blobs: Blobs;
}

/** All materials share one program, so neither a view nor a new map waits for a compiler. */
export function createShipMaterial(material: SceneMaterial, sources: MaterialSources): ShaderMaterial {
  const { look, textures, blobs } = sources;
  const maps = SLOTS.map((slot): Texture | null => {
    const map = material.maps[slot];
    if (map?.image) return textures.image(map.image, COLOUR_SLOTS.includes(slot), blobs);
    return map && slot === 'diffuse' ? textures.placeholder() : null;
  });
  const uvTransforms = SLOTS.map(
    (slot) => new Matrix3(...(material.maps[slot]?.transform ?? [1, 0, 0, 0, 1, 0]), 0, 0, 1),
  );

  const shader = new ShaderMaterial({
    vertexShader,
    fragmentShader,
    defines: DEFINES,
    side: material.twoSided ? DoubleSide : FrontSide,
    uniforms: {
      ...look.uniforms,
      maps: { value: maps },
      hasMap: { value: maps.map(Boolean).map(Number) },
      uvTransforms: { value: uvTransforms },
      diffuseColour: { value: material.diffuse.map(srgbToLinear) },
      emissiveColour: { value: material.emissive.map(srgbToLinear) },
      selfIllumination: { value: material.selfIllumination },
      opacityIsAlpha: { value: material.maps.opacity?.image?.hasAlpha ?? false },
      occlusionStrength: material.maps.ao?.isBaked ? look.uniforms.bakedStrength : { value: 1 },
    },
  });
  const unmapped = SLOTS.map((slot) => [uvAttributeOf(slot), [0, 0]]);
  Object.assign(shader.defaultAttributeValues, { tangent: [0, 0, 0, 0] }, Object.fromEntries(unmapped));
  return shader;
}
