import { basename, dirname, extname, isAbsolute, relative } from 'pathe';

/** Lower case, without the dot. */
export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

export function stemOf(path: string): string {
  return basename(path, extname(path));
}

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  if (path.startsWith(`${folder}/`) && !path.includes('..')) return true;
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith('../') && !isAbsolute(way);
}

/** The folders that hold `path`, nearest first, ending with the disk's root. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path || parent === '.' ? [] : [parent, ...ancestorsOf(parent)];
}
