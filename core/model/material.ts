/** The order is part of the `.bin` format: add to the end. */
export const SLOTS = ['diffuse', 'misc', 'ao', 'normal', 'specular', 'emissive', 'opacity'] as const;
export type Slot = (typeof SLOTS)[number];

export type Rgb = [red: number, green: number, blue: number];

/** `u' = t[0] u + t[1] v + t[2]` and `v' = t[3] u + t[4] v + t[5]`. */
export type UvTransform = [number, number, number, number, number, number];

export interface MapRef {
  /** The path as the model or the user wrote it. */
  asked: string;
  /** The file that answers to it, once maps have been looked for. */
  found: string | null;
  /** The UV set that it reads, from 0. */
  uv: number;
  transform: UvTransform;
  /** How steep a grey bump map in the normal slot is; 1 is usual. */
  bumpScale: number;
  /** The image file itself, when it travels inside a `.bin`. */
  embedded?: Uint8Array;
}

/** Colours are sRGB, 0 to 1. */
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
  maps: Partial<Record<Slot, MapRef>>;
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
    maps: {},
    ...values,
  };
}

export function createMapRef(asked: string, values: Partial<MapRef> = {}): MapRef {
  return { asked, found: null, uv: 0, transform: [1, 0, 0, 0, 1, 0], bumpScale: 1, ...values };
}

/** The filled slots of a material, in slot order. */
export function mapsOf<Ref>({ maps }: { maps: Partial<Record<Slot, Ref>> }): [Slot, Ref][] {
  return SLOTS.flatMap((slot): [Slot, Ref][] => (maps[slot] ? [[slot, maps[slot]]] : []));
}
