import type { UniformType } from '../shaders/program.ts';
import type { Effect, TextureFile, TextureParameter } from './effect.ts';

/** How the shaders read each parameter. */
export function samplerTypesOf({ techniques }: Effect): Map<string, UniformType> {
  const uniforms = techniques.flatMap(({ passes }) => passes.flatMap(({ program }) => program.uniforms));
  return new Map(uniforms.map(({ parameter, type }) => [parameter, type]));
}

export function filesOf({ file, faces, frames }: TextureParameter): TextureFile[] {
  return faces ?? frames?.files ?? (file ? [file] : []);
}

/** Six squares of one size, in one image or in six. */
export function makesCube(images: { width: number; height: number; layers?: number }[]): boolean {
  const layers = images.length === 1 ? 6 : 1;
  const isSquare = (image: (typeof images)[number]): boolean =>
    (image.layers ?? 1) === layers && image.width === images[0].width && image.height === layers * image.width;
  return images.length * layers === 6 && images.every(isSquare);
}

export const NO_BORDER = 'WebGL2 has no border colour, so a shader reads the edge of the image there';

/** A white stand-in for a shadow map is the same as its border. */
export function showsBorder({ wrap, slot, file }: TextureParameter): boolean {
  return wrap.includes('border') && (slot !== 'opacity' || file !== undefined);
}

export const NOISY_NAME = /noise|random|dither|jitter|grain/i;
