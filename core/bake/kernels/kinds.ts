// Which maps are being baked. `BAKE_KIND_NAMES` has them in the same order.

import { hasHigh, kinds } from './job';

export enum Kind {
  Ao,
  Normal,
  ObjectNormal,
  Bent,
  Height,
  Curvature,
  Thickness,
  Position,
  Id,
  Diffuse,
  Count,
}

const DIRECTIONS = (1 << Kind.Normal) | (1 << Kind.ObjectNormal) | (1 << Kind.Bent);
const COLOURS = (1 << Kind.Id) | (1 << Kind.Diffuse);
const TRIPLES = DIRECTIONS | COLOURS | (1 << Kind.Position);

export function bakes(kind: Kind): bool {
  return ((kinds >> kind) & 1) !== 0;
}

export function isDirection(kind: Kind): bool {
  return ((DIRECTIONS >> kind) & 1) !== 0;
}

export function isColour(kind: Kind): bool {
  return ((COLOURS >> kind) & 1) !== 0;
}

export function channelsOf(kind: Kind): i32 {
  return 1 + 2 * ((TRIPLES >> kind) & 1);
}

/** Of all the maps that are baked and come before this one. */
export function channelsBefore(kind: Kind): i32 {
  const earlier = kinds & ((1 << kind) - 1);
  return popcnt(earlier) + 2 * popcnt(earlier & TRIPLES);
}

/** Whether the cells have anything to do. */
export const isShaded = bakes(Kind.Ao) || bakes(Kind.Bent);
/** Whether there is more to it than the model's own AO. */
export const isDetailed = hasHigh !== 0 || kinds !== 1 << Kind.Ao;
export const needsTree = isShaded || hasHigh !== 0 || bakes(Kind.Thickness);
