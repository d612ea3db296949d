import { DataTexture, FileLoader, Texture, type Loader } from 'three';
import { messageOf, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { imageFormatOf } from '../../core/images/formats.ts';
import { toImage } from '../../core/images/half.ts';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { asNormals } from '../../core/images/normals.ts';
import { valuesOf } from '../../core/images/swizzle.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { needsMoving } from '../../core/model/layers.ts';
import { bumpScaleOf, isColourSlot, mapsOf, type MapRef, type Material, type Slot } from '../../core/model/material.ts';
import type { MapTexture, MapTextures } from '../materials/parameters.ts';
import { asMap, FLIP_V, isSrgb, transformOf } from '../textures.ts';
import { decodeImage, pixelsOf, type Decoded } from './images.ts';

/** three.js reads no more UV sets than this. */
const CHANNELS = 4;

/** The UV set in each of three.js's channels. A later set that the material reads takes the place of one that it does not. */
export function uvSetsOf(material: Material): number[] {
  const read = new Set(mapsOf(material).map(([, { uv }]) => uv));
  const later = [...read].filter((set) => set >= CHANNELS);
  return Array.from({ length: CHANNELS }, (_, set) => (read.has(set) ? set : (later.shift() ?? set)));
}

/** Fetches and decodes each image of one `.bin` once. */
export class MapLoader {
  readonly diagnostics: Diagnostic[] = [];
  private readonly decoded = new Map<unknown, Promise<Decoded | Texture>>();
  private readonly textures = new Map<string, Promise<Texture>>();
  private readonly numbers = new Map<unknown, number>();

  constructor(
    private readonly loader: Loader,
    private readonly path: string,
    private readonly ktx2Loader: Loader<Texture> | null,
  ) {}

  /** A map that cannot be loaded is left out, with a warning. */
  async load(material: Material): Promise<MapTextures> {
    const maps: MapTextures = {};
    const loading = mapsOf(material).map(async ([slot, map]) => {
      try {
        maps[slot] = await this.loadMap(material, slot, map);
      } catch (error) {
        const message = `the ${slot} map of "${material.name}" is left out: ${messageOf(error)}`;
        this.diagnostics.push(warning(message, { file: map.embedded ? map.asked : this.urlOf(map) }));
      }
    });
    await Promise.all(loading);
    return maps;
  }

  private async loadMap(material: Material, slot: Slot, map: MapRef): Promise<MapTexture> {
    const channel = uvSetsOf(material).indexOf(map.uv);
    if (channel < 0) throw new Error(`three.js reads only ${CHANNELS} UV sets in one material`);
    const image = await getOrInsert(this.decoded, imageOf(map), () => this.decode(map));
    const bumpScale = bumpScaleOf(slot, map);
    const number = getOrInsert(this.numbers, image, () => this.numbers.size);
    const moves = needsMoving(slot, map);
    const shared = await getOrInsert(
      this.textures,
      [number, bumpScale, isColourSlot(slot), moves && [slot, map.swizzle]].join(),
      async () =>
        moves && !(image instanceof Texture)
          ? dataTextureOf(valuesOf(imageIn(image, isColourSlot(slot)), slot, map))
          : textureOf(image, isColourSlot(slot), bumpScale),
    );

    // Copies that are sampled alike share one texture on the GPU.
    const hasSameImage = (other: Slot): boolean => imageOf(material.maps[other]) === imageOf(map);
    const isColour = isSrgb(slot, moves ? { swizzle: 'rgba' } : map, hasSameImage);
    const texture = asMap(shared.clone(), {
      ...map,
      isColour,
      hasMipmaps: !(image instanceof Texture) || image.mipmaps.length > 1,
    });
    if (image instanceof Texture) texture.generateMipmaps = image.generateMipmaps;
    // A GLB's v runs downwards, and so does that of the geometry here.
    const matrix = transformOf(map).multiply(FLIP_V).premultiply(FLIP_V);
    Object.assign(texture, { name: map.asked, channel });
    if (!matrix.equals(texture.matrix)) Object.assign(texture, { matrix, matrixAutoUpdate: false });

    if (moves && !(image instanceof Texture)) return { texture, swizzle: 'rgba', hasAlpha: true };
    // Only for opacity is it worth looking at the pixels.
    const mayHaveAlpha =
      slot !== 'opacity' || (map.swizzle === 'rgba' && !(image instanceof Texture) && hasAlpha(imageIn(image, true)));
    return { texture, swizzle: map.swizzle, isInverted: map.isInverted, hasAlpha: mayHaveAlpha };
  }

  private async decode(map: MapRef): Promise<Decoded | Texture> {
    const { manager, requestHeader, withCredentials } = this.loader;
    const embedded = map.embedded as Uint8Array<ArrayBuffer> | undefined;
    const handler = manager.getHandler(map.asked) as Loader<Texture> | null;
    if (handler) return embedded ? loadBytes(handler, embedded) : handler.loadAsync(this.urlOf(map));
    const files = new FileLoader(manager).setResponseType('arraybuffer');
    files.setRequestHeader(requestHeader).setWithCredentials(withCredentials);
    const bytes = embedded ?? new Uint8Array((await files.loadAsync(this.urlOf(map))) as ArrayBuffer);
    if (imageFormatOf(bytes)?.name !== 'KTX2') return decodeImage(bytes);
    if (!this.ktx2Loader) throw new Error('it is a KTX2, so call setKTX2Loader first');
    return loadBytes(this.ktx2Loader, bytes);
  }

  /** Always from the folder of the `.bin`: a map that was missing keeps its source's path, which may name a host. */
  private urlOf({ asked }: MapRef): string {
    return this.path + asked.split(/[\\/]/).filter(Boolean).map(encodeURIComponent).join('/');
  }
}

function loadBytes(loader: Loader<Texture>, bytes: Uint8Array<ArrayBuffer>): Promise<Texture> {
  const url = URL.createObjectURL(new Blob([bytes]));
  return loader.loadAsync(url).finally(() => URL.revokeObjectURL(url));
}

const imageOf = (map: MapRef | undefined): unknown => map?.embedded ?? map?.asked;

const imageIn = (image: Decoded, isColour: boolean): Image =>
  'faces' in image ? toImage(image.faces[0], isColour ? 'colour' : 'data') : pixelsOf(image);

const dataTextureOf = ({ pixels, width, height }: Image): Texture => new DataTexture(pixels, width, height);

/** With a `bumpScale` it is for the normal slot, where a grey image holds heights. */
async function textureOf(image: Decoded | Texture, isColour: boolean, bumpScale?: number): Promise<Texture> {
  if (image instanceof Texture) return image;
  const isOurs = 'faces' in image;
  const normals =
    bumpScale === undefined ? undefined : await asNormals(isOurs ? image : { faces: [pixelsOf(image)] }, bumpScale);
  if (normals?.isConverted) return dataTextureOf(normals);
  return isOurs ? dataTextureOf(imageIn(image, isColour)) : new Texture(image);
}
