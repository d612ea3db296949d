import { countingUp } from '../../geometry/attribute.ts';
import { sortedByMaterial } from '../../geometry/copies.ts';
import type { Model } from '../../model/model.ts';
import { joinRuns, splitParts } from '../../model/parts.ts';
import type { Painting } from '../painting.ts';

/** Triangles of one material that need a coat of their own, and so a copy of it under this suffix. */
export interface Offshoot {
  material: number;
  triangles: Uint32Array;
  suffix: string;
}

/** The copies follow the model's own materials, in the order of `offshoots`. */
export function splitMaterials(
  model: Model,
  offshoots: Offshoot[],
): Pick<Painting, 'model' | 'sources' | 'triangleSources'> {
  const { mesh, materials } = model;
  const sources = [...materials.keys(), ...offshoots.map(({ material }) => material)];
  if (offshoots.length === 0) return { model, sources };

  const moved = new Int32Array(mesh.indices.length / 3).fill(-1);
  for (const [at, { triangles }] of offshoots.entries())
    for (const triangle of triangles) moved[triangle] = materials.length + at;
  const runs = [...splitParts(model.parts, (triangle, { material }) => Math.max(moved[triangle], material))].flatMap(
    ([material, parts]) => parts.map((part) => ({ ...part, material })),
  );
  // Sorting the corners' own numbers tells where each came from.
  const sorted = sortedByMaterial({ ...mesh, indices: countingUp(mesh.indices.length) }, runs);
  const corners = sorted.mesh.indices;
  const copies = offshoots.map(({ material, suffix }) => ({
    ...materials[material],
    name: `${materials[material].name}.${suffix}`,
  }));
  return {
    model: {
      ...model,
      mesh: { ...mesh, indices: corners.map((corner) => mesh.indices[corner]) },
      parts: joinRuns(sorted.parts),
      materials: [...materials, ...copies],
    },
    sources,
    triangleSources: new Uint32Array(moved.length).map((_, triangle) => corners[3 * triangle] / 3),
  };
}
