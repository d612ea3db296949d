import { countOf } from '../../diagnostic.ts';
import { zeroBadValues } from '../../geometry/finite.ts';
import { completeNormals, normaliseAll, smoothNormals } from '../../geometry/normals.ts';
import { cutPolygons } from '../../geometry/triangulate.ts';
import { firstOutOfRange, lookUp, type Attribute } from '../../geometry/attribute.ts';
import type { IntegerList } from '../../growing-list.ts';
import type { TriangleList } from '../../geometry/assemble.ts';
import type { ObjScanner } from './obj-scanner.ts';
import type { ObjList, ObjStatements } from './statements.ts';

/** Checks every index, cuts the polygons, and makes the normals that the file leaves out. */
export function toTriangles(obj: ObjStatements, scanner: ObjScanner): TriangleList {
  for (const list of [obj.positions, obj.uvs, obj.normals]) checkIndices(list, obj, scanner);
  const cut =
    obj.polygons.ends.length === obj.triangleCount
      ? undefined
      : cutPolygons(obj.positions.values.items, obj.positions.rows.items, obj.polygons.ends.view());
  const pick = (list: IntegerList, from?: Int32Array): Int32Array =>
    from ? lookUp(from, list.items, new Int32Array(from.length)) : list.view();
  const attribute = ({ size, values, rows }: ObjList): Attribute => ({
    size,
    values: values.view(),
    rows: pick(rows, cut?.corners),
  });

  const positions = attribute(obj.positions);
  const uvs = attribute(obj.uvs);
  zeroBadValues(uvs.values);
  const uvSetMasks = findMapped(uvs);
  const hasColours = obj.colours.length > 0;
  if (hasColours) obj.colours.repeat(1, positions.values.length - obj.colours.length);
  zeroBadValues(obj.colours.view());

  return {
    positions,
    normals: cornerNormals(attribute(obj.normals), positions, pick(obj.polygons.smoothing, cut?.polygons)),
    uvSets: uvSetMasks.includes(1) ? [uvs] : [],
    colours: hasColours ? { ...positions, values: obj.colours.view() } : undefined,
    nodes: pick(obj.polygons.nodes, cut?.polygons),
    materials: pick(obj.polygons.materials, cut?.polygons),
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

function checkIndices({ noun, size, values, rows }: ObjList, { polygons }: ObjStatements, scanner: ObjScanner): void {
  const count = values.length / size - 1;
  const corner = firstOutOfRange(rows.view(), count + 1);
  if (corner < 0) return;
  const offset = polygons.offsets.items[polygons.ends.view().findIndex((end) => end > corner)];
  throw scanner.error(
    `${noun} ${rows.items[corner]} is out of range: the file has ${countOf(count, 'entry', 'entries')}`,
    offset,
  );
}

function cornerNormals(stored: Attribute, positions: Attribute, groups: Int32Array): Attribute {
  normaliseAll(stored.values);
  return completeNormals(stored, () => smoothNormals(positions, { masks: new Int32Array(groups.length), groups }));
}
