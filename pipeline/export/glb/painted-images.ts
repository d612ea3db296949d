import type { GLTF } from '@gltf-transform/core';
import type { Gltf } from '../../../core/formats/gltf/gltf.ts';
import { textureReader, type TextureReader } from '../../../core/formats/gltf/textures.ts';
import { InputError } from '../../../core/diagnostic.ts';
import { areAlike, commonLayouts, type CornerUvs, type Layout } from '../../../core/images/align.ts';
import type { Image } from '../../../core/images/image.ts';
import { filledWith } from '../../../core/images/resample.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import { createMapRef, type MapRef, type Slot } from '../../../core/model/material.ts';
import { channelsIn } from '../../../core/paint/output/paint-texels.ts';
import { encodePng } from '../../images/encode-png.ts';
import type { MapImages } from '../map-images.ts';
import { alignMaps } from '../merge-maps.ts';
import { NewTextures } from './amend-textures.ts';

/** A texture of a material. One that it lacks is white. */
export type Source = [Slot, GLTF.ITextureInfo | undefined];

/** The triangles of one material. */
export interface Canvas {
  material: number;
  cornerUvs: CornerUvs;
  /** Its textures at one size, which are kept while it is painted in each livery. */
  aligned: Map<string, Promise<Aligned>>;
}

interface Aligned {
  images: Image[];
  layout: Layout;
  /** The number of the source that lies so, if one does. */
  like: number;
}

/** Each holds its pixels until it is encoded, and Node has as many threads for that. */
const MOST_PENDING = 4;

/** Makes the images that paint adds to a glTF, each once. One is encoded while the next is painted. */
export class PaintedImages {
  private readonly readTexture: TextureReader;
  private readonly textures: NewTextures;
  private readonly made = new Map<string, { image: number } & Omit<Aligned, 'images'>>();
  private readonly pending: Promise<void>[] = [];

  constructor(
    private readonly gltf: Gltf,
    private readonly images: MapImages,
    private readonly warnings: Set<string>,
  ) {
    this.readTexture = textureReader(gltf, () => undefined);
    this.textures = new NewTextures(gltf);
  }

  /** Whether a mask has any red, green and blue. */
  channelsOf(mask: GLTF.ITextureInfo): Promise<boolean[]> {
    const [{ images }, map] = [this, this.mapOf('misc', mask)];
    return images.once(['channels', images.keyOf('misc', map)], async () => channelsIn(await images.read('misc', map)));
  }

  /** `combine` gets the sources at one size. `work` names it, with all that it depends on besides. */
  async make(
    name: string,
    work: unknown[],
    sources: Source[],
    canvas: Canvas,
    combine: (images: Image[]) => Image,
  ): Promise<GLTF.ITextureInfo> {
    const maps = sources.map(([slot, info]) => info && this.mapOf(slot, info));
    const present = maps.filter((map) => map !== undefined);
    const layouts = commonLayouts(present, canvas.cornerUvs);
    const inputs = JSON.stringify([
      maps.map(
        (map, at) => map && [this.images.keyOf(sources[at][0], map), map.uv, map.transform, map.wrap, map.isPixelated],
      ),
      layouts,
      layouts.length > 1 && canvas.material,
    ]);
    const key = JSON.stringify(work) + inputs;
    let made = this.made.get(key);
    if (!made) {
      const { images, ...place } = await getOrInsert(canvas.aligned, inputs, () =>
        this.align(sources, maps, layouts, canvas),
      );
      this.made.set(key, (made = { ...place, image: await this.add(name, combine(images)) }));
    }
    return this.textures.infoOf(made.image, made.layout, sources[made.like]?.[1]);
  }

  /** The images have no bytes before this. */
  async finish(): Promise<void> {
    await Promise.all(this.pending.splice(0));
  }

  private mapOf(slot: Slot, info: GLTF.ITextureInfo): MapRef {
    const map = this.readTexture(info);
    if (!map?.embedded) throw new InputError(`its ${slot} map is of no kind that Drydock reads`);
    return createMapRef(map.asked, { ...map, found: '' });
  }

  private async align(
    sources: Source[],
    maps: (MapRef | undefined)[],
    layouts: Layout[],
    { cornerUvs }: Canvas,
  ): Promise<Aligned> {
    const reads = maps.flatMap((map, at) => (map ? [{ at, slot: sources[at][0], map }] : []));
    const layers = await Promise.all(
      reads.map(async ({ slot, map }) => ({ slot, layout: map, image: await this.images.read(slot, map) })),
    );
    const { images, layout = reads[0].map } = alignMaps(layers, layouts, cornerUvs, this.warnings);
    const alike = reads.filter(({ map }) => areAlike(map, layout));
    // One that was enlarged has had its filter applied.
    const like = alike.find((read) => images.includes(layers[reads.indexOf(read)].image)) ?? alike.at(0);
    const { width, height } = images[0];
    return {
      images: maps.map(
        (_, at) => images[reads.findIndex((read) => read.at === at)] ?? filledWith([255, 255, 255, 255], width, height),
      ),
      layout,
      like: like?.at ?? -1,
    };
  }

  private async add(name: string, image: Image): Promise<number> {
    const { gltf, pending } = this;
    const bufferView = gltf.addView(new Uint8Array());
    const encoding = encodePng(image).then((png) => gltf.setBytes(gltf.view(bufferView), png));
    // A failure is heard when its turn comes.
    encoding.catch(() => undefined);
    pending.push(encoding);
    // The encoder starts once this thread has let go.
    await (pending.length > MOST_PENDING ? pending.shift() : new Promise(setImmediate));
    return (gltf.json.images ??= []).push({ name, mimeType: 'image/png', bufferView }) - 1;
  }
}
