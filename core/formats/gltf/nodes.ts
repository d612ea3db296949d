import type { Animation, Document, GLTF, Mesh, Node, Skin } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS, tally } from '../../limits.ts';
import { memoize } from '../../memoize.ts';
import { TRACK_PATHS, type Clip, type Pose, type Track } from '../../model/clip.ts';
import type { Material } from '../../model/material.ts';
import { sceneBudget } from '../../asset/budget.ts';
import { identity } from '../../asset/place-nodes.ts';
import type { Asset, AssetJoint, AssetNode, Surface, Warn } from '../../asset/asset.ts';
import { entryOf } from './check-gltf.ts';
import { floatsOf, readSurface } from './surfaces.ts';

type Numbers = Map<Node | null, number>;

const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const;
const INSTANCE_DEFAULTS = { TRANSLATION: [0, 0, 0], ROTATION: [0, 0, 0, 1], SCALE: [1, 1, 1] };

export function readScene(json: GLTF.IGLTF, document: Document, materials: Material[], warn: Warn): Asset {
  const root = document.getRoot();
  const sources = root.listNodes();
  const places = walk(json, warn);
  const numbers: Numbers = new Map(places.map(({ index }, number) => [sources[index], number]));

  const materialNumbers = new Map(root.listMaterials().map((material, index) => [material as unknown, index]));
  const [countTriangles, spend] = [tally(LIMITS.triangles), sceneBudget()];
  const surfacesOf = memoize((mesh: Mesh): Surface[] =>
    mesh.listPrimitives().flatMap((primitive) => {
      const material = materialNumbers.get(primitive.getMaterial()) ?? materials.length - 1;
      const surface = readSurface(primitive, material, warn);
      // Primitives may share one long list, so the count cannot wait until all are copied.
      countTriangles((surface?.indices.length ?? 0) / 3);
      if (surface?.colours) materials[material].usesVertexColours = true;
      if (surface?.colours && !primitive.getMaterial()) materials[material].diffuse = [1, 1, 1];
      return surface ?? [];
    }),
  );

  const copies: AssetNode[] = [];
  const nodes = places.map(({ index, parent, isShown }, number): AssetNode => {
    const source = sources[index];
    const [mesh, skin] = [isShown ? source.getMesh() : null, source.getSkin()];
    const name = String(source.getName() || mesh?.getName() || `Node ${index + 1}`);
    const transform = json.nodes?.[index].matrix ?? [
      ...source.getTranslation(),
      ...source.getRotation(),
      ...source.getScale(),
    ];
    if (!mesh) return { name, parent, transform };
    const object = {
      mesh: { surfaces: surfacesOf(mesh) },
      joints: skin ? jointsOf(skin, numbers) : undefined,
      morphWeights: source.getWeights().length > 0 ? source.getWeights() : mesh.getWeights(),
    };
    const batch = source.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
    const count = batch ? (batch.listAttributes().at(0)?.getCount() ?? 0) : 1;
    spend(object.mesh.surfaces, count);
    if (!batch) return { name, parent, transform, ...object };
    posesOf(batch, object.mesh.surfaces.length > 0 ? count : 0).forEach((pose, copy) =>
      copies.push({ name: `${name} ${copy + 1}`, parent: number, transform: pose, ...object }),
    );
    return { name, parent, transform };
  });
  const clips = root.listAnimations().map((animation) => readClip(animation, numbers, warn));
  return { nodes: nodes.concat(copies), materials, clips };
}

/** The nodes of the main scene, parents first, and then any joints that lie outside it. */
function walk(json: GLTF.IGLTF, warn: Warn): { index: number; parent: number; isShown: boolean }[] {
  const { nodes = [], scenes = [], skins = [] } = json;
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const tops = [...nodes.keys()].filter((index) => !children.has(index));
  const shown = scenes.length > 0 ? (entryOf(scenes, json.scene ?? 0, 'scene').nodes ?? []) : tops;
  if (scenes.length > 1) warn(`only the main one of its ${scenes.length} scenes is read`);

  const places: ReturnType<typeof walk> = [];
  const seen = new Set<number>();
  const visit = (index: number, parent: number, isShown: boolean, depth: number): void => {
    enforceLimit(LIMITS.nesting, depth);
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

function jointsOf(skin: Skin, numbers: Numbers): AssetJoint[] {
  const accessor = skin.getInverseBindMatrices();
  return skin.listJoints().map((joint, at) => ({
    node: numbers.get(joint) ?? -1,
    inverseBind: accessor ? floatsOf(accessor).subarray(16 * at, 16 * (at + 1)) : identity(),
  }));
}

function posesOf(batch: InstancedMesh, length: number): Pose[] {
  return Array.from({ length }, (_, copy) =>
    Object.entries(INSTANCE_DEFAULTS).flatMap(
      ([name, usual]) => batch.getAttribute(name)?.getElement(copy, [...usual]) ?? usual,
    ),
  );
}

function readClip(animation: Animation, numbers: Numbers, warn: Warn): Clip {
  const tracks = animation.listChannels().flatMap((channel): Track[] => {
    const [node, sampler] = [numbers.get(channel.getTargetNode()), channel.getSampler()];
    const path = TRACK_PATHS.find((known) => known === channel.getTargetPath());
    if (!path) warn(`the animation of "${channel.getTargetPath()}" is left out`);
    const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
    if (node === undefined || !path || !sampler || !input || !output) return [];
    const interpolation = INTERPOLATIONS[sampler.getInterpolation()] ?? 'linear';
    return [{ node, path, interpolation, times: floatsOf(input), values: floatsOf(output) }];
  });
  return { name: String(animation.getName()), tracks };
}
