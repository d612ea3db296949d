import { hasStamp, type Dependencies } from './disk-files.ts';

/** Says whether something made from files must be made again. */
export type IsStale = (dependencies: Dependencies) => boolean;

export const differsOnDisk: IsStale = (dependencies) =>
  [...dependencies].some(([path, stamp]) => !hasStamp(path, stamp));

/** Two writes in one tick of the clock leave the same stamp, so a file that was seen to change counts too. */
export function staleAfter(touched: ReadonlySet<string>): IsStale {
  return (dependencies) => [...dependencies.keys()].some((path) => touched.has(path)) || differsOnDisk(dependencies);
}
