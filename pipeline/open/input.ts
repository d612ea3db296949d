import { isInside, join, relative } from '../../core/files/paths.ts';
import { isShape } from '../../core/model/shapes.ts';
import type { Origin } from '../../core/protocol.ts';
import { dataPath, SAMPLES_FOLDER } from '../files/places.ts';
import { absolute } from '../files/typed-path.ts';

export interface SearchArea {
  /** No search leaves it. */
  root?: string;
  /** The folder that the user opened. It is searched last, and fences nothing. */
  folder?: string;
}

/** A model or an effect to be read. */
export interface Input extends SearchArea {
  origin: Origin;
  /** Absolute, or the name of a shape. */
  path: string;
}

/** It has a folder for each drop into a browser. */
export const copiesFolder = (): string => absolute(dataPath('copies'));

/** The one place that tells where a file comes from. */
export function inputOf(path: string, { root, folder }: SearchArea = {}): Input {
  if (isShape(path)) return { origin: 'shape', path, root };
  const copies = copiesFolder();
  // The page wrote every byte of a drop, so nothing that its files name may lie outside it.
  if (isInside(copies, path)) return { origin: 'copy', path, root: join(copies, relative(copies, path).split('/')[0]) };
  return { origin: isInside(SAMPLES_FOLDER, path) ? 'sample' : 'disk', path, root, folder };
}
