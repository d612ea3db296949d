import type { GLTF } from '@gltf-transform/core';
import { concat } from '../../../concat.ts';
import { lookUp } from '../../../geometry/attribute.ts';
import { numberByFirstUse } from '../../../geometry/rebuild.ts';
import { orderForSize } from '../../../geometry/vertex-cache.ts';
import { groupBy } from '../../../group-by.ts';
import { getOrInsert } from '../../../memoize.ts';
import { DRACO, TRIANGLES, type Gltf } from '../gltf.ts';
import { materialUsersOf } from '../variants.ts';
import { roundAttribute, roundOffsets, type Surroundings } from './attributes.ts';
import { countOf, withRows, type Column } from './column.ts';
import { needsOfMaterials } from './material-needs.ts';
import type { Packer } from './packer.ts';
import { roundPositions } from './positions.ts';
import { firstTwinsOf } from './twins.ts';
import { tablesOf, vertexSetsOf } from './vertex-sets.ts';

/** One accessor of a set of vertices, and each place that names it. */
interface Attribute {
  accessor: GLTF.IAccessor;
  uses: { table: Record<string, number>; name: string; isMorph: boolean }[];
  column: Column;
}

/** It spells polygons in the order of the triangles and of their corners. */
const POLYGONS = 'FB_ngon_encoding';

/** Rounds, welds, orders and packs every primitive that is not Draco's. */
export function* compressMeshes(gltf: Gltf, packer: Packer): Generator<void> {
  const { json } = gltf;
  const meshes = (json.meshes ?? []).map(({ primitives }) => primitives.filter((each) => !each.extensions?.[DRACO]));
  const positions = yield* roundPositions(gltf, meshes);
  const materialNeeds = needsOfMaterials(json);
  const hasPolygons = json.extensionsUsed?.includes(POLYGONS) ?? false;

  for (const primitives of vertexSetsOf(meshes.flat())) {
    yield;
    const materials = primitives.flatMap(materialUsersOf).map(({ material }) => material);
    const needs = [...new Set(materials)].flatMap((material = -1) => materialNeeds[material] ?? []);
    const hasMoreWeights = primitives.some(({ attributes }) => 'WEIGHTS_1' in attributes);
    const attributes = attributesOf(gltf, primitives, (table) => ({
      gltf,
      needs,
      hasMoreWeights,
      positions: positions.get(gltf.accessor(table.POSITION)),
    }));

    const areTriangles = !hasPolygons && primitives.every(({ mode = TRIANGLES }) => mode === TRIANGLES);
    const count = countOf(attributes[0].column);
    const lists = new Map<number | undefined, Uint32Array>();
    for (const primitive of primitives)
      if (primitive.indices !== undefined || areTriangles)
        getOrInsert(lists, primitive.indices, () => gltf.cornersOf(primitive, count).slice());
    const columns = attributes.map(({ column }) => column);
    const keepsOrder = needs.some(({ isBlended }) => isBlended);
    yield;
    const rows = areTriangles ? yield* renumber([...lists.values()], firstTwinsOf(columns), keepsOrder) : undefined;

    for (const { accessor, uses, column } of attributes) {
      yield;
      const [{ name, isMorph }] = uses;
      const index = packer.addVertices(rows ? withRows(column, rows) : column, accessor, {
        name,
        isMorph,
        hasBounds: uses.some((use) => use.name === 'POSITION'),
      });
      for (const use of uses) use.table[use.name] = index;
    }
    for (const [old, users] of groupBy(primitives, ({ indices }) => indices)) {
      const list = lists.get(old);
      const index = list && packer.addIndices(list, gltf.accessor(old ?? -1), areTriangles);
      for (const primitive of users) primitive.indices = index;
    }
  }
}

function attributesOf(
  gltf: Gltf,
  primitives: GLTF.IMeshPrimitive[],
  surroundingsOf: (attributes: Record<string, number>) => Surroundings,
): Attribute[] {
  const all = primitives.flatMap((primitive) =>
    tablesOf(primitive).flatMap((table, at) =>
      Object.keys(table).map((name) => ({ primitive, table, name, isMorph: at > 0 })),
    ),
  );
  return [...groupBy(all, ({ table, name, isMorph }) => `${table[name]} ${isMorph}`).values()].map((uses) => {
    const [{ primitive, table, name, isMorph }] = uses;
    const [accessor, names] = [gltf.accessor(table[name]), [...new Set(uses.map((use) => use.name))]];
    const round = isMorph ? roundOffsets : roundAttribute;
    return { accessor, uses, column: round(accessor, names, surroundingsOf(primitive.attributes)) };
  });
}

/**
 * Welds twins, orders the triangles of each list for the vertex cache, and numbers the vertices by first use.
 * It rewrites the lists, and gives the old number of each vertex.
 */
function* renumber(lists: Uint32Array[], twins: Uint32Array, keepsOrder: boolean): Generator<void, Uint32Array> {
  const scratch = new Int32Array(twins.length).fill(-1);
  for (const list of lists) {
    yield;
    lookUp(list, twins, list);
    if (!keepsOrder) list.set(orderForSize(list, scratch));
  }
  yield;
  const all = concat(Uint32Array, lists);
  const { indices: local, corners: firstCorners } = numberByFirstUse(all, scratch);
  const rows = lookUp(firstCorners, all, new Uint32Array(firstCorners.length));
  lists.reduce((start, list) => (list.set(local.subarray(start, start + list.length)), start + list.length), 0);
  return rows;
}
