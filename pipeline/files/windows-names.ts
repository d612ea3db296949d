import { rootOf } from '../../core/files/paths.ts';

/**
 * Why Windows allows no file at this path, if this is Windows. It would only say that there is none. And Node can make
 * a hidden stream of another file by a colon, or a folder that Explorer cannot open by a last dot.
 */
export function whyForbidden(path: string): string | undefined {
  if (process.platform !== 'win32') return undefined;
  const steps = path.slice(rootOf(path).length).replace(/^[a-z]:/i, '');
  if (steps.includes('"')) return 'Windows allows no " in a name: leave out the backslash before a closing quote';
  const [sign] = /[<>:|?*]/.exec(steps) ?? [];
  if (sign) return `Windows allows no ${sign} in a name`;
  const isCut = steps.split(/[\\/]/).some((step) => /[. ]$/.test(step) && !/^\.\.?$/.test(step));
  return isCut ? 'Windows allows no name that ends in a dot or a space' : undefined;
}
