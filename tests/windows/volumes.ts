import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { orUndefined } from '../../core/or-undefined.ts';
import { tempFolder, type Contents } from '../support/files.ts';

export interface Volume {
  /** As an artist types it, with its last backslash. */
  typed: string;
  /** As Drydock gives it, with its last slash. */
  root: string;
  /** Where its files lie on this machine. */
  folder: string;
}

export const WINDOWS = process.env.WINEPREFIX!;

/** To Wine, a drive or a share is a link in this folder. */
const DEVICES = join(WINDOWS, 'dosdevices');

function mount(device: string, root: string, folder: string): Volume {
  symlinkSync(folder, join(DEVICES, device));
  onTestFinished(() => rmSync(join(DEVICES, device)));
  return { typed: root.replaceAll('/', '\\'), root, folder };
}

/** A drive that lasts for one test, under the first letter that no other test has. */
export function newDrive(contents: Contents = {}): Volume {
  const folder = tempFolder(contents);
  for (const letter of 'EFGHIJKLMNOPQRST') {
    const drive = orUndefined(() => mount(`${letter.toLowerCase()}:`, `${letter}:/`, folder));
    if (drive) return drive;
  }
  throw new Error('every drive letter is taken');
}

export function newShare(contents: Contents = {}): Volume {
  const name = `art-${randomUUID().slice(0, 8)}`;
  mkdirSync(join(DEVICES, 'unc/nas'), { recursive: true });
  return mount(`unc/nas/${name}`, `//nas/${name}/`, tempFolder(contents));
}

export const VOLUMES = [
  ['a share', newShare],
  ["a drive's root", newDrive],
] as const;
