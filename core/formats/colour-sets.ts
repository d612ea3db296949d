import type { Surface } from '../asset/asset.ts';
import { linearToSrgb, srgbToLinear } from '../model/colour.ts';
import { alphasInUse } from './vertex-colours.ts';

type Colours = Pick<Surface, 'colours' | 'alphas' | 'further'>;

/** Each set has four floats a corner, and is changed in place. */
export function coloursOf([first, ...others]: Float32Array[], areLinear: boolean): Colours {
  if (!first) return {};
  const [colours, alphas] = [new Float32Array((3 * first.length) / 4), new Float32Array(first.length / 4)];
  if (areLinear) convert(first, linearToSrgb);
  for (let corner = 0; corner < alphas.length; corner++) {
    for (let lane = 0; lane < 3; lane++) colours[3 * corner + lane] = first[4 * corner + lane];
    alphas[corner] = first[4 * corner + 3];
  }
  const further = others.map((values, at) => {
    if (!areLinear) convert(values, srgbToLinear);
    return [`COLOR_${at + 1}`, { size: 4, values }] as const;
  });
  return { colours, alphas: alphasInUse(alphas), further: others.length > 0 ? Object.fromEntries(further) : undefined };
}

function convert(values: Float32Array, curve: (value: number) => number): void {
  for (let at = 0; at < values.length; at++) if ((at & 3) !== 3) values[at] = curve(values[at]);
}
