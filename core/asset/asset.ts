import type { Clip, Pose } from '../model/clip.ts';
import type { Extras, MeshDetails, NodeDetails } from '../model/details.ts';
import type { Material } from '../model/material.ts';
import type { FurtherSets, LoosePart, Morph, Vec3 } from '../model/model.ts';

/** A tree of nodes, with meshes in their own space, in metres where the file states a unit. `buildModel` flattens it. */
export interface Asset {
  nodes: AssetNode[];
  materials: Material[];
  /** Their tracks number the nodes as `nodes` does. */
  clips?: Clip[];
  extras?: Extras;
  copyright?: string;
}

export interface AssetNode extends NodeDetails {
  name: string;
  /** The index of an earlier node, or -1. */
  parent: number;
  /** Relative to the parent: a pose, or a matrix of 16 numbers, column by column. Absent for no change. */
  transform?: Pose | ArrayLike<number>;
  /** Present for a geometry object. Instances have the very same one. */
  mesh?: AssetMesh;
  /** What the surfaces' `skin.joints` count. A skinned vertex ignores the place of its own node. */
  joints?: AssetJoint[];
  morphWeights?: number[];
}

export interface AssetMesh extends MeshDetails {
  /** They may share arrays. */
  surfaces: Surface[];
  loose?: LoosePart[];
  /** What its positions count from, where they lie so far out that floats would lose their shape. */
  origin?: Vec3;
}

export interface AssetJoint {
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
  alphas?: Float32Array;
  further?: FurtherSets;
  /** Any one number of influences a vertex. */
  skin?: { joints: ArrayLike<number>; weights: ArrayLike<number> };
  /** Offsets from the `vertices`, which may come in any order. Without that list, every vertex has them. */
  morphs?: Partial<Morph>[];
}

export type Warn = (message: string) => void;

/** For the root node of a file that has Z up: (x, y, z) becomes (x, z, -y). */
export const Z_UP: readonly number[] = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];
