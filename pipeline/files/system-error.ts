import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../../core/diagnostic.ts';
import { whyForbidden } from './windows-names.ts';

/** "no such file or directory", without the call and the path that Node adds. */
export function describeSystemError(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

/** Node lists a name that is not UTF-8, but cannot open it. */
export function whyMissing(path: string): string {
  if (path.includes('\uFFFD')) return 'its name is not UTF-8: rename it';
  return whyForbidden(path) ?? 'there is no such file or folder';
}
