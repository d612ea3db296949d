import { zeroBadValues } from '../../geometry/finite.ts';
import { completeNormals, smoothNormals } from '../../geometry/normals.ts';
import { cutPolygons } from '../../geometry/triangulate.ts';
import { firstOutOfRange, lookUp, type Attribute } from '../../geometry/attribute.ts';
import type { IntegerList } from '../../growing-list.ts';
import type { TriangleList } from '../../geometry/assemble.ts';
import { outOfRange } from '../../text/faults.ts';
import { ObjColumn } from '../../text/kernels/terms.ts';
import type { Vertices } from './loose-parts.ts';
import type { ObjScanner } from './obj-scanner.ts';
import type { ObjStatements } from './statements.ts';

/** Checks every index, cuts the polygons, and makes the normals that the file leaves out. */
export function toTriangles(obj: ObjStatements, vertices: Vertices, scanner: ObjScanner): TriangleList {
  const { corners, polygons } = obj;
  const checkIndices = (list: ObjColumn, rows: IntegerList, rowCount: number): void => {
    const corner = firstOutOfRange(rows.view(), rowCount);
    if (corner < 0) return;
    const offset = polygons.offsets.items[polygons.ends.view().findIndex((end) => end > corner)];
    throw scanner.error(outOfRange(list, rows.items[corner], rowCount - 1), offset);
  };
  checkIndices(ObjColumn.Positions, corners.positions, vertices.positions.length / 3);
  checkIndices(ObjColumn.Uvs, corners.uvs, obj.uvs.length / 2);
  checkIndices(ObjColumn.Normals, corners.normals, obj.normals.length / 3);

  const cut =
    polygons.ends.length === obj.triangleCount
      ? undefined
      : cutPolygons(vertices.positions, corners.positions.items, polygons.ends.view());
  const pick = (list: IntegerList, from?: Int32Array): Int32Array =>
    from ? lookUp(from, list.items, new Int32Array(from.length)) : list.view();

  const positions = { size: 3, values: vertices.positions, rows: pick(corners.positions, cut?.corners) };
  const uvs = { size: 2, values: obj.uvs.view(), rows: pick(corners.uvs, cut?.corners) };
  const normals = { size: 3, values: obj.normals.view(), rows: pick(corners.normals, cut?.corners) };
  zeroBadValues(uvs.values);
  const uvSetMasks = findMapped(uvs);
  const groups = pick(polygons.smoothing, cut?.polygons);
  return {
    positions,
    normals: completeNormals(normals, () => smoothNormals(positions, { masks: new Int32Array(groups.length), groups })),
    uvSets: uvSetMasks.includes(1) ? [uvs] : [],
    colours: vertices.colours && { ...positions, values: vertices.colours },
    alphas: vertices.alphas && { ...positions, size: 1, values: vertices.alphas },
    nodes: pick(polygons.nodes, cut?.polygons),
    materials: pick(polygons.materials, cut?.polygons),
    uvSetMasks,
  };
}

/** 1 for each triangle whose corners all have UVs. */
function findMapped({ rows }: Attribute): Int32Array {
  const mapped = new Int32Array(rows.length / 3);
  for (let triangle = 0; triangle < mapped.length; triangle++) {
    mapped[triangle] = rows[3 * triangle] && rows[3 * triangle + 1] && rows[3 * triangle + 2] ? 1 : 0;
  }
  return mapped;
}
