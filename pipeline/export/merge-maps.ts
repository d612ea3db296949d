import { isDeepPng } from '../../core/images/formats.ts';
import { align, areAlike, commonLayouts, type CornerUvs, type Layout } from '../../core/images/align.ts';
import type { Image } from '../../core/images/image.ts';
import { blendLight, holdsPlane, joinPlanes, withOpacity, type Plane } from '../../core/images/merge.ts';
import { filledWith, meanOf } from '../../core/images/resample.ts';
import { swizzled } from '../../core/images/swizzle.ts';
import { memoize } from '../../core/memoize.ts';
import { cornerUvsOf } from '../../core/model/corner-uvs.ts';
import { roughnessOf, type MapRef, type Material, type Slot } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { hasIntactMark } from '../files/marks.ts';
import { leavingOut, withPng, type MapImages } from './map-images.ts';

type Source = [Slot, MapRef];

const WHITE = [255, 255, 255, 255];

const isSameImage = (a: MapRef, b: MapRef): boolean => (a.embedded ?? a.found) === (b.embedded ?? b.found);

/** Merges maps of one material where an output has one image for them. */
export class MapMerger {
  private readonly cornerUvs: CornerUvs;
  /** What was decoded to check it stays decoded for the merge. */
  private readonly held: Image[] = [];

  constructor(
    private readonly images: MapImages,
    model: Model,
    private readonly index: number,
    private readonly warnings: Set<string>,
  ) {
    this.cornerUvs = memoize((set: number) => cornerUvsOf(model, index, set));
  }

  /** Undefined, with a warning, for a map that is missing or damaged. */
  async readable(slot: Slot, map: MapRef | undefined): Promise<MapRef | undefined> {
    if (!map) return undefined;
    const { images, held } = this;
    const check = async (): Promise<MapRef> => {
      await images.once(['check', images.keyOf(slot, map)], async () => held.push(await images.decode(slot, map)));
      return map;
    };
    return check().catch(leavingOut(slot, map, this.warnings));
  }

  /** One map with roughness in green and metalness in blue. An image that has them there already is kept. */
  async metalrough(material: Material): Promise<MapRef | undefined> {
    return this.joinSurface(material, await this.surfaceOf(material));
  }

  /** The same, with occlusion in its red if that lies as they do. It is then the AO map too. */
  async orm(material: Material): Promise<{ metalrough?: MapRef; ao?: MapRef }> {
    const { ao, metalrough, roughness, metalness } = material.maps;
    const isJoined = !metalrough || !ao || (isSameImage(ao, metalrough) && ao.swizzle[0] === 'r');
    if (!roughness && !metalness && isJoined) return { metalrough, ao };
    const sources = await this.surfaceOf(material);
    const isDeep = ao?.embedded && hasIntactMark(ao.embedded, 'bake') && isDeepPng(ao.embedded);
    const fits = !isDeep && sources.every(([, map]) => ao && areAlike(map, ao) && map.isPixelated === ao.isPixelated);
    if (sources.length === 0 || !fits) return { metalrough: await this.joinSurface(material, sources), ao };
    const occlusion = await this.readable('ao', ao);
    const joined = await this.joinSurface(material, occlusion ? [...sources, ['ao', occlusion]] : sources);
    return { metalrough: joined, ao: occlusion && joined };
  }

  private async surfaceOf({ maps }: Material): Promise<Source[]> {
    const sources: Source[] = [];
    for (const slot of ['roughness', 'metalness', 'metalrough'] as const) {
      const map = sources.length < 2 && (await this.readable(slot, maps[slot]));
      if (map) sources.push([slot, map]);
    }
    return sources;
  }

  private async joinSurface({ pbr, shine }: Material, sources: Source[]): Promise<MapRef | undefined> {
    if (sources.every(([slot]) => slot === 'metalrough')) return sources.at(0)?.[1];

    // A ship material has no factors to multiply by.
    const constants = pbr ? [255, 255, 255] : [255, Math.round(255 * roughnessOf(shine)), 0];
    const slots = sources.map(([slot]) => slot);
    const matters = [slots.includes('ao'), pbr?.roughness !== 0, pbr?.metalness !== 0];
    return this.merge(['metalrough', constants, matters], sources, async (images, areInPlace) => {
      const planes = (['ao', 'roughness', 'metalness'] as const).map((slot, lane): Plane => {
        if (slots.includes(slot)) return { image: images[slots.indexOf(slot)], lane: 0 };
        const isPacked = slot !== 'ao' && slots.includes('metalrough');
        return isPacked ? { image: images[slots.indexOf('metalrough')], lane } : constants[lane];
      });
      const stored = await this.images.decode(...sources[0]);
      const isKept = areInPlace && planes.every((plane, lane) => !matters[lane] || holdsPlane(stored, lane, plane));
      return isKept ? undefined : joinPlanes(images[0], [...planes, 255]);
    });
  }

  /** The diffuse map, or white, with the opacity map in its alpha. */
  withOpacity(diffuse: MapRef | undefined, opacity: MapRef): Promise<MapRef> {
    const sources: Source[] = [...(diffuse ? [['diffuse', diffuse] as Source] : []), ['opacity', opacity]];
    return this.merge(['opacity'], sources, async ([first, second], areInPlace) => {
      if (!second) return swizzled(first, '111r');
      const merged = withOpacity(first, second);
      const stored = areInPlace && diffuse?.swizzle === 'rgba' && (await this.images.decode('diffuse', diffuse));
      return stored && holdsPlane(stored, 3, { image: merged, lane: 3 }) ? undefined : merged;
    });
  }

  /** The light of both maps, of which one may be white. `shares` are the diffuse map's, by channel. */
  glow(emissive: MapRef | undefined, diffuse: MapRef | undefined, shares: number[]): Promise<MapRef> {
    const sources = Object.entries({ emissive, diffuse }).filter(([, map]) => map) as Source[];
    return this.merge(['glow', shares], sources, ([first, second = filledWith(WHITE, first.width, first.height)]) =>
      emissive ? blendLight(first, second, shares) : blendLight(second, first, shares),
    );
  }

  /**
   * `combine` gets the maps' values at one size, and whether the first lies as it did. It gives nothing if the first
   * map's image will do as it is stored. `work` names it, with all that it depends on besides.
   */
  private async merge(
    work: unknown[],
    sources: Source[],
    combine: (images: Image[], areInPlace: boolean) => Promise<Image | undefined> | Image,
  ): Promise<MapRef> {
    const { images, cornerUvs } = this;
    const maps = sources.map(([, map]) => map);
    const layouts = commonLayouts(maps, cornerUvs);
    const isAlike = maps.every((map) => areAlike(map, maps[0]));
    const key = [
      work,
      sources.map(([slot, map]) => [slot, images.keyOf(slot, map), map.wrap, map.isPixelated]),
      !isAlike && [layouts, maps.map(({ uv, transform }) => [uv, transform])],
      layouts.length > 1 && this.index,
    ];

    const { png, layout } = await images.once(key, async (): Promise<{ png?: Uint8Array; layout?: Layout }> => {
      const layers = [];
      for (const [slot, map] of sources) layers.push({ slot, image: await images.read(slot, map), layout: map });
      const aligned = alignMaps(layers, layouts, cornerUvs, this.warnings);
      const image = await combine(aligned.images, aligned.images[0] === layers[0].image);
      const holdsBake = sources.some(
        ([slot, { embedded }]) => slot === 'ao' && embedded && hasIntactMark(embedded, 'bake'),
      );
      return {
        png: image && (await images.encode(image, holdsBake ? 'orm' : undefined)),
        layout: isAlike ? undefined : aligned.layout,
      };
    });
    return png ? withPng({ ...maps[0], ...layout }, png) : { ...maps[0], swizzle: 'rgba', isInverted: undefined };
  }
}

/** In the first of `layouts` that will do. Failing that, the first map lies as it did, and there is no layout. */
export function alignMaps(
  layers: { slot: Slot; image: Image; layout: MapRef }[],
  layouts: Layout[],
  cornerUvs: CornerUvs,
  warnings: Set<string>,
): { images: Image[]; layout?: Layout } {
  const names = layers.map(({ slot, layout }) => `the ${slot} map "${layout.asked}"`);
  let aligned;
  for (const each of layouts) aligned ??= align(layers, each, cornerUvs);
  if (aligned?.losesDetail) warnings.add(`${names.join(' and ')} lose detail: they must share one image`);
  if (aligned) return aligned;
  const reason = `it must share an image with ${names[0]}, and both of their UV sets overlap`;
  for (const name of names.slice(1)) warnings.add(`${name} is left out, and its mean stands in for it: ${reason}`);
  const [first, ...others] = layers.map(({ image }) => image);
  return { images: [first, ...others.map((image) => filledWith(meanOf(image).pixels, first.width, first.height))] };
}
