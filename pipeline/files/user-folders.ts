import envPaths from 'env-paths';

// The command's entry loads this before it turns the compile cache on, so it imports nothing of Drydock's.

const userFolders = (): ReturnType<typeof envPaths> => envPaths('drydock', { suffix: '' });

export const dataFolder = (): string => process.env.DRYDOCK_DATA || userFolders().data;

/** The variable counts on every system, so that a build or a test can have a cache of its own. */
export function cacheFolder(): string {
  const { XDG_CACHE_HOME: home } = process.env;
  return home ? `${home}/drydock` : userFolders().cache;
}
