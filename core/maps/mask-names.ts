import { stemOf } from '../files/paths.ts';
import { NO_MATERIAL, type Material } from '../model/material.ts';
import { modelNameOf } from '../model/shapes.ts';
import { keyOf } from './set-keys.ts';

/** A name as a part of a file's, which every disk takes. */
export const spellForFile = (name: string): string =>
  name
    .replace(/[^\p{L}\p{N}.-]+/gu, '_')
    .replace(/^[_.]+|[_.]+$/g, '')
    .slice(0, 80);

export interface MaskName {
  /** Such as `tank_Hull`. With `_misc`, it is found as that material's misc map. */
  stem: string;
  /** The material's part of it. */
  label: string;
  /** Another material's name reads the same, so no file's name can tell them apart. */
  hasNamesake: boolean;
}

/** For each material. The model's name is enough for its only material, unless a misc map of another name would win. */
export function maskNamesOf(model: string, materials: Material[]): MaskName[] {
  const own = modelNameOf(model);
  const keys = materials.map(({ name }) => keyOf(name));
  const isAlone = materials.filter(({ name }) => name !== NO_MATERIAL).length <= 1;
  return materials.map(({ name, maps: { misc } }, at) => {
    const hasRival = misc?.found && !misc.embedded && keyOf(stemOf(misc.found)) !== keyOf(`${own}_misc`);
    const needsNoLabel = isAlone && !hasRival && (name !== NO_MATERIAL || materials.length === 1);
    const count = keys.slice(0, at).filter((key) => key === keys[at]).length + 1;
    const spelt = name === NO_MATERIAL ? 'DefaultMaterial' : spellForFile(name) || 'material';
    const label = needsNoLabel ? '' : count > 1 ? `${spelt}-${count}` : spelt;
    const hasNamesake = keys.indexOf(keys[at]) !== keys.lastIndexOf(keys[at]);
    return { stem: label ? `${own}_${label}` : own, label, hasNamesake };
  });
}
