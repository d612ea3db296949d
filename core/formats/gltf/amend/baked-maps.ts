import type { GLTF } from '@gltf-transform/core';
import { getOrInsert, memoize } from '../../../memoize.ts';
import type { BakedSlot } from '../../../model/material.ts';
import { FLOAT, lanesOf } from '../elements.ts';
import { glossyOf } from '../glossy.ts';
import type { Gltf } from '../gltf.ts';
import { materialIn } from '../variants.ts';
import { changeMaterials } from './material-versions.ts';

export interface BakedTexture {
  name: string;
  png: Uint8Array;
  uvSet: number;
  /** By material: its metallic-roughness image, with this map in the red. */
  orms?: Map<number | undefined, Uint8Array>;
}

const [LINEAR, TRILINEAR] = [9729, 9987] as const;

const whiteOf = (factor?: number[]): number[] | undefined => factor && [1, 1, 1, factor[3]];

/** A baked map already holds the strength, the scale or the colour that the material had. */
function put(material: GLTF.IMaterial, slot: BakedSlot, info: GLTF.ITextureInfo): void {
  if (slot === 'diffuse') return putBaseColour(material, info);
  const key = slot === 'ao' ? 'occlusionTexture' : 'normalTexture';
  material[key] = { ...info, extras: material[key]?.extras };
}

/** For a map that has the material's colour multiplied in. */
export function putBaseColour(material: GLTF.IMaterial, info: GLTF.ITextureInfo): void {
  const [pbr, glossy] = [(material.pbrMetallicRoughness ??= {}), glossyOf(material)];
  pbr.baseColorTexture = { ...info, extras: pbr.baseColorTexture?.extras };
  pbr.baseColorFactor = whiteOf(pbr.baseColorFactor);
  if (glossy) Object.assign(glossy, { diffuseTexture: { ...info }, diffuseFactor: whiteOf(glossy.diffuseFactor) });
}

/**
 * Gives each baked primitive its map, in every variant. A material is doubled if it is also used where another map, or
 * none, was baked. A variant keeps a map of its own that went into no bake, and its own colour. `variant` is the one
 * that was baked.
 */
export function addBakedMaps(
  gltf: Gltf,
  slot: BakedSlot,
  baked: Map<GLTF.IMeshPrimitive, BakedTexture>,
  variant: number,
): void {
  const { json } = gltf;
  const samplerOf = memoize(() => (json.samplers ??= []).push({ magFilter: LINEAR, minFilter: TRILINEAR }) - 1);
  const textureOf = memoize(({ name, png }: BakedTexture) =>
    gltf.addTexture({ source: gltf.addImage(name, png), sampler: samplerOf(0) }),
  );
  const packedTextures = new Map<Uint8Array, number>();
  const originals = structuredClone(json.materials ?? []);
  const authoredOf = (material = -1): string | undefined => {
    if (slot === 'diffuse') return String(material);
    const info = (originals[material] as GLTF.IMaterial | undefined)?.[
      slot === 'ao' ? 'occlusionTexture' : 'normalTexture'
    ];
    return info && JSON.stringify({ ...info, index: json.textures?.[info.index] });
  };

  function give(version: GLTF.IMaterial, map: BakedTexture, orm: Uint8Array | undefined): void {
    const surface = version.pbrMetallicRoughness?.metallicRoughnessTexture;
    const texCoord = map.uvSet || undefined;
    if (!orm || !surface) return put(version, slot, { index: textureOf(map), texCoord });
    const old = json.textures?.[surface.index];
    const name = json.images?.[old?.source ?? -1]?.name ?? map.name;
    surface.index = getOrInsert(packedTextures, orm, () =>
      gltf.addTexture({ ...old, source: gltf.addImage(name, orm) }),
    );
    put(version, slot, { index: surface.index, texCoord });
  }

  changeMaterials(
    gltf,
    baked.keys(),
    (primitive) => {
      const merged = authoredOf(materialIn(variant, primitive, json));
      return (material) => ([undefined, merged].includes(authoredOf(material)) ? baked.get(primitive) : undefined);
    },
    (version, map, material) => give(version, map, map.orms?.get(material)),
  );
  if (slot === 'diffuse') for (const primitive of baked.keys()) setColoursAside(gltf, primitive);
}

/** They would tint the baked colour. They become the last set, and only their alpha stays in the first. */
function setColoursAside(gltf: Gltf, { attributes }: GLTF.IMeshPrimitive): void {
  if (!('COLOR_0' in attributes)) return;
  const accessor = gltf.accessor(attributes.COLOR_0);
  const lanes = lanesOf(accessor);
  const white = gltf.floatsOf(accessor).map((value, at) => (at % lanes === 3 ? value : 1));
  const sets = Object.keys(attributes).filter((name) => name.startsWith('COLOR_')).length;
  attributes[`COLOR_${sets}`] = attributes.COLOR_0;
  attributes.COLOR_0 = gltf.add(white, { type: accessor.type, componentType: FLOAT });
}
