// What 3ds Max means, in whichever format it writes.
import type { Extras } from '../model/details.ts';
import type { UvTransform } from '../model/material.ts';

/** The amount of a new bump map. */
export const USUAL_BUMP_AMOUNT = 0.3;

/** Max subtracts the offset, then turns and tiles about the middle of the image. */
export function maxUvTransform(offset: number[], tiling: number[], radians: number): UvTransform {
  const [cosine, sine] = [Math.cos(radians), Math.sin(radians)];
  const row = (repeats: number, byU: number, byV: number): [number, number, number] => [
    repeats * byU + 0,
    repeats * byV + 0,
    0.5 - repeats * (byU * (0.5 + offset[0]) + byV * (0.5 + offset[1])),
  ];
  // An exporter that does not know the tiling writes zero.
  return [...row(tiling[0] || 1, cosine, -sine), ...row(tiling[1] || 1, sine, cosine)];
}

/** A number or a switch where the text spells one exactly, so that `007` stays text. */
export function typedValue(text: string): string | number | boolean {
  if (/^(true|false)$/i.test(text)) return text.length === 4;
  const isNumber = /^-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d\d?)?$/i.test(text);
  return isNumber ? Number(text) : text;
}

/** An object's User Defined text has a `name = value` on each line. A name alone is a switch that is on. */
export function userProperties(text: string): Extras {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  return Object.fromEntries(
    lines.map((line) => {
      const [name, ...value] = line.split('=');
      return [name.trim(), value.length === 0 || typedValue(value.join('=').trim())];
    }),
  );
}
