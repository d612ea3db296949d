import { InputError } from '../../diagnostic.ts';
import { countingUp, firstOutOfRange, spread } from '../../geometry/attribute.ts';
import { cutPolygons } from '../../geometry/triangulate.ts';
import { integerList, type IntegerList } from '../../growing-list.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { NO_VERTEX_ALPHA, usesAlpha } from '../../asset/left-out.ts';
import type { Surface, Warn } from '../../asset/asset.ts';
import { readInfluences } from './deformers.ts';
import { readOffsets, targetsOf } from './morphs.ts';
import type { FbxObject } from './objects.ts';
import type { FbxRecord, NumberList } from './record.ts';

/** A surface's `material` is a place among the materials of whichever node shows it. */
export interface FbxMesh {
  surfaces: Surface[];
  uvNames: string[];
}

/** For each polygon corner: its position, and its polygon. */
interface Corners {
  vertices: Int32Array;
  polygons: Int32Array;
}

/** The least `Smoothness` at which a mesh is shown subdivided. */
const SMOOTH_PREVIEW = 2;

/** Each polygon corner becomes a vertex. */
export function readGeometry(geometry: FbxObject, warn: Warn): FbxMesh {
  const { record, name } = geometry;
  const { ends, ...corners } = readPolygons(record);
  const points = new Float32Array(record.listOf('Vertices'));
  const pointCount = Math.floor(points.length / 3);
  const rows = corners.vertices;
  const stray = firstOutOfRange(rows, pointCount);
  if (stray >= 0) throw new InputError(`vertex ${rows[stray]} is out of range: the mesh "${name}" has ${pointCount}`);
  const cut = cutPolygons(points, rows, ends);

  const read = (layer: FbxRecord | undefined, list: string, size: number, stride = size): Float32Array | undefined => {
    const values = layer && readLayer(layer, list, size, stride, corners);
    if (layer?.listOf(list).length && !values) warn(`the ${list} of "${name}" are left out: they do not fit its faces`);
    return values;
  };
  const colours = record.first('LayerElementColor');
  if (usesAlpha(colours?.listOf('Colors'))) warn(NO_VERTEX_ALPHA);
  const uvLayers = record.all('LayerElementUV');
  if (geometry.linked('Deformer', 'VertexCacheDeformer').length > 0) warn('vertex caches are left out');
  if (Number(record.textOf('Smoothness')) >= SMOOTH_PREVIEW && Number(record.textOf('PreviewDivisionLevels')) > 0)
    warn('subdivision is left out: meshes show as their cages');
  const targets = targetsOf(geometry);
  enforceLimit(LIMITS.binaryBytes, 12 * targets.length * Math.max(rows.length, pointCount));
  const normals = read(record.first('LayerElementNormal'), 'Normals', 3);
  const groups = normals ? undefined : readSmoothingGroups(record, warn);
  const shared = {
    positions: spread({ size: 3, values: points, rows }),
    normals,
    uvSets: uvLayers.map((layer) => read(layer, 'UV', 2)),
    colours: read(colours, 'Colors', 3, 4),
    skin: readInfluences(geometry, pointCount, warn)?.of(rows),
    morphs: targets.map((target) => ({
      positions: spread({ size: 3, values: readOffsets(target, pointCount), rows }),
    })),
  };

  const materialLayer = record.first('LayerElementMaterial');
  const materials = materialLayer?.listOf('Materials') ?? [];
  const byMaterial = new Map<number, IntegerList>();
  const isByPolygon = materialLayer?.textOf('MappingInformationType') === 'ByPolygon';
  cut.polygons.forEach((polygon, triangle) => {
    const material = Math.max(0, materials[isByPolygon ? polygon : 0] ?? 0);
    const list = byMaterial.get(material) ?? integerList();
    if (list.length === 0) byMaterial.set(material, list);
    for (let at = 3 * triangle; at < 3 * triangle + 3; at++) list.push(cut.corners[at]);
  });
  return {
    surfaces: [...byMaterial].map(([material, list]) => {
      const indices = new Uint32Array(list.view());
      const groupOf = (_: unknown, triangle: number): number => groups?.[corners.polygons[indices[3 * triangle]]] ?? 0;
      const smoothing = groups ? Int32Array.from({ length: indices.length / 3 }, groupOf) : 'creased';
      return { ...shared, material, indices, smoothing };
    }),
    uvNames: uvLayers.map((layer) => layer.textOf('Name')),
  };
}

/** A mask for each polygon. */
function readSmoothingGroups(record: FbxRecord, warn: Warn): NumberList | undefined {
  const layer = record.first('LayerElementSmoothing');
  if (!layer?.lengthOf('Smoothing')) return undefined;
  if (layer.textOf('MappingInformationType') === 'ByPolygon') return layer.listOf('Smoothing');
  warn('hard and soft edges are left out: a mesh with no normals is smoothed by angle');
  return undefined;
}

/** A polygon's last corner has its bits turned over. */
function readPolygons(record: FbxRecord): Corners & { ends: Int32Array } {
  enforceLimit(LIMITS.triangles, record.lengthOf('PolygonVertexIndex') / 3);
  const vertices = new Int32Array(record.listOf('PolygonVertexIndex'));
  const [polygons, ends] = [new Int32Array(vertices.length), integerList()];
  for (let corner = 0; corner < vertices.length; corner++) {
    polygons[corner] = ends.length;
    if (vertices[corner] < 0 || corner === vertices.length - 1) ends.push(corner + 1);
    if (vertices[corner] < 0) vertices[corner] = ~vertices[corner];
  }
  return { vertices, polygons, ends: ends.view() };
}

/** The layer's values at each corner, or undefined if it is too short for them. */
function readLayer(
  layer: FbxRecord,
  name: string,
  size: number,
  stride: number,
  corners: Corners,
): Float32Array | undefined {
  const mapping = layer.textOf('MappingInformationType');
  const { length } = corners.vertices;
  let rows: ArrayLike<number> = new Int32Array(length);
  if (mapping === 'ByPolygonVertex') rows = countingUp(length);
  else if (mapping.startsWith('ByVert') || mapping === 'ByControlPoint') rows = corners.vertices;
  else if (mapping === 'ByPolygon') rows = corners.polygons;
  else if (mapping !== 'AllSame') return undefined;

  const source = layer.listOf(name);
  const index = layer.listOf(layer.children.find((child) => child.name.endsWith('Index'))?.name ?? '');
  const isIndexed = layer.textOf('ReferenceInformationType') !== 'Direct' && index.length > 0;
  const values = new Float32Array(size * length);
  for (let corner = 0; corner < length; corner++) {
    const row = isIndexed ? index[rows[corner]] : rows[corner];
    if (!(stride * row + size <= source.length)) return undefined;
    // -1 stands for a corner with no value.
    for (let lane = 0; lane < size && row >= 0; lane++) values[size * corner + lane] = source[stride * row + lane];
  }
  return values;
}
