import { BAKE_KINDS, type Texels } from '../../core/bake/kinds.ts';
import type { BakeKind } from '../../core/recipe/bake-settings.ts';
import type { BakedImage } from '../export/export-request.ts';
import { withMark } from '../files/marks.ts';
import { framePng } from '../images/frame-png.ts';
import type { Bake } from './bake-model.ts';

/** Each value of openness as `1 - strength * (1 - open)`. */
export function shaded<Values extends Texels>(openness: Values, strength: number): Values {
  if (strength === 1) return openness;
  const open = 256 ** openness.BYTES_PER_ELEMENT - 1;
  const shades = Array.from({ length: open + 1 }, (_, value) => open - strength * (open - value));
  const table = open === 255 ? Uint8ClampedArray.from(shades) : shades.map((shade) => Math.max(0, Math.round(shade)));
  const result = openness.slice() as Values;
  for (let at = 0; at < result.length; at++) result[at] = table[result[at]];
  return result;
}

export function withAlpha(colours: Texels, alphas: Uint8Array): Texels {
  const isDeep = colours instanceof Uint16Array;
  const values = new (isDeep ? Uint16Array : Uint8Array)(4 * alphas.length);
  for (let at = 0; at < alphas.length; at++) {
    for (let lane = 0; lane < 3; lane++) values[4 * at + lane] = colours[3 * at + lane];
    values[4 * at + 3] = alphas[at] * (isDeep ? 257 : 1);
  }
  return values;
}

/** A PNG for each map. Only a pure bake is marked as one, since the next bake may then take its place. */
export function encodeMaps({ maps, slotted }: Bake, strength: number): Promise<BakedImage[]> {
  return Promise.all(
    maps.flatMap(({ uvSet, material, udim, hasAuthored, alphas, maps: texels }) =>
      (Object.entries(texels) as [BakeKind, Texels][]).map(async ([kind, baked]): Promise<BakedImage> => {
        const holes = kind === 'diffuse' ? alphas : undefined;
        const isMixed = kind === 'ao' ? hasAuthored : holes !== undefined;
        const values = holes ? withAlpha(baked, holes) : shaded(baked, kind === 'ao' && !isMixed ? strength : 1);
        const png = await framePng(values, Math.sqrt(baked.length / BAKE_KINDS[kind].channels));
        const slot = slotted.find((each) => each === kind);
        return { kind, slot, png: withMark(isMixed ? 'image' : 'bake', png), uvSet, material, udim };
      }),
    ),
  );
}
