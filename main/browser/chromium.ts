import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import which from 'which';
import { InputError } from '../../core/diagnostic.ts';

/** Without it there is no WebGL where there is no GPU. */
export const SOFTWARE_WEBGL = '--enable-unsafe-swiftshader';
const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];

/** `CHROME_PATH`, then the PATH, then where the installers put it. */
export function findChromium(): string | undefined {
  const { CHROME_PATH, PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (CHROME_PATH) return existsSync(CHROME_PATH) ? resolve(CHROME_PATH) : undefined;
  const windowsFolders = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].flatMap(
    (folder) => folder ?? [],
  );
  return [
    ...COMMANDS.flatMap((command) => which.sync(command, { nothrow: true }) ?? []),
    ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
    ),
    ...windowsFolders.map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
    ...windowsFolders.map((folder) => join(folder, 'Microsoft/Edge/Application/msedge.exe')),
  ].find((path) => existsSync(path));
}

export function requireChromium(): string {
  const path = findChromium();
  if (path) return path;
  const advice = process.env.CHROME_PATH ? 'CHROME_PATH names no file' : 'install one, or set CHROME_PATH to it';
  throw new InputError(`rendering needs Chrome or Chromium: ${advice}`);
}
