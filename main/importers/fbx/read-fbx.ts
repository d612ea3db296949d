import {
  Matrix4,
  type BufferGeometry,
  type Material as LoadedMaterial,
  type Mesh,
  type MeshPhongMaterial,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { showVertexColours } from '../../../core/formats/reader.ts';
import { countingUp } from '../../../core/geometry/attribute.ts';
import type { Material } from '../../../core/model/material.ts';
import type { SourceJoint, SourceNode, Surface, Warn } from '../../../core/scene/scene.ts';
import { runLoader } from '../run-loader.ts';
import { sceneReader } from '../scene-reader.ts';
import { readClip } from './clips.ts';
import { readMaterial, TextureNotes } from './materials.ts';
import { prepareFbx } from './prepare.ts';

/** What the loader says when it drops something, and the same for an artist. */
const OMISSIONS: [RegExp, string][] = [
  [/.*: (.+) map is not supported.*/, 'the $1 map is left out'],
  [/.*Image type "(.*)" is not supported.*/, 'an embedded $1 image is left out'],
  [/.*Undefined filename.*/, 'a texture that names no readable image is left out'],
  [/.*layered textures.*/, 'the layers of a texture after the first are left out'],
  [/.*more than 4 skinning weights.*/, 'some vertices follow more than four joints: only the heaviest four are kept'],
  [/.*stack with multiple layers.*/, 'the layers of an animation after the first are left out'],
  [/.*attached to more than one geometry.*/, 'a skin or morph that several meshes share may be misplaced'],
];

export const readFbx = sceneReader('FBX', async (source, { warn }) => {
  const { bytes, axes } = prepareFbx(source);
  const textures = new TextureNotes();
  const top = runLoader(
    bytes,
    (buffer) => new FBXLoader(textures.manager).parse(buffer, ''),
    (message) => nameOmission(message, warn),
  );
  const images = await textures.images(warn);

  const materials: Material[] = [];
  const numbers = new Map<LoadedMaterial, number>();
  const numberOf = (material: LoadedMaterial, isColoured: boolean): number => {
    const number = numbers.get(material) ?? materials.push(readMaterial(material as MeshPhongMaterial, images)) - 1;
    numbers.set(material, number);
    if (isColoured) showVertexColours(materials[number]);
    return number;
  };
  const { nodes, objects, twins } = listNodes(top, axisFix(axes));
  for (const [object, node] of objects) {
    if (!(object as Mesh).isMesh) continue;
    nodes[node].surfaces = surfacesOf(object as Mesh, numberOf);
    nodes[node].joints = jointsOf(object as SkinnedMesh, twins);
  }
  return { nodes, materials, clips: top.animations.map((clip) => readClip(clip, objects, warn)) };
});

function nameOmission(message: string, warn: Warn): void {
  const omission = OMISSIONS.find(([pattern]) => pattern.test(message));
  if (omission) warn(message.replace(...omission));
}

/** Takes the file's right, up and front to x, y and z. The loader knows only Z up, and loses a turn in applying it. */
function axisFix(axes: Map<string, number>): Matrix4 {
  const matrix = new Matrix4().makeScale(0, 0, 0);
  ['Coord', 'Up', 'Front'].forEach((name, row) => {
    matrix.elements[4 * ((axes.get(`${name}Axis`) ?? row) & 3) + row] = axes.get(`${name}AxisSign`) ?? 1;
  });
  return Math.abs(matrix.determinant()) === 1 ? matrix : matrix.identity();
}

/** The loader nests a twin inside a joint for each further skin that uses it. `twins` numbers those too. */
function listNodes(
  top: Object3D,
  fix: Matrix4,
): { nodes: SourceNode[] } & Record<'objects' | 'twins', Map<Object3D, number>> {
  const nodes: SourceNode[] = fix.equals(new Matrix4()) ? [] : [{ name: 'Y up', parent: -1, transform: fix.elements }];
  const root = nodes.length - 1;
  const [objects, twins] = [new Map<Object3D, number>(), new Map<Object3D, number>()];
  const idOf = (object: Object3D | null): unknown => (object as { ID?: number } | null)?.ID;
  top.traverse((object) => {
    const parent = (object.parent && twins.get(object.parent)) ?? root;
    if (idOf(object) !== undefined && idOf(object) !== idOf(object.parent)) {
      const name = String(object.userData.originalName ?? '');
      objects.set(object, nodes.push({ name, parent, transform: object.matrix.elements }) - 1);
    }
    twins.set(object, objects.get(object) ?? parent);
  });
  return { nodes, objects, twins };
}

function surfacesOf(
  { geometry, material }: Mesh,
  numberOf: (material: LoadedMaterial, isColoured: boolean) => number,
): Surface[] {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const floats = (name: string): Float32Array | undefined =>
    geometry.attributes[name]?.array as Float32Array | undefined;
  const uvNames = Object.keys(geometry.attributes).filter((name) => name.startsWith('uv'));
  const shared = {
    positions: position.array as Float32Array,
    normals: floats('normal'),
    smoothing: 'creased' as const,
    uvSets: uvNames.map(floats),
    colours: floats('color'),
    skin: skinIndex && { joints: skinIndex.array, weights: skinWeight.array },
    morphs: geometry.morphAttributes.position?.map(({ array }) => ({ positions: array as Float32Array })),
  };
  const materials = [material].flat();
  return [...cornersByMaterial(geometry)].map(([index, indices]) => ({
    ...shared,
    indices,
    material: numberOf(materials[index] ?? materials[0], shared.colours !== undefined),
  }));
}

/** The loader starts a group wherever the material changes, which may be at every face. */
function cornersByMaterial({ groups, attributes }: BufferGeometry): Map<number, Uint32Array> {
  if (groups.length === 0) return new Map([[0, countingUp(attributes.position.count)]]);
  const lists = new Map<number, number[]>();
  for (const { start, count, materialIndex = 0 } of groups) {
    const list = lists.get(materialIndex) ?? [];
    lists.set(materialIndex, list);
    for (let corner = start; corner < start + count; corner++) list.push(corner);
  }
  return new Map([...lists].map(([index, list]) => [index, Uint32Array.from(list)]));
}

function jointsOf({ skeleton, bindMatrix }: SkinnedMesh, numbers: Map<Object3D, number>): SourceJoint[] | undefined {
  if (!skeleton?.bones.length) return undefined;
  return Array.from(skeleton.bones, (bone, index) => ({
    node: numbers.get(bone) ?? -1,
    inverseBind: skeleton.boneInverses[index].clone().multiply(bindMatrix).elements,
  }));
}
