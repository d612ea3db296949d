// Squirrel, the Windows installer, only copies the files. It then starts the app with a switch, and leaves the rest to it.

import { spawnSync } from 'node:child_process';
import { win32 } from 'node:path';
import { FILE_TYPES } from './file-types.ts';

type Step = [program: string, ...args: string[]];

/**
 * Squirrel empties the folder of this name in %LOCALAPPDATA% whenever it installs or uninstalls. So it must not be
 * `drydock`, which holds the user's data.
 */
export const INSTALLER_ID = 'DrydockDesktop';
/** Up to 0.2.1 the app did lie beside the data, and its entry among the installed apps would still delete both. */
const OLD_UNINSTALLER = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\drydock';

const CLASSES = 'HKCU\\Software\\Classes';
const MODEL_CLASS = 'Drydock.Model';
/** Drydock joins each type's "Open with" list, and takes no type from another program. */
const OPEN_WITH_KEYS = FILE_TYPES.map(({ extension }) => `${CLASSES}\\.${extension}\\OpenWithProgids`);

/** What the installer asks for with that switch, or undefined for an ordinary start. */
export function installerSteps(executable: string, flag: string | undefined): Step[] | undefined {
  const name = win32.basename(executable);
  // The executable's own folder is named after its version. The one above holds a stub that starts the newest.
  const [updater, stub] = ['Update.exe', name].map((file) => win32.join(executable, '../..', file));
  switch (flag) {
    case '--squirrel-install':
    case '--squirrel-updated':
      return [
        [updater, `--createShortcut=${name}`],
        ['reg', 'delete', OLD_UNINSTALLER, '/f'],
        setDefault(MODEL_CLASS, '3D model'),
        setDefault(`${MODEL_CLASS}\\DefaultIcon`, `${stub},0`),
        setDefault(`${MODEL_CLASS}\\shell\\open\\command`, `"${stub}" "%1"`),
        ...OPEN_WITH_KEYS.map((key): Step => ['reg', 'add', key, '/v', MODEL_CLASS, '/f']),
      ];
    case '--squirrel-uninstall':
      return [
        [updater, `--removeShortcut=${name}`],
        ['reg', 'delete', `${CLASSES}\\${MODEL_CLASS}`, '/f'],
        ...OPEN_WITH_KEYS.map((key): Step => ['reg', 'delete', key, '/v', MODEL_CLASS, '/f']),
      ];
    case '--squirrel-obsolete':
      return [];
    default:
      return undefined;
  }
}

function setDefault(key: string, value: string): Step {
  return ['reg', 'add', `${CLASSES}\\${key}`, '/ve', '/d', value, '/f'];
}

/** Returns whether it was the installer that started the app, which must then quit. */
export function serveInstaller(argv: string[]): boolean {
  const steps = installerSteps(process.execPath, argv.at(1));
  for (const [program, ...args] of steps ?? []) spawnSync(program, args, { windowsHide: true });
  return steps !== undefined;
}
