import { normalize } from '../files/paths.ts';
import { foldName } from './names.ts';

/** A path as a model or an effect wrote it, perhaps on another machine. */
export interface StoredPath {
  /** How many `..` it starts with. */
  ups: number;
  folders: string[];
  name: string;
}

export function parseStoredPath(asked: string): StoredPath {
  const steps = normalize(asked.trim())
    .split('/')
    .filter((step) => !/^(\.?|[a-z]:)$/i.test(step));
  const name = steps.pop() ?? '';
  const folders = steps.filter((step) => step !== '..');
  return { ups: steps.length - folders.length, folders, name };
}

/** How many of the path's last folders are the last folders of `file` too. It tells namesakes apart. */
export function sharedTail({ folders }: StoredPath, file: string): number {
  const steps = file.split('/');
  const differing = folders.findLastIndex(
    (folder, at) => foldName(folder) !== foldName(steps.at(at - folders.length - 1) ?? ''),
  );
  return folders.length - 1 - differing;
}

/** All that share the highest score. */
export function bestOf<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf);
  const best = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return items.filter((_, at) => scores[at] === best);
}
