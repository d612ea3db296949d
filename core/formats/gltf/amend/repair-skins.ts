import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../../../asset/asset.ts';
import { InputError } from '../../../diagnostic.ts';
import { FLOAT } from '../elements.ts';
import type { Gltf } from '../gltf.ts';
import { influenceSetsOf } from '../surfaces.ts';
import { Influences } from './influences.ts';

/** The validator's own, for each weight that is not zero. */
const SUM_TOLERANCE = 2e-7;

export function repairSkins(gltf: Gltf, note: Warn): void {
  const { nodes = [], meshes = [], skins = [] } = gltf.json;
  const jointCounts = new Map<GLTF.IMesh, number>();
  for (const node of nodes) {
    const [mesh, skin] = [meshes[node.mesh ?? -1], skins[node.skin ?? -1]];
    if (!skin) continue;
    const loose = mesh?.primitives.filter(({ attributes }) => influenceSetsOf(attributes) === 0) ?? [];
    if (!mesh || loose.length === mesh.primitives.length) {
      delete node.skin;
      note('a skin on a node that has no weights');
      continue;
    }
    if (loose.length > 0) {
      moveToChild(gltf.json, mesh, loose);
      note('a skinned mesh with parts that had no weights, which are now a mesh of their own');
    }
    jointCounts.set(mesh, Math.min(jointCounts.get(mesh) ?? Infinity, skin.joints.length));
  }

  const seen = new Set<string>();
  for (const mesh of meshes) {
    for (const { attributes } of mesh.primitives) {
      const key = `${attributes.JOINTS_0} ${attributes.WEIGHTS_0}`;
      if (seen.has(key) || influenceSetsOf(attributes) === 0) continue;
      seen.add(key);
      if (repairWeights(gltf, new Influences(gltf, attributes), jointCounts.get(mesh) ?? Infinity))
        note('skin weights that did not add up to 1, or named a joint twice');
    }
  }
  for (const { inverseBindMatrices } of skins)
    if (inverseBindMatrices !== undefined) repairBinds(gltf, gltf.accessor(inverseBindMatrices), note);
}

/** They go on following each node that has the mesh. */
function moveToChild(
  { nodes = [], meshes = [] }: GLTF.IGLTF,
  mesh: GLTF.IMesh,
  primitives: GLTF.IMeshPrimitive[],
): void {
  mesh.primitives = mesh.primitives.filter((primitive) => !primitives.includes(primitive));
  const rigid = meshes.push({ ...mesh, primitives }) - 1;
  for (const node of nodes.filter((each) => meshes[each.mesh ?? -1] === mesh))
    (node.children ??= []).push(nodes.push({ name: node.name && `${node.name} (rigid)`, mesh: rigid }) - 1);
}

function repairWeights(gltf: Gltf, influences: Influences, jointCount: number): boolean {
  const { accessors, slots } = influences;
  if (!accessors.flat().every((accessor) => gltf.isPlain(accessor))) return false;
  for (let vertex = 0; vertex < accessors[0][0].count; vertex++) {
    let [sum, tolerance, isSound] = [0, 0, true];
    for (let slot = 0; slot < slots; slot++) {
      const [joint, weight] = [influences.jointAt(vertex, slot), influences.weightAt(vertex, slot)];
      if (joint >= jointCount && weight > 0) throw new InputError('a vertex follows a joint that is not there');
      isSound &&= joint < jointCount && weight >= 0;
      if (weight === 0) continue;
      sum = Math.fround(sum + Math.fround(weight));
      tolerance += SUM_TOLERANCE;
      for (let other = 0; other < slot; other++)
        isSound &&= influences.jointAt(vertex, other) !== joint || influences.weightAt(vertex, other) === 0;
    }
    if (isSound && Math.abs(sum - 1) <= tolerance) continue;
    influences.gather(vertex, 1);
    // A vertex with no weight follows its first joint, as three.js has it.
    const first = influences.jointAt(vertex, 0);
    influences.put(vertex, first < jointCount ? first : 0);
  }
  return influences.save();
}

function repairBinds(gltf: Gltf, accessor: GLTF.IAccessor, note: Warn): void {
  const matrices = gltf.floatsOf(accessor);
  const affine = matrices.map((value, at) => (at % 4 === 3 ? Number(at % 16 === 15) : value));
  if (
    !gltf.isPlain(accessor) ||
    (accessor.componentType === FLOAT && affine.every((value, at) => value === matrices[at]))
  )
    return;
  gltf.setValues(accessor, affine, { type: accessor.type, componentType: FLOAT });
  note('bind matrices whose last row was not 0, 0, 0, 1');
}
