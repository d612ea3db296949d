import { asFloats, countingUp, gather, lookUp, type Attribute } from '../geometry/attribute.ts';
import { rebuildMesh } from '../geometry/rebuild.ts';
import { weld } from '../geometry/weld.ts';
import type { Model } from '../model/model.ts';
import { labelTriangles } from '../model/parts.ts';
import type { Reduction } from './reducer.ts';

/** The model with the triangles of a reduction, in their order, and a part for each run. `normals` are by corner. */
export function reducedModel(model: Model, reduction: Reduction, normals?: Float32Array): Model {
  const { mesh } = model;
  const { runs, shapes, looks } = reduction;
  const rows = countingUp(shapes.length);
  const owners = labelTriangles(new Int32Array(shapes.length / 3), runs, (_, run) => run);
  const numbersOf = (corners: Uint32Array): Attribute => ({ size: 1, values: asFloats(corners), rows });
  const [places, ...directions] = [reduction.positions, normals ?? []]
    .filter((values) => values instanceof Float32Array)
    .map((values) => ({ size: 3, values, rows }));
  const { indices, corners } = weld([places, ...directions, numbersOf(shapes), numbersOf(looks)], owners);
  const [shaped, looking] = [shapes, looks].map((sources) =>
    rebuildMesh(mesh, { indices, corners: lookUp(corners, sources, corners.slice()) }),
  );
  return {
    ...model,
    mesh: {
      ...looking,
      positions: gather(places, corners),
      normals: normals ? gather(directions[0], corners) : looking.normals,
      skin: shaped.skin,
      morphs: shaped.morphs,
    },
    parts: runs.map(({ node, material, firstTriangle, triangleCount, uvSetMask }) => ({
      node,
      material,
      firstTriangle,
      triangleCount,
      uvSetMask,
    })),
  };
}
