import type { Pose } from '../../model/clip.ts';

/** What the binary and the XML readers both give. A `target` is 0 for the shared vertices, or 1 + a submesh's index. */
export interface OgreMesh {
  shared: Geometry;
  submeshes: Submesh[];
  skeleton?: string;
  shapes: Shape[];
  animations: Animation<ShapeTrack>[];
  hasLevelsOfDetail?: boolean;
}

export interface Geometry {
  positions: ArrayLike<number>;
  normals?: ArrayLike<number>;
  /** Four numbers a vertex. The fourth, the sign of the bitangent, is 0 where the file has none. */
  tangents?: ArrayLike<number>;
  /** The diffuse and the specular colours, with their alpha. */
  colourSets: (ArrayLike<number> | undefined)[];
  /** v = 0 is the bottom of an image. */
  uvSets: ArrayLike<number>[];
  influences: { vertex: number; bone: number; weight: number }[];
}

/** In the order of their numbers in a binary file, from 1. */
export const OPERATIONS = ['point_list', 'line_list', 'line_strip', 'triangle_list', 'triangle_strip', 'triangle_fan'];

export interface Submesh {
  name?: string;
  material: string;
  operation: string;
  indices: ArrayLike<number>;
  /** Absent when it uses the shared vertices. */
  geometry?: Geometry;
}

/** A pose, which lists some vertices and their offsets, or a morph key, which has a place for every vertex. */
export interface Shape {
  name: string;
  target: number;
  vertices?: number[];
  positions: number[];
  /** Whole normals in both kinds, or none. */
  normals: number[];
}

export interface ShapeTrack {
  target: number;
  keys: { time: number; weights: Map<Shape, number> }[];
}

export interface Animation<Track> {
  name: string;
  length: number;
  tracks: Track[];
  /** It is meant to be played on top of another. */
  isAdditive?: boolean;
}

export interface Skeleton {
  bones: Bone[];
  animations: Animation<BoneTrack>[];
  /** Other skeletons, whose animations it borrows, and how much larger it is than each. */
  links: { name: string; scale: number }[];
}

export interface Bone {
  id: number;
  name: string;
  parent?: Bone;
  pose: Pose;
}

export interface BoneTrack {
  bone: Bone;
  /** Each is a change from the bone's own pose. */
  keys: { time: number; pose: Pose }[];
}

export const emptyGeometry = (): Geometry => ({ positions: [], colourSets: [], uvSets: [], influences: [] });
export const emptyMesh = (): OgreMesh => ({ shared: emptyGeometry(), submeshes: [], shapes: [], animations: [] });

export function geometryOf({ shared, submeshes }: OgreMesh, target: number): Geometry | undefined {
  return target === 0 ? shared : submeshes[target - 1]?.geometry;
}

/** A morph key has no name of its own, so it takes its animation's, and its number. */
export function nextKeyName({ animations }: OgreMesh): string {
  const animation = animations.at(-1);
  return `${animation?.name} ${(animation?.tracks.at(-1)?.keys.length ?? 0) + 1}`;
}
