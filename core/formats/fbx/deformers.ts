import type { mat4 } from 'gl-matrix';
import { identity, product } from '../../model/frame.ts';
import { Influences } from '../../asset/influences.ts';
import type { AssetJoint, Warn } from '../../asset/asset.ts';
import type { FbxObject } from './objects.ts';
import type { Space } from './space.ts';

/** A cluster ties some vertices to one joint. */
function clustersOf(geometry: FbxObject): FbxObject[] {
  return (geometry.linked('Deformer', 'Skin')[0]?.linked('Deformer', 'Cluster') ?? []).filter(
    (cluster) => cluster.linked('Model').length > 0 && cluster.record.listOf('Transform').length === 16,
  );
}

export function readInfluences(geometry: FbxObject, vertices: number, warn: Warn): Influences | undefined {
  const clusters = clustersOf(geometry);
  if (clusters.length === 0) return undefined;
  if (/Dual|Blend/.test(geometry.linked('Deformer', 'Skin')[0].record.textOf('SkinningType')))
    warn('dual-quaternion skinning is left out: joints are blended linearly');
  if (clusters.some(({ record }) => record.textOf('Mode') === 'Additive'))
    warn('additive skinning is left out: the weights of a vertex are scaled to add up to 1');
  if (geometry.linked('Deformer', 'Skin').length > 1)
    warn(`the skins of "${geometry.name}" after the first are left out`);
  const influences = new Influences(vertices);
  clusters.forEach(({ record }, joint) => {
    const weights = record.listOf('Weights');
    record.listOf('Indexes').forEach((vertex, at) => influences.add(vertex, joint, weights[at]));
  });
  influences.fill(clusters.length);
  return influences;
}

/** The last is the mesh's own node, for the vertices in no cluster. `offset` is the mesh's place in its model. */
export function readJoints(
  geometry: FbxObject,
  node: number,
  offset: mat4,
  nodes: Map<FbxObject, number>,
  space: Space,
): AssetJoint[] {
  const joints = clustersOf(geometry).map((cluster) => ({
    node: nodes.get(cluster.linked('Model')[0]) ?? -1,
    inverseBind: product(space.matrix(cluster.record.listOf('Transform')), offset),
  }));
  return [...joints, { node, inverseBind: identity() }];
}

/**
 * Maya moves a skin with its mesh's node as well as with its joints, where a game moves it with the joints alone. That
 * shows when the node is neither where it was bound nor where a joint carries it. `worldOf` is in the file's axes.
 */
export function hasLeftItsJoints(model: FbxObject, geometry: FbxObject, worldOf: (model: FbxObject) => mat4): boolean {
  const clusters = clustersOf(geometry);
  const places = clusters.flatMap((cluster) => {
    const [toJoint, bound] = ['Transform', 'TransformLink'].map(
      (name) => Array.from(cluster.record.listOf(name)) as mat4,
    );
    return [bound, worldOf(cluster.linked('Model')[0])].map((joint) => product(joint, toJoint));
  });
  const world = Array.from(worldOf(model));
  const tolerance = 1e-3 * Math.max(...world.map(Math.abs));
  return (
    places.length > 0 && places.every((place) => world.some((value, at) => Math.abs(value - place[at]) > tolerance))
  );
}
