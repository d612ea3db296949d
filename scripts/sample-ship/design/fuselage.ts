import { END_CAP, loft, START_CAP } from '../modelling/shapes.ts';
import { between, type Face, patch, plan, profile, type FaceSelection } from '../modelling/selection.ts';
import { aerial, pipe, tank } from './machinery.ts';
import { BELT, BILGE, DECK, FLANK, halfBody, KEEL, LOWER_FLANK, raked, SHOULDER, WALL } from './sections.ts';

// Each function models the +X half. Outlines may reach past the strips they are cut from.

/** Half the width of the slot between the prongs. */
const SLOT = 1.15;

function detailHead(body: FaceSelection): void {
  const cheek = body.cut(patch([1.4, 9], [4.3, 11.9]), FLANK, SHOULDER, DECK).plate();
  cheek.cut(plan([3.2, 7], [4.2, 7], [3.9, 9.2], [3.05, 9.2]), SHOULDER).recess(0.14, 'grille');
  body.cut(plan([0, 9], [1.25, 9], [1.25, 11.2], [0.7, 11.9], [0, 11.9]), DECK).plate('slate');
  body.cut(between(6.9, 11.6), BELT).recess(0.3, 'portholes');
}

/** An open trench between saddles of armour. */
function detailWaist(body: FaceSelection): Face[] {
  body.cut(plan([0, -1.2], [0.9, -1.2], [0.9, 4.6], [0.6, 5.2], [0, 5.2]), DECK).recess(0.55, 'machinery');
  for (const aft of [-1.35, 0.45, 2.25]) {
    const saddle = body.cut(between(aft, aft + 1.6), FLANK, SHOULDER).plate('slate');
    saddle.cut(patch([1.4, 2.25], [aft + 0.38, aft + 1.22]), SHOULDER).plate('hatch', 0.07);
  }
  body.cut(between(0.2, 3.7), BELT).recess(0.3, 'portholes');
  return [...pipe([0.22, 1.75, -1.25], 0.16, 6.5), ...tank([0.6, 1.8, 0.2], 0.24, 3)];
}

function detailEngineRoom(body: FaceSelection): void {
  body.cut(between(-5.3, -1.7), FLANK, SHOULDER).plate();
  body.cut(plan([0, -5.3], [1.3, -5.3], [0.85, -1.7], [0, -1.7]), DECK).plate();
  const shoulder = body.cut(between(-13.8, -5.7), SHOULDER).plate();
  shoulder.cut(plan([2.3, -9], [3.1, -9], [3.1, -6.9], [2.3, -6.4])).recess(0.2, 'grille');
  const stern = body.cut(between(-16.8, -14.2), FLANK, SHOULDER, DECK).plate('slate');
  stern.cut(patch([0, 1.1], [-16.3, -14.7]), DECK).recess(0.2, 'grille');
  const plinth = plan([0, -13.6], [1.1, -13.6], [1.5, -12.5], [1.5, -6.6], [0.9, -5.7], [0, -5.7]);
  body.cut(plinth, DECK).extrude(0.25, 0.75, 'machinery').remove();
  body.strips(START_CAP).extrude(0.2, 0, 'metal').recess(0.5, 'duct');
}

function detailBelly(body: FaceSelection): void {
  const belly = body.strips(KEEL, BILGE, LOWER_FLANK);
  belly
    .cut(between(4.4, 11.9))
    .plate()
    .cut(patch([0, 1.5], [7.2, 10.6]), KEEL)
    .recess(0.3, 'grille');
  belly
    .cut(between(-5.2, 3.7))
    .plate('slate')
    .cut(patch([0, 0.7], [-1, 3.1]), KEEL)
    .recess(0.4, 'machinery');
  belly.cut(between(-16.8, -14.2)).plate('slate');
  body.cut(between(-13.8, -5.7), BILGE).plate();
  const hangar = body.cut(plan([0, -13.4], [1.8, -13.4], [1.8, -6.8], [1.2, -6], [0, -6]), KEEL);
  hangar.extrude(0.25, 0, 'hazard').recess(1.1, 'machinery');
}

export function hull(): Face[] {
  const body = loft(
    halfBody(0, [
      [-17, 3.7, 2.2, 2],
      [-14, 4.1, 2.7, 2.3],
      [-5.5, 4.1, 2.7, 2.3],
      [-1.5, 2.9, 2, 1.8],
      [4, 2.9, 2, 1.8],
      [6.5, 5.1, 2, 1.8],
      [12, 4.2, 1.55, 1.4],
    ]),
    'frame',
  );
  body.strips(WALL).remove();
  body.cut(patch([SLOT, 9], [0, 20]), END_CAP).remove();
  body.cut(between(-13.5, -5.5), BELT, LOWER_FLANK).remove();
  detailHead(body);
  const plumbing = detailWaist(body);
  detailEngineRoom(body);
  detailBelly(body);
  return [...body.shell, ...plumbing];
}

/** One tine of the forked bow. It carries on from the hull's last station. */
export function prong(): Face[] {
  const rings = halfBody(SLOT, [
    [12, 4.2 - SLOT, 1.55, 1.4],
    [18.6, 1.95, 0.9, 0.85, -0.15],
    [21.4, 1.2, 0.3, 0.3, -0.4],
  ]);
  const body = loft(raked([1.1, 0, 1], rings), 'frame');
  body.strips(START_CAP).remove();
  const back = body.strips(FLANK, SHOULDER, DECK);
  back.cut(plan([0, 12.1], [9, 12.1], [9, 12.2], [0, 16.9])).plate();
  back.cut(plan([0, 17.1], [9, 12.4], [9, 18.5], [0, 18.5])).plate();
  body.cut(between(12.1, 18.5), KEEL, BILGE, LOWER_FLANK).plate();
  body.cut(between(18.6, 23), SHOULDER, DECK, KEEL, BILGE).finish('slate');
  body.strips(END_CAP).finish('duct');
  body.cut(profile([12.6, -0.8], [18.2, -0.6], [18.2, 0.35], [12.6, 0.85]), WALL).recess(0.3, 'coils');
  return [...body.shell];
}

export function bridge(): Face[] {
  const body = loft(
    halfBody(0, [
      [-13.6, 1.3, 0.35, 0.2, 3.55],
      [-9.6, 2.5, 1.15, 0.4, 3.75],
      [-7, 2.5, 1.15, 0.4, 3.75],
      [-5.2, 1.7, 0.95, 0.4, 3.6],
      [-2.9, 0.55, 0.15, 0.2, 3.15],
    ]),
    'slate',
  );
  body.strips(WALL).remove();
  body.cut(between(-9.3, -7.2), FLANK).recess(0.08, 'glass');
  body.cut(between(-6.9, -5.3), FLANK).recess(0.08, 'glass');
  for (const strip of [SHOULDER, DECK]) body.cut(between(-5.1, -3.5), strip).extrude(0.04, 0, 'slate').finish('glass');
  body.cut(between(-9.5, -5.25), SHOULDER, DECK).plate('armour', 0.14);
  const tail = body.cut(between(-13.4, -9.7), SHOULDER, DECK).plate('armour', 0.1);
  tail.cut(plan([0, -12.8], [0.6, -12.8], [0.85, -10.6], [0, -10.6]), DECK).recess(0.12, 'grille');
  return [...body.shell, ...aerial([1.15, 4.5, -10.3], 2.4)];
}

/** The intake trunk that joins a wing to the hull. */
export function sponson(): Face[] {
  const rings = halfBody(3.3, [
    [-16, 2.1, 0.8, 0.8],
    [-13.5, 3.4, 1.5, 1.45],
    [-4.5, 3.4, 1.5, 1.45],
    [-1.2, 3.1, 1.2, 1.2, -0.15],
  ]);
  const body = loft(raked([0.45, 0.3, 1], rings), 'frame');
  body.cut(between(-16, -4.5), WALL).remove();
  body.strips(END_CAP).intake(0.75, 'grille');
  body.strips(START_CAP).extrude(0.12, 0, 'metal').recess(0.3, 'grille');
  const cowl = plan([3.4, -4.4], [9, -4.4], [9, 2], [3.4, 2]);
  const cover = patch([3.9, 9], [-13.4, -4.6]);
  const [back, belly] = [body.strips(FLANK, SHOULDER, DECK), body.strips(KEEL, BILGE, LOWER_FLANK)];
  for (const side of [back, belly]) side.cut(cowl).plate('secondary', 0.12);
  belly.cut(cover).plate();
  const bay = plan([4.2, -12.8], [5.2, -12.8], [5.2, -7], [4.2, -6.4]);
  back.cut(cover).plate().cut(bay, DECK).recess(0.45, 'duct');
  return [...body.shell, ...tank([4.7, 1.5, -12.5], 0.36, 2.5), ...tank([4.7, 1.5, -9.8], 0.36, 2.5)];
}
