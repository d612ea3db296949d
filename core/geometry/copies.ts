import { groupBy } from '../group-by.ts';
import { enforceLimit, LIMITS } from '../limits.ts';
import { memoize } from '../memoize.ts';
import { keyedNodesOf } from '../model/clip.ts';
import { identity, matrixOf } from '../model/frame.ts';
import type { Copy, Mesh, Model, Part } from '../model/model.ts';
import { inRow, joinIndices } from '../model/parts.ts';
import { joinPieces, placeLoosePart, type Piece } from './join-pieces.ts';
import { meshOfParts } from './rebuild.ts';

/** Whether a skin or a morph can give it a shape other than its original's. */
export function bends({ nodes }: Model, { node, joints }: Copy): boolean {
  return joints !== undefined || nodes[node].morphWeights !== undefined;
}

/**
 * Gives the copies, or those that are picked, vertices and parts of their own. A copy's triangles are in the order of
 * its original's. Where it mirrors them, their second and third corners change places.
 */
export function withoutCopies(model: Model, isPicked: (copy: Copy) => boolean = () => true): Model {
  const picked = model.copies?.filter(isPicked) ?? [];
  if (picked.length === 0) return model;
  const { mesh, joints = [] } = model;
  const partsOf = groupBy(model.parts, ({ node }) => node);
  const scratch = new Int32Array(mesh.positions.length / 3).fill(-1);
  const meshOf = memoize((node: number): Mesh => meshOfParts(mesh, partsOf.get(node) ?? [], scratch));

  const pieces: Piece[] = [
    { mesh, matrix: identity(), jointNumbers: mesh.skin && new Map(joints.map((_, at) => [at, at])) },
  ];
  const parts = [...model.parts];
  let triangles = mesh.indices.length / 3;
  for (const { node, of, frame, joints: jointNumbers } of picked) {
    pieces.push({ mesh: meshOf(of), matrix: matrixOf(frame), jointNumbers });
    for (const part of partsOf.get(of) ?? []) {
      parts.push({ ...part, node, firstTriangle: triangles });
      triangles += part.triangleCount;
    }
  }
  enforceLimit(LIMITS.triangles, triangles);

  const looseOf = groupBy(model.loose ?? [], ({ node }) => node);
  const loose = picked.flatMap(({ node, of, frame }) =>
    (looseOf.get(of) ?? []).map((part) => ({ ...placeLoosePart(part, matrixOf(frame)), node })),
  );
  const left = model.copies?.filter((copy) => !isPicked(copy));
  return {
    ...model,
    ...sortedByMaterial(joinPieces(pieces, mesh.tangents !== undefined), parts),
    loose: model.loose?.concat(loose),
    copies: left?.length ? left : undefined,
  };
}

export function sortedByMaterial(mesh: Mesh, unsorted: Part[]): Pick<Model, 'mesh' | 'parts'> {
  const parts = unsorted.sort((a, b) => a.material - b.material || a.node - b.node);
  return { mesh: { ...mesh, indices: joinIndices(mesh.indices, parts) }, parts: inRow(parts) };
}

/** For each node that has copies, all the nodes that show its mesh: itself first. */
export function placesOf({ copies = [] }: Pick<Model, 'copies'>): Map<number, number[]> {
  const groups = groupBy(copies, ({ of }) => of);
  return new Map([...groups].map(([of, group]) => [of, [of, ...group.map(({ node }) => node)]]));
}

/** The model with only those copies that one matrix can place. Those that bend in their own way get vertices. */
export function withRigidCopies(model: Model): Model {
  const { nodes, clips } = model;
  const morphing = keyedNodesOf(clips, 'weights');
  const morphsAlike = ({ node, of }: Copy): boolean =>
    !morphing.has(node) && !morphing.has(of) && nodes[node].morphWeights?.join() === nodes[of].morphWeights?.join();
  return withoutCopies(model, (copy) => copy.joints !== undefined || !morphsAlike(copy));
}
