import type { GLTF } from '@gltf-transform/core';
import type { Asset, AssetJoint, AssetMesh, AssetNode, Surface, Warn } from '../../asset/asset.ts';
import { sceneBudget } from '../../asset/budget.ts';
import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS, tally } from '../../limits.ts';
import { memoize } from '../../memoize.ts';
import { TRACK_PATHS, type Clip, type Pose, type Track } from '../../model/clip.ts';
import { identity } from '../../model/frame.ts';
import type { Material } from '../../model/material.ts';
import type { LoosePart } from '../../model/model.ts';
import { entryOf } from './check-gltf.ts';
import { extrasOf, isHidden, meshDetailsOf, nodeDetailsOf } from './details.ts';
import { INSTANCING, onlyGlbKeeps } from './extensions.ts';
import type { Gltf } from './gltf.ts';
import { lowerLevelsIn } from './levels.ts';
import { PrimitiveReader } from './surfaces.ts';
import { materialIn } from './variants.ts';

export interface GltfScene extends Asset {
  /** What each surface was read from. */
  primitives: Map<Surface, GLTF.IMeshPrimitive>;
  /** For each node, the file's node that it was read from. The instances of a batch have that of the batch. */
  sourceNodes: number[];
}

/** The asset's number for each node of the file that it has. */
type Numbers = Map<number | undefined, number>;

const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const;
const AT_REST = { TRANSLATION: [0, 0, 0], ROTATION: [0, 0, 0, 1], SCALE: [1, 1, 1] };

export const instanceAttributesOf = ({ extensions }: GLTF.INode): Record<string, number> | undefined =>
  (extensions?.[INSTANCING] as { attributes: Record<string, number> } | undefined)?.attributes;

export function readScene(gltf: Gltf, materials: Material[], variant: number, omit: Warn): GltfScene {
  const { json } = gltf;
  const places = walk(json, omit);
  const numbers: Numbers = new Map(places.map(({ index }, number) => [index, number]));
  const primitives: GltfScene['primitives'] = new Map();
  const meshes = readMeshes(gltf, materials, variant, primitives, omit);
  const jointsOfSkin = memoize((skin: number) => jointsOf(gltf, entryOf(json.skins, skin, 'skin'), numbers));
  const spend = sceneBudget();

  const copies: AssetNode[] = [];
  const nodes = places.map(({ index, parent, isShown }, number): AssetNode => {
    const source = entryOf(json.nodes, index, 'node');
    const mesh = source.mesh !== undefined ? meshes[source.mesh] : undefined;
    const name = String(source.name || mesh?.name || `Node ${index + 1}`);
    const node = { name, parent, transform: transformOf(source), ...nodeDetailsOf(source, json) };
    // It is here only as a joint, or beside one.
    if (!isShown) return { ...node, camera: undefined, light: undefined };
    if (!mesh) return node;
    const object = {
      mesh,
      joints: source.skin === undefined ? undefined : jointsOfSkin(source.skin),
      morphWeights: source.weights?.length ? source.weights : json.meshes?.[source.mesh ?? 0].weights,
    };
    const batch = instanceAttributesOf(source);
    const count = batch ? (gltf.accessor(Object.values(batch)[0])?.count ?? 0) : 1;
    spend(mesh.surfaces, count);
    if (!batch) return { ...node, ...object };
    enforceLimit(LIMITS.objects, copies.length + count);
    posesOf(gltf, batch, count).forEach((pose, copy) =>
      copies.push({ name: `${name} ${copy + 1}`, parent: number, transform: pose, ...object }),
    );
    return node;
  });
  return {
    nodes: nodes.concat(copies),
    materials,
    clips: json.animations?.map((animation) => readClip(gltf, animation, numbers, omit)),
    extras: extrasOf(json.scenes?.[json.scene ?? 0] ?? {}),
    copyright: json.asset?.copyright ? String(json.asset.copyright) : undefined,
    primitives,
    sourceNodes: [...places, ...copies.map(({ parent }) => places[parent])].map(({ index }) => index),
  };
}

/** Those of every scene, so that a damaged one is not passed on. */
function readMeshes(
  gltf: Gltf,
  materials: Material[],
  variant: number,
  sources: GltfScene['primitives'],
  omit: Warn,
): AssetMesh[] {
  const reader = new PrimitiveReader(gltf, omit);
  const countTriangles = tally(LIMITS.triangles);
  return (gltf.json.meshes ?? []).map((mesh, index) => {
    const details = meshDetailsOf(mesh);
    const [surfaces, loose]: [Surface[], LoosePart[]] = [[], []];
    for (const primitive of mesh.primitives) {
      const named = materialIn(variant, primitive, gltf.json);
      const material = named ?? materials.length - 1;
      const part = reader.read(primitive, material, details.name ?? `mesh ${index}`);
      if (!part) continue;
      // Primitives may share one long list, so the count cannot wait until all are copied.
      countTriangles('kind' in part ? part.positions.length / 9 : part.indices.length / 3);
      if (part.colours) materials[material].usesVertexColours = true;
      if (part.colours && named === undefined) materials[material].diffuse = [1, 1, 1];
      if ('kind' in part) loose.push(part);
      else sources.set(surfaces[surfaces.push(part) - 1], primitive);
    }
    return { ...details, surfaces, loose };
  });
}

/** The nodes of the main scene at its first level of detail, parents first, and then any joints that lie outside it. */
function walk(json: GLTF.IGLTF, omit: Warn): { index: number; parent: number; isShown: boolean }[] {
  const { nodes = [], scenes = [], skins = [] } = json;
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const tops = [...nodes.keys()].filter((index) => !children.has(index));
  const shown = scenes.length > 0 ? (entryOf(scenes, json.scene ?? 0, 'scene').nodes ?? []) : tops;
  if (scenes.length > 1)
    omit(`only the main one of its ${scenes.length} scenes is drawn, and only a GLB keeps the others`);

  const places: ReturnType<typeof walk> = [];
  const seen = new Set<number>();
  const lowerLevels = new Set([...lowerLevelsIn(json).values()].flat());
  const visit = (index: number, parent: number, isShown: boolean, depth: number): void => {
    enforceLimit(LIMITS.nesting, depth);
    if (lowerLevels.has(index) && isHidden(nodes[index])) return;
    if (seen.has(index)) {
      if (isShown) throw new InputError(`node ${index} has two parents, or is its own ancestor`);
      return;
    }
    seen.add(index);
    const number = places.push({ index, parent, isShown }) - 1;
    for (const child of nodes[index].children ?? []) visit(child, number, isShown, depth + 1);
  };
  // Some exporters list children among the scene's roots as well.
  for (const index of shown) if (!seen.has(index)) visit(index, -1, true, 1);
  const lacksJoints = (): boolean => skins.some(({ joints }) => joints.some((joint) => !seen.has(joint)));
  if (lacksJoints()) for (const index of tops) visit(index, -1, false, 1);
  return places;
}

export function transformOf({ matrix, translation, rotation, scale }: GLTF.INode): number[] {
  return (
    matrix ?? [...(translation ?? AT_REST.TRANSLATION), ...(rotation ?? AT_REST.ROTATION), ...(scale ?? AT_REST.SCALE)]
  );
}

function jointsOf(gltf: Gltf, { joints, inverseBindMatrices }: GLTF.ISkin, numbers: Numbers): AssetJoint[] {
  const matrices = inverseBindMatrices === undefined ? undefined : gltf.floatsAt(inverseBindMatrices);
  return joints.map((joint, at) => ({
    node: numbers.get(joint) ?? -1,
    inverseBind: matrices?.subarray(16 * at, 16 * (at + 1)) ?? identity(),
  }));
}

function posesOf(gltf: Gltf, batch: Record<string, number>, length: number): Pose[] {
  const readers = Object.entries(AT_REST).map(([name, usual]) => {
    const values = name in batch ? gltf.floatsAt(batch[name]) : undefined;
    return (copy: number) => usual.map((value, lane) => values?.[usual.length * copy + lane] ?? value);
  });
  return Array.from({ length }, (_, copy) => readers.flatMap((read) => read(copy)));
}

function readClip(gltf: Gltf, animation: GLTF.IAnimation, numbers: Numbers, omit: Warn): Clip {
  const tracks = (animation.channels ?? []).flatMap(({ sampler, target }): Track[] => {
    const [node, path] = [numbers.get(target.node), TRACK_PATHS.find((known) => known === target.path)];
    if (!path) omit(onlyGlbKeeps(`the animation of "${target.path}"`));
    if (node === undefined || !path) return [];
    const { input, output, interpolation = 'LINEAR' } = animation.samplers[sampler];
    const [times, values] = [input, output].map((index) => gltf.floatsAt(index));
    return [{ node, path, interpolation: INTERPOLATIONS[interpolation] ?? 'linear', times, values }];
  });
  return { name: String(animation.name ?? ''), tracks, extras: extrasOf(animation) };
}
