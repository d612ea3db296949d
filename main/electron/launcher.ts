import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { messageOf } from '../../core/diagnostic.ts';
import { orUndefined } from '../../core/or-undefined.ts';
import { installedPath } from '../../pipeline/files/installation.ts';
import { downloadElectronOnce } from './download.ts';
import { LAUNCH_VARIABLE, SELF_TEST_FLAG, type Launch } from './launch.ts';

/** An exit with an error sooner than this is a failure to start, such as Ubuntu's sandbox refusal. */
const START_UP_MS = 5000;

function binaryIn(folder: string): string | undefined {
  const record = join(folder, 'path.txt');
  const name = existsSync(record) ? readFileSync(record, 'utf8') : 'electron';
  const binary = join(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(folder, 'dist'), name);
  return existsSync(binary) ? binary : undefined;
}

function passOver(reason: string): undefined {
  console.error(`Drydock uses the browser, because ${reason}.`);
}

/** The binary, if it can be used. Having no Electron at all is how the command is installed, and gets no remark. */
export async function findElectron(): Promise<string | undefined> {
  const { env, platform, versions } = process;
  // The package is not imported, since that would start a download.
  const folder = orUndefined(() => dirname(createRequire(import.meta.url).resolve('electron/package.json')));
  if (!folder) return undefined;
  if (platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) return passOver('there is no display for Electron');
  if (!binaryIn(folder)) {
    const [major, minor] = versions.node.split('.').map(Number);
    if (major < 22 || (major === 22 && minor < 12))
      return passOver(`installing Electron's binary needs Node 22.12 or later (this is ${versions.node})`);
    await downloadElectronOnce(folder);
  }
  return (
    binaryIn(folder) ??
    passOver(
      `Electron's download did not finish. \`npx install-electron\` in ${dirname(dirname(folder))} tries it again`,
    )
  );
}

/** Resolves when the app has ended: with how, unless all was well. */
async function runApp(binary: string, flags: string[], launch?: Launch): Promise<string | undefined> {
  // Editors built on Electron leave this set in their terminals, and it would turn the binary into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, [LAUNCH_VARIABLE]: JSON.stringify(launch) };
  const child = spawn(binary, [installedPath('.'), ...flags], { env, stdio: 'inherit' });
  const ending = await once(child, 'exit').then(() => child.signalCode ?? `status ${child.exitCode}`, messageOf);
  return child.exitCode === 0 ? undefined : ending;
}

/** Resolves when the app has ended: with false, if it never came up. */
export async function viewInElectron(binary: string, launch: Launch): Promise<boolean> {
  console.error('Opening Drydock in Electron.');
  const startedAt = Date.now();
  const failure = await runApp(binary, [], launch);
  if (failure === undefined) return true;
  const hasComeUp = Date.now() - startedAt > START_UP_MS;
  if (hasComeUp) process.exitCode = 1;
  else passOver(`Electron stopped at once (${failure})`);
  return hasComeUp;
}

/** Resolves with whether it passed. */
export async function selfTestInElectron(binary: string): Promise<boolean> {
  console.error('Testing Drydock in Electron.');
  const failure = await runApp(binary, [SELF_TEST_FLAG]);
  if (failure !== undefined) console.error(`Electron failed the self-test (${failure}). --browser tests without it.`);
  return failure === undefined;
}
