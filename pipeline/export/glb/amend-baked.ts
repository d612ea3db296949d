import type { GLTF } from '@gltf-transform/core';
import type { SurfacePlace } from '../../../core/asset/surface-places.ts';
import type { FileSource } from '../../../core/files/file-source.ts';
import { stemOf } from '../../../core/files/paths.ts';
import { addBakedMaps, type BakedTexture } from '../../../core/formats/gltf/amend/baked-maps.ts';
import { materialUsersOf } from '../../../core/formats/gltf/variants.ts';
import { groupBy } from '../../../core/group-by.ts';
import { areAlike } from '../../../core/images/align.ts';
import { imageFormatOf } from '../../../core/images/formats.ts';
import { BAKED_SLOTS, createMapRef, type Material } from '../../../core/model/material.ts';
import { orUndefined } from '../../../core/or-undefined.ts';
import { bakedMapFor } from '../export-request.ts';
import type { Amendment } from './amend.ts';

type Baked = Map<GLTF.IMeshPrimitive, BakedTexture>;

/** Puts the baked maps that have a slot into the materials. `wanted` has a material for each of the asset's. */
export async function amendBaked(
  amendment: Amendment,
  places: SurfacePlace[],
  wanted: Material[],
  files: FileSource,
): Promise<void> {
  const { source, output } = amendment;
  const { asset } = source;
  const flat = source.flatten();
  const textures = amendment.baked.map((map) => ({ ...map, name: `${stemOf(output)}.${map.kind}` }));
  for (const slot of BAKED_SLOTS) {
    const baked: Baked = new Map();
    for (const { surface } of places) {
      const primitive = asset.primitives.get(surface);
      const map = bakedMapFor(textures, slot, flat.materialNumbers[surface.material]);
      if (primitive && map) baked.set(primitive, map);
    }
    if (slot === 'ao') await packOcclusion(amendment, baked, wanted, files);
    if (baked.size > 0) addBakedMaps(asset.gltf, slot, baked, asset.variant);
  }
}

/** Finds the metallic-roughness images that lie as the bake does, and makes each again with the bake in its red. */
async function packOcclusion(
  { source }: Amendment,
  baked: Baked,
  wanted: Material[],
  files: FileSource,
): Promise<void> {
  const { gltf } = source.asset;
  const uses = [...baked].flatMap(([primitive, map]) =>
    materialUsersOf(primitive).flatMap(({ material: index = -1 }) => {
      const info = gltf.json.materials?.[index]?.pbrMetallicRoughness?.metallicRoughnessTexture;
      const texture = gltf.json.textures?.[info?.index ?? -1];
      return texture && !texture.extensions && wanted[index] ? [{ index, map, image: texture.source }] : [];
    }),
  );
  if (uses.length === 0) return;
  const [{ bytesOf }, { MapImages }, { MapMerger }] = await Promise.all([
    import('../../images/load-image.ts'),
    import('../map-images.ts'),
    import('../merge-maps.ts'),
  ]);
  const images = new MapImages(files);
  for (const users of groupBy(uses, ({ image }) => image).values()) {
    // One that materials with bakes of their own share would be stored once for each.
    if (users.some(({ map }) => map !== users[0].map)) continue;
    for (const { index, map } of users) {
      const { metalrough, roughness, metalness } = wanted[index].maps;
      const ao = createMapRef(`${map.name}.png`, { uv: map.uvSet, found: '', embedded: map.png });
      if (!metalrough || (roughness ?? metalness) || !areAlike(metalrough, ao)) continue;
      // As a PNG, a JPEG or a compressed texture would grow many times.
      const stored = orUndefined(() => bytesOf(images.requestFor('metalrough', metalrough), files));
      if (!stored || imageFormatOf(stored)?.name !== 'PNG') continue;
      // Embedding tells of an image that is missing or damaged.
      const merger = new MapMerger(images, source.flatten().model, 0, new Set());
      const orm = await merger.orm({ ...wanted[index], maps: { metalrough, ao } });
      if (orm.ao?.embedded && orm.ao === orm.metalrough) (map.orms ??= new Map()).set(index, orm.ao.embedded);
    }
  }
}
