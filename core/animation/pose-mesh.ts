import { bends, withoutCopies } from '../geometry/copies.ts';
import { normalise } from '../geometry/normals.ts';
import type { Clip } from '../model/clip.ts';
import type { Mesh, Model } from '../model/model.ts';
import { poseNodes, type PosedNodes } from './pose-nodes.ts';

export type PosedVertices = Pick<Mesh, 'positions' | 'normals' | 'tangents'>;

/** Whether the vertices can be anywhere other than where they are stored. */
export function canMove({ mesh, clips = [] }: Model): boolean {
  return clips.length > 0 || mesh.skin !== undefined || mesh.morphs !== undefined;
}

/**
 * The model as it stands with no clip playing. A rig may be posed, and a morph applied, even then, so only the copies
 * that cannot bend stay copies.
 */
export function atRest(source: Model): Model {
  if (!source.mesh.skin && !source.mesh.morphs) return source;
  const model = withoutCopies(source, (copy) => bends(source, copy));
  return { ...model, mesh: { ...model.mesh, ...new MeshPoser(model).pose(undefined, 0) } };
}

/** Moves vertices on the CPU, so that drawing, picking, framing and baking all see the same ones. */
export class MeshPoser {
  /** Overwritten by each `pose`. */
  readonly posed: PosedVertices;
  private readonly nodeOfVertex: Int32Array;

  constructor(private readonly model: Model) {
    const { positions, normals, tangents, indices } = model.mesh;
    this.posed = { positions: positions.slice(), normals: normals.slice(), tangents: tangents?.slice() };
    this.nodeOfVertex = new Int32Array(positions.length / 3);
    for (const { node, firstTriangle, triangleCount } of model.parts) {
      const end = 3 * (firstTriangle + triangleCount);
      for (let corner = 3 * firstTriangle; corner < end; corner++) this.nodeOfVertex[indices[corner]] = node;
    }
  }

  pose(clip: Clip | undefined, time: number): PosedVertices {
    const { mesh } = this.model;
    const nodes = poseNodes(this.model, clip, time);
    this.posed.positions.set(mesh.positions);
    this.posed.normals.set(mesh.normals);
    this.posed.tangents?.set(mesh.tangents ?? []);

    this.morph(nodes);

    const blend = new Float64Array(16);
    for (let vertex = 0; vertex < this.nodeOfVertex.length; vertex++) {
      const node = this.nodeOfVertex[vertex];
      if (nodes.morphWeights[node]) normalise(this.posed.normals, 3 * vertex);
      const move = this.blendJoints(vertex, nodes, blend) ? blend : nodes.moves[node];
      if (move) this.move(vertex, move);
    }
    return this.posed;
  }

  private morph({ morphWeights }: PosedNodes): void {
    const { positions, normals } = this.posed;
    this.model.mesh.morphs?.forEach((target, index) => {
      for (let entry = 0; entry < target.vertices.length; entry++) {
        const vertex = target.vertices[entry];
        const weight = morphWeights[this.nodeOfVertex[vertex]]?.[index];
        for (let axis = 0; weight && axis < 3; axis++) {
          positions[3 * vertex + axis] += weight * target.positions[3 * entry + axis];
          normals[3 * vertex + axis] += weight * target.normals[3 * entry + axis];
        }
      }
    });
  }

  /** False for a vertex that follows no joint. */
  private blendJoints(vertex: number, { jointMoves }: PosedNodes, blend: Float64Array): boolean {
    const { skin } = this.model.mesh;
    if (!skin) return false;
    blend.fill(0);
    for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
      const weight = skin.weights[at];
      if (weight === 0) continue;
      const move = jointMoves[skin.joints[at]];
      for (let cell = 0; cell < 16; cell++) blend[cell] += weight * move[cell];
    }
    return blend[15] !== 0;
  }

  private move(vertex: number, m: ArrayLike<number>): void {
    const { positions, normals, tangents } = this.posed;
    const at = 3 * vertex;
    let [x, y, z] = [positions[at], positions[at + 1], positions[at + 2]];
    for (let axis = 0; axis < 3; axis++)
      positions[at + axis] = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];

    // A normal goes by the cofactors, which keep it square to the surface under uneven scale.
    [x, y, z] = [normals[at], normals[at + 1], normals[at + 2]];
    const turned = (a: number, b: number): number =>
      x * (m[4 + a] * m[8 + b] - m[4 + b] * m[8 + a]) +
      y * (m[8 + a] * m[b] - m[8 + b] * m[a]) +
      z * (m[a] * m[4 + b] - m[b] * m[4 + a]);
    store(normals, at, turned(1, 2), turned(2, 0), turned(0, 1));
    if (!tangents) return;
    [x, y, z] = [tangents[4 * vertex], tangents[4 * vertex + 1], tangents[4 * vertex + 2]];
    store(
      tangents,
      4 * vertex,
      m[0] * x + m[4] * y + m[8] * z,
      m[1] * x + m[5] * y + m[9] * z,
      m[2] * x + m[6] * y + m[10] * z,
    );
  }
}

/** Stores a direction at unit length. One that has collapsed leaves the old in place. */
function store(target: Float32Array, at: number, x: number, y: number, z: number): void {
  const length = Math.sqrt(x * x + y * y + z * z);
  if (!(length > 0)) return;
  target[at] = x / length;
  target[at + 1] = y / length;
  target[at + 2] = z / length;
}
