import { stemOf } from '../../core/files/paths.ts';

/** `ship.ao.png`, or `ship.ao.2.png` for material 2 alone. Neither can be taken for an artist's `hull_ao`. */
export function occlusionName(output: string, material: number | undefined): string {
  return `${stemOf(output)}.ao${material === undefined ? '' : `.${material}`}.png`;
}

export function packName(output: string, index: number): string {
  return `${stemOf(output)}.pack.${index}.png`;
}
