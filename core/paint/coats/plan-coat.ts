// What the regions need to know of a surface before its texels are painted. It is read from the whole map, so a draft
// gets the tones of the final mask.

import { luminanceOf } from '../../images/srgb.ts';
import type { Rgb } from '../../model/material.ts';
import type { Mesh } from '../../model/model.ts';
import type { Team } from '../../recipe/region.ts';
import type { PaintSource } from '../paint-source.ts';
import { sharesWithin, unlikeness } from '../regions/likeness.ts';
import { pixelsAt, pointsOn, texelsUnder } from '../surface-points.ts';
import { toneOf, type Tone } from './neutral.ts';

/** A region as the painter uses it. One with a higher number goes over one with a lower. */
interface Rule {
  number: number;
  team: Team;
}

export interface ColourRule extends Rule {
  colour: Rgb;
  tolerance: number;
}

/** Triangles of one material that have one undercoat, or none. */
export interface Patch {
  triangles: Uint32Array;
  undercoat?: Rule;
}

/** A rule on one map. */
export interface TonedRule extends Rule {
  tone: Tone;
}

export interface CoatPlan {
  source: PaintSource;
  /** For each patch. One that is absent is bare. */
  undercoats: (TonedRule | undefined)[];
  /** The patch of each texel, where there are several. */
  owners?: Uint16Array;
  colourRules: (ColourRule & TonedRule)[];
  /** For the red and the green of the artist's mask, if the paint under it is to be made neutral. */
  ownTones?: Tone[];
  /** A draft gets no soft edges and no shadows. */
  isDraft?: boolean;
}

type Point = [luminance: number, area: number];

/** Whether a rule takes each of these RGBA texels. */
export function takenBy({ colour, tolerance }: ColourRule, pixels: Uint8Array): Uint8Array {
  const shares = sharesWithin(tolerance);
  return unlikeness(pixels, colour).map((unlike) => Math.round(shares[unlike]));
}

/** The RGBA of the base and of the artist's mask at points all over some triangles, and the area that each stands for. */
export function shownOn(
  mesh: Mesh,
  triangles: Uint32Array,
  { base, ownMask, layout }: PaintSource,
  isThorough?: boolean,
): { colours: Uint8Array; own?: Uint8Array; areas: number[] } {
  const points = pointsOn(mesh, triangles, layout, isThorough);
  const texels = texelsUnder(points, base, layout);
  return { colours: pixelsAt(base, texels), own: ownMask && pixelsAt(ownMask, texels), areas: points.areas };
}

export function planCoat(
  mesh: Mesh,
  patches: Patch[],
  source: PaintSource,
  rules: ColourRule[],
  whiten: boolean,
): Omit<CoatPlan, 'source' | 'owners'> {
  const underRules = rules.map((): Point[] => []);
  const underOwn: Point[][] = [[], []];
  const undercoats = patches.map(({ triangles, undercoat }) => {
    const { colours, own, areas } = shownOn(mesh, triangles, source);
    const takes = rules.map((rule) => (rule.number > (undercoat?.number ?? -1) ? takenBy(rule, colours) : undefined));
    const left: Point[] = [];
    for (const [at, area] of areas.entries()) {
      const point: Point = [luminanceOf(colours[4 * at], colours[4 * at + 1], colours[4 * at + 2]), area];
      (underRules[takes.findLastIndex((taken) => taken?.[at])] ?? left).push(point);
      for (const lane of [0, 1]) if (own && own[4 * at + lane] > 127) underOwn[lane].push(point);
    }
    return undercoat && { ...undercoat, tone: toneOf(left) };
  });
  // A region may be too small for any point.
  const toneFor = ({ colour }: ColourRule, points: Point[]): Tone =>
    toneOf(points.length > 0 ? points : [[luminanceOf(...(colour.map(Math.round) as Rgb)), 1]]);
  return {
    undercoats,
    colourRules: rules.map((rule, at) => ({ ...rule, tone: toneFor(rule, underRules[at]) })),
    ownTones: whiten && source.ownMask ? underOwn.map(toneOf) : undefined,
  };
}
