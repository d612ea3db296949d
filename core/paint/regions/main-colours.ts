import { groupBy } from '../../group-by.ts';
import type { Rgb } from '../../model/material.ts';
import { DEFAULT_TOLERANCE } from '../../recipe/region.ts';
import { unlikeness } from './likeness.ts';

/** The paints that cover the most, and that no one region would take together. `colours` is RGBA, for each area. */
export function mainColoursOf(shown: { colours: Uint8Array; areas: number[] }[], most = 4): Rgb[] {
  const points = shown.flatMap(({ colours, areas }) =>
    areas.map((area, at) => ({ area, colour: [...colours.subarray(4 * at, 4 * at + 3)] as Rgb })),
  );
  const bins = [...groupBy(points, ({ colour }) => colour.map((channel) => channel >> 4).join()).values()];
  const ranked = bins
    .map((bin) => ({ colour: bin[bin.length >> 1].colour, area: bin.reduce((sum, { area }) => sum + area, 0) }))
    .sort((a, b) => b.area - a.area);
  const main: Rgb[] = [];
  for (const { colour } of ranked) {
    if (main.length === most) break;
    if (main.every((other) => unlikeness(Uint8Array.of(...colour, 255), other)[0] > 1.3 * DEFAULT_TOLERANCE))
      main.push(colour);
  }
  return main;
}
