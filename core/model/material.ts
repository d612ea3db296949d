import { saturate } from '../arithmetic.ts';
import type { Extras } from './details.ts';
import { isLayerSlot, LAYER_MAPS, LAYER_SLOTS } from './layers.ts';

/** Those that any material may use. */
export const BASE_SLOTS = [
  'diffuse',
  'misc',
  'ao',
  'normal',
  'specular',
  'emissive',
  'opacity',
  'metalrough',
  'roughness',
  'metalness',
] as const;
/** The order is part of the `.bin` format: add to the end. */
export const SLOTS = [...BASE_SLOTS, ...LAYER_SLOTS] as const;
export type Slot = (typeof SLOTS)[number];

/** These hold sRGB. The others hold data. */
export const isColourSlot = (slot: Slot): boolean =>
  isLayerSlot(slot) ? LAYER_MAPS[slot].isColour === true : slot === 'diffuse' || slot === 'emissive';

export const NORMAL_SLOTS: Slot[] = ['normal', 'clearcoatNormal'];

export const WRAPS = ['repeat', 'clamp', 'mirror'] as const;
export const ALPHA_MODES = ['mask', 'opaque', 'blend'] as const;
export type Wrap = (typeof WRAPS)[number];

export type Rgb = [red: number, green: number, blue: number];

/** `u' = t[0] u + t[1] v + t[2]` and `v' = t[3] u + t[4] v + t[5]`. */
export type UvTransform = [number, number, number, number, number, number];

export type MinFilter = 9728 | 9729 | 9984 | 9985 | 9986 | 9987;

export interface MapRef {
  /** The path as the model or the user wrote it. */
  asked: string;
  /** The file that answers to it, once maps have been looked for. */
  found: string | null;
  /** The UV set that it reads, from 0. */
  uv: number;
  transform: UvTransform;
  /** How steep a grey bump map in the normal slot is; 1 is usual. For a clear coat, it scales normals of any kind. */
  bumpScale: number;
  wrap: [u: Wrap, v: Wrap];
  /** Magnified without filtering. */
  isPixelated: boolean;
  /** How it is read from afar, by OpenGL's number for the filter. Trilinear where the file does not say. */
  minFilter?: MinFilter;
  /** Where its red, green, blue and alpha come from: each is one of `rgba01`. Packed maps share an image this way. */
  swizzle: string;
  /** It holds one minus the slot's value: glossiness for roughness, or transparency for opacity. */
  isInverted?: boolean;
  /** Its name says that its normals have green down, as Direct3D's tools write them. */
  isGreenDown?: boolean;
  /** It is of a PBR set, and its name does not say which way green points. `hasGreenDown` decides. */
  mayBeGreenDown?: boolean;
  /**
   * In the misc slot: its red and green say how much of a texel is neutral paint, and only that much white takes the team
   * colour. Filtering then leaves no pale fringe around a region, as multiplying the whole texel would.
   */
  isCoverage?: boolean;
  /** This run baked it, so its green is up whatever Flip green says. */
  isBaked?: boolean;
  /** Its source names it as opacity, and does not say whether it cuts or blends. `hasHalfTones` decides. */
  mayBlend?: boolean;
  /** The image file itself, when it travels inside the model. */
  embedded?: Uint8Array;
}

/**
 * The factors of a glTF material. Its `metalrough` map has roughness in green and metalness in blue. A `roughness` or
 * `metalness` map has its value in red, and takes the place of that channel.
 */
export interface Pbr {
  metalness: number;
  roughness: number;
  normalScale: number;
  occlusionStrength: number;
}

/** Colours are sRGB, 0 to 1. An emissive colour may go higher, along the same curve. */
export interface Material {
  name: string;
  diffuse: Rgb;
  specular: Rgb;
  emissive: Rgb;
  /** 0 (matt) to 1 (glossy). */
  shine: number;
  opacity: number;
  /** How far the surface ignores light, 0 to 1. */
  selfIllumination: number;
  twoSided: boolean;
  /** What diffuse alpha and the opacity map do. Only `blend` uses `opacity`. */
  alphaMode: (typeof ALPHA_MODES)[number];
  alphaCutoff: number;
  /** The mesh's colours multiply the diffuse. */
  usesVertexColours: boolean;
  /** With it, the material is lit as glTF says, and its colours multiply its maps. Without it, a map replaces them. */
  pbr?: Pbr;
  maps: Partial<Record<Slot, MapRef>>;
  extras?: Extras;
  /** The factors of further glTF material extensions, by name: a clear coat's, say. Their textures are in `maps`. */
  extensions?: Record<string, object>;
  /** The UDIM tile that it stands for. A material with a map for each tile is opened as one for each. */
  tile?: number;
  /** What of its source only an effect can draw, for an export to name. */
  leftOut?: string[];
}

/** The name of what stands in where a source assigns no material. */
export const NO_MATERIAL = '(no material)';

export function createMaterial(name: string, values: Partial<Material> = {}): Material {
  return {
    name,
    diffuse: [0.8, 0.8, 0.8],
    specular: [1, 1, 1],
    emissive: [0, 0, 0],
    shine: 0.25,
    opacity: 1,
    selfIllumination: 0,
    twoSided: false,
    alphaMode: 'mask',
    alphaCutoff: 0.5,
    usesVertexColours: false,
    maps: {},
    ...values,
  };
}

/** Shine squared is a thousandth of a Blinn-Phong power, and this roughness has a highlight as wide. */
export function roughnessOf(shine: number): number {
  return (2 / (1000 * saturate(shine) ** 2 + 2)) ** 0.25;
}

export function createMapRef(asked: string, values: Partial<MapRef> = {}): MapRef {
  return {
    asked,
    found: null,
    uv: 0,
    transform: [1, 0, 0, 0, 1, 0],
    bumpScale: 1,
    wrap: ['repeat', 'repeat'],
    isPixelated: false,
    swizzle: 'rgba',
    ...values,
  };
}

/** The steepness at which a grey image in this slot becomes normals. Undefined where it does not. */
export function bumpScaleOf(slot: Slot, { swizzle, bumpScale }: MapRef): number | undefined {
  // A packed image holds normals already, however grey it looks.
  if (!NORMAL_SLOTS.includes(slot) || swizzle !== 'rgba') return undefined;
  return slot === 'normal' ? bumpScale : 1;
}

/** The layout that a material's tangents follow. Undefined if it needs none. */
export function tangentLayoutOf({ maps, extensions }: Material): Pick<MapRef, 'uv' | 'transform'> | undefined {
  const map = maps.normal ?? maps.clearcoatNormal ?? maps.anisotropy;
  return map ?? (extensions?.KHR_materials_anisotropy && createMapRef(''));
}

/** The filled slots of a material, in slot order. */
export function mapsOf<Ref>({ maps }: { maps: Partial<Record<Slot, Ref>> }): [Slot, Ref][] {
  const filled: [Slot, Ref][] = [];
  for (const slot of SLOTS) if (maps[slot]) filled.push([slot, maps[slot]]);
  return filled;
}

export function withEachMap(material: Material, change: (map: MapRef, slot: Slot) => MapRef): Material {
  return { ...material, maps: Object.fromEntries(mapsOf(material).map(([slot, map]) => [slot, change(map, slot)])) };
}

/** Those that a bake can fill. */
export const BAKED_SLOTS = ['ao', 'normal', 'diffuse'] as const;
export type BakedSlot = (typeof BAKED_SLOTS)[number];

/** A baked map already holds the strength, the scale or the colours that the material had. */
export function withBakedMap<Owner extends Pick<Material, 'pbr'> & { maps: Partial<Record<BakedSlot, object>> }>(
  material: Owner,
  slot: BakedSlot,
  map: NonNullable<Owner['maps'][BakedSlot]>,
): Owner {
  const { pbr } = material;
  const maps = { ...material.maps, [slot]: { ...map, isBaked: true } };
  if (slot === 'diffuse') return { ...material, maps, diffuse: [1, 1, 1], usesVertexColours: false };
  return {
    ...material,
    maps,
    ...(pbr && { pbr: { ...pbr, [slot === 'ao' ? 'occlusionStrength' : 'normalScale']: 1 } }),
  };
}

export function baseMapsOf<Ref>(material: { maps: Partial<Record<Slot, Ref>> }): [Slot, Ref][] {
  return mapsOf(material).filter(([slot]) => !isLayerSlot(slot));
}

/** It is a mask until the pixels of a map show that it is glass. */
export function mayBlend({ alphaMode, maps }: Pick<Material, 'alphaMode' | 'maps'>): boolean {
  return alphaMode === 'mask' && Boolean(maps.opacity?.mayBlend ?? maps.diffuse?.mayBlend);
}

/** A number that a float cannot hold gives way to the default. */
export function withFiniteFactors(material: Material): Material {
  const finite = createMaterial(material.name, finitePartOf(material));
  return withEachMap(finite, (map) => createMapRef(map.asked, finitePartOf(map)));
}

function finitePartOf<Values extends object>(values: Values): Partial<Values> {
  const isBad = (value: unknown): boolean =>
    Array.isArray(value) ? value.some(isBad) : typeof value === 'number' && !Number.isFinite(Math.fround(value));
  const finite: Partial<Values> = {};
  for (const name in values) if (!isBad(values[name])) finite[name] = values[name];
  return finite;
}
