import { countOf, formatBytes } from '../diagnostic.ts';
import { groupBy } from '../group-by.ts';
import type { Image } from '../images/image.ts';
import { joinPlanes, type Channel, type Plane } from '../images/merge.ts';
import { layerChannelsOf } from '../model/layers.ts';
import { isColourSlot, mapsOf, type MapRef, type Material, type Slot } from '../model/material.ts';
import { ChannelIndex } from './channels.ts';

/** One material's maps, decoded as they are stored, with bump maps made normal maps. One file is one object. */
export type DecodedMaps = Partial<Record<Slot, Image>>;

export interface PackedImage extends Image {
  /** Its red, green and blue are sRGB. Alpha never is. */
  isColour: boolean;
}

export interface TextureCost {
  textures: number;
  /** At four bytes a texel, without mipmaps. */
  bytes: number;
  /** The textures that each material binds, added up. */
  samplers: number;
}

interface Saving {
  before: TextureCost;
  after: TextureCost;
}

export interface Packing extends Saving {
  images: PackedImage[];
  /** By material: what replaces each map that was decoded. */
  maps: Partial<Record<Slot, { image: number; swizzle: string }>>[];
}

type Packable = Pick<Material, 'maps' | 'alphaMode'>;

/** One map of one material. */
interface Use {
  material: number;
  slot: Slot;
  image: Image;
  layout: string;
  isColour: boolean;
  /** What its red, green, blue and alpha must read as. */
  sources: Plane[];
}

/** The maps that read one image in one colour space, which stay together. */
interface Item {
  uses: Use[];
  fit: string;
  channels: Channel[];
}

/** An image being filled. */
interface Sheet extends Item {
  isColour: boolean;
}

/** Packs maps into the fewest RGBA images, changing no texel that a material reads. See docs/bin-format.md. */
export function packMaps(materials: Packable[], decoded: DecodedMaps[]): Packing {
  const index = new ChannelIndex();
  const uses = materials.flatMap((material, at) =>
    mapsOf(material).flatMap(([slot, map]): Use[] => {
      const image = decoded[at][slot];
      if (!image) return [];
      const isColour = isColourSlot(slot);
      const sources = sourcesOf(slot, material, (lane) =>
        isColour && lane < 3 ? index.colourOf(image, map.swizzle[lane]) : index.dataOf(image, map.swizzle[lane]),
      );
      return [{ material: at, slot, image, layout: layoutOf(image, map), isColour, sources }];
    }),
  );
  const items = itemsOf(uses, index);
  const sheets = fillSheets(items);

  const maps: Packing['maps'] = materials.map(() => ({}));
  sheets.forEach((sheet, image) => {
    for (const use of sheet.uses) maps[use.material][use.slot] = { image, swizzle: swizzleOf(use, sheet) };
  });
  return { images: sheets.map(paint), maps, before: costOf(items), after: costOf(sheets) };
}

export function describeSaving({ before, after }: Saving): string {
  const memory = `${formatBytes(before.bytes)} of memory to ${formatBytes(after.bytes)}`;
  const samplers = `${countOf(before.samplers, 'sampler')} to ${after.samplers}`;
  return `Packed ${countOf(before.textures, 'texture')} into ${after.textures}: ${memory}, and ${samplers}.`;
}

function layoutOf({ width, height }: Image, { uv, transform, wrap, isPixelated }: MapRef): string {
  return [width, height, uv, transform, wrap, isPixelated].join(' ');
}

function sourcesOf(slot: Slot, { alphaMode }: Packable, read: (lane: number) => Plane): Plane[] {
  const channels = layerChannelsOf(slot);
  if (channels === 'g') return [read(1), read(1), read(1), 255];
  if (channels === 'r' || slot === 'ao' || slot === 'roughness' || slot === 'metalness')
    return [read(0), read(0), read(0), 255];
  if (slot === 'metalrough') return [255, read(1), read(2), 255];
  // An opacity map is its alpha if it has one, and else its red. With the mask in all four, either will do.
  if (slot === 'opacity' || channels === 'a') return Array<Plane>(4).fill(read(3) === 255 ? read(0) : read(3));
  return [read(0), read(1), read(2), slot === 'diffuse' && alphaMode !== 'opaque' ? read(3) : 255];
}

function itemsOf(uses: Use[], index: ChannelIndex): Item[] {
  const lastUses = new Map(uses.map(({ image }, at) => [image, at]));
  const groups = groupBy(uses, ({ image, isColour }) => `${lastUses.get(image)} ${isColour}`);
  return [...groups.values()].map((group) => ({
    uses: group,
    // An image that is laid out in two ways is still one texture, and shares only with its like.
    fit: [...new Set(group.map(({ layout }) => layout))].sort().join('|'),
    channels: [
      ...new Set([
        ...(group[0].isColour ? ['r', 'g', 'b'].map((letter) => index.colourOf(group[0].image, letter)) : []),
        ...group.flatMap(({ sources }) => sources),
      ]),
    ].filter((source) => typeof source !== 'number'),
  }));
}

/** Largest first into the first that fits, which for sheets of four gives the fewest. */
function fillSheets(items: Item[]): Sheet[] {
  const sheets: Sheet[] = [];
  const open = ({ uses, fit, channels }: Item): number =>
    sheets.push({ uses: [...uses], fit, channels: [...channels], isColour: uses[0].isColour });
  items.filter(({ uses }) => uses[0].isColour).forEach(open);
  const place = (item: Item, suits: (sheet: Sheet) => boolean): boolean => {
    const sheet = sheets.find((each) => each.fit === item.fit && hasRoom(each, item) && suits(each));
    sheet?.channels.push(...missingFrom(sheet, item));
    sheet?.uses.push(...item.uses);
    return sheet !== undefined;
  };
  // Maps of one material that share a sheet also share a sampler.
  const placeWithKin = (item: Item): boolean =>
    place(item, (sheet) => sheet.uses.some((use) => item.uses.some(({ material }) => material === use.material)));

  for (let size = 4; size >= 0; size--) {
    const sized = items.filter(({ uses, channels }) => !uses[0].isColour && channels.length === size);
    for (const item of sized.filter((each) => !placeWithKin(each))) {
      if (!placeWithKin(item) && !place(item, () => true)) open(item);
    }
  }
  return sheets;
}

function missingFrom(sheet: Sheet, { channels }: Item): Channel[] {
  return channels.filter((channel) => !sheet.channels.includes(channel));
}

function hasRoom(sheet: Sheet, item: Item): boolean {
  return sheet.channels.length + missingFrom(sheet, item).length <= 4;
}

function swizzleOf({ sources }: Use, { channels }: Sheet): string {
  return sources
    .map((source) => (typeof source === 'number' ? source / 255 : 'rgba'[channels.indexOf(source)]))
    .join('');
}

function paint({ uses, channels, isColour }: Sheet): PackedImage {
  const planes = [0, 1, 2, 3].map((lane) => channels.at(lane) ?? 255);
  return { ...joinPlanes(uses[0].image, planes), isColour };
}

function costOf(textures: { uses: Use[] }[]): TextureCost {
  const total = (measure: (uses: Use[]) => number): number =>
    textures.reduce((sum, { uses }) => sum + measure(uses), 0);
  return {
    textures: textures.length,
    bytes: total(([{ image }]) => image.pixels.length),
    samplers: total((uses) => new Set(uses.map(({ material }) => material)).size),
  };
}
