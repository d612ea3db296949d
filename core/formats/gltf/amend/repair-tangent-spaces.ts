import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../../../asset/asset.ts';
import { memoize } from '../../../memoize.ts';
import type { Gltf } from '../gltf.ts';
import { materialUsersOf } from '../variants.ts';
import { flatPng } from './flat-image.ts';

interface Directed {
  KHR_materials_clearcoat?: { clearcoatNormalTexture?: GLTF.ITextureInfo };
  KHR_materials_anisotropy?: { anisotropyTexture?: GLTF.ITextureInfo };
}

/**
 * A bumpy clear coat and anisotropy need tangents, which a reader makes only for a normal map. So the material gets a
 * flat one, and no vertex changes.
 */
export function repairTangentSpaces(gltf: Gltf, note: Warn): void {
  const flatTexture = memoize(() => gltf.addTexture({ source: gltf.addImage('flat', flatPng()) }));
  for (const primitive of gltf.primitives) {
    if ('TANGENT' in primitive.attributes && 'NORMAL' in primitive.attributes) continue;
    for (const { material: index = -1 } of materialUsersOf(primitive)) {
      const material = gltf.json.materials?.[index];
      const { KHR_materials_clearcoat: coat, KHR_materials_anisotropy: grain } = (material?.extensions ??
        {}) as Directed;
      if (!material || material.normalTexture || !(coat?.clearcoatNormalTexture ?? grain)) continue;
      const { texCoord } = coat?.clearcoatNormalTexture ?? grain?.anisotropyTexture ?? {};
      material.normalTexture = { index: flatTexture(0), texCoord, scale: 0 };
      note('a clear coat or anisotropy with no tangents to follow, and now has a flat normal map');
    }
  }
}
