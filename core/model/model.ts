import type { Material } from './material.ts';

export type Vec3 = [x: number, y: number, z: number];

/** Vertices in model space: right-handed, Y up. Front faces wind counter-clockwise. Every number is finite. */
export interface Mesh {
  /** Three floats a vertex. */
  positions: Float32Array;
  /** Three floats a vertex, of unit length. */
  normals: Float32Array;
  /** Four floats a vertex: the direction of u, and the sign in `bitangent = sign * cross(normal, tangent)`. */
  tangents?: Float32Array;
  /** Two floats a vertex in each set. v = 0 is the bottom of an image. */
  uvSets: Float32Array[];
  /** Three floats a vertex, red to blue, as the source stored them. */
  colours?: Float32Array;
  /** Three vertex numbers a triangle. */
  indices: Uint32Array;
}

/** A run of triangles with one node and one material. A model's parts are in order and cover all its triangles. */
export interface Part {
  node: number;
  material: number;
  firstTriangle: number;
  triangleCount: number;
  /** Bit n is set when the source gave all these triangles UVs in set n. What it left out is zero. */
  uvSetMask: number;
}

export interface SceneNode {
  name: string;
  /** The index of an earlier node, or -1. */
  parent: number;
  /** True for a geometry object, even an empty one; false for groups, helpers, cameras and lights. */
  isObject: boolean;
  /** The node's x, y and z axes and its pivot in model space: 12 numbers. The vertices already include it. */
  frame: number[];
}

export interface Model {
  mesh: Mesh;
  /** Sorted by material, so that a material is one draw call. */
  parts: Part[];
  nodes: SceneNode[];
  materials: Material[];
}

/** As many as a mask has bits to spare. */
export const MOST_UV_SETS = 31;

export const IDENTITY_FRAME: readonly number[] = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];
