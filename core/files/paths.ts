import * as posix from 'pathe';

// Every path in Drydock has one form, on every system: forward slashes, after a root of `/`, `C:/` or `//host/share/`.
// pathe knows no shares and mistakes a drive's root, so it is given only what follows the root.

const LONG_PATH_PREFIX = /^\/\/[?.]\/(?:(unc\/)|(?=[a-z]:))/i;
const ROOT = /^(?:\/\/[^/]+(?:\/[^/]+)?|[a-z]:(?=\/|$))?\/*/i;
/** Absolute, with nothing in it to tidy. Such paths can be compared as text, which is far quicker. */
const PLAIN_PATH = /^(?:\/\.?[^./\\][^/\\]*)+$/;
/** It ends in a name, and has neither backslashes nor a drive. */
const PLAIN_END = /^[^\\:]*[^\\:/]$/;

function split(path: string): [root: string, rest: string] {
  const plain = path.replaceAll('\\', '/').replace(LONG_PATH_PREFIX, (_, isShare) => (isShare ? '//' : ''));
  const [start = ''] = ROOT.exec(plain) ?? [];
  const volume = start.replace(/\/+$/, '');
  return [start && `${volume.length === 2 ? volume.toUpperCase() : volume}/`, plain.slice(start.length)];
}

/** Empty for a relative path. */
export const rootOf = (path: string): string => split(path)[0];
export const isAbsolute = (path: string): boolean => rootOf(path) !== '';

/** In lower case. Nothing, for a path that is on no share. */
export const hostOf = (path: string): string | undefined => /^\/\/([^/]+)/.exec(rootOf(path))?.[1].toLowerCase();

/** No `..` leads above the root. */
export function normalize(path: string): string {
  if (PLAIN_PATH.test(path)) return path;
  const [root, rest] = split(path);
  return root ? root + posix.normalize(`/${rest}`).slice(1) : posix.normalize(rest);
}

export function join(...parts: string[]): string {
  const whole = parts.join('/');
  if (parts[0] !== '' && PLAIN_PATH.test(whole)) return whole;
  const [first = '', ...others] = parts.filter(Boolean);
  const [root, rest] = split(first);
  return normalize(root + [rest, ...others].join('/').replace(/^[\\/]+/, ''));
}

/** Where a path that is stored in a file of this folder leads. One that starts with a slash stays on the folder's drive. */
export function resolve(folder: string, path: string): string {
  const root = rootOf(path);
  const [top, rest] = split(root.length > 1 ? normalize(path) : join(root ? rootOf(folder) : folder, path));
  return top + rest.replace(/\/$/, '');
}

/** A root is its own folder. */
export function dirname(path: string): string {
  if (path === '/') return path;
  if (PLAIN_PATH.test(path)) return path.slice(0, path.lastIndexOf('/')) || '/';
  const [root, rest] = split(path);
  return root + rest.replace(/\/?[^/]*\/?$/, '') || '.';
}

/** A drive's root goes by its letter. */
export function basename(path: string, extension?: string): string {
  if (!extension && PLAIN_END.test(path)) return path.slice(path.lastIndexOf('/') + 1);
  return posix.basename(path, extension).replace(/^([a-z]):$/i, '$1');
}

/** Lower case, without the dot. */
export function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

export function stemOf(path: string): string {
  return basename(path, posix.extname(path));
}

/** Letter case does not count on a drive or a share. No way leads from one of those to another, so `to` stays whole. */
export function relative(from: string, to: string): string {
  if (PLAIN_PATH.test(to) && PLAIN_PATH.test(from) && to.startsWith(`${from}/`)) return to.slice(from.length + 1);
  const [[fromRoot, fromRest], [root, rest]] = [split(normalize(from)), split(normalize(to))];
  const isSame = (a: string, b = ''): boolean => (root.length > 1 ? a.toLowerCase() === b.toLowerCase() : a === b);
  if (!isSame(fromRoot, root)) return root + rest;
  const [start, end] = [fromRest, rest].map((each) => each.split('/').filter((step) => step !== '' && step !== '.'));
  let shared = 0;
  while (shared < start.length && isSame(start[shared], end[shared])) shared++;
  return [...start.slice(shared).fill('..'), ...end.slice(shared)].join('/');
}

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  if (PLAIN_PATH.test(folder) && PLAIN_PATH.test(path)) return `${path}/`.startsWith(`${folder}/`);
  const way = relative(folder, path);
  return rootOf(folder).toLowerCase() === rootOf(path).toLowerCase() && way !== '..' && !way.startsWith('../');
}

/** The folders that hold `path`, nearest first, ending with its root. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path || parent === '.' ? [] : [parent, ...ancestorsOf(parent)];
}
