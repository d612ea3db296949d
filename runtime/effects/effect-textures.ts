import type { Texture } from 'three';
import type { Effect, TextureParameter } from '../../core/effects/effect.ts';
import { makesCube, samplerTypesOf } from '../../core/effects/texture-files.ts';
import type { Wrap } from '../../core/model/material.ts';
import type { ImageHandle, LoadedEffect, LoadedMaterial } from '../../core/protocol.ts';
import type { Blobs, Textures } from '../textures.ts';
import { CUBE_STAND_IN, flatStandIn, volumeStandIn } from './stand-ins.ts';

export interface TextureSources {
  textures: Textures;
  blobs: Blobs;
  skybox?: ImageHandle[];
}

/** The image that fills a texture parameter for one of the model's materials, unless a stand-in does. */
export function imageFor(
  { name, slot }: TextureParameter,
  loaded: LoadedEffect,
  material?: LoadedMaterial,
): ImageHandle | undefined {
  return loaded.textures.find((texture) => texture.name === name)?.image ?? material?.maps[slot]?.image;
}

/** WebGL2 has no border colour. */
export function wrapOf({ wrap }: TextureParameter): [Wrap, Wrap] {
  const [u, v] = wrap.map((mode) => (mode === 'border' ? 'clamp' : mode));
  return [u, v];
}

/** By parameter, at a time. Effects are older than linear lighting, so they get the texels as stored. */
export function texturesFor(
  effect: Effect,
  loaded: LoadedEffect,
  material: LoadedMaterial | undefined,
  { textures, blobs, skybox }: TextureSources,
): (time: number) => Record<string, Texture> {
  const types = samplerTypesOf(effect);
  const framesOf = (parameter: TextureParameter): Texture[] => {
    const { name, slot, filter, hasMipmaps } = parameter;
    const sampling = {
      wrap: wrapOf(parameter),
      isPixelated: filter === 'nearest',
      hasMipmaps,
      isColour: false,
      readsAllChannels: true,
      isFlipped: !effect.conventions.hasVDown,
    };
    const own = loaded.textures.flatMap((each) => (each.name === name && each.image) || []);
    if (types.get(name) === 'samplerCube') {
      const faces = makesCube(own) ? own : skybox;
      return [faces ? textures.cube(faces, blobs, false) : textures.cubePattern(CUBE_STAND_IN)];
    }
    if (types.get(name) === 'sampler3D')
      return [
        own.length > 0 ? textures.volume(own[0], sampling, blobs) : textures.volumePattern(volumeStandIn(parameter)),
      ];
    const images = own.length > 0 || parameter.isData ? own : [material?.maps[slot]?.image ?? []].flat();
    if (images.length > 0) return images.map((image) => textures.image(image, sampling, blobs));
    return [textures.pattern(flatStandIn(parameter), false)];
  };
  const lists = effect.parameters
    .filter((parameter) => parameter.kind === 'texture')
    .map((parameter) => ({ name: parameter.name, seconds: parameter.frames?.seconds, frames: framesOf(parameter) }));
  return (time) =>
    Object.fromEntries(
      lists.map(({ name, seconds, frames }) => {
        const shown = seconds ? Math.floor((frames.length * time) / seconds) : 0;
        return [name, frames.at(shown % frames.length) ?? frames[0]];
      }),
    );
}
