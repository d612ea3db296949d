import { statOf } from '../../pipeline/files/disk-files.ts';

/** Windows allows neither in a name, but for the prefix of a long path. Brackets are common in names, and stay letters. */
const WILDCARD = /\*|(?<!^[\\/]{2})\?/;

/** `cmd` and PowerShell hand a program `*.ase` as it was typed. Other shells have expanded it, or were told not to. */
export async function expandPatterns(typed: string[]): Promise<string[]> {
  if (process.platform !== 'win32') return typed;
  const paths: string[] = [];
  for (const path of typed) {
    const at = path.search(WILDCARD);
    if (at < 0 || statOf(path)) paths.push(path);
    else paths.push(...(await import('./match-pattern.ts')).matchPattern(path, at));
  }
  return paths;
}
