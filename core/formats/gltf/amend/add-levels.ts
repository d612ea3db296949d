import type { GLTF } from '@gltf-transform/core';
import { buildMappedModel } from '../../../asset/build-model.ts';
import { groupBy } from '../../../group-by.ts';
import { levelName, withoutLevel } from '../../../model/levels.ts';
import { lowerLevels, type LowerLevels } from '../../../simplify/lower-levels.ts';
import { reducedModel } from '../../../simplify/reduced-model.ts';
import { surfaceRunsOf } from '../../../simplify/runs.ts';
import { INSTANCING, POINTER, setExtension, VISIBILITY } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';
import { siblingListsIn } from '../levels.ts';
import { readMaterials } from '../materials.ts';
import { readScene } from '../nodes.ts';
import { pointerOf } from '../references.ts';
import { reducePrimitive } from './reduce-primitive.ts';

/** Whoever read the file has told of these already. */
const unheard = (): void => undefined;

/** Gives each object of the main scene the levels `NAME_LOD0`, `NAME_LOD1` and so on. */
export async function addLevels(gltf: Gltf, wanted: string[]): Promise<LowerLevels['levels']> {
  const { nodes = [], meshes = [], animations = [] } = gltf.json;
  const scene = readScene(gltf, readMaterials(gltf, unheard), -1, unheard);
  const flat = buildMappedModel(scene, unheard);
  const { model } = flat;
  const runs = surfaceRunsOf(flat);
  const { reductions, levels } = await lowerLevels(model, runs, wanted);
  const runNumbers = new Map(runs.map(({ surface }, run) => [scene.primitives.get(surface), run]));

  const hasTriangles = (index: number): boolean =>
    meshes[nodes[index].mesh ?? -1]?.primitives.some((primitive) => runNumbers.has(primitive));
  const channelsOf = groupBy(
    animations.flatMap((clip) => clip.channels),
    (channel) => Number(/^\/nodes\/(\d+)\//.exec(pointerOf(channel))?.[1]),
  );
  const firsts = [...new Set(scene.sourceNodes)].filter(hasTriangles).map((index) => {
    const { name } = scene.nodes[scene.sourceNodes.indexOf(index)];
    return firstLevelOf(gltf.json, index, name, channelsOf.get(index));
  });
  const lower = new Map(firsts.map((first) => [first, [] as number[]]));

  for (const [at, reduction] of reductions.entries()) {
    const { mesh } = reducedModel(model, reduction);
    const reduceMesh = ({ primitives, name, ...rest }: GLTF.IMesh): GLTF.IMesh => ({
      ...structuredClone(rest),
      name: name && levelName(withoutLevel(name), at + 1),
      primitives: primitives.map((primitive) => {
        const run = runNumbers.get(primitive);
        const place = run !== undefined && { place: runs[run], source: model.mesh, reduction, run, mesh };
        return { ...structuredClone(primitive), ...(place && reducePrimitive(gltf, primitive, place)) };
      }),
    });
    const used = new Set(firsts.map((first) => nodes[first].mesh ?? 0));
    const numbers = new Map([...used].map((index) => [index, meshes.push(reduceMesh(meshes[index])) - 1]));
    for (const [first, ids] of lower) {
      const { name = '', mesh: own = 0 } = nodes[first];
      const node = { ...structuredClone(nodes[first]), name: levelName(withoutLevel(name), at + 1) };
      ids.push(nodes.push({ ...node, mesh: numbers.get(own) }) - 1);
    }
  }
  for (const [first, ids] of lower)
    for (const { channels } of animations)
      for (const { sampler } of channels.filter((channel) => pointerOf(channel) === `/nodes/${first}/weights`))
        channels.push(...ids.map((node) => ({ sampler, target: { node, path: 'weights' as const } })));
  putBesideFirst(gltf, lower);
  return levels;
}

/** An engine that goes by names looks only in the scene. They are hidden, for a viewer that knows nothing of levels. */
function putBesideFirst(gltf: Gltf, lower: Map<number, number[]>): void {
  const { nodes = [] } = gltf.json;
  for (const siblings of siblingListsIn(gltf.json))
    for (const node of siblings.splice(0)) siblings.push(node, ...(lower.get(node) ?? []));
  for (const node of [...lower.values()].flat()) setExtension(nodes[node], VISIBILITY, { visible: false });
  gltf.declare(VISIBILITY);
}

/** The object keeps its name, its place, its children and its clips, and hands its mesh to a new node. */
function firstLevelOf(
  { nodes = [], scenes = [] }: GLTF.IGLTF,
  index: number,
  name: string,
  channels: GLTF.IAnimationChannel[] = [],
): number {
  const object = nodes[index];
  const { mesh, skin, weights, children, camera } = object;
  const isMoved = channels.some((channel) => !pointerOf(channel).endsWith('/weights'));
  // The lower levels are copies of the first, so that must be no more than a mesh: no light, say, and no physics body.
  const isMore =
    children || camera !== undefined || Object.keys(object.extensions ?? {}).some((key) => key !== INSTANCING);
  if (object.name === levelName(withoutLevel(name), 0) && !isMore && !isMoved) return index;

  const instancing = object.extensions?.[INSTANCING];
  const extensions = instancing ? { [INSTANCING]: instancing } : undefined;
  const first = nodes.push({ name: levelName(withoutLevel(name), 0), mesh, skin, weights, extensions }) - 1;
  Object.assign(object, { mesh: undefined, skin: undefined, weights: undefined });
  if (instancing) setExtension(object, INSTANCING, undefined);
  // A skinned mesh ignores the nodes above it, and the validator warns of one that has any.
  const homes = scenes.filter((scene) => skin !== undefined && !object.extensions && scene.nodes?.includes(index));
  for (const scene of homes) scene.nodes.push(first);
  if (homes.length === 0) object.children = [first, ...(children ?? [])];
  for (const { target } of channels.filter((channel) => pointerOf(channel) === `/nodes/${index}/weights`)) {
    if (target.node === index) target.node = first;
    else setExtension(target, POINTER, { pointer: `/nodes/${first}/weights` });
  }
  return first;
}
