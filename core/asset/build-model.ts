import { InputError } from '../diagnostic.ts';
import { gather, type Attribute } from '../geometry/attribute.ts';
import { allFinite } from '../geometry/finite.ts';
import { completeNormals, smoothNormals } from '../geometry/normals.ts';
import { BY_ANGLE, FLAT } from '../geometry/smoothing.ts';
import { weld } from '../geometry/weld.ts';
import { enforceLimit, LIMITS } from '../limits.ts';
import { getOrInsert } from '../memoize.ts';
import { assembleModel, type TriangleList } from '../geometry/assemble.ts';
import { matrixOf } from '../model/frame.ts';
import { createMaterial, NO_MATERIAL, type Material } from '../model/material.ts';
import { MOST_UV_SETS, NO_TRIANGLES, type Model, type SceneNode } from '../model/model.ts';
import { compactSurface, type CompactSurface } from './compact-surface.ts';
import { placeNodes } from './place-nodes.ts';
import { placeSurfaces, type Instance } from './place-surfaces.ts';
import { Rig } from './rig.ts';
import type { Asset, Surface, Warn } from './asset.ts';
import { tidyClips } from './tidy-clips.ts';

/**
 * Checks a scene, and bakes every instance into model space. Materials that nothing uses are dropped.
 * `warn` may be told the same thing many times.
 */
export function buildModel(scene: Asset, warn: Warn): Model {
  const all = scene.nodes.flatMap(({ mesh }) => mesh?.surfaces ?? []);
  enforceLimit(LIMITS.triangles, all.reduce((sum, { indices }) => sum + indices.length, 0) / 3);
  const nodes = placeNodes(scene);
  const rig = new Rig(nodes);
  const instances = instancesOf(scene, nodes, rig, warn);
  if (instances.length === 0) throw new InputError(NO_TRIANGLES);

  const standIn = createMaterial(NO_MATERIAL);
  const materialOf = ({ material }: Surface): Material => scene.materials[material] ?? standIn;
  const used = new Set(instances.map(({ surface }) => materialOf(surface)));
  const materials = [...scene.materials, standIn].filter((material) => used.has(material));
  const model = assembleModel(toTriangles(instances, materials, materialOf), nodes, materials);
  const clips = tidyClips(scene.clips ?? [], nodes, warn);
  return {
    ...model,
    joints: rig.joints.length > 0 ? rig.joints : undefined,
    clips: clips.length > 0 ? clips : undefined,
  };
}

function instancesOf(scene: Asset, nodes: SceneNode[], rig: Rig, warn: Warn): Instance[] {
  const compacted = new Map<Surface, CompactSurface>();
  return scene.nodes.flatMap(({ name, mesh, joints }, node) => {
    const own = (mesh?.surfaces ?? []).flatMap((source) => {
      const surface = getOrInsert(compacted, source, () => compactSurface(source, name, warn));
      return surface.indices.length > 0 ? [surface] : [];
    });
    const binding = joints && rig.bind(joints, own);
    return own.map((surface): Instance =>
      binding && surface.skin
        ? { node, surface, matrix: binding.matrix, jointNumbers: binding.numbers }
        : { node, surface, matrix: matrixOf(nodes[node].frame) },
    );
  });
}

function toTriangles(
  instances: Instance[],
  materials: Material[],
  materialOf: (surface: Surface) => Material,
): TriangleList {
  // Tangents are made for a whole model or not at all, so stored ones count only if no normal map lacks them.
  const keepsTangents =
    instances.some(({ surface }) => surface.tangents) &&
    instances.every(({ surface }) => (surface.tangents && surface.normals) || !materialOf(surface).maps.normal);
  const mesh = placeSurfaces(instances, keepsTangents);
  if (![mesh, ...(mesh.morphs ?? [])].every(({ positions }) => allFinite(positions)))
    throw new InputError('a vertex lies too far out to be stored');

  const attribute = (values: Float32Array, size: number): Attribute => ({ size, values, rows: mesh.indices });
  const byTriangle = (valueOf: (surface: Surface, node: number) => number | Int32Array): Int32Array => {
    const values = new Int32Array(mesh.indices.length / 3);
    let first = 0;
    for (const { surface, node } of instances) {
      const [value, end] = [valueOf(surface, node), first + surface.indices.length / 3];
      if (typeof value === 'number') values.fill(value, first, end);
      else values.set(value, first);
      first = end;
    }
    return values;
  };
  const positions = attribute(mesh.positions, 3);
  const nodes = byTriangle((_, node) => node);
  const numbers = new Map(materials.map((material, index) => [material, index]));
  const makeNormals = (): Attribute =>
    smoothNormals(instances.some(({ surface }) => surface.smoothing) ? acrossSeams(positions, nodes) : positions, {
      masks: byTriangle(({ smoothing }) => (typeof smoothing === 'object' ? smoothing : 0)),
      groups: byTriangle(({ smoothing }) => (smoothing === 'creased' ? BY_ANGLE : FLAT)),
    });
  return {
    positions,
    normals: completeNormals(attribute(mesh.normals, 3), makeNormals),
    uvSets: mesh.uvSets.map((uvs) => attribute(uvs, 2)),
    colours: mesh.colours && attribute(mesh.colours, 3),
    tangents: mesh.tangents && attribute(mesh.tangents, 4),
    skin: mesh.skin && { joints: attribute(mesh.skin.joints, 4), weights: attribute(mesh.skin.weights, 4) },
    morphs: mesh.morphs,
    nodes,
    materials: byTriangle((surface) => numbers.get(materialOf(surface)) ?? 0),
    uvSetMasks: byTriangle(({ uvSets }) =>
      uvSets.slice(0, MOST_UV_SETS).reduce((mask, uvs, set) => (uvs ? mask | (1 << set) : mask), 0),
    ),
  };
}

/** One row for each place in a node, so that smoothing does not stop where UVs or materials split the vertices. */
function acrossSeams(positions: Attribute, nodes: Int32Array): Attribute {
  const { indices, corners } = weld([positions], nodes);
  return { size: 3, values: gather(positions, corners), rows: indices };
}
