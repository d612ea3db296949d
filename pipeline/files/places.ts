import envPaths from 'env-paths';
import { join, normalize } from '../../core/files/paths.ts';
import { installedPath } from './installation.ts';

const userFolders = (): ReturnType<typeof envPaths> => envPaths('drydock', { suffix: '' });

/** For what the user would miss: unsaved edits, the copies that they name, and what is saved for the samples. */
export const dataPath = (name: string): string => join(process.env.DRYDOCK_DATA || userFolders().data, name);

/** For what can be made again. */
export const cachePath = (name: string): string => join(userFolders().cache, name);

/** The files that come with Drydock. A packaged app has them beside its archive. */
export const SAMPLES_FOLDER = normalize(installedPath('assets')).replace('.asar/', '.asar.unpacked/');
