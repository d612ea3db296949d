import { join, normalize } from '../../core/files/paths.ts';
import { installedPath } from './installation.ts';
import { cacheFolder, dataFolder } from './user-folders.ts';

/** For what the user would miss: unsaved edits, the copies that they name, and what is saved for the samples. */
export const dataPath = (name: string): string => join(dataFolder(), name);

/** For what can be made again. */
export const cachePath = (name: string): string => join(cacheFolder(), name);

/** The files that come with Drydock. A packaged app has them beside its archive. */
export const SAMPLES_FOLDER = normalize(installedPath('assets')).replace('.asar/', '.asar.unpacked/');
