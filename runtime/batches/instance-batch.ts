import {
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  LineSegments,
  Matrix4,
  Mesh,
  Points,
  Sphere,
  type BufferAttribute,
  type BufferGeometry,
  type Camera,
  type Material,
} from 'three';
import type { PosedNodes } from '../../core/animation/pose-nodes.ts';
import { matrixOf } from '../../core/model/frame.ts';
import type { Copy } from '../../core/model/model.ts';
import { haveSameItems } from '../../core/same-items.ts';
import type { Cloud, PlacedCloud } from '../reach.ts';
import type { Attributes, Batch, Drawing, Drawn, Visibility } from './batch.ts';

/** One of the places in which stored vertices are shown, and the node that it follows. */
export type Place = Pick<Copy, 'node' | 'frame'>;

/** What is drawn in each place. */
export interface Shape {
  primitive: Drawing['primitive'];
  material: number;
  attributes: Attributes;
  index?: BufferAttribute;
  cloud: Cloud;
}

function objectFor(primitive: Drawing['primitive'], geometry: BufferGeometry): Drawn {
  const materials: Material[] = [];
  if (primitive === 'triangles') return new Mesh(geometry, materials);
  return primitive === 'points' ? new Points(geometry, materials) : new LineSegments(geometry, materials);
}

export function matrixAt({ node, frame }: Place, moves: PosedNodes['moves']): Matrix4 {
  const [matrix, move] = [new Matrix4().fromArray(matrixOf(frame)), moves[node]];
  return move ? matrix.premultiply(new Matrix4().fromArray(move)) : matrix;
}

/**
 * One shape in many places, as one draw call. A mirror turns triangles inside out, and three.js mends that only for a
 * whole object. So a batch draws either the places that mirror, as an object scaled by -1, or the others.
 */
export class InstanceBatch implements Batch {
  readonly isInstanced = true;
  readonly primitive: Drawing['primitive'];
  readonly material: number;
  readonly node: number;
  readonly object: Drawn;
  private readonly geometry = new InstancedBufferGeometry();
  private readonly matrices: InstancedBufferAttribute;
  private readonly nodes: InstancedBufferAttribute;
  private readonly sphere = new Sphere();
  private moves: PosedNodes['moves'] = [];
  private shown: Place[] = [];
  private drawn: { node: number; matrix: Matrix4 }[] = [];

  constructor(
    private readonly shape: Shape,
    private readonly places: Place[],
    /** -1 for the places that mirror, or 1. */
    private readonly side: number,
  ) {
    ({ primitive: this.primitive, material: this.material } = shape);
    this.node = places[0].node;
    [this.matrices, this.nodes] = [16, 1].map((size) =>
      new InstancedBufferAttribute(new Float32Array(size * places.length), size).setUsage(DynamicDrawUsage),
    );
    this.geometry.attributes = { ...shape.attributes, instanceMatrix: this.matrices, place_node: this.nodes };
    this.geometry.setIndex(shape.index ?? null).boundingSphere = this.sphere;
    this.object = Object.assign(objectFor(shape.primitive, this.geometry), { frustumCulled: false });
    this.object.scale.setScalar(side);
  }

  showOnly(isShown: Visibility): void {
    const shown = this.places.filter(({ node }) => isShown({ node, material: this.material }));
    if (haveSameItems(shown, this.shown)) return;
    this.shown = shown;
    this.pose(this.moves);
  }

  pose(moves: PosedNodes['moves']): void {
    const { geometry, shape, side } = this;
    this.moves = moves;
    this.drawn = this.shown.flatMap((place) => {
      const matrix = matrixAt(place, moves);
      return matrix.determinant() < 0 === side < 0 ? { node: place.node, matrix } : [];
    });
    geometry.instanceCount = this.drawn.length;
    geometry.clearGroups();
    if (this.drawn.length === 0) return;
    geometry.addGroup(0, (shape.index ?? shape.attributes.position).count, 0);
    // three.js sorts see-through objects by the centres of their spheres.
    this.sphere.copy(shape.cloud.sphere).applyMatrix4(this.drawn[0].matrix).center.multiplyScalar(side);
    this.upload();
  }

  /** From back to front. */
  sortFor(camera: Camera): void {
    if (this.drawn.length < 2) return;
    for (const object of [camera, this.object]) object.updateWorldMatrix(true, false);
    const toView = camera.matrixWorldInverse.clone().multiply(this.object.matrixWorld);
    const { center } = this.shape.cloud.sphere;
    const depthOf = ({ matrix }: Pick<PlacedCloud, 'matrix'>): number =>
      center.clone().applyMatrix4(matrix).multiplyScalar(this.side).applyMatrix4(toView).z;
    const byDepth = this.drawn.map((instance) => ({ instance, depth: depthOf(instance) }));
    this.drawn = byDepth.sort((a, b) => a.depth - b.depth).map(({ instance }) => instance);
    this.upload();
  }

  private upload(): void {
    const { matrices, nodes, side } = this;
    this.drawn.forEach(({ node, matrix: { elements } }, instance) => {
      for (let at = 0; at < 16; at++) matrices.array[16 * instance + at] = (at === 15 ? 1 : side) * elements[at];
      nodes.array[instance] = node;
    });
    matrices.needsUpdate = nodes.needsUpdate = true;
  }
}
