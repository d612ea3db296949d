import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { readCached, writeCached } from '../../pipeline/files/cache-file.ts';

const TRIED = 'electron-download';

/**
 * Runs the installer of the `electron` package in that folder, for as long as it takes. It is tried once for each build,
 * so that a machine which cannot download does not wait at every start.
 */
export async function downloadElectronOnce(folder: string): Promise<void> {
  if (readCached(TRIED) === folder) return;
  // Before it starts, since Ctrl+C ends this process too.
  writeCached(TRIED, folder);
  console.error('Downloading Electron. If you stop this with Ctrl+C, the next start uses the browser.');
  // Our own stdout is for the window's address.
  const installer = spawn(process.execPath, [join(folder, 'install.js')], { stdio: ['ignore', 2, 2] });
  await once(installer, 'exit');
  if (installer.exitCode === 0) writeCached(TRIED, undefined);
}
