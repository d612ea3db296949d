import type { GLTF } from '@gltf-transform/core';
import CRC32 from 'crc-32';
import { liveryOf } from '../livery-extension.ts';
import { layoutOf, sourceOf } from '../textures.ts';
import { propertiesIn, valueOf } from './plain-values.ts';

/** What another tool may leave out, since it is glTF's default. */
const USUAL: Record<string, unknown> = {
  baseColorFactor: [1, 1, 1, 1],
  diffuseFactor: [1, 1, 1, 1],
  emissiveFactor: [0, 0, 0],
  metallicFactor: 1,
  roughnessFactor: 1,
  emissiveStrength: 1,
};

/**
 * Of a material's mask, its plain values and the painted ones in their place. Images count by their bytes, and numbers
 * as floats, so a file that was only repacked has the same.
 */
export function liveryChecksumOf(
  json: GLTF.IGLTF,
  material: GLTF.IMaterial,
  checksumOfImage: (image: number) => number,
): number {
  const { maskTexture, plain = {} } = liveryOf(material) ?? {};
  const values = propertiesIn(plain).flatMap((property) => [
    plain[property],
    valueOf(material, property) ?? USUAL[property],
  ]);
  const facts = [maskTexture, ...values].map((value) => {
    if (typeof value !== 'object' || !value || Array.isArray(value)) return value;
    const info = value as GLTF.ITextureInfo;
    const { uv, transform } = layoutOf(json, info);
    return [String(checksumOfImage(sourceOf(json, info) ?? -1) >>> 0), uv, transform];
  });
  const text = JSON.stringify(facts, (_, value: unknown) => (typeof value === 'number' ? value.toFixed(4) : value));
  return CRC32.str(text) >>> 0;
}
