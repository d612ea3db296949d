import type { TextureQuality } from '../images/encoding-rules.ts';
import { LIMITS } from '../limits.ts';
import { choiceKind, numberKind } from './kinds.ts';
import { setting, type ValuesOf } from './setting.ts';

const TEXTURE_QUALITIES: TextureQuality[] = ['low', 'normal', 'high', 'lossless'];

/** No image that Drydock reads is larger. */
const ANY_SIZE = LIMITS.imageSide.most;

export const TEXTURE_SETTINGS = {
  textures: setting(
    'Texture format',
    choiceKind(['auto', 'keep', 'png', 'webp', 'ktx2']),
    'auto',
    "the maps' format, where auto is WebP in a compressed file and otherwise keeps each map's own",
  ),
  textureQuality: setting('Texture quality', choiceKind(TEXTURE_QUALITIES), 'normal', 'how closely maps are kept'),
  maxTextureSize: setting(
    'Max texture size',
    numberKind(1, ANY_SIZE, true),
    ANY_SIZE,
    'scale down each map that has a longer side than this',
  ),
};

export type TextureSettings = ValuesOf<typeof TEXTURE_SETTINGS> & { compress?: boolean };

/** Whether an export has anything to do to its maps. */
export function changesTextures({ textures, maxTextureSize, compress = false }: TextureSettings): boolean {
  return maxTextureSize < ANY_SIZE || (textures === 'auto' ? compress : textures !== 'keep');
}
