import { basename, dirname } from 'pathe';
import { ancestorsOf } from '../../core/files/paths.ts';
import { isTemporaryName } from './leftovers.ts';

export const DROP_PREFIX = 'drop-';

/**
 * For a file that came from the page: the folder of the one drop that it came with. The page wrote every byte there,
 * so nothing that such a file names may lie outside that folder.
 */
export function dropOf(path: string): string | undefined {
  if (!path.includes(DROP_PREFIX)) return undefined;
  return [path, ...ancestorsOf(path)].findLast(
    (folder) => basename(folder).startsWith(DROP_PREFIX) && isTemporaryName(basename(dirname(folder))),
  );
}

export const isDropped = (path: string): boolean => dropOf(path) !== undefined;
