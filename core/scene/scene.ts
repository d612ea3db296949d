import type { Clip, Pose } from '../model/clip.ts';
import type { Material } from '../model/material.ts';

/** A model as most files keep it: a tree of nodes, with vertices in each node's own space. See `buildModel`. */
export interface SourceScene {
  nodes: SourceNode[];
  materials: Material[];
  /** Their tracks number the nodes as `nodes` does. */
  clips?: Clip[];
}

export interface SourceNode {
  name: string;
  /** The index of an earlier node, or -1. */
  parent: number;
  /** Relative to the parent: a pose, or a matrix of 16 numbers, column by column. Absent for no change. */
  transform?: Pose | ArrayLike<number>;
  /** Present for a geometry object. Instances may share surfaces, and surfaces may share arrays. */
  surfaces?: Surface[];
  /** What the surfaces' `skin.joints` count. A skinned vertex ignores the place of its own node. */
  joints?: SourceJoint[];
  morphWeights?: number[];
}

export interface SourceJoint {
  node: number;
  /** Takes a surface's vertex into the joint's space: 16 numbers. */
  inverseBind: ArrayLike<number>;
}

/** Triangles of one material. The arrays are laid out as in a Mesh, and are never changed. */
export interface Surface {
  /** One that the scene lacks gets a plain grey. */
  material: number;
  indices: Uint32Array;
  positions: Float32Array;
  /** Missing or zero ones are made, as `smoothing` says. */
  normals?: Float32Array;
  /** Smoothing groups as a mask for each triangle, or smooth up to a crease. Without either, faces are flat. */
  smoothing?: Int32Array | 'creased';
  tangents?: Float32Array;
  uvSets: (Float32Array | undefined)[];
  colours?: Float32Array;
  /** Any one number of influences a vertex. The four heaviest are kept. */
  skin?: { joints: ArrayLike<number>; weights: ArrayLike<number> };
  /** Offsets from the vertices. */
  morphs?: { positions?: Float32Array; normals?: Float32Array }[];
}

export type Warn = (message: string) => void;

/** For the root node of a file that has Z up: (x, y, z) becomes (x, z, -y). */
export const Z_UP: readonly number[] = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];
