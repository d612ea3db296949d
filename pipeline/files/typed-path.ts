import { realpathSync } from 'node:fs';
import { resolve as resolveNatively } from 'node:path';
import {
  ancestorsOf,
  basename,
  dirname,
  hostOf,
  isInside,
  join,
  normalize,
  relative,
  resolve,
} from '../../core/files/paths.ts';
import { isShape } from '../../core/model/shapes.ts';
import { orUndefined } from '../../core/or-undefined.ts';

const IS_WINDOWS = process.platform === 'win32';

/**
 * A path from outside, which was typed or picked, in Drydock's own form. Only the system knows
 * where `E:ship.ase` and `\art` lead.
 */
export function absolute(typed: string): string {
  if (isShape(typed)) return typed;
  // Node would take a host without a share for a folder of the current drive.
  const isShare = IS_WINDOWS && hostOf(typed) !== undefined;
  const path = resolve('/', isShare ? typed : resolveNatively(IS_WINDOWS ? typed : typed.replaceAll('\\', '/')));
  return process.platform === 'linux' ? path : inOwnCase(path);
}

/** Relative to the working folder when it lies inside it. */
export function shortPath(path: string): string {
  return isInside(process.cwd(), path) ? relative(process.cwd(), path) || '.' : path;
}

/** As the disk spells it, so that one file has one name. Links and mapped drives are not followed. */
function inOwnCase(path: string): string {
  for (const existing of [path, ...ancestorsOf(path)]) {
    const real = orUndefined(() => normalize(realpathSync.native(existing)));
    if (real !== undefined) return join(spelledLike(real, existing), relative(existing, path));
  }
  return path;
}

function spelledLike(real: string, path: string): string {
  const isAlike = dirname(path) !== path && basename(real).toLowerCase() === basename(path).toLowerCase();
  return isAlike ? join(spelledLike(dirname(real), dirname(path)), basename(real)) : path;
}
