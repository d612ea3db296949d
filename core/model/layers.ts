import type { MapRef, Material, Slot } from './material.ts';

interface LayerMap {
  /** Where a glTF material has the texture. */
  extension: string;
  property: string;
  /** Those that glTF reads, after the map's swizzle. For alpha, see `layerSwizzleOf`. */
  channels: 'r' | 'g' | 'a' | 'rgb';
  isColour?: boolean;
  /** The factor that multiplies the map, at the value that leaves the map as it is. */
  neutral?: object;
}

const layer = (name: string, property: string, channels: LayerMap['channels'], neutral?: object): LayerMap => ({
  extension: `KHR_materials_${name}`,
  property,
  channels,
  neutral,
});

/** The textures of glTF's material extensions, by slot. The order is part of the `.bin` format: add to the end. */
export const LAYER_MAPS = {
  clearcoat: layer('clearcoat', 'clearcoatTexture', 'r', { clearcoatFactor: 1 }),
  clearcoatRoughness: layer('clearcoat', 'clearcoatRoughnessTexture', 'g', { clearcoatRoughnessFactor: 1 }),
  clearcoatNormal: layer('clearcoat', 'clearcoatNormalTexture', 'rgb'),
  transmission: layer('transmission', 'transmissionTexture', 'r', { transmissionFactor: 1 }),
  thickness: layer('volume', 'thicknessTexture', 'g', { thicknessFactor: 1 }),
  sheenColor: { ...layer('sheen', 'sheenColorTexture', 'rgb', { sheenColorFactor: [1, 1, 1] }), isColour: true },
  sheenRoughness: layer('sheen', 'sheenRoughnessTexture', 'a', { sheenRoughnessFactor: 1 }),
  iridescence: layer('iridescence', 'iridescenceTexture', 'r', { iridescenceFactor: 1 }),
  iridescenceThickness: layer('iridescence', 'iridescenceThicknessTexture', 'g'),
  anisotropy: layer('anisotropy', 'anisotropyTexture', 'rgb', { anisotropyStrength: 1 }),
  specularIntensity: layer('specular', 'specularTexture', 'a', { specularFactor: 1 }),
} satisfies Record<string, LayerMap>;

export type LayerSlot = keyof typeof LAYER_MAPS;
export const LAYER_SLOTS = Object.keys(LAYER_MAPS) as LayerSlot[];

export const isLayerSlot = (slot: Slot): slot is LayerSlot => Object.hasOwn(LAYER_MAPS, slot);

export const layerChannelsOf = (slot: Slot): LayerMap['channels'] | undefined =>
  isLayerSlot(slot) ? LAYER_MAPS[slot].channels : undefined;

/** The swizzle that puts a map where glTF reads it. A slot that reads alpha takes the red of a map that has none. */
export function layerSwizzleOf(slot: Slot, swizzle: string, imageHasAlpha: boolean): string {
  if (layerChannelsOf(slot) !== 'a') return swizzle;
  const isSolid = swizzle[3] === '1' || (swizzle[3] === 'a' && !imageHasAlpha);
  return `111${swizzle[isSolid ? 0 : 3]}`;
}

/** A layer reaches three.js as a plain map, so its channels must be put in place beforehand. */
export function needsMoving(slot: Slot, { swizzle }: MapRef): boolean {
  const channels = layerChannelsOf(slot);
  return channels !== undefined && swizzle !== (channels === 'a' ? '111a' : 'rgba');
}

/** With the extensions of these slots, and factors that let their maps show. A stated factor is replaced, or kept. */
export function withLayers(
  extensions: Material['extensions'],
  slots: LayerSlot[],
  stated: 'replace' | 'keep',
): Material['extensions'] {
  return slots.reduce((result, slot) => {
    const { extension, neutral } = LAYER_MAPS[slot];
    const own = result?.[extension];
    return { ...result, [extension]: stated === 'keep' ? { ...neutral, ...own } : { ...own, ...neutral } };
  }, extensions);
}
