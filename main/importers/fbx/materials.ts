import { resolveObjectURL } from 'node:buffer';
import { ClampToEdgeWrapping, Loader, LoadingManager, Texture, type MeshPhongMaterial } from 'three';
import { isPlaceholderPath } from '../../../core/formats/reader.ts';
import {
  createMapRef,
  createMaterial,
  NO_MATERIAL,
  type MapRef,
  type Material,
  type Rgb,
  type Slot,
  type Wrap,
} from '../../../core/model/material.ts';
import type { Warn } from '../../../core/scene/scene.ts';
import { bytesOfDataUri, embeddedImage } from '../embedded-image.ts';
import { shineOf } from '../scene-reader.ts';

type ImageRef = Pick<MapRef, 'asked' | 'embedded'>;

/** Stands in for the loader's image loaders, and opens nothing: it only notes what each texture asks for. */
export class TextureNotes extends Loader<Texture> {
  private readonly uris = new Map<Texture, string>();

  constructor() {
    super(new LoadingManager());
    this.manager.addHandler(/^/, this);
  }

  override load(uri: string): Texture {
    const texture = new Texture();
    this.uris.set(texture, uri);
    return texture;
  }

  /** The loader hands over an embedded image as a `blob:` or `data:` URI. */
  async images(warn: Warn): Promise<Map<Texture, ImageRef | undefined>> {
    const byUri = new Map<string, ImageRef | undefined>();
    const names = new Set<string>();
    for (const [{ name }, uri] of this.uris) {
      if (byUri.has(uri)) continue;
      const blob = uri.startsWith('blob:') ? resolveObjectURL(uri) : undefined;
      const bytes = blob ? new Uint8Array(await blob.arrayBuffer()) : bytesOfDataUri(uri);
      if (blob) URL.revokeObjectURL(uri);
      const image = bytes && embeddedImage(name && !names.has(name) ? name : `image ${byUri.size + 1}`, bytes);
      if (bytes && !image) warn(`the image of "${name}" is left out: it is of no kind that Drydock reads`);
      names.add(name);
      byUri.set(uri, bytes || isPlaceholderPath(uri) ? image : { asked: uri });
    }
    return new Map([...this.uris].map(([texture, uri]) => [texture, byUri.get(uri)]));
  }
}

/** The source may be a Lambert material, which has no specular. */
export function readMaterial(source: Partial<MeshPhongMaterial>, images: Map<Texture, ImageRef | undefined>): Material {
  const { name = '', color, specular, emissive, emissiveIntensity = 1, shininess = 0, opacity } = source;
  if (name === Loader.DEFAULT_MATERIAL_NAME) return createMaterial(NO_MATERIAL);
  const textures: [Slot, Texture | null | undefined][] = [
    ['diffuse', source.map],
    ['ao', source.aoMap],
    ['normal', source.normalMap ?? source.bumpMap],
    ['specular', source.specularMap],
    ['emissive', source.emissiveMap],
    ['opacity', source.alphaMap],
  ];
  const maps: Material['maps'] = {};
  for (const [slot, texture] of textures) {
    const image = texture && images.get(texture);
    // The diffuse map in the opacity slot stands for its own alpha, which is a mask already.
    if (!image || (slot === 'opacity' && image.asked === maps.diffuse?.asked)) continue;
    const { repeat, offset, wrapS, wrapT } = texture;
    const [u, v] = [wrapS, wrapT].map((wrap): Wrap => (wrap === ClampToEdgeWrapping ? 'clamp' : 'repeat'));
    const transform = [repeat.x, 0, offset.x, 0, repeat.y, offset.y].map(Number) as MapRef['transform'];
    maps[slot] = createMapRef(image.asked, { ...image, transform, wrap: [u, v] });
  }
  const [diffuse, highlight, glow] = [color, specular, emissive].map((each) => (each?.toArray() ?? [0, 0, 0]) as Rgb);
  return createMaterial(name || NO_MATERIAL, {
    ...{ diffuse, opacity, maps },
    specular: highlight,
    emissive: glow.map((value) => value * emissiveIntensity) as Rgb,
    shine: shineOf(shininess),
  });
}
