import { LIMITS, tally } from '../limits.ts';
import type { Surface } from './asset.ts';

/** Instances cost a file next to nothing, so a reader counts each node here before it makes the copies. */
export function sceneBudget(): (surfaces: readonly Pick<Surface, 'indices'>[], copies?: number) => void {
  const [countTriangles, countObjects] = [tally(LIMITS.triangles), tally(LIMITS.objects)];
  return (surfaces, copies = 1) => {
    countTriangles((copies * surfaces.reduce((corners, { indices }) => corners + indices.length, 0)) / 3);
    countObjects(copies * surfaces.length);
  };
}
