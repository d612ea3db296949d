import type { GLTF } from '@gltf-transform/core';
import type { SurfacePlace } from '../../../asset/surface-places.ts';
import type { Model } from '../../../model/model.ts';
import { LAYER_MAPS } from '../../../model/layers.ts';
import type { Simplified } from '../../../simplify/simplify.ts';
import { setExtension } from '../extensions.ts';
import { readScene } from '../nodes.ts';
import type { GltfAsset } from '../read-gltf.ts';
import { materialPointersOf, textureInfosOf } from '../references.ts';
import { materialUsersOf, variantMappingsOf } from '../variants.ts';
import { Pruner } from './prune.ts';
import { reducePrimitive } from './reduce-primitive.ts';

/** The textures that a `Material` has slots for, and that can be written again from those. */
const KNOWN_TEXTURES = new Set([
  ...'baseColor metallicRoughness normal occlusion emissive diffuse specularColor mask'
    .split(' ')
    .map((name) => `${name}Texture`),
  ...Object.values(LAYER_MAPS).map(({ property }) => property),
]);

/**
 * The materials, by the file's numbers, whose UVs mean more than the flat model knows: to a variant, a clip, another scene
 * or an extension. `places` are those of the flat model.
 */
export function materialsBoundToUvs({ gltf, primitives }: GltfAsset, places: SurfacePlace[]): Set<number> {
  const { materials = [] } = gltf.json;
  const shown = new Set(places.map(({ surface }) => primitives.get(surface)));
  const used = gltf.primitives
    .filter((primitive) => variantMappingsOf(primitive).length > 0 || !shown.has(primitive))
    .flatMap(materialUsersOf)
    .flatMap(({ material }) => material ?? []);
  const unknown = [...materials.keys()].filter((at) =>
    textureInfosOf(materials[at]).some(({ key }) => !KNOWN_TEXTURES.has(key)),
  );
  return new Set([...used, ...materialPointersOf(gltf.json).keys(), ...unknown]);
}

/** Puts the simplified triangles into the file, and reads its scene again. `source` is the flat model before. */
export function simplifyGltf(
  asset: GltfAsset,
  places: SurfacePlace[],
  source: Model,
  { model: { mesh }, reduction, kept, uvSet }: Simplified,
): GltfAsset {
  const { gltf } = asset;
  const pruner = new Pruner(gltf);
  for (const [run, place] of places.entries()) {
    const primitive = asset.primitives.get(place.surface) as GLTF.IMeshPrimitive;
    const { uvs, normals } = kept[reduction.runs[run].material];
    const reduced = { place, source: source.mesh, reduction, run, mesh, hasNewNormals: !normals, newUvSet: uvSet };
    Object.assign(primitive, reducePrimitive(gltf, primitive, reduced));
    // The images of these are replaced later, each laid out as the one before it.
    for (const { info } of textureInfosOf((!uvs && gltf.json.materials?.[place.surface.material]) || {})) {
      info.texCoord = uvSet || undefined;
      setExtension(info, 'KHR_texture_transform', undefined);
    }
  }
  pruner.pruneGeometry();
  return { ...asset, ...readScene(gltf, asset.materials, asset.variant, () => undefined) };
}
