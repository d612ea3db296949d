import type { TextureParameter } from '../../core/effects/effect.ts';
import { NOISY_NAME } from '../../core/effects/texture-files.ts';
import type { Slot } from '../../core/model/material.ts';
import { checksOf, type Pattern } from '../patterns.ts';

// What a sampler reads when no image fills it. Each has enough in it to show what the effect does with it.

const plain = (colour: number[]): Pattern => checksOf(colour, colour);
const grey = (level: number): number[] => [level, level, level];

const BY_SLOT: Partial<Record<Slot, Pattern>> = {
  diffuse: checksOf([180, 184, 192], [78, 84, 98]),
  normal: plain([128, 128, 255]),
  misc: plain(grey(0)),
  emissive: plain(grey(0)),
};

function noiseAt(x: number, y: number, z: number): number[] {
  return [0, 1, 2, 3].map((lane) => {
    const seed = Math.imul(1 + lane + 4 * (x + 64 * (y + 64 * z)), 0x9e3779b1);
    return Math.imul(seed ^ (seed >>> 15), 0x85ebca6b) >>> 24;
  });
}

const isNoisy = ({ name, file }: TextureParameter): boolean => NOISY_NAME.test(`${name} ${file?.asked}`);

export function flatStandIn(parameter: TextureParameter): Pattern {
  const { standIn, slot } = parameter;
  if (standIn) {
    const texelAt = (x: number): number[] => standIn.slice(4 * x, 4 * x + 4).map((value) => Math.round(255 * value));
    return { name: `texels ${standIn.join()}`, size: [Math.ceil(standIn.length / 4), 1], texelAt };
  }
  if (slot === 'diffuse' && isNoisy(parameter)) return { name: 'noise', size: [64, 64], texelAt: noiseAt };
  return BY_SLOT[slot] ?? plain(grey(255));
}

/** A volume that is not noise is mostly a table, with brightness along its depth. */
export function volumeStandIn(parameter: TextureParameter): Pattern {
  if (isNoisy(parameter) && !/halftone/i.test(parameter.file?.asked ?? ''))
    return { name: 'noise volume', size: [32, 32, 32], texelAt: noiseAt };
  return { name: 'ramp volume', size: [1, 1, 256], texelAt: (_x, _y, z) => grey(96 + 0.625 * z) };
}

/** Light above and dark below, with a grid that shows how it is reflected. */
export const CUBE_STAND_IN: Pattern = {
  name: 'room',
  size: [64, 64, 6],
  texelAt(x, y, face) {
    const level = [150, 130, 230, 70, 160, 120][face] - (x % 16 === 8 || y % 16 === 8 ? 40 : 0);
    return [level, level, level + 15];
  },
};
