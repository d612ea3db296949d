import { append } from '../../../core/formats/gltf/write/buffer.ts';
import type { Output } from '../../../core/formats/gltf/write/output.ts';
import { stemOf } from '../../../core/files/paths.ts';
import { hasAlpha } from '../../../core/images/image.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import { layerChannelsOf, layerSwizzleOf } from '../../../core/model/layers.ts';
import type { MapRef, Slot } from '../../../core/model/material.ts';
import { isSurelyOpaque, isSurelyWhole } from '../../images/decode-image.ts';
import { bytesOf } from '../../images/load-image.ts';
import { leavingOut, type MapImages } from '../map-images.ts';

/** A map whose image is a PNG or a JPEG that glTF reads as the slot does. Equal images are one array. */
export type Picture = MapRef & { embedded: Uint8Array };

const FILE_TYPES: Record<string, string> = { '137,80,78': 'image/png', '255,216,255': 'image/jpeg' };
/** Those that glTF reads, where they are not the colours. */
const CHANNELS: Partial<Record<Slot, string>> = { diffuse: 'rgba', ao: 'r', metalrough: 'gb' };

const typeOf = (bytes: Uint8Array): string | undefined => FILE_TYPES[bytes.subarray(0, 3).join()];

/** Reads a model's maps, and puts each image into the GLB once. */
export class Textures {
  /** By path or by embedded bytes. Undefined for a file of another type. */
  private readonly stored = new Map<unknown, Uint8Array | undefined>();
  private readonly added = new Map<Uint8Array, number>();

  constructor(
    private readonly output: Output,
    private readonly images: MapImages,
  ) {}

  /** Undefined, with a warning, for a map that is missing or damaged. */
  async read(slot: Slot, map: MapRef | undefined): Promise<Picture | undefined> {
    return map && this.load(slot, map).catch(leavingOut(slot, map, this.output.warnings));
  }

  async hasAlpha(picture: Picture): Promise<boolean> {
    const { images } = this;
    const look = async (): Promise<boolean> =>
      !(await isSurelyOpaque(picture.embedded, '')) && hasAlpha(await images.decode('diffuse', picture));
    return (
      images.made.get(picture.embedded)?.hasAlpha ?? images.once(['alpha', images.keyOf('diffuse', picture)], look)
    );
  }

  /** Gives the index of its image. */
  add({ asked, embedded }: Picture): number {
    const { output } = this;
    return getOrInsert(this.added, embedded, () =>
      append(output.lists.images, {
        name: stemOf(asked),
        mimeType: typeOf(embedded),
        bufferView: output.addView(embedded),
      }),
    );
  }

  private async load(slot: Slot, map: MapRef): Promise<Picture> {
    const { images } = this;
    const request = images.requestFor(slot, map);
    const channels = layerChannelsOf(slot) ?? CHANNELS[slot] ?? 'rgb';
    const swizzle =
      channels === 'a' ? layerSwizzleOf(slot, map.swizzle, hasAlpha(await images.decode(slot, map))) : map.swizzle;
    const isInPlace = Array.from(channels).every((letter) => swizzle['rgba'.indexOf(letter)] === letter);
    if (!map.isInverted && isInPlace) {
      const embedded = getOrInsert(this.stored, map.embedded ?? request.path, () =>
        [bytesOf(request, images.files)].find(typeOf),
      );
      const isAsStored = async (bytes: Uint8Array): Promise<boolean> =>
        images.made.has(bytes) ||
        (request.bumpScale === undefined && (await isSurelyWhole(bytes, ''))) ||
        !(await images.decode(slot, map)).isConverted;
      if (embedded && (await images.once(['stored', images.keyOf(slot, map)], () => isAsStored(embedded))))
        return { ...map, embedded, swizzle: 'rgba' };
    }
    return images.asPng(slot, map);
  }
}
