import { mkdirSync } from 'node:fs';
import { dirname } from 'pathe';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../core/diagnostic.ts';
import { statOf } from './disk-files.ts';
import { describeSystemError } from './system-error.ts';

/** Makes the folder if need be. Whatever goes wrong, the old file stays whole. */
export async function writeOutput(path: string, data: Uint8Array | string): Promise<void> {
  // Renaming over a device or a pipe would destroy it.
  if (statOf(path)?.isFile() === false) throw new InputError('cannot write it: this is not a file', { file: path });
  try {
    mkdirSync(dirname(path), { recursive: true });
    const bytes = typeof data === 'string' ? Buffer.from(data) : Buffer.from(data.buffer, data.byteOffset, data.length);
    await writeFileAtomic(path, bytes);
  } catch (error) {
    throw new InputError(`cannot write it: ${describeSystemError(error)}`, { file: path });
  }
}

/** By identity, so that links and letter case do not hide it. */
export function isSameFile(first: string, second: string): boolean {
  const [a, b] = [statOf(first), statOf(second)];
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}
