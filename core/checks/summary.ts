import { atRest } from '../animation/pose-mesh.ts';
import { meshOfParts } from '../geometry/rebuild.ts';
import { transform } from '../geometry/transform-vertices.ts';
import { groupBy } from '../group-by.ts';
import { boundsOf, unionOf, type Bounds } from '../model/bounds.ts';
import { cameraNamesOf } from '../model/file-cameras.ts';
import { shiningNodesOf } from '../model/file-lights.ts';
import { matrixOf } from '../model/frame.ts';
import type { LoosePart, Model, Vec3 } from '../model/model.ts';

/** Every instance counts. */
export interface ModelSummary {
  triangles: number;
  /** Of the triangles. */
  vertices: number;
  /** These two are absent where there are none. */
  points?: number;
  lines?: number;
  objects: number;
  /** The objects that show another's mesh once more. Absent where there are none. */
  copies?: number;
  /** The names of its material variants and of its cameras. These two are absent where there are none. */
  variants?: string[];
  cameras?: string[];
  /** How many of its lights shine. Absent where none does. */
  lights?: number;
  /** Where the file has it, whatever the model's origin. */
  bounds: Bounds;
}

export function summarise(source: Model, variants?: string[]): ModelSummary {
  const { mesh, parts, nodes, copies = [], loose = [], origin = [0, 0, 0] } = atRest(source);
  const partsOf = groupBy(parts, ({ node }) => node);
  const looseOf = groupBy(loose, ({ node }) => node);
  const copiesOf = groupBy(copies, ({ of }) => of);
  let [triangles, vertices] = [mesh.indices.length / 3, mesh.positions.length / 3];
  const boxes = [mesh, ...loose].map(({ positions }) => boundsOf(positions));

  const scratch = new Int32Array(copies.length > 0 ? vertices : 0).fill(-1);
  for (const [node, own] of copiesOf) {
    const shown = meshOfParts(mesh, partsOf.get(node) ?? [], scratch);
    triangles += (own.length * shown.indices.length) / 3;
    vertices += (own.length * shown.positions.length) / 3;
    for (const { positions } of [shown, ...(looseOf.get(node) ?? [])]) {
      const placed = positions.slice();
      boxes.push(unionOf(own.map(({ frame }) => boundsOf(transform(positions, placed, 3, matrixOf(frame))))));
    }
  }

  const ends = (kind: LoosePart['kind']): number =>
    loose
      .filter((part) => part.kind === kind)
      .reduce((sum, { node, positions }) => sum + ((1 + (copiesOf.get(node)?.length ?? 0)) * positions.length) / 3, 0);
  const [points, lines] = [ends('points'), ends('lines') / 2];
  const inFile = (corner: Vec3): Vec3 => corner.map((value, axis) => value + origin[axis]) as Vec3;
  const { min, max } = unionOf(boxes);
  const [cameras, lights] = [cameraNamesOf(nodes), shiningNodesOf(nodes).length];
  return {
    triangles,
    vertices,
    ...(points > 0 && { points }),
    ...(lines > 0 && { lines }),
    objects: nodes.filter((node) => node.isObject).length,
    ...(copies.length > 0 && { copies: copies.length }),
    ...(variants && { variants }),
    ...(cameras.length > 0 && { cameras }),
    ...(lights > 0 && { lights }),
    bounds: { min: inFile(min), max: inFile(max) },
  };
}
