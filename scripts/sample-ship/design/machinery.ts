import { Matrix4 } from 'three';
import type { Triple } from '../modelling/polygon.ts';
import { END_CAP, lathe, loft, transformed, type Turn, withMirror } from '../modelling/shapes.ts';
import { between, type Face } from '../modelling/selection.ts';
import type { Finish } from '../painting/finishes.ts';
import { DECK, halfBody, SHOULDER, WALL } from './sections.ts';

function scaled(turns: Turn[], scale: number): Turn[] {
  return turns.map(([radius, z, finish]) => [radius * scale, z * scale, finish]);
}

/** A deep bell that opens aft of its mount. */
export function engineBell(mount: Triple, radius: number): Face[] {
  const turns: Turn[] = [
    [0, -0.8],
    [0.6, -0.8, 'plasma'],
    [0.86, -1.9, 'throat'],
    [0.93, -1.9],
    [1, -1.15, 'nozzle'],
    [0.92, -0.55, 'nozzle'],
    [0.7, -0.42, 'frame'],
    [0.8, 0.02, 'grille'],
  ];
  return lathe(mount, 20, scaled(turns, radius));
}

/** A barrel with a sleeve and a muzzle, pointing forwards from its mount. */
export function barrel(mount: Triple, radius: number, length: number, sides: number, bore: Finish): Face[] {
  return lathe(mount, sides, [
    [1.7 * radius, 0],
    [1.6 * radius, 0.38 * length, 'frame'],
    [radius, 0.42 * length],
    [radius, 0.86 * length],
    [1.35 * radius, 0.88 * length],
    [1.35 * radius, length, 'frame'],
    [0.9 * radius, length],
    [0, length - 3 * radius, bore],
  ]);
}

/** The cone in the middle of an intake. */
export function intakeCone(mount: Triple): Face[] {
  return lathe(mount, 14, [
    [0.6, 0],
    [0.6, 0.8, 'duct'],
    [0.52, 0.95],
    [0.3, 1.7, 'frame'],
    [0, 2.2],
  ]);
}

/** A pipe along the ship, whose open ends must be buried. */
export function pipe(start: Triple, radius: number, length: number): Face[] {
  return lathe(start, 6, [
    [radius, 0],
    [radius, length, 'pipe'],
  ]);
}

/** A pressure tank that lies along the ship. */
export function tank(start: Triple, radius: number, length: number): Face[] {
  return lathe(start, 10, [
    [0, 0],
    [0.65 * radius, 0],
    [radius, 0.5 * radius],
    [radius, length - 0.5 * radius, 'pipe'],
    [0.65 * radius, length],
    [0, length],
  ]);
}

/** Stands a lathed shape on its end. */
function upright(foot: Triple, sides: number, turns: Turn[], lean: number = 0): Face[] {
  return transformed(
    lathe([0, 0, 0], sides, turns),
    new Matrix4().makeRotationX(-Math.PI / 2 - lean).setPosition(...foot),
  );
}

/** A wide radar aerial on a short mast. */
export function radar([x, y, z]: Triple): Face[] {
  const array = loft(
    halfBody(0, [
      [z - 0.4, 0.9, 0.1, 0.1, y + 0.6],
      [z + 0.3, 1.4, 0.2, 0.2, y + 0.6],
    ]),
    'slate',
  );
  array.strips(WALL).remove();
  array.strips(END_CAP).recess(0.08, 'frame');
  const mast = upright([x, y, z], 8, [
    [0.42, 0],
    [0.2, 0.5, 'frame'],
  ]);
  return [...withMirror([...array.shell]), ...mast];
}

/** A twin turret that points forwards. */
export function turret(foot: Triple): Face[] {
  const housing = loft(
    halfBody(0, [
      [-1.3, 0.85, 0.45, 0.1],
      [-0.9, 1.15, 0.62, 0.15],
      [0.3, 1.15, 0.62, 0.15],
      [1.25, 0.8, 0.32, 0.15],
    ]),
    'slate',
  );
  housing.strips(WALL).remove();
  housing.strips(END_CAP).finish('frame');
  housing.cut(between(-0.8, 0.2), SHOULDER, DECK).plate('armour', 0.08);
  const half = [...housing.shell, ...barrel([0.38, 0.09, 1.15], 0.1, 2.8, 6, 'frame')];
  const ring = upright([0, -0.6, 0], 12, [
    [1.05, 0],
    [0.75, 0.5, 'frame'],
  ]);
  const [x, y, z] = foot;
  return transformed([...withMirror(half), ...ring], new Matrix4().makeTranslation(x, y + 0.55, z));
}

/** A thin aerial, leaning aft. */
export function aerial(foot: Triple, height: number): Face[] {
  const turns: Turn[] = [
    [0.1, 0],
    [0.035, height - 0.15],
    [0, height, 'navigation'],
  ];
  return upright(foot, 5, turns, 0.3);
}
