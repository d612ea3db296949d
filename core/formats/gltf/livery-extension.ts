// What lets a painted GLB be painted again. docs/livery-extension.md describes it.
import type { GLTF } from '@gltf-transform/core';
import type { Livery, PaintJob } from '../../model/livery.ts';

export const LIVERY = 'DRYDOCK_livery';

/** Colours are sRGB from 0 to 255, as they are typed. */
export interface RootLivery {
  /** The paint job of the default materials. */
  livery: PaintJob;
  liveries?: Livery[];
}

/** What paint has replaced in a material, under glTF's own names. `null` stands for a property that it did not have. */
export interface PlainValues {
  baseColorFactor?: number[] | null;
  baseColorTexture?: GLTF.ITextureInfo | null;
  metallicFactor?: number | null;
  roughnessFactor?: number | null;
  metallicRoughnessTexture?: GLTF.ITextureInfo | null;
  emissiveFactor?: number[] | null;
  emissiveTexture?: GLTF.ITextureInfo | null;
  emissiveStrength?: number | null;
  transmissionTexture?: GLTF.ITextureInfo | null;
  diffuseFactor?: number[] | null;
  diffuseTexture?: GLTF.ITextureInfo | null;
  specularGlossinessTexture?: GLTF.ITextureInfo | null;
}

export interface MaterialLivery {
  /** The misc map. It holds data, not sRGB. */
  maskTexture: GLTF.ITextureInfo;
  /** See `MapRef.isCoverage`. */
  coverage?: boolean;
  /** The share of the painted colour that ignores light, below 1. The plain values are without it. */
  selfIllumination?: number;
  /** A property that is not here is plain in the material itself. */
  plain?: PlainValues;
  /** Of the images and factors that belong together. It tells whether another tool has changed any. */
  checksum?: number;
}

type Extensible = Pick<GLTF.IMaterial, 'extensions'>;

export const liveryOf = ({ extensions }: Extensible): MaterialLivery | undefined =>
  extensions?.[LIVERY] as MaterialLivery | undefined;
