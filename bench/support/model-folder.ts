import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installedPath } from '../../pipeline/files/installation.ts';

const CORPUS = join(process.env.DRYDOCK_CORPUS ?? installedPath('../shared/corpus'), 'models');

/** Fills a folder with copies of the corpus, maps and all, until it holds `count` models. None without a corpus. */
export function copyRealModels(folder: string, count: number): string[] {
  if (!existsSync(CORPUS)) return [];
  const { models } = JSON.parse(readFileSync(join(CORPUS, 'expected.json'), 'utf8')) as { models: { file: string }[] };
  const paths: string[] = [];
  for (let copy = 0; paths.length < count; copy++) {
    const taken = models.slice(0, count - paths.length).map(({ file }) => file);
    const isWanted = (path: string): boolean =>
      !/\.(ase|obj)$/i.test(path) || taken.some((file) => path === join(CORPUS, file));
    cpSync(CORPUS, join(folder, `${copy}`), { recursive: true, filter: isWanted });
    paths.push(...taken.map((file) => join(folder, `${copy}`, file)));
  }
  return paths;
}
