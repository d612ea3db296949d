import { flatEffect } from '../effects/flat-effect.ts';
import { aseMap, squareAse } from '../support/ase.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf } from './faulty.ts';

/** Enough for each kind of output. */
export const FILES = {
  'ship.ase': squareAse(aseMap('MAP_DIFFUSE', 'hull.png') + aseMap('MAP_OPACITY', 'holes.png')),
  'hull.png': solidPng(9, 8, 7),
  'holes.png': solidPng(200, 200, 200),
  'flat.agal': flatEffect(1),
};

export const drafts = (names: string[]) => names.filter((name) => name.includes('.drydock-'));
/** Without the drafts that SIGKILL leaves. */
export const visibleIn = (folder: string) =>
  Object.fromEntries(Object.entries(contentsOf(folder)).filter(([name]) => drafts([name]).length === 0));
