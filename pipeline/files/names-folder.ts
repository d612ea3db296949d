import { extensionOf } from '../../core/files/paths.ts';
import { isFolder } from './disk-files.ts';
import { absolute } from './typed-path.ts';

/** Whether an output, as it was typed, is a folder to write into. */
export function namesFolder(output: string): boolean {
  return isFolder(output) || /[\\/]$/.test(output) || extensionOf(absolute(output)) === '';
}
