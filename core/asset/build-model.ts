import { InputError } from '../diagnostic.ts';
import { gather, type Attribute } from '../geometry/attribute.ts';
import { allFinite } from '../geometry/finite.ts';
import { completeNormals, smoothNormals } from '../geometry/normals.ts';
import { BY_ANGLE, FLAT } from '../geometry/smoothing.ts';
import { weld } from '../geometry/weld.ts';
import { enforceLimit, LIMITS } from '../limits.ts';
import { joinPieces, placeLoosePart } from '../geometry/join-pieces.ts';
import { assembleModel, type TriangleList } from '../geometry/assemble.ts';
import { framesMovedBy } from '../model/frame.ts';
import { createMaterial, NO_MATERIAL, tangentLayoutOf, type Material } from '../model/material.ts';
import { MOST_UV_SETS, NO_TRIANGLES, type Model, type SceneNode, type Vec3 } from '../model/model.ts';
import { soundExtras } from '../model/sound-details.ts';
import type { Asset, Warn } from './asset.ts';
import { countedFrom, originOf } from './far-models.ts';
import { instancesOf, shareVertices, type Instance } from './instances.ts';
import { placeNodes } from './place-nodes.ts';
import { Rig } from './rig.ts';
import { locateSurfaces, type PlacedSurface, type SurfacePlaces } from './surface-places.ts';
import { tidyClips } from './tidy-clips.ts';

/** A model, and the way back from it to the asset. Its nodes are numbered as the asset's are. */
export interface MappedModel extends SurfacePlaces {
  model: Model;
  /** The model's number for each material of the asset. Undefined for one that nothing uses. */
  materialNumbers: (number | undefined)[];
}

/**
 * Checks an asset, and takes its meshes into model space, each once. Materials that nothing uses are dropped.
 * `warn` may be told the same thing many times.
 */
export function buildModel(asset: Asset, warn: Warn): Model {
  return buildMappedModel(asset, warn).model;
}

export function buildMappedModel(asset: Asset, warn: Warn): MappedModel {
  const all = asset.nodes.flatMap(({ mesh }) => mesh?.surfaces ?? []);
  enforceLimit(LIMITS.triangles, all.reduce((sum, { indices }) => sum + indices.length, 0) / 3);
  const nodes = placeNodes(asset);
  const rig = new Rig(nodes);
  const instances = instancesOf(asset, nodes, rig, warn);
  if (instances.length === 0) throw new InputError(NO_TRIANGLES);
  const origin = originOf(instances, nodes, warn);
  const { stored, copies, holders } = shareVertices(
    origin ? instances.map((one) => countedFrom(origin, one)) : instances,
  );

  const standIn = createMaterial(NO_MATERIAL);
  const materialOf = ({ material }: { material: number }): Material => asset.materials[material] ?? standIn;
  const used = new Set(holders.flatMap(({ mesh }) => [...mesh.surfaces, ...mesh.loose].map(materialOf)));
  const materials = [...asset.materials, standIn].filter((material) => used.has(material));
  const numbers = new Map(materials.map((material, index) => [material, index]));
  const numberOf = (part: { material: number }): number => numbers.get(materialOf(part)) ?? 0;

  const surfaces = stored.flatMap((instance) =>
    instance.mesh.surfaces.map((mesh): PlacedSurface => {
      const binding = mesh.skin && instance.binding;
      const { matrix } = binding ?? instance;
      return { mesh, instance, matrix, jointNumbers: binding?.numbers, material: numberOf(mesh) };
    }),
  );
  const loose = stored.flatMap(({ node, mesh, matrix }) =>
    mesh.loose.map((part) => ({ ...placeLoosePart(part, matrix), node, material: numberOf(part) })),
  );
  refuseInfinite(loose);
  noteLacks(nodes, stored);
  const frames = { nodes, joints: unlessEmpty(rig.joints) };
  const model: Model = {
    ...assembleModel(toTriangles(surfaces, materials), nodes, materials),
    ...(origin ? framesMovedBy(origin.map((value) => -value) as Vec3, frames) : frames),
    clips: unlessEmpty(tidyClips(asset.clips ?? [], nodes, warn)),
    copies: unlessEmpty(copies),
    loose: unlessEmpty(loose),
    origin,
    extras: soundExtras(asset.extras),
    copyright: asset.copyright || undefined,
  };
  const materialNumbers = asset.materials.map((material) => numbers.get(material));
  return { model, ...locateSurfaces(surfaces, holders), materialNumbers };
}

const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

function noteLacks(nodes: SceneNode[], stored: Instance[]): void {
  const sets = stored.map(({ mesh }) =>
    mesh.surfaces.flatMap(({ colours, alphas, further = {} }) => [
      ...((colours ?? alphas) ? ['COLOR_0'] : []),
      ...Object.keys(further),
    ]),
  );
  const all = [...new Set(sets.flat())];
  stored.forEach(({ node }, at) => (nodes[node].lacks = unlessEmpty(all.filter((name) => !sets[at].includes(name)))));
}

function refuseInfinite(shapes: { positions: Float32Array }[]): void {
  if (!shapes.every(({ positions }) => allFinite(positions)))
    throw new InputError('a vertex lies too far out to be stored');
}

function toTriangles(surfaces: PlacedSurface[], materials: Material[]): TriangleList {
  // Tangents are made for a whole model or not at all, so stored ones count only if no normal map lacks them.
  const keepsTangents =
    surfaces.some(({ mesh }) => mesh.tangents) &&
    surfaces.every(({ mesh, material }) => (mesh.tangents && mesh.normals) || !tangentLayoutOf(materials[material]));
  const joined = joinPieces(surfaces, keepsTangents);
  refuseInfinite([joined, ...(joined.morphs ?? [])]);

  const byTriangle = (valueOf: (surface: PlacedSurface) => number | Int32Array): Int32Array => {
    const values = new Int32Array(joined.indices.length / 3);
    let first = 0;
    for (const surface of surfaces) {
      const [value, end] = [valueOf(surface), first + surface.mesh.indices.length / 3];
      if (typeof value === 'number') values.fill(value, first, end);
      else values.set(value, first);
      first = end;
    }
    return values;
  };
  const attribute = (values: Float32Array, size: number): Attribute => ({ size, values, rows: joined.indices });
  const positions = attribute(joined.positions, 3);
  const nodes = byTriangle(({ instance }) => instance.node);
  const makeNormals = (): Attribute =>
    smoothNormals(surfaces.some(({ mesh }) => mesh.smoothing) ? acrossSeams(positions, nodes) : positions, {
      masks: byTriangle(({ mesh: { smoothing } }) => (typeof smoothing === 'object' ? smoothing : 0)),
      groups: byTriangle(({ mesh }) => (mesh.smoothing === 'creased' ? BY_ANGLE : FLAT)),
    });
  const { normals, uvSets, colours, alphas, tangents, further, skin, morphs } = joined;
  return {
    positions,
    normals: completeNormals(attribute(normals, 3), makeNormals),
    uvSets: uvSets.map((uvs) => attribute(uvs, 2)),
    colours: colours && attribute(colours, 3),
    alphas: alphas && attribute(alphas, 1),
    tangents: tangents && attribute(tangents, 4),
    further,
    skin,
    morphs,
    nodes,
    materials: byTriangle(({ material }) => material),
    uvSetMasks: byTriangle(({ mesh }) =>
      mesh.uvSets.slice(0, MOST_UV_SETS).reduce((mask, uvs, set) => (uvs ? mask | (1 << set) : mask), 0),
    ),
  };
}

/** One row for each place in a node, so that smoothing does not stop where UVs or materials split the vertices. */
function acrossSeams(positions: Attribute, nodes: Int32Array): Attribute {
  const { indices, corners } = weld([positions], nodes);
  return { size: 3, values: gather(positions, corners), rows: indices };
}
