import { poseNodes } from '../../animation/pose-nodes.ts';
import { spread, type Attribute } from '../../geometry/attribute.ts';
import { sparseMorph } from '../../geometry/morphs.ts';
import { smoothNormals } from '../../geometry/normals.ts';
import { relativeTo } from '../../geometry/origin.ts';
import { transform } from '../../geometry/transform-vertices.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { memoize } from '../../memoize.ts';
import type { Track } from '../../model/clip.ts';
import { storableInverseOf } from '../../model/frame.ts';
import type { AseScene } from './animation.ts';
import { positionsOf } from './positions.ts';

/**
 * `MESH_ANIMATION` holds the whole mesh again for each sample. Each becomes a morph of its object, and the tracks that
 * this returns fade from one to the next.
 */
export function morphMeshes(scene: AseScene, tracks: Track[], secondsAt: (tick: number) => number): Track[] {
  const { entries, objects, origin } = scene;
  const movesAt = memoize((time: number) => poseNodes(scene, { name: '', tracks }, time).moves);
  return objects.flatMap((object): Track[] => {
    const { index, node, mesh, positions, warn } = object;
    const block = entries[index].child('MESH_ANIMATION');
    const samples = (block?.all('MESH') ?? []).flatMap((entry) => entry.mesh ?? []);
    if (samples.length === 0 || positions.rows.length === 0) return [];
    const { points, faces } = mesh.geometry;
    if (samples.some(({ geometry }) => geometry.points.count !== points.count || !geometry.points.isInOrder)) {
      warn('its mesh animation is left out: the number of its vertices changes', block?.offset);
      return [];
    }
    enforceLimit(LIMITS.records, samples.length ** 2);

    const smoothing = { masks: mesh.smoothingMasks.view(), groups: mesh.smoothingGroups.view() };
    const shapeOf = (shape: Attribute): Float32Array[] => [spread(shape), spread(smoothNormals(shape, smoothing))];
    const rest = shapeOf(positions);
    object.morphs = samples.map(({ time, geometry }) => {
      const sample = positionsOf({ points: geometry.points, faces }, relativeTo(origin, geometry.points.values.view()));
      // A sample is in world space, where the node has moved as well.
      const move = movesAt(secondsAt(time))[index];
      const back = move && storableInverseOf(move);
      if (back) transform(sample.values, sample.values, 3, back);
      const [moved, turned] = shapeOf(sample).map((values, list) => values.map((value, at) => value - rest[list][at]));
      return sparseMorph({ positions: moved, normals: turned });
    });
    node.morphWeights = samples.map(() => 0);
    node.mesh = { morphNames: samples.map(({ time }) => `${+secondsAt(time).toFixed(3)} s`) };
    const values = new Float32Array(samples.length ** 2);
    samples.forEach((_, at) => (values[at * (samples.length + 1)] = 1));
    const times = Float32Array.from(samples, ({ time }) => secondsAt(time));
    return [{ node: index, path: 'weights', interpolation: 'linear', times, values }];
  });
}
