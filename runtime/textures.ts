import {
  ClampToEdgeWrapping,
  CubeTexture,
  Data3DTexture,
  DataTexture,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  Matrix3,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NearestMipmapNearestFilter,
  NoColorSpace,
  RedFormat,
  RepeatWrapping,
  RGBAFormat,
  SRGBColorSpace,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { widenGrey } from '../core/images/grey.ts';
import { shrink } from '../core/images/shrink.ts';
import { isColourSlot, SLOTS, type MapRef, type Slot } from '../core/model/material.ts';
import type { ImageHandle } from '../core/protocol.ts';
import { paint, type Pattern } from './patterns.ts';

export type Blobs = ReadonlyMap<string, Uint8Array>;
export type Cube = CubeTexture<DataTexture>;
interface Sampling extends Pick<MapRef, 'wrap' | 'isPixelated' | 'minFilter'> {
  isColour: boolean;
  hasMipmaps?: boolean;
  isFlipped?: boolean;
  /** Or else a grey image is in red alone, which takes a quarter of the memory. */
  readsAllChannels?: boolean;
}

export const WRAPPINGS = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

const MIN_FILTERS = {
  9728: NearestFilter,
  9729: LinearFilter,
  9984: NearestMipmapNearestFilter,
  9985: LinearMipmapNearestFilter,
  9986: NearestMipmapLinearFilter,
  9987: LinearMipmapLinearFilter,
};

/** Images are stored top row first, and v = 0 is their bottom. */
export const FLIP_V = new Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1);

export const transformOf = (map: Pick<MapRef, 'transform'> | undefined): Matrix3 =>
  new Matrix3(...(map?.transform ?? [1, 0, 0, 0, 1, 0]), 0, 0, 1);

/** Textures by what they show. Each `sweep` frees those that were not asked for since the one before. */
export class Textures {
  /** For the images that are asked for from now on. */
  anisotropy = 1;
  private kept = new Map<string, Texture>();
  private wanted = new Map<string, Texture>();
  /** Textures of one shape differ in their pixels alone. */
  private readonly contents = new WeakMap<Texture, { key: string; shape: string }>();

  constructor(private readonly renderer: WebGLRenderer) {}

  image(handle: ImageHandle, sampling: Sampling, blobs: Blobs): Texture {
    const isWidened = handle.channels === 1 && sampling.readsAllChannels === true;
    const { wrap, isColour, isPixelated, minFilter, hasMipmaps, isFlipped } = sampling;
    const { key, width, height, channels } = handle;
    const reading = [wrap, isColour, isPixelated, minFilter, hasMipmaps, isFlipped, isWidened, this.anisotropy];
    const shape = [width, height, channels, ...reading].join();
    return this.obtain(`${key} ${shape}`, () => {
      const bytes = blobs.get(key) ?? new Uint8Array();
      const pixels = isWidened
        ? this.pixelsOf({ ...handle, channels: 4 }, widenGrey(bytes))
        : this.pixelsOf(handle, bytes);
      const texture =
        this.refill(shape, pixels, blobs) ?? Object.assign(asMap(pixels, sampling), { anisotropy: this.anisotropy });
      this.contents.set(texture, { key, shape });
      return texture;
    });
  }

  /** three.js's materials ask a texture for its UV set and its transform. The copy shares its pixels on the GPU. */
  placed(texture: Texture, channel: number, matrix: Matrix3): Texture {
    return this.obtain([texture.uuid, channel, ...matrix.elements].join(), () =>
      Object.assign(texture.clone(), { channel, matrix, matrixAutoUpdate: false }),
    );
  }

  /** From six images, or from one with six layers. */
  cube(faces: ImageHandle[], blobs: Blobs, isColour: boolean): Cube {
    return this.obtain([isColour, ...faces.map(({ key }) => key)].join(), () => {
      const encoding = faces[0].isHalfFloat
        ? { type: HalfFloatType }
        : { colorSpace: isColour ? SRGBColorSpace : NoColorSpace };
      const images = faces.flatMap((handle) => {
        const { key, height, layers = 1 } = handle;
        const face = { ...handle, height: height / layers };
        return layersOf(blobs.get(key) ?? new Uint8Array(), layers).map((bytes) => this.pixelsOf(face, bytes));
      });
      return Object.assign(new CubeTexture(images), encoding, { needsUpdate: true });
    });
  }

  /** The third coordinate wraps as the first does. */
  volume({ key, width, height, layers = 1 }: ImageHandle, sampling: Sampling, blobs: Blobs): Texture {
    return this.obtain(`volume ${key} ${JSON.stringify(sampling)}`, () => {
      const texture = new Data3DTexture(blobs.get(key), width, height / layers, layers);
      return Object.assign(asMap(texture, { ...sampling, isFlipped: false }), { wrapR: texture.wrapS });
    });
  }

  pattern(pattern: Pattern, isColour: boolean): Texture {
    return this.obtain(`${pattern.name} ${isColour}`, () => {
      const texture = new DataTexture(paint(pattern), pattern.size[0], pattern.size[1]);
      const hasMipmaps = pattern.size[1] > 1;
      return asMap(texture, { wrap: ['repeat', 'repeat'], isPixelated: true, isColour, hasMipmaps });
    });
  }

  cubePattern(pattern: Pattern): Texture {
    return this.obtain(pattern.name, () => {
      const [side] = pattern.size;
      const faces = layersOf(paint(pattern), 6).map((pixels) => new DataTexture(pixels, side, side));
      return Object.assign(new CubeTexture(faces), { needsUpdate: true });
    });
  }

  volumePattern(pattern: Pattern): Texture {
    return this.obtain(pattern.name, () => {
      const texture = new Data3DTexture(paint(pattern), ...pattern.size);
      return Object.assign(asMap(texture, { wrap: ['repeat', 'repeat'], isPixelated: false, isColour: false }), {
        wrapR: RepeatWrapping,
      });
    });
  }

  sweep(): void {
    for (const [name, texture] of this.kept) if (!this.wanted.has(name)) texture.dispose();
    [this.kept, this.wanted] = [this.wanted, new Map<string, Texture>()];
  }

  private obtain<Kind extends Texture>(name: string, create: () => Kind): Kind {
    const texture = this.wanted.get(name) ?? this.kept.get(name) ?? create();
    this.wanted.set(name, texture);
    return texture as Kind;
  }

  /** Puts new pixels into a texture whose image is gone, as a saved map's is. Making another takes several times as long. */
  private refill(shape: string, { image }: DataTexture, blobs: Blobs): Texture | undefined {
    for (const [name, texture] of this.kept) {
      const content = this.contents.get(texture);
      if (content?.shape !== shape || blobs.has(content.key) || this.wanted.has(name)) continue;
      texture.image = image;
      for (const each of this.kept.values()) if (each.source === texture.source) each.needsUpdate = true;
      this.kept.delete(name);
      return texture;
    }
    return undefined;
  }

  /** An image that is too large for this GPU is shown smaller. */
  private pixelsOf(handle: ImageHandle, bytes: Uint8Array): DataTexture {
    if (handle.isHalfFloat)
      return new DataTexture(new Uint16Array(bytes.buffer), handle.width, handle.height, RGBAFormat, HalfFloatType);
    const factor = Math.ceil(Math.max(handle.width, handle.height) / this.renderer.capabilities.maxTextureSize);
    const { pixels, width, height } = shrink(bytes, handle, factor);
    return new DataTexture(pixels, width, height, handle.channels === 1 ? RedFormat : RGBAFormat);
  }
}

function layersOf(bytes: Uint8Array, count: number): Uint8Array[] {
  const size = bytes.length / count;
  return Array.from({ length: count }, (_, layer) => bytes.subarray(layer * size, (layer + 1) * size));
}

/** Alpha is never sRGB, so a map packed there shares the texture of the colours beside it. */
export function isSrgb(
  slot: Slot,
  { swizzle }: Pick<MapRef, 'swizzle'>,
  hasSameImage: (other: Slot) => boolean,
): boolean {
  return isColourSlot(slot) || (!/[rgb]/.test(swizzle) && SLOTS.filter(isColourSlot).some(hasSameImage));
}

export function asMap(
  texture: Texture,
  { wrap, isPixelated, minFilter = 9987, isColour, hasMipmaps = true, isFlipped = false }: Sampling,
): Texture {
  const magFilter = isPixelated ? NearestFilter : LinearFilter;
  return Object.assign(texture, {
    colorSpace: isColour ? SRGBColorSpace : NoColorSpace,
    wrapS: WRAPPINGS[wrap[0]],
    wrapT: WRAPPINGS[wrap[1]],
    magFilter,
    minFilter: hasMipmaps ? MIN_FILTERS[minFilter] : magFilter,
    generateMipmaps: hasMipmaps,
    flipY: isFlipped,
    needsUpdate: true,
  });
}
