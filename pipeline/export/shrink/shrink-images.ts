import type { GLTF } from '@gltf-transform/core';
import type { Gltf } from '../../../core/formats/gltf/gltf.ts';
import { normalSurfacesOf } from '../../../core/formats/gltf/normal-surfaces.ts';
import { textureUsesOf } from '../../../core/formats/gltf/texture-uses.ts';
import { imageFormatOf } from '../../../core/images/formats.ts';
import { withMaps } from '../../../core/images/mirror.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import type { TextureSettings } from '../../../core/recipe/texture-settings.ts';
import { COMPRESSED_FORMATS } from '../../textures/encode-map.ts';
import type { SourceMap } from '../../textures/map-decoder.ts';
import { shrinkMaps } from '../../textures/shrink-maps.ts';
import { OFFERS } from '../glb/amend-images.ts';
import { signLiveries } from '../glb/sign-liveries.ts';
import type { Shrinking } from './shrink-gltf.ts';

const formatOf = (gltf: Gltf, image: number): string =>
  imageFormatOf(gltf.bytesOf(gltf.json.images?.[image]?.bufferView ?? -1))?.name ?? '';

/**
 * Scales and encodes the images of textures. One that no texture names is some extension's affair, and stays.
 * It has read the meshes by the time that it first waits.
 */
export async function shrinkImages({ gltf, pruner, settings, warnings, notes }: Shrinking): Promise<void> {
  const { json } = gltf;
  const { textures = [], images = [] } = json;
  const uses = textureUsesOf(json);
  const offers = textures.map((texture) => wantedImagesOf(gltf, texture, settings));
  // Images that share a view are one image. The geometry may renumber the views meanwhile.
  const sources = new Map<GLTF.IBufferView, SourceMap>();
  for (const [texture, numbers] of offers.entries()) {
    for (const number of numbers) {
      const { name = `image ${number + 1}`, bufferView = -1 } = images[number];
      const bytes = gltf.bytesOf(bufferView);
      const source = getOrInsert(sources, gltf.view(bufferView), () => ({
        name,
        read: () => bytes,
        uses: [],
        surfaces: [],
      }));
      for (const use of uses.get(texture) ?? []) source.uses.push(use);
    }
  }

  const sourceOf = (image?: number): SourceMap | undefined =>
    sources.get(gltf.view(images[image ?? -1]?.bufferView ?? -1));
  for (const [texture, surfaces] of normalSurfacesOf(gltf)) {
    const found = surfaces.map((surface) => withMaps(surface, (other) => sourceOf(offers[other]?.[0])));
    for (const image of offers[texture] ?? []) for (const surface of found) sourceOf(image)?.surfaces.push(surface);
  }

  const changed = await shrinkMaps([...sources.values()], settings, { warnings, notes });
  for (const image of images) {
    const view = gltf.view(image.bufferView ?? -1);
    const bytes = changed.get(sources.get(view) as SourceMap);
    if (!bytes) continue;
    gltf.setBytes(view, bytes);
    image.mimeType = `image/${imageFormatOf(bytes)?.name.toLowerCase()}`;
  }
  textures.forEach((texture, at) => offers[at].length > 0 && offerImages(gltf, texture, offers[at]));
  pruner.prune('images');
  for (const [name, format] of Object.entries(OFFERS)) {
    const isRequired = textures.some(({ source, extensions }) => extensions?.[name] && source === undefined);
    if (!isRequired) gltf.undeclare(name);
    if (json.images?.some((_, image) => formatOf(gltf, image) === format)) gltf.declare(name, { isRequired });
  }
  signLiveries(gltf);
}

/** A texture may offer its image in several formats. Where one format is asked for, the best start for that is enough. */
function wantedImagesOf(gltf: Gltf, texture: GLTF.ITexture, { textures, compress }: TextureSettings): number[] {
  const offers = [texture, ...Object.keys(OFFERS).map((name) => texture.extensions?.[name])];
  const all = offers
    .flatMap((offer) => (offer as GLTF.ITexture | undefined)?.source ?? [])
    .filter((image) => gltf.json.images?.[image]?.bufferView !== undefined);
  if (textures === 'keep' || (textures === 'auto' && !compress)) return all;
  const isReady = (format: string): boolean =>
    textures === 'auto' ? COMPRESSED_FORMATS.includes(format) : format.toLowerCase() === textures;
  return [...all.filter((image) => isReady(formatOf(gltf, image))), ...all].slice(0, 1);
}

/** Names each image where its format belongs: in the texture itself, or in an extension. */
function offerImages(gltf: Gltf, texture: GLTF.ITexture, images: number[]): void {
  const old = texture.extensions ?? {};
  const extensions = Object.fromEntries(Object.entries(old).filter(([name]) => !Object.hasOwn(OFFERS, name)));
  delete texture.source;
  for (const source of images) {
    const name = Object.keys(OFFERS).find((each) => OFFERS[each] === formatOf(gltf, source));
    if (name) extensions[name] ??= { ...(old[name] as object | undefined), source };
    else texture.source ??= source;
  }
  texture.extensions = Object.keys(extensions).length > 0 ? extensions : undefined;
}
