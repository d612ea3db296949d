import { InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { valuesOf } from '../../core/images/swizzle.ts';
import { onInputError } from '../../core/installation-error.ts';
import { imageStem } from '../../core/maps/names.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { layerChannelsOf } from '../../core/model/layers.ts';
import type { MapRef, Slot } from '../../core/model/material.ts';
import { withMark } from '../files/marks.ts';
import { encodePng } from '../images/encode-png.ts';
import { imageRequestFor, loadImage, type ImageRequest, type MapImage } from '../images/load-image.ts';

/** The images of one export: those that its maps name, and the PNGs that are made from them, each once. */
export class MapImages {
  /** The PNGs that were made here. */
  readonly made = new Map<Uint8Array, { hasAlpha: boolean }>();
  private readonly numbers = new Map<unknown, number>();
  /** Pixels last only while someone holds them, since those of a large scene would not fit in memory. */
  private readonly decoded = new Map<string, WeakRef<MapImage>>();
  private readonly results = new Map<string, Promise<unknown>>();

  /** `atHand` has the pixels of some PNGs, so that no copy of those is decoded. */
  constructor(
    readonly files: FileSource,
    private readonly atHand = new Map<Uint8Array, Image>(),
  ) {}

  requestFor(slot: Slot, map: MapRef): ImageRequest {
    const request = imageRequestFor(slot, map);
    if (!request) throw new InputError('it was not found');
    return request;
  }

  /** The same for maps that read the same values. */
  keyOf(slot: Slot, map: MapRef): string {
    const reading = [map.swizzle, !map.isInverted, slot === 'opacity', layerChannelsOf(slot) === 'a'];
    return [this.imageKeyOf(this.requestFor(slot, map)), ...reading].join();
  }

  /** With its channels as they are stored. One file is one object. */
  async decode(slot: Slot, map: MapRef): Promise<MapImage> {
    const request = this.requestFor(slot, map);
    const key = this.imageKeyOf(request);
    const image = this.decoded.get(key)?.deref() ?? this.atHandFor(request) ?? (await loadImage(request, this.files));
    this.decoded.set(key, new WeakRef(image));
    return image;
  }

  /** As the slot reads it: see `valuesOf`. */
  async read(slot: Slot, map: MapRef): Promise<Image> {
    return valuesOf(await this.decode(slot, map), slot, map);
  }

  /** `key` names the work, and all that its result depends on. */
  once<Result>(key: unknown[], work: () => Promise<Result>): Promise<Result> {
    return getOrInsert(this.results, JSON.stringify(key), work) as Promise<Result>;
  }

  async encode(image: Image, mark?: 'orm'): Promise<Uint8Array> {
    const plain = await encodePng(image);
    const png = mark ? withMark(mark, plain) : plain;
    this.made.set(png, { hasAlpha: hasAlpha(image) });
    return png;
  }

  /** The map as a PNG that holds its values plainly, whatever its format, swizzle and inversion were. */
  async asPng(slot: Slot, map: MapRef): Promise<MapRef & { embedded: Uint8Array }> {
    const png = this.once(['png', this.keyOf(slot, map)], async () => this.encode(await this.read(slot, map)));
    return withPng(map, await png);
  }

  private atHandFor({ embedded, bumpScale }: ImageRequest): MapImage | undefined {
    if (!embedded || bumpScale !== undefined) return undefined;
    return [...this.atHand].find(([png]) => Buffer.compare(png, embedded.bytes) === 0)?.[1];
  }

  private imageKeyOf({ path, embedded, bumpScale, isData }: ImageRequest): string {
    return [getOrInsert(this.numbers, embedded?.bytes ?? path, () => this.numbers.size), bumpScale, isData].join();
  }
}

export function withPng(map: MapRef, png: Uint8Array): MapRef & { embedded: Uint8Array } {
  return { ...map, asked: `${imageStem(map.asked)}.png`, embedded: png, swizzle: 'rgba', isInverted: undefined };
}

/** For a `catch` that goes on without a map that is missing or damaged. */
export function leavingOut(slot: Slot, { asked }: MapRef, warnings: Set<string>): (error: unknown) => undefined {
  return onInputError(({ message }) => void warnings.add(`the ${slot} map "${asked}" is left out: ${message}`));
}
