import type { Material, Rgb } from '../model/material.ts';

/** How far apart the colours are kept while there is room, as a distance in the unit cube. */
const SPACING = 0.35;

/** A colour of full hue, neither dark nor pale, for a seed. */
function colourOf(seed: number): Rgb {
  const [hue, saturation, value] = [
    (seed & 0xffff) / 0x10000,
    1 - ((seed >>> 16) & 255) / 600,
    1 - (seed >>> 24) / 640,
  ];
  return [5, 3, 1].map((start) => {
    const turn = (start + 6 * hue) % 6;
    return Math.round(255 * value * (1 - saturation * Math.max(0, Math.min(turn, 4 - turn, 1)))) / 255;
  }) as Rgb;
}

function stir(seed: number, value: number): number {
  const product = Math.imul(seed ^ value, 0x9e3779b1);
  return Math.imul(product ^ (product >>> 15), 0x85ebca6b) >>> 0;
}

/** A colour follows from its material's name, so it outlives a new export. One that is too like another is drawn again. */
export function idColoursOf(materials: Material[]): Rgb[] {
  const byName = [...materials.entries()].sort(([, a], [, b]) => Number(a.name > b.name) - Number(a.name < b.name));
  const colours = Array.from<Rgb>({ length: materials.length });
  const taken: Rgb[] = [];
  let spacing = SPACING;
  for (const [index, { name }] of byName) {
    let seed = new TextEncoder().encode(name).reduce(stir, 1);
    let colour = colourOf(seed);
    const isNear = (other: Rgb): boolean =>
      (other[0] - colour[0]) ** 2 + (other[1] - colour[1]) ** 2 + (other[2] - colour[2]) ** 2 < spacing ** 2;
    for (let draw = 1; taken.some(isNear); draw++) {
      colour = colourOf((seed = stir(seed, draw)));
      if (draw % 16 === 0) spacing *= 0.8;
    }
    taken.push((colours[index] = colour));
  }
  return colours;
}
