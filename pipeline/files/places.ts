import envPaths from 'env-paths';
import { join, normalize } from '../../core/files/paths.ts';
import { installedPath } from './installation.ts';

const userFolders = (): ReturnType<typeof envPaths> => envPaths('drydock', { suffix: '' });

/** For what the user would miss: unsaved edits, the copies that they name, and what is saved for the samples. */
export const dataPath = (name: string): string => join(process.env.DRYDOCK_DATA || userFolders().data, name);

/** For what can be made again. The variable counts on every system, so that a build or a test can have a cache of its own. */
export function cachePath(name: string): string {
  const { XDG_CACHE_HOME: home } = process.env;
  return join(home ? join(home, 'drydock') : userFolders().cache, name);
}

/** The files that come with Drydock. A packaged app has them beside its archive. */
export const SAMPLES_FOLDER = normalize(installedPath('assets')).replace('.asar/', '.asar.unpacked/');
