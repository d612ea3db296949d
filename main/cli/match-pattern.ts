import { resolve } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';
import { InputError } from '../../core/diagnostic.ts';

/** The files and folders that a Windows pattern stands for, in any letter case and in the order of their names. */
export function matchPattern(pattern: string, firstWildcard: number): string[] {
  // The library knows no drives or shares, so it gets only what follows the last plain folder.
  const [folder] = /^(.*[\\/]|[a-z]:)?/i.exec(pattern.slice(0, firstWildcard)) ?? [''];
  const rest = pattern.slice(folder.length).replaceAll('\\', '/');
  const matches = globSync(rest.replace(/[^*?/]+/g, escapePath), {
    cwd: resolve(folder),
    caseSensitiveMatch: false,
    expandDirectories: false,
    onlyFiles: false,
    braceExpansion: false,
    extglob: false,
  });
  if (matches.length === 0) throw new InputError('no file or folder matches this pattern', { file: pattern });
  return matches.sort().map((match) => folder + match);
}
