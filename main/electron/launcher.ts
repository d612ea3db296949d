import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { messageOf } from '../../core/diagnostic.ts';
import { installedPath } from '../files/installation.ts';
import { LAUNCH_VARIABLE, type Launch } from './launch.ts';

const DOWNLOAD_TIMEOUT_MS = 180_000;
/** An exit with an error sooner than this is a failure to start, such as Ubuntu's sandbox refusal. */
const START_UP_MS = 5000;

/** The binary, or why there is none. The `electron` package is not imported, since that would start a download. */
export function findElectron(): { binary: string } | { reason: string } {
  const { env, platform, versions } = process;
  let folder: string;
  try {
    folder = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return { reason: 'the electron package is not installed' };
  }

  if (!binaryIn(folder)) {
    const [major, minor] = versions.node.split('.').map(Number);
    if (major < 22 || (major === 22 && minor < 12)) {
      return {
        reason: `Electron's binary is missing, and installing it needs Node 22.12 or later (this is ${versions.node})`,
      };
    }
    console.error('Downloading Electron, which happens only once.');
    spawnSync(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT_MS });
  }
  const binary = binaryIn(folder);
  if (!binary) return { reason: "Electron's binary is missing and could not be downloaded" };
  if (platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY)
    return { reason: 'there is no display for Electron' };
  return { binary };
}

function binaryIn(folder: string): string | undefined {
  const record = join(folder, 'path.txt');
  const name = existsSync(record) ? readFileSync(record, 'utf8') : 'electron';
  const binary = join(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(folder, 'dist'), name);
  return existsSync(binary) ? binary : undefined;
}

/** Resolves when the app has ended: with the reason, if it never came up. */
export async function runElectron(binary: string, launch: Launch): Promise<string | undefined> {
  console.error('Opening Drydock in Electron.');
  // Editors built on Electron leave this set in their terminals, and it would turn the binary into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, [LAUNCH_VARIABLE]: JSON.stringify(launch) };
  const startedAt = Date.now();
  try {
    const [status, signal] = (await once(spawn(binary, [installedPath('.')], { env, stdio: 'inherit' }), 'exit')) as [
      number | null,
      string | null,
    ];
    if (status !== 0 && Date.now() - startedAt < START_UP_MS)
      return `Electron stopped at once (${signal ?? `status ${status}`})`;
    process.exitCode = status ?? 1;
    return undefined;
  } catch (error) {
    return `Electron could not start: ${messageOf(error)}`;
  }
}
