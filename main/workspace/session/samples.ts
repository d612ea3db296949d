import { readdirSync } from 'node:fs';
import { hasEffectExtension } from '../../../core/effects/dialects.ts';
import { SAMPLES_FOLDER } from '../../../pipeline/files/places.ts';

export const SAMPLE_SHIP = `${SAMPLES_FOLDER}/models/corvette/corvette.ase`;
export const SLOT_MACHINE = `${SAMPLES_FOLDER}/models/slot-machine/slot-machine.obj`;
export const SLOT_MACHINE_EFFECT = `${SAMPLES_FOLDER}/effects/slot-machine.fx`;

/** The effects that come with Drydock and suit any model. The slot machine's shows nothing without its skins. */
export function listGallery(): string[] {
  const paths = readdirSync(`${SAMPLES_FOLDER}/effects`).map((name) => `${SAMPLES_FOLDER}/effects/${name}`);
  return paths.filter((path) => hasEffectExtension(path) && path !== SLOT_MACHINE_EFFECT);
}
