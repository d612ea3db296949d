import { mapValues } from '../map-values.ts';
import type { Clip, Pose } from './clip.ts';
import type { Extras, MeshDetails, NodeDetails } from './details.ts';
import type { Liveries } from './livery.ts';
import type { Material } from './material.ts';
import type { JointSet, Skin } from './skin.ts';

export type Vec3 = [x: number, y: number, z: number];

/**
 * Vertices in model space: right-handed, Y up. Front faces wind counter-clockwise. Every number is finite, and no
 * vertex is used by two nodes.
 */
export interface Mesh {
  /** Three floats a vertex. */
  positions: Float32Array;
  /** Three floats a vertex, of unit length. */
  normals: Float32Array;
  /** Four floats a vertex: the direction of u, and the sign in `bitangent = sign * cross(normal, tangent)`. */
  tangents?: Float32Array;
  /** Two floats a vertex in each set. v = 0 is the bottom of an image. */
  uvSets: Float32Array[];
  /** Three floats a vertex, red to blue, as sRGB. */
  colours?: Float32Array;
  /** The alpha of those colours, one float a vertex. Absent where all are opaque. */
  alphas?: Float32Array;
  further?: FurtherSets;
  skin?: Skin;
  /** Entry n holds the nth target of every node that has one. */
  morphs?: Morph[];
  /** Three vertex numbers a triangle. */
  indices: Uint32Array;
}

/** The vertices that a morph target moves, in rising order, and their offsets in model space: three floats each. */
export interface Morph {
  vertices: Uint32Array;
  positions: Float32Array;
  normals: Float32Array;
}

/** What only a GLB holds, under its name there and as it has it: `COLOR_1` or `_ID`. One to four floats a vertex. */
export type FurtherSets = Record<string, { size: number; values: Float32Array }>;

/** A run of triangles with one node and one material. A model's parts are in order and cover all its triangles. */
export interface Part {
  node: number;
  material: number;
  firstTriangle: number;
  triangleCount: number;
  /** Bit n is set when the source gave all these triangles UVs in set n. What it left out is zero. */
  uvSetMask: number;
}

export interface SceneNode extends NodeDetails {
  name: string;
  /** The index of an earlier node, or -1. */
  parent: number;
  /** True for a geometry object, even an empty one; false for groups, helpers, cameras and lights. */
  isObject: boolean;
  /** The node's x, y and z axes and its pivot in model space: 12 numbers. The vertices already include it. */
  frame: number[];
  /** The frame, relative to the parent's. A node that a clip moves has it, and then its frame is not singular. */
  pose?: Pose;
  /** For a node with morph targets: the weight of each while no clip sets it. */
  morphWeights?: number[];
  mesh?: MeshDetails;
  /** What its vertices have only because another node's do: `COLOR_0` for the colours, or names in `further`. */
  lacks?: string[];
}

export interface Joint {
  node: number;
  /** Takes a stored vertex into the node's space: 12 numbers, like a frame. */
  inverseBind: number[];
}

/** A node that shows the parts of another once more, with no vertices of its own. */
export interface Copy {
  node: number;
  /** The node whose parts and loose parts it shows. That is no copy. */
  of: number;
  /** Takes those vertices to this place: 12 numbers, like a frame. It may mirror them. */
  frame: number[];
  /** For a skinned one: the joint that takes the place of each of the original's. */
  joints?: Map<number, number>;
}

/** Points or lines of one material. They have no surface, so nothing is baked from them. */
export interface LoosePart {
  kind: 'points' | 'lines';
  material: number;
  /** Three floats a vertex. Each line has two vertices of its own. */
  positions: Float32Array;
  normals?: Float32Array;
  colours?: Float32Array;
  alphas?: Float32Array;
  further?: FurtherSets;
}

export interface Model {
  mesh: Mesh;
  /** Sorted by material, so that a material is one draw call. */
  parts: Part[];
  nodes: SceneNode[];
  materials: Material[];
  joints?: Joint[];
  clips?: Clip[];
  /** `withoutCopies` gives them vertices, for the jobs that need every triangle in its place. */
  copies?: Copy[];
  /** In model space. With these, the mesh may have no triangles. */
  loose?: (LoosePart & { node: number })[];
  /**
   * Where model space starts, for a model so far out that floats would lose its shape. Vertices and frames count from
   * it. The pose and the tracks of a node with no parent do not.
   */
  origin?: Vec3;
  extras?: Extras;
  copyright?: string;
  /** Those of a `.bin` with a misc map. */
  paint?: Liveries;
}

/** As many as a mask has bits to spare. */
export const MOST_UV_SETS = 31;

export const NO_TRIANGLES = 'the file holds no triangles';

export const IDENTITY_FRAME: readonly number[] = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

/** The mesh with every vertex array made anew by `change`, which is told the floats in a vertex. Morphs stay. */
export function mapVertexArrays(mesh: Mesh, change: (values: Float32Array, size: number) => Float32Array): Mesh {
  const { tangents, uvSets, skin } = mesh;
  const changeSet = (set: JointSet): JointSet => ({ joints: change(set.joints, 4), weights: change(set.weights, 4) });
  return {
    ...mapLooseArrays(mesh, change),
    tangents: tangents && change(tangents, 4),
    uvSets: uvSets.map((uvs) => change(uvs, 2)),
    skin: skin && { ...changeSet(skin), lighter: skin.lighter?.map(changeSet) },
  };
}

/** The same for the arrays that points and lines have too. */
export function mapLooseArrays<Loose extends Omit<LoosePart, 'kind' | 'material'>>(
  part: Loose,
  change: (values: Float32Array, size: number) => Float32Array,
): Loose {
  const { positions, normals, colours, alphas, further } = part;
  return {
    ...part,
    positions: change(positions, 3),
    normals: normals && change(normals, 3),
    colours: colours && change(colours, 3),
    alphas: alphas && change(alphas, 1),
    further: further && mapValues(further, ({ size, values }) => ({ size, values: change(values, size) })),
  };
}
