import { cpSync, readFileSync } from 'node:fs';
import envPaths from 'env-paths';
import { join, normalize } from 'pathe';
import * as z from 'zod/mini';
import { installedPath } from '../files/installation.ts';
import { writeOutput } from '../files/write-output.ts';

const MOST_RECENT = 10;
const userFolder = (): string => normalize(envPaths('drydock', { suffix: '' }).data);

export function readRecent(): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(readFileSync(join(userFolder(), 'recent.json'), 'utf8')));
  } catch {
    return [];
  }
}

/** Returns the new list. It is a convenience, so failing to store it is no error. */
export async function addRecent(path: string): Promise<string[]> {
  const recent = [...new Set([path, ...readRecent()])].slice(0, MOST_RECENT);
  await writeOutput(join(userFolder(), 'recent.json'), JSON.stringify(recent)).catch(() => undefined);
  return recent;
}

/** A folder of `assets`. In a packaged app it is copied out first, since nothing in the archive can be edited or watched. */
export function shippedFolder(name: string): string {
  const shipped = normalize(installedPath(`assets/${name}`));
  if (!shipped.includes('.asar/')) return shipped;
  const copy = join(userFolder(), 'samples', name);
  cpSync(shipped.replace('.asar/', '.asar.unpacked/'), copy, { recursive: true, force: false });
  return copy;
}

export const sampleShipPath = (): string => join(shippedFolder('models/corvette'), 'corvette.ase');

/** Its settings name its effect by a relative path, so that is copied out too. */
export function slotMachinePath(): string {
  shippedFolder('effects');
  return join(shippedFolder('models/slot-machine'), 'slot-machine.obj');
}
