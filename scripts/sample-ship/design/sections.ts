import { Plane, Ray, Vector3 } from 'three';
import { centreOf, type Pair, type Triple } from '../modelling/polygon.ts';

/** The strips of a body, from the bottom up. `WALL` closes a half body; in a whole one it is the inboard shoulder. */
export const [KEEL, BILGE, LOWER_FLANK, BELT, FLANK, SHOULDER, DECK, WALL] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The strips of a whole body on the side that faces the hull. */
export const INBOARD = { shoulder: 7, flank: 8, belt: 9, lowerFlank: 10, bilge: 11 };

export type Station = [z: number, width: number, top: number, bottom: number, y?: number];

/** One side of the cross-section that all bodies share. Its slopes are fixed, so every lofted facet is flat. */
function side([, width, top, bottom]: Station): Pair[] {
  const quarter = (height: number): Pair[] => [
    [width, 0.22 * height],
    [width - 0.2 * height, 0.62 * height],
    [width - 0.92 * height, height],
  ];
  const lower = quarter(bottom).map(([x, y]): Pair => [x, -y]);
  return [...lower.reverse(), ...quarter(top)];
}

function placed(section: Pair[], x: number, [z, , , , y = 0]: Station): Vector3[] {
  return section.map(([across, up]) => new Vector3(x + across, y + up, z));
}

/** Rings for the +X half of a body, closed by a flat wall at `x`. */
export function halfBody(x: number, stations: Station[]): Vector3[][] {
  return stations.map((station) => placed([[0, -station[3]], ...side(station), [0, station[2]]], x, station));
}

/** Rings for a whole body centred on `x`. */
export function wholeBody(x: number, stations: Station[]): Vector3[][] {
  return stations.map((station) => {
    const outboard = side(station);
    const [keel, ...inboard] = outboard.map(([across, up]): Pair => [-across, up]);
    return placed([keel, ...outboard, ...inboard.reverse()], x, station);
  });
}

/** Cuts the front of a body at a slant: through the last ring's middle, square to `facing`. */
export function raked(facing: Triple, rings: Vector3[][]): Vector3[][] {
  const [before, last] = rings.slice(-2);
  const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3(...facing).normalize(), centreOf(last));
  const slanted = last.map(
    (end, rail) => new Ray(before[rail]).lookAt(end).intersectPlane(plane, new Vector3()) ?? end,
  );
  return [...rings.slice(0, -1), slanted];
}

/** The strips of an aerofoil. */
export const FOIL = { underNose: 0, under: 1, underTail: 2, tail: 3, topTail: 4, top: 5, topNose: 6, nose: 7 };

/** Distance behind the leading edge and height, both as shares of the chord. */
const AEROFOIL: Pair[] = [
  [0, -0.008],
  [0.17, -0.045],
  [0.72, -0.045],
  [1, -0.008],
  [1, 0.008],
  [0.72, 0.045],
  [0.17, 0.045],
  [0, 0.008],
];

/** Rings for a wing that reaches towards +X. */
export function aerofoil(ribs: [leadingEdge: Triple, chord: number][]): Vector3[][] {
  return ribs.map(([[x, y, z], chord]) =>
    AEROFOIL.map(([back, up]) => new Vector3(x, y + up * chord, z - back * chord)),
  );
}
