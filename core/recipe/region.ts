import type { Rgb } from '../model/material.ts';
import type { Vec3 } from '../model/model.ts';

export const TEAMS = ['primary', 'secondary', 'none'] as const;
export type Team = (typeof TEAMS)[number];

/** One rule of a mask. A later one goes over an earlier, and `none` takes away. */
export interface Region {
  team: Team;
  /** A `Selector` as it is typed. */
  from: string;
}

export type Selector =
  /** `colour` is sRGB from 0 to 255, and `tolerance` runs from 0 to 100. */
  | { by: 'colour'; colour: Rgb; tolerance: number }
  | { by: 'material' | 'object'; name: string }
  /** The UV island of an object that is nearest to `at`, which is in shares of that object's bounding box. */
  | { by: 'island'; name: string; at: Vec3 };

export const DEFAULT_TOLERANCE = 30;

export const SELECTOR_FORMS = 'a colour as R,G,B or R,G,B~TOLERANCE, material:NAME, object:NAME or island:OBJECT@X,Y,Z';

function numbersIn(text: string, count: number, most: number): number[] | undefined {
  const numbers = text.match(/[^\s,]+/g)?.map(Number) ?? [];
  return numbers.length === count && numbers.every((each) => each >= 0 && each <= most) ? numbers : undefined;
}

/** Undefined for text that has none of the `SELECTOR_FORMS`. */
export function parseSelector(text: string): Selector | undefined {
  const named = /^\s*(material|object|island):(.+)$/is.exec(text);
  if (!named) {
    const [channels, given = String(DEFAULT_TOLERANCE), ...more] = text.split('~');
    const [colour, tolerance] = [numbersIn(channels, 3, 255), numbersIn(given, 1, 100)];
    if (!colour || !tolerance || more.length > 0) return undefined;
    return { by: 'colour', colour: colour as Rgb, tolerance: tolerance[0] };
  }
  const by = named[1].toLowerCase() as 'material' | 'object' | 'island';
  if (by !== 'island') return { by, name: named[2] };
  const [, name, place = ''] = /^(.+)@(.*)$/s.exec(named[2]) ?? [];
  const at = numbersIn(place, 3, 1);
  return at && { by, name, at: at as Vec3 };
}

export function spellSelector(selector: Selector): string {
  if (selector.by === 'colour') {
    const { colour, tolerance } = selector;
    return colour.join() + (tolerance === DEFAULT_TOLERANCE ? '' : `~${tolerance}`);
  }
  return `${selector.by}:${selector.name}${selector.by === 'island' ? `@${selector.at.join()}` : ''}`;
}
