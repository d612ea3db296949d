import type { Slot } from '../../core/model/material.ts';

const SLOT_LABELS: Partial<Record<Slot, string>> = { ao: 'AO', metalrough: 'Metal, rough' };

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const slotLabel = (slot: Slot): string => SLOT_LABELS[slot] ?? capitalised(slot);
