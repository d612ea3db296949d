import type { Texture } from 'three';
import type { Effect, TextureParameter } from '../../core/effects/effect.ts';
import type { Slot, Wrap } from '../../core/model/material.ts';
import type { ImageHandle, LoadedEffect, SceneMaterial } from '../../core/protocol.ts';
import type { Blobs, Textures } from '../viewport/textures.ts';

/** Two colours, laid in checks. */
const STAND_INS: Partial<Record<Slot, [number[], number[]]>> = {
  diffuse: [
    [180, 184, 192],
    [78, 84, 98],
  ],
  normal: [
    [128, 128, 255],
    [128, 128, 255],
  ],
  misc: [
    [0, 0, 0],
    [0, 0, 0],
  ],
  emissive: [
    [0, 0, 0],
    [0, 0, 0],
  ],
};
const WHITE = [255, 255, 255];

export interface TextureSources {
  textures: Textures;
  blobs: Blobs;
  skybox?: ImageHandle[];
}

/** The image that fills a texture parameter for one of the model's materials, unless a stand-in does. */
export function imageFor(
  { name, slot }: TextureParameter,
  loaded: LoadedEffect,
  material?: SceneMaterial,
): ImageHandle | undefined {
  return loaded.textures.find((texture) => texture.name === name)?.image ?? material?.maps[slot]?.image;
}

/** Effects are older than linear lighting, so they get the texels as stored. */
export function texturesFor(
  effect: Effect,
  loaded: LoadedEffect,
  material: SceneMaterial | undefined,
  sources: TextureSources,
): Record<string, Texture> {
  const { textures, blobs, skybox } = sources;
  const types = new Map(
    effect.techniques.flatMap(({ passes }) =>
      passes.flatMap(({ program }) => program.uniforms.map(({ parameter, type }) => [parameter, type] as const)),
    ),
  );
  const textureOf = (parameter: TextureParameter): Texture => {
    const { name, slot, wrap, filter, hasMipmaps } = parameter;
    if (types.get(name) === 'samplerCube') return skybox ? textures.cube(skybox, blobs, false) : textures.plainCube();
    if (types.get(name) === 'sampler3D') return textures.plainVolume();
    const sampling = {
      wrap: wrap.map((mode) => (mode === 'border' ? 'clamp' : mode)) as [Wrap, Wrap],
      isPixelated: filter === 'nearest',
      hasMipmaps,
      isColour: false,
      isFlipped: !effect.conventions.hasVDown,
    };
    const image = imageFor(parameter, loaded, material);
    if (image) return textures.image(image, sampling, blobs);
    const plain = parameter.standIn?.slice(0, 4).map((value) => Math.round(255 * value));
    return textures.checks(plain ? [plain, plain] : (STAND_INS[slot] ?? [WHITE, WHITE]), false);
  };
  return Object.fromEntries(
    effect.parameters.flatMap((parameter) =>
      parameter.kind === 'texture' ? [[parameter.name, textureOf(parameter)]] : [],
    ),
  );
}
