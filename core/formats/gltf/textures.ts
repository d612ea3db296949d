import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../diagnostic.ts';
import type { Layout } from '../../images/align.ts';
import { memoize } from '../../memoize.ts';
import {
  mapsOf,
  type MapRef,
  type Material,
  type MinFilter,
  type UvTransform,
  type Wrap,
} from '../../model/material.ts';
import type { Warn } from '../../asset/asset.ts';
import { bytesOfDataUri, embeddedImage, pathOfUri, type ImageRef } from '../embedded-image.ts';
import type { ReadContext } from '../reader.ts';
import { entryOf } from './check-gltf.ts';
import type { Gltf } from './gltf.ts';

export type TextureReader = (info: GLTF.ITextureInfo) => (ImageRef & Partial<MapRef>) | undefined;

interface TextureTransform {
  offset?: number[];
  rotation?: number;
  scale?: number[];
  texCoord?: number;
}

const NEAREST = 9728;
const WRAPS: Record<number, Wrap | undefined> = { 33071: 'clamp', 33648: 'mirror' };
/** All but trilinear, which is the default. */
const MIN_FILTERS: MinFilter[] = [9728, 9729, 9984, 9985, 9986];

export function textureReader(gltf: Gltf, warn: Warn): TextureReader {
  const { json } = gltf;
  const names = new Set<string>();
  const readImage = memoize((index: number): ImageRef | undefined => {
    const { name, uri, bytes } = imageIn(gltf, index);
    if (!bytes) return uri ? { asked: pathOfUri(uri) } : undefined;
    const image = embeddedImage(name && !names.has(name) ? name : `image ${index + 1}`, bytes);
    names.add(name ?? '');
    if (!image) warn(`image ${index} is not drawn: it is of no kind that Drydock reads`);
    return image;
  });

  return (info) => {
    const source = sourceOf(json, info);
    if (source === undefined) return undefined;
    const [image, layout] = [readImage(source), layoutOf(json, info)];
    return image && { ...image, ...layout };
  };
}

/** Its `bytes` are undefined where it lies in a file of its own. */
export function imageIn(gltf: Gltf, index: number): { name?: string; uri: string; bytes?: Uint8Array } {
  const { name, uri = '', bufferView } = entryOf(gltf.json.images, index, 'image');
  if (bufferView !== undefined) entryOf(gltf.json.bufferViews, bufferView, 'buffer view');
  return { name, uri, bytes: bufferView === undefined ? bytesOfDataUri(uri) : gltf.bytesOf(bufferView) };
}

/** The number of its image. */
export function sourceOf(json: GLTF.IGLTF, info: GLTF.ITextureInfo): number | undefined {
  const texture = entryOf(json.textures, info.index, 'texture');
  // Extensions offer the image as WebP, KTX2 or DDS. A plain one beside them is the original.
  const offers = [texture, ...Object.values(texture.extensions ?? {})] as GLTF.ITexture[];
  return offers.find((offer) => offer.source !== undefined)?.source;
}

export const placingOf = ({ extensions }: GLTF.ITextureInfo): TextureTransform =>
  extensions?.KHR_texture_transform ?? {};

export const isPixelated = ({ textures = [], samplers = [] }: GLTF.IGLTF, texture: number): boolean =>
  samplers[textures[texture]?.sampler ?? -1]?.magFilter === NEAREST;

export function layoutOf(json: GLTF.IGLTF, info: GLTF.ITextureInfo): Layout {
  const texture = entryOf(json.textures, info.index, 'texture');
  const sampler = texture.sampler === undefined ? {} : entryOf(json.samplers, texture.sampler, 'sampler');
  const placing = placingOf(info);
  const [uv, transform] = [placing.texCoord ?? info.texCoord ?? 0, transformOf(placing)];
  if (!(Number.isInteger(uv) && uv >= 0 && transform.every(Number.isFinite)))
    throw new InputError(`texture ${info.index} has a UV set or a transform that is not a number`);
  const wrap: MapRef['wrap'] = [WRAPS[sampler.wrapS ?? 0] ?? 'repeat', WRAPS[sampler.wrapT ?? 0] ?? 'repeat'];
  const minFilter = MIN_FILTERS.find((filter) => filter === sampler.minFilter);
  return { uv, transform, wrap, isPixelated: isPixelated(json, info.index), minFilter };
}

/** Looks for the image files that no slot of these materials names: another variant's, say. */
export function findOtherImages({ images = [] }: GLTF.IGLTF, shown: Material[], { findCompanion }: ReadContext): void {
  const inSlots = new Set(shown.flatMap(mapsOf).map(([, { asked }]) => asked));
  const paths = images.flatMap(({ uri }) => (uri && !/^data:/i.test(uri) ? pathOfUri(uri) : []));
  for (const path of new Set(paths)) if (!inSlots.has(path)) findCompanion(path, [path]);
}

/** glTF's v runs down the image, so v is turned over on the way in and on the way out. */
function transformOf({ offset = [0, 0], rotation = 0, scale = [1, 1] }: TextureTransform): UvTransform {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const [a, b, d, e] = [cos * scale[0], sin * scale[1], -sin * scale[0], cos * scale[1]];
  return [a, 0 - b, b + offset[0], 0 - d, e, 1 - e - offset[1]];
}
