import { MeshPoser } from '../../core/animation/pose-mesh.ts';
import type { Model } from '../../core/model/model.ts';

const rounded = (value: number) => Math.round(value * 1e4) / 1e4 + 0;

/** One row of values for each corner of each triangle, to four places. */
export function byCorner({ mesh }: Model, values: Float32Array | undefined, size: number) {
  return Array.from(mesh.indices, (vertex) =>
    Array.from(values!.subarray(size * vertex, size * (vertex + 1)), rounded),
  );
}

export const cornerPositions = (model: Model) => byCorner(model, model.mesh.positions, 3);
export const cornerNormals = (model: Model) => byCorner(model, model.mesh.normals, 3);
export const cornerUvs = (model: Model, set = 0) => byCorner(model, model.mesh.uvSets[set], 2);

/** Each triangle as text, in an order that does not depend on how the mesh is laid out. */
export function triangleSet(model: Model) {
  const columns = [
    cornerPositions(model),
    cornerNormals(model),
    ...model.mesh.uvSets.map((_, set) => cornerUvs(model, set)),
  ];
  return model.parts
    .flatMap(({ firstTriangle, triangleCount, node, material }) =>
      Array.from({ length: triangleCount }, (_, index) => {
        const corners = [0, 1, 2].map((corner) =>
          columns.map((rows) => rows[3 * (firstTriangle + index) + corner]).join(),
        );
        const turns = corners.map((_, turn) => [...corners.slice(turn), ...corners.slice(0, turn)].join(' | '));
        return `${node} ${material} ${turns.sort()[0]}`;
      }),
    )
    .sort();
}

export function trianglesByMaterial({ parts, materials }: Model) {
  const counts: Record<string, number> = {};
  for (const { material, triangleCount } of parts) {
    counts[materials[material].name] = (counts[materials[material].name] ?? 0) + triangleCount;
  }
  return counts;
}

export const posedCorners = (model: Model, time: number, clip = 0) =>
  byCorner(model, new MeshPoser(model).pose(model.clips![clip], time).positions, 3);

export const messagesOf = ({ diagnostics }: { diagnostics: { message: string }[] }) =>
  diagnostics.map(({ message }) => message);

/** Each run of points or lines as text, to four places. */
export const looseOf = ({ loose = [] }: Model) =>
  loose.map(({ kind, positions }) => `${kind} ${Array.from(positions, rounded).join()}`);
