import { gpuBytesOf, type GpuFormat } from '../images/gpu-size.ts';
import { mapsOf, type Slot } from '../model/material.ts';

interface CountedImage {
  /** Without one, only the same object is the same image. */
  key?: string;
  width: number;
  height: number;
  gpuFormat?: GpuFormat;
}

export interface TextureCosts {
  /** On an engine's GPU, with mipmaps. */
  textureBytes: number;
  /** The textures that each material binds, added up. */
  samplers: number;
}

export const textureBytesOf = (images: CountedImage[]): number =>
  images.reduce((sum, image) => sum + gpuBytesOf(image, image.gpuFormat), 0);

export function textureCostsOf(materials: { maps: Partial<Record<Slot, { image?: CountedImage }>> }[]): TextureCosts {
  const bound = materials.map(
    (material) =>
      new Map(mapsOf(material).flatMap(([, { image }]) => (image ? [[image.key ?? image, image] as const] : []))),
  );
  const images = new Map(bound.flatMap((each) => [...each]));
  return {
    textureBytes: textureBytesOf([...images.values()]),
    samplers: bound.reduce((sum, { size }) => sum + size, 0),
  };
}
