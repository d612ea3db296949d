import type { GLTF } from '@gltf-transform/core';
import {
  Bone,
  BufferGeometry,
  Group,
  LineSegments,
  Matrix4,
  Mesh,
  Object3D,
  Points,
  PropertyBinding,
  Skeleton,
  SkinnedMesh,
  type AnimationClip,
  type Material,
} from 'three';
import { getOrInsert } from '../../core/memoize.ts';
import type { Model, SceneNode } from '../../core/model/model.ts';
import { createClips } from './clips.ts';
import { createCamera, createLight } from './details.ts';
import { Layout } from './layout.ts';
import { uvSetsOf } from './maps.ts';
import { looseMaterial } from './materials.ts';
import type { ShipMaterial } from './ship-material.ts';

type Drawn = Mesh | Points | LineSegments;
type DrawnKind = new (geometry: BufferGeometry, material: Material) => Drawn;

const LOOSE_KINDS = ['points', 'lines'] as const;
/** Any other keeps its name, in small letters. */
const ATTRIBUTES = new Map([
  ['COLOR_0', 'color'],
  ['JOINTS_0', 'skinIndex'],
  ['WEIGHTS_0', 'skinWeight'],
]);

/** Makes a model's objects as `GLTFLoader` makes those of its GLB. */
export class SceneBuilder {
  private readonly layout: Layout;
  private readonly variants = new Map<string, Material>();
  private readonly nameCounts = new Map<string, number>();

  constructor(
    private readonly model: Model,
    private readonly materials: ShipMaterial[],
  ) {
    this.layout = new Layout(model);
  }

  build(): { scene: Group; animations: AnimationClip[] } {
    const { layout, model } = this;
    const { nodes, skins } = layout.lists;
    const joints = new Set(skins.flatMap((skin) => skin.joints));
    const sources = new Map(layout.placed.map(({ node }, at) => [node, model.nodes[at]]));
    // Nodes have the first claim to a name.
    const names = nodes.map(({ name }) => this.uniqueName(name));
    const drawn = nodes.map((node) => this.drawnOf(node));
    const objects = nodes.map((node, at) => {
      const object = this.objectOf(names[at], drawn[at], sources.get(at), joints.has(at));
      if (node.translation) object.position.fromArray(node.translation);
      if (node.rotation) object.quaternion.fromArray(node.rotation);
      if (node.scale) object.scale.fromArray(node.scale);
      return object;
    });

    const skeletons = skins.map((skin) => this.skeletonOf(skin, objects));
    nodes.forEach(({ children = [], skin = -1 }, at) => {
      for (const child of children) objects[at].add(objects[child]);
      for (const mesh of drawn[at]) if (mesh instanceof SkinnedMesh) mesh.bind(skeletons[skin], new Matrix4());
    });
    const scene = Object.assign(new Group(), { userData: { ...model.extras } });
    for (const root of layout.scene) scene.add(objects[root]);
    scene.updateMatrixWorld();
    return {
      scene,
      animations: createClips(layout, (node, path) => (path === 'weights' ? drawn[node] : [objects[node]])),
    };
  }

  /** A node that holds just one thing is that thing. */
  private objectOf(name: string, drawn: Drawn[], source: SceneNode | undefined, isJoint: boolean): Object3D {
    const { camera, light, extras, isHidden } = source ?? {};
    const held = [...drawn, ...(camera ? [createCamera(camera)] : []), ...(light ? [createLight(light)] : [])];
    const object = isJoint ? new Bone() : held.length > 1 ? new Group() : (held.pop() ?? new Object3D());
    for (const each of held) object.add(Object.assign(each, { name: this.uniqueName(name) }));
    const userData = { ...object.userData, name: source?.name, ...extras };
    return Object.assign(object, { name, userData, visible: !isHidden });
  }

  /** A track finds its object by name, and has a syntax of its own. */
  private uniqueName(given = ''): string {
    const name = PropertyBinding.sanitizeNodeName(given) || 'node';
    let [unique, count] = [name, this.nameCounts.get(name) ?? 0];
    while (this.nameCounts.has(unique)) unique = `${name}_${++count}`;
    this.nameCounts.set(name, count).set(unique, unique === name ? count : 0);
    return unique;
  }

  private drawnOf({ mesh: at, skin }: GLTF.INode): Drawn[] {
    if (at === undefined) return [];
    const { primitives, weights, extras = {} } = this.layout.lists.meshes[at];
    return primitives.map((primitive) => {
      const geometry = this.geometryOf(primitive, extras.targetNames);
      const kind = LOOSE_KINDS.at(primitive.mode ?? LOOSE_KINDS.length);
      const material = this.materialOf(primitive.material ?? 0, kind, geometry);
      const Kind: DrawnKind = kind
        ? { points: Points, lines: LineSegments }[kind]
        : skin === undefined
          ? Mesh
          : SkinnedMesh;
      const drawn = new Kind(geometry, material);
      if (weights) drawn.morphTargetInfluences = [...weights];
      return Object.assign(drawn, { userData: { ...extras } });
    });
  }

  private geometryOf(primitive: GLTF.IMeshPrimitive, morphNames: unknown): BufferGeometry {
    const { layout } = this;
    const { attributes, indices, targets = [], material = 0 } = primitive;
    const geometry = new BufferGeometry().setIndex(indices === undefined ? null : layout.attributeOf(indices));
    const sets = uvSetsOf(this.model.materials[material]);
    for (const [name, accessor] of Object.entries(attributes)) {
      const channel = sets.findIndex((set) => name === `TEXCOORD_${set}`);
      const known = channel < 0 ? ATTRIBUTES.get(name) : `uv${channel || ''}`;
      geometry.setAttribute(known ?? name.toLowerCase(), layout.attributeOf(accessor));
    }
    for (const [at, target] of targets.entries()) {
      for (const [name, accessor] of Object.entries(target)) {
        const offsets = Object.assign(layout.attributeOf(accessor), { name: (morphNames as string[])?.[at] ?? '' });
        (geometry.morphAttributes[name.toLowerCase() as 'position' | 'normal'] ??= []).push(offsets);
      }
    }
    return Object.assign(geometry, { morphTargetsRelative: true });
  }

  /** In three.js it is the material that says what its geometry has. */
  private materialOf(number: number, kind: 'points' | 'lines' | undefined, geometry: BufferGeometry): Material {
    const [surface, vertexColors] = [this.materials[number], geometry.hasAttribute('color')];
    if (!kind) return Object.assign(surface, { vertexColors });
    const create = (): Material => Object.assign(looseMaterial(kind, surface), { vertexColors });
    return getOrInsert(this.variants, [number, kind, vertexColors].join(), create);
  }

  private skeletonOf({ joints, inverseBindMatrices = 0 }: GLTF.ISkin, objects: Object3D[]): Skeleton {
    const matrices = this.layout.valuesOf(inverseBindMatrices);
    const inverses = joints.map((_, at) => new Matrix4().fromArray(matrices, 16 * at));
    return new Skeleton(
      joints.map((joint) => objects[joint] as Bone),
      inverses,
    );
  }
}
