import type { Texture } from '@gltf-transform/core';
import { messageOf } from '../../../core/diagnostic.ts';
import type { FileSource } from '../../../core/files/file-source.ts';
import { stemOf } from '../../../core/files/paths.ts';
import { isGrey } from '../../../core/images/bump.ts';
import type { Image } from '../../../core/images/image.ts';
import { swizzled } from '../../../core/images/swizzle.ts';
import { LIMITS } from '../../../core/limits.ts';
import type { MapRef, Slot } from '../../../core/model/material.ts';
import { encodePng } from '../../images/encode-png.ts';
import { createMapDecoder, type MapDecoder } from '../map-decoder.ts';
import type { Output } from './output.ts';

/** A map that could be read. */
export interface Picture {
  map: MapRef;
  /** As the map reads it, swizzle and all. */
  image: Image;
  /** Equal for equal images. */
  key: string;
  /** A PNG or JPEG that holds exactly this image. */
  file?: { bytes: Uint8Array; type: string };
}

const FILE_TYPES: Record<string, string> = { '137,80,78': 'image/png', '255,216,255': 'image/jpeg' };

/** Reads a model's maps, and puts each image into the GLB once. */
export class Textures {
  private readonly output: Output;
  private readonly files: FileSource;
  private readonly decode: MapDecoder;
  private readonly numbers = new Map<Image, number>();
  private readonly added = new Map<string, Texture>();

  constructor(output: Output, files: FileSource) {
    [this.output, this.files, this.decode] = [output, files, createMapDecoder(files)];
  }

  /** Undefined, with a warning, for a map that is missing or damaged. */
  async read(slot: Slot, map: MapRef | undefined): Promise<Picture | undefined> {
    if (!map) return undefined;
    const leaveOut = (reason: string): undefined =>
      void this.output.warnings.add(`the ${slot} map "${map.asked}" is left out: ${reason}`);
    if (map.found === null) return leaveOut('it was not found');
    return this.load(slot, map, map.found).catch((error: unknown) => leaveOut(messageOf(error)));
  }

  async add({ map, image, key, file }: Picture): Promise<Texture> {
    const texture = this.added.get(key) ?? this.output.document.createTexture(stemOf(map.asked));
    if (!this.added.has(key))
      texture.setImage(file?.bytes ?? (await encodePng(image))).setMimeType(file?.type ?? 'image/png');
    this.added.set(key, texture);
    return texture;
  }

  private async load(slot: Slot, map: MapRef, path: string): Promise<Picture | undefined> {
    const bytes = map.embedded ?? this.files.read(path, LIMITS.binaryBytes);
    const type = map.swizzle === 'rgba' ? FILE_TYPES[bytes.subarray(0, 3).join()] : undefined;
    // A diffuse map is read just as it is stored, which shows whether a normal map is really a grey bump map.
    const stored = type ? await this.decode('diffuse', map) : undefined;
    const isUsable = stored !== undefined && !(slot === 'normal' && isGrey(stored));
    const image = isUsable ? stored : await this.decode(slot, map);
    if (!image) return undefined;
    this.numbers.set(image, this.numbers.get(image) ?? this.numbers.size);
    const key = `${this.numbers.get(image)} ${map.swizzle}`;
    return { map, image: swizzled(image, map.swizzle), key, file: type && isUsable ? { bytes, type } : undefined };
  }
}
