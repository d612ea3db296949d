import {
  CubeTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  NoColorSpace,
  RedFormat,
  RepeatWrapping,
  RGBAFormat,
  SRGBColorSpace,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { shrink } from '../../core/images/shrink.ts';
import type { ImageHandle } from '../../core/protocol.ts';

export type Blobs = ReadonlyMap<string, Uint8Array>;

const CHECKS = 16;

/** Textures by what they show. Each `sweep` frees those that were not asked for since the one before. */
export class Textures {
  private readonly renderer: WebGLRenderer;
  private kept = new Map<string, Texture>();
  private wanted = new Map<string, Texture>();

  constructor(renderer: WebGLRenderer) {
    this.renderer = renderer;
  }

  image(handle: ImageHandle, isColour: boolean, blobs: Blobs): Texture {
    return this.obtain(`${handle.key} ${isColour}`, () =>
      asMap(this.pixelsOf(handle, blobs, this.renderer.capabilities.maxTextureSize), isColour),
    );
  }

  cube(faces: ImageHandle[], blobs: Blobs): Texture {
    return this.obtain(faces.map(({ key }) => key).join(), () => {
      const cube = new CubeTexture(
        faces.map((face) => this.pixelsOf(face, blobs, this.renderer.capabilities.maxCubemapSize)),
      );
      return Object.assign(cube, { needsUpdate: true });
    });
  }

  /** Stands in for a missing diffuse map. It shows the shape and the UVs, and cannot be mistaken for art. */
  placeholder(): Texture {
    return this.obtain('placeholder', () => {
      const pixels = new Uint8Array(4 * CHECKS * CHECKS);
      for (let check = 0; check < CHECKS * CHECKS; check++) {
        const isLight = (check + Math.floor(check / CHECKS)) % 2 === 0;
        pixels.set(isLight ? [205, 200, 208, 255] : [182, 140, 188, 255], 4 * check);
      }
      return Object.assign(asMap(new DataTexture(pixels, CHECKS, CHECKS), true), { magFilter: NearestFilter });
    });
  }

  sweep(): void {
    for (const [name, texture] of this.kept) if (!this.wanted.has(name)) texture.dispose();
    [this.kept, this.wanted] = [this.wanted, new Map<string, Texture>()];
  }

  private obtain(name: string, create: () => Texture): Texture {
    const texture = this.wanted.get(name) ?? this.kept.get(name) ?? create();
    this.wanted.set(name, texture);
    return texture;
  }

  /** An image that is too large for this GPU is shown smaller. */
  private pixelsOf(handle: ImageHandle, blobs: Blobs, longestSide: number): DataTexture {
    const factor = Math.ceil(Math.max(handle.width, handle.height) / longestSide);
    const { pixels, width, height } = shrink(blobs.get(handle.key) ?? new Uint8Array(), handle, factor);
    return new DataTexture(pixels, width, height, handle.channels === 1 ? RedFormat : RGBAFormat);
  }
}

function asMap(texture: DataTexture, isColour: boolean): DataTexture {
  return Object.assign(texture, {
    colorSpace: isColour ? SRGBColorSpace : NoColorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 8,
    needsUpdate: true,
  });
}
