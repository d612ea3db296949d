// What the encoders decide without encoding anything. `check` goes by the same rules when it counts texture memory.

import type { Size } from './reduce.ts';
import type { Treatment } from './treatment.ts';

export type TextureQuality = 'low' | 'normal' | 'high' | 'lossless';

/** A map that is longer than this for its width, and would become less than a texel thin, is a row of colours. */
const STRIP_ASPECT = 15;
/** The encoder takes no more at once. UASTC can be made in strips, but all of an ETC1S shares one codebook. */
const MOST_ETC1S_TEXELS = 12 << 20;
/** A smaller image has little to save, and each of its texels is seen large. */
const FEWEST_ETC1S_TEXELS = 128 * 128 + 1;

export const MUST_BE_LOSSLESS = 'it must stay lossless';

/** Such a map is not scaled down. */
export const isStrip = ({ width, height }: Size, maxTextureSize: number): boolean =>
  Math.max(width / height, height / width) > Math.max(maxTextureSize, STRIP_ASPECT);

/** Basis has no lossless form, and KHR_texture_basisu allows nothing but Basis. */
export function whyNotKtx2(
  { isExact, cutsHoles }: Treatment,
  hasAlpha: boolean,
  quality: TextureQuality,
): string | undefined {
  if (isExact || quality === 'lossless') return MUST_BE_LOSSLESS;
  return cutsHoles && hasAlpha ? 'its alpha cuts holes, and must stay lossless' : undefined;
}

/** A block of ETC1S is one colour in several shades, so channels that have nothing to do with each other get mixed. */
export function suitsEtc1s(
  { width, height, hasAlpha, isGrey }: Size & { hasAlpha: boolean; isGrey?: () => boolean },
  { kind, channels, isUnderMask }: Treatment,
  quality: TextureQuality,
): boolean {
  if (quality === 'high' || hasAlpha || kind === 'normal' || isUnderMask) return false;
  if (width * height < FEWEST_ETC1S_TEXELS || width * height > MOST_ETC1S_TEXELS) return false;
  return kind === 'colour' || quality === 'low' || (channels.length === 1 && isGrey?.() === true);
}
