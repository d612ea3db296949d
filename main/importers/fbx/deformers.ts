import { mat4 } from 'gl-matrix';
import { Influences } from '../../../core/scene/influences.ts';
import { identity } from '../../../core/scene/place-nodes.ts';
import type { SourceJoint, Warn } from '../../../core/scene/scene.ts';
import type { FbxObject } from './objects.ts';
import type { Lookup } from './transform.ts';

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
): SourceJoint[] {
  const joints = clustersOf(geometry).map((cluster) => ({
    node: nodes.get(cluster.linked('Model')[0]) ?? -1,
    inverseBind: mat4.multiply(identity(), Array.from(cluster.record.listOf('Transform')) as mat4, offset),
  }));
  return [...joints, { node, inverseBind: identity() }];
}

export function channelsOf(geometry: FbxObject): FbxObject[] {
  return geometry
    .linked('Deformer', 'BlendShape')
    .flatMap((morph) => morph.linked('Deformer', 'BlendShapeChannel'))
    .filter((channel) => channel.linked('Geometry').length > 0);
}

export function weightOf(channel: FbxObject, lookUp: Lookup): number {
  return lookUp(channel, 'DeformPercent', [Number(channel.record.textOf('DeformPercent'))])[0] / 100;
}

/** The offsets of every position. The file lists only those that move. */
export function readOffsets(channel: FbxObject, vertices: number, warn: Warn): Float32Array {
  const shapes = channel.linked('Geometry');
  if (shapes.length > 1) warn('the in-between shapes of morphs are left out');
  const { record } = shapes[shapes.length - 1];
  const [offsets, moved] = [new Float32Array(3 * vertices), record.listOf('Vertices')];
  record.listOf('Indexes').forEach((vertex, at) => {
    for (let axis = 0; axis < 3; axis++) offsets[3 * vertex + axis] = moved[3 * at + axis];
  });
  return offsets;
}
