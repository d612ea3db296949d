import { readdirSync, readFileSync } from 'node:fs';
import envPaths from 'env-paths';
import { join, normalize } from 'pathe';
import * as z from 'zod/mini';
import { statOf } from '../../../pipeline/files/disk-files.ts';
import { installedPath } from '../../../pipeline/files/installation.ts';
import { writeOutputs, writeOutputsSync } from '../../../pipeline/files/write-output.ts';

const MOST_RECENT = 10;
const userFolder = (): string => normalize(process.env.DRYDOCK_DATA || envPaths('drydock', { suffix: '' }).data);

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
  const output = { path: join(userFolder(), 'recent.json'), data: JSON.stringify(recent), isNamed: true };
  await writeOutputs([output]).catch(() => undefined);
  return recent;
}

/** A path in `assets`. A packaged app has them beside its archive, in which nothing could be watched. */
export function shippedPath(name: string): string {
  return normalize(installedPath(`assets/${name}`)).replace('.asar/', '.asar.unpacked/');
}

/** A folder of `assets` for the user to edit. An installation is no place for that, so there it is a copy. */
export function sampleFolder(name: string): string {
  const [shipped, copy] = [shippedPath(name), join(userFolder(), 'samples', name)];
  if (!/(\.asar\.unpacked|\/node_modules)\//.test(shipped)) return shipped;
  try {
    const lacking = readdirSync(shipped, { recursive: true, encoding: 'utf8' }).filter(
      (file) => statOf(join(shipped, file))?.isFile() && !statOf(join(copy, file)),
    );
    writeOutputsSync(lacking.map((file) => ({ path: join(copy, file), data: readFileSync(join(shipped, file)) })));
    return copy;
  } catch {
    return shipped;
  }
}

export const sampleShipPath = (): string => join(sampleFolder('models/corvette'), 'corvette.ase');

/** Its settings name its effect by a relative path, so that is copied out too. */
export function slotMachinePath(): string {
  sampleFolder('effects');
  return join(sampleFolder('models/slot-machine'), 'slot-machine.obj');
}
