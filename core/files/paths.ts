import { basename, dirname, extname, isAbsolute, relative } from 'pathe';

/** Lower case, without the dot. */
export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

export function stemOf(path: string): string {
  return basename(path, extname(path));
}

/** Absolute, with nothing in it to tidy. Such paths can be compared as text, which is far quicker. */
const PLAIN_PATH = /^(\/[^./\\][^/\\]*)+$/;

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  if (PLAIN_PATH.test(folder) && PLAIN_PATH.test(path)) return `${path}/`.startsWith(`${folder}/`);
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith('../') && !isAbsolute(way);
}

/** As `dirname`, but far quicker for a plain path. */
export function folderOf(path: string): string {
  return PLAIN_PATH.test(path) ? path.slice(0, path.lastIndexOf('/')) || '/' : dirname(path);
}

/** The folders that hold `path`, nearest first, ending with the disk's root. */
export function ancestorsOf(path: string): string[] {
  const parent = folderOf(path);
  return parent === path || parent === '.' ? [] : [parent, ...ancestorsOf(parent)];
}
