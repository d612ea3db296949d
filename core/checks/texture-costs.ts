import { gpuBytesOf } from '../images/gpu-size.ts';
import { mapsOf } from '../model/material.ts';
import type { LoadedMaterial } from '../protocol.ts';

export interface TextureCosts {
  /** On an engine's GPU, with mipmaps. */
  textureBytes: number;
  /** The textures that each material binds, added up. */
  samplers: number;
}

export function textureCostsOf(materials: LoadedMaterial[]): TextureCosts {
  const bound = materials.map(
    (material) => new Map(mapsOf(material).flatMap(([, { image }]) => (image ? [[image.key, image] as const] : []))),
  );
  const images = new Map(bound.flatMap((each) => [...each]));
  return {
    textureBytes: [...images.values()].reduce((sum, image) => sum + gpuBytesOf(image, image.gpuFormat), 0),
    samplers: bound.reduce((sum, { size }) => sum + size, 0),
  };
}
