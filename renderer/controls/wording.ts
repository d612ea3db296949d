import type { Slot } from '../../core/model/material.ts';
import type { BakeKind } from '../../core/recipe/bake-settings.ts';

const SLOT_LABELS: Partial<Record<Slot, string>> = {
  ao: 'AO',
  metalrough: 'Metal, rough',
  clearcoat: 'Coat',
  clearcoatRoughness: 'Coat rough',
  clearcoatNormal: 'Coat normal',
  sheenColor: 'Sheen',
  sheenRoughness: 'Sheen rough',
  iridescenceThickness: 'Film depth',
  specularIntensity: 'Spec. level',
};

const CHOICE_LABELS: Record<string, string | undefined> = {
  neutral: 'Khronos Neutral',
  aces: 'ACES',
  agx: 'AgX',
  png: 'PNG',
  webp: 'WebP',
  ktx2: 'KTX2',
  keep: 'As they are',
};

const KIND_LABELS: Partial<Record<BakeKind, string>> = {
  ao: 'AO',
  'object-normal': 'Object normal',
  bent: 'Bent normal',
  id: 'Material ID',
  diffuse: 'Colour',
};

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** For an option of the settings table. */
export const choiceLabel = (option: string): string => CHOICE_LABELS[option] ?? capitalised(option);

export const kindLabel = (kind: BakeKind): string => KIND_LABELS[kind] ?? capitalised(kind);

export const slotLabel = (slot: Slot): string => SLOT_LABELS[slot] ?? capitalised(slot);

/** Exact to a ten-thousandth of a model of this size, however far out it lies. */
export function coordinatesOf(point: number[], size: number): string[] {
  const decimals = Math.min(Math.max(Math.ceil(4 - Math.log10(size || 1)), 0), 20);
  return point.map((value) => value.toFixed(decimals).replace(/^-(?=[0.]+$)/, ''));
}
