import type { BufferAttribute, BufferGeometry, LineSegments, Material, Mesh, Points } from 'three';
import type { PosedNodes } from '../../core/animation/pose-nodes.ts';
import type { LoosePart, Part } from '../../core/model/model.ts';

/** What a material has to know of the geometry that it draws. */
export interface Drawing {
  primitive: 'triangles' | LoosePart['kind'];
  isInstanced: boolean;
  hasAlphas: boolean;
  hasTangents: boolean;
  /** Of its node, if the material has a volume. Otherwise 1, so that batches can share a material. */
  scale: number;
}

export type Attributes = Record<string, BufferAttribute>;

/** It is asked about each copy, and about points and lines too. */
export type Visibility = (part: Pick<Part, 'node' | 'material'>) => boolean;

/** A material in a list makes three.js draw the geometry's groups, and nothing if it has none. */
export type Drawn =
  Mesh<BufferGeometry, Material[]> | Points<BufferGeometry, Material[]> | LineSegments<BufferGeometry, Material[]>;

/** Geometry of one material that is drawn together. */
export interface Batch extends Pick<Drawing, 'primitive' | 'isInstanced'> {
  readonly material: number;
  readonly object: Drawn;
  /** The first of those that it draws. */
  readonly node: number;
  showOnly(isShown: Visibility): void;
  /** After the model's vertices have been posed. */
  pose(moves: PosedNodes['moves']): void;
}
