import { Matrix4 } from 'three';
import { END_CAP, loft, START_CAP, transformed } from '../modelling/shapes.ts';
import { between, type Face, patch, plan, profile, type FaceSelection } from '../modelling/selection.ts';
import { engineBell, intakeCone, pipe } from './machinery.ts';
import {
  aerofoil,
  BELT,
  BILGE,
  DECK,
  FLANK,
  FOIL,
  INBOARD,
  KEEL,
  LOWER_FLANK,
  raked,
  SHOULDER,
  wholeBody,
} from './sections.ts';

export const NACELLE_X = 11.2;
const NACELLE_Y = -0.7;

/** An armoured blade with a dark leading edge, open at its root. */
function blade(...ribs: Parameters<typeof aerofoil>[0]): FaceSelection {
  const skin = loft(aerofoil(ribs), 'armour');
  skin.strips(START_CAP).remove();
  skin.strips(FOIL.nose, FOIL.topNose, FOIL.underNose, END_CAP).finish('frame');
  return skin;
}

export function innerWing(): Face[] {
  const wing = blade([[6.4, 0, -4.2], 9.3], [[9.7, NACELLE_Y, -6.8], 7.4]);
  wing.strips(END_CAP).remove();
  wing.strips(FOIL.top, FOIL.topTail).finish('slate');
  wing.cut(plan([7.1, -10.7], [9, -11.4], [9, -8.2], [7.1, -6.9]), FOIL.top).recess(0.2, 'grille');
  return [...wing.shell];
}

export function outerWing(): Face[] {
  const wing = blade([[12.7, NACELLE_Y, -6.2], 8.6], [[18.4, -1.5, -12.4], 4.2]).finish('frame');
  wing.strips(END_CAP).remove();
  const span = patch([13.4, 18.1], [-20, 0]);
  wing.cut(span, FOIL.top, FOIL.topNose).plate('armour', 0.1);
  wing.cut(span, FOIL.under, FOIL.underNose).plate('armour', 0.1);
  for (const inner of [13.4, 15.8]) wing.cut(patch([inner, inner + 2.3], [-20, 0]), FOIL.topTail).plate('armour', 0.07);
  return [...wing.shell];
}

/** A fairing on the wing tip, and the blade that hangs from it. */
export function winglet(): Face[] {
  const fairing = loft(
    wholeBody(18.5, [
      [-17.4, 0.2, 0.16, 0.16, -1.5],
      [-16.4, 0.42, 0.36, 0.36, -1.5],
      [-12.2, 0.42, 0.36, 0.36, -1.5],
      [-10.6, 0.16, 0.1, 0.1, -1.5],
    ]),
    'slate',
  );
  fairing.cut(between(-11, -10)).finish('navigation');
  const tip = blade([[0, 0, -12.4], 4], [[2.7, 0, -15.8], 1.9]);
  tip.strips(FOIL.top, FOIL.topTail, FOIL.under, FOIL.underTail).finish('primary');
  return [
    ...fairing.shell,
    ...transformed([...tip.shell], new Matrix4().makeRotationZ(-0.85).setPosition(18.6, -1.6, 0)),
  ];
}

export function nacelle(): Face[] {
  const rings = wholeBody(NACELLE_X, [
    [-16.5, 1.65, 1.5, 1.5, NACELLE_Y],
    [-14.5, 1.95, 1.7, 1.7, NACELLE_Y],
    [-6, 1.95, 1.7, 1.7, NACELLE_Y],
    [-2.8, 1.7, 1.42, 1.42, NACELLE_Y],
  ]);
  const body = loft(raked([0, -0.25, 1], rings), 'frame');
  body.strips(START_CAP).finish('duct');
  body.except(END_CAP).cut(between(-5.9, 0)).plate('primary', 0.12);
  body.strips(END_CAP).intake(1.25, 'fan');
  body.cut(between(-16.4, -14.6)).plate('slate', 0.1);
  const back = body.strips(FLANK, SHOULDER, DECK, INBOARD.shoulder, INBOARD.flank);
  back.cut(between(-9.4, -6.1)).plate();
  back
    .cut(between(-14.4, -12.2))
    .plate()
    .cut(patch([NACELLE_X - 0.9, NACELLE_X + 0.9], [-13.9, -12.7]), SHOULDER, DECK, INBOARD.shoulder)
    .recess(0.14, 'grille');
  // The cowling is left off the middle, to bare the core.
  back.cut(between(-12.1, -9.5)).recess(0.35, 'machinery');
  body.cut(between(-14.4, -6.1), LOWER_FLANK, BILGE, KEEL, INBOARD.bilge, INBOARD.lowerFlank).plate();
  body.cut(profile([-12, -0.95], [-8.2, -0.95], [-8.2, -0.5], [-12, -0.5]), BELT, INBOARD.belt).remove();
  const pipes = [-1.15, -0.4, 0.4, 1.15].flatMap((x) =>
    pipe([NACELLE_X + x, NACELLE_Y + 1.64 - 0.46 * Math.abs(x), -12.3], 0.14, 3),
  );
  return [
    ...body.shell,
    ...pipes,
    ...intakeCone([NACELLE_X, NACELLE_Y, -4.1]),
    ...engineBell([NACELLE_X, NACELLE_Y, -16.5], 1.5),
  ];
}

/** Modelled flat like a wing, then canted up on the engine room's shoulder. */
export function fin(): Face[] {
  const { shell } = blade([[0, 0, -9.4], 6.6], [[1.4, 0, -11.8], 4.9], [[5.6, 0, -16.2], 2.4]);
  return transformed([...shell], new Matrix4().makeRotationZ(1.1).setPosition(2.6, 1.8, 0));
}
