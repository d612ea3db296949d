import type { AssetMesh, Surface, Warn } from '../../asset/asset.ts';
import { InputError } from '../../diagnostic.ts';
import { countingUp, firstOutOfRange, spread } from '../../geometry/attribute.ts';
import { findOrigin, relativeTo } from '../../geometry/origin.ts';
import { pickLoosePart } from '../../geometry/rebuild.ts';
import { cutPolygons } from '../../geometry/triangulate.ts';
import { integerList, type IntegerList } from '../../growing-list.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import type { LoosePart, Vec3 } from '../../model/model.ts';
import { withSigns } from '../stored-tangents.ts';
import { coloursOf, type ColourSets } from '../vertex-colours.ts';
import { readInfluences } from './deformers.ts';
import type { Exporter } from './exporter.ts';
import { layerBeside, layersOf, readLayer, type Corners } from './mesh-layers.ts';
import { readMorphs } from './morphs.ts';
import type { FbxObject } from './objects.ts';
import type { FbxRecord, NumberList } from './record.ts';
import { normalsOfSoftEdges } from './soft-edges.ts';

/** A `material` is a place among the materials of whichever node shows it. */
export interface FbxMesh extends AssetMesh {
  uvNames: string[];
  /** The stored tangents of a UV set, which are unpacked only for a normal map. */
  tangentsOf?: (uvSet: number) => Float32Array | undefined;
}

export interface GeometryContext {
  /** What a position is multiplied by to give metres. */
  scale: number;
  exporter: Exporter;
  skipsTangents?: boolean;
  warn: Warn;
}

/** The least `Smoothness` at which a mesh is shown subdivided. */
const SMOOTH_PREVIEW = 2;

/** They are scaled, and moved to their origin, while they are still doubles. */
export function readPoints(list: NumberList, scale: number): { points: Float32Array; origin?: Vec3 } {
  const scaled = scale === 1 ? list : new Float64Array(list);
  if (scale !== 1) for (let at = 0; at < scaled.length; at++) scaled[at] *= scale;
  const origin = findOrigin(scaled);
  return { points: relativeTo(origin, scaled), origin };
}

/** Each polygon corner becomes a vertex. `record` holds the polygons, which a NURBS surface's own does not. */
export function readGeometry(geometry: FbxObject, context: GeometryContext, record = geometry.record): FbxMesh {
  const { scale, exporter, warn } = context;
  const { points, origin } = readPoints(record.listOf('Vertices'), scale);
  const pointCount = Math.floor(points.length / 3);
  const corners = readPolygons(record, pointCount, exporter);
  const rows = corners.vertices;
  const stray = firstOutOfRange(rows, pointCount);
  if (stray >= 0)
    throw new InputError(`vertex ${rows[stray]} is out of range: the mesh "${geometry.name}" has ${pointCount}`);
  const cut = cutPolygons(points, rows, corners.ends);
  warnOfLosses(geometry, warn);

  const read = (layer: FbxRecord | undefined, list: string, size: number): Float32Array | undefined => {
    const values = layer && readLayer(layer, list, size, corners);
    if (layer?.listOf(list).length && !values)
      warn(`the ${list} of "${geometry.name}" are left out: they do not fit its faces`);
    return values;
  };
  const uvLayers = layersOf(record, 'LayerElementUV');
  const colourSets = layersOf(record, 'LayerElementColor').flatMap((layer) => read(layer, 'Colors', 4) ?? []);
  const positions = spread({ size: 3, values: points, rows });
  const smoothing = record.first('LayerElementSmoothing');
  const smoothedBy = smoothing?.lengthOf('Smoothing') ? smoothing.textOf('MappingInformationType') : '';
  const normals =
    read(record.first('LayerElementNormal'), 'Normals', 3) ??
    (smoothedBy === 'ByEdge' ? normalsOfSoftEdges(record, corners, positions, cut.corners) : undefined);
  const groups = !normals && smoothedBy === 'ByPolygon' ? smoothing?.listOf('Smoothing') : undefined;
  const isOwn = record === geometry.record;
  const shared = {
    positions,
    normals,
    uvSets: uvLayers.map((layer) => read(layer, 'UV', 2)),
    ...coloursOf(colourSets, exporter.hasLinearVertexColours),
    skin: isOwn ? readInfluences(geometry, pointCount, warn)?.of(rows) : undefined,
    morphs: isOwn ? readMorphs(geometry, { size: 3, values: points, rows }, scale) : undefined,
  };

  const materialOf = valuesByPolygon(record.first('LayerElementMaterial'), 'Materials');
  const holes = record.first('LayerElementHole')?.listOf('Hole');
  const byMaterial = new Map<number, IntegerList>();
  cut.polygons.forEach((polygon, triangle) => {
    if (holes?.[polygon]) return;
    const list = getOrInsert(byMaterial, materialOf(polygon), () => integerList());
    for (let at = 3 * triangle; at < 3 * triangle + 3; at++) list.push(cut.corners[at]);
  });
  const surfaces = [...byMaterial].map(([material, list]): Surface => {
    const indices = new Uint32Array(list.view());
    const groupOf = (_: unknown, triangle: number): number => groups?.[corners.polygons[indices[3 * triangle]]] ?? 0;
    const masks = groups && Int32Array.from({ length: indices.length / 3 }, groupOf);
    return { ...shared, material, indices, smoothing: masks ?? 'creased' };
  });
  const loose = loosePartsOf(corners.ends, shared, materialOf);
  if (loose && (shared.skin ?? shared.morphs)) warn('points and lines do not follow joints or blend shapes');
  const tangentsOf = memoize((uvSet: number) => {
    const uvs = uvLayers.at(uvSet);
    if (!uvs || !normals || context.skipsTangents) return undefined;
    const beside = (type: string): FbxRecord | undefined => layerBeside(record, type, uvs, uvs.textAt(0));
    const tangents = read(beside('LayerElementTangent'), 'Tangents', 3);
    const binormals = tangents && read(beside('LayerElementBinormal'), 'Binormals', 3);
    return tangents && withSigns({ tangents, binormals }, normals);
  });
  return { surfaces, loose, origin, uvNames: uvLayers.map((layer) => layer.textOf('Name')), tangentsOf };
}

function warnOfLosses(geometry: FbxObject, warn: Warn): void {
  const { record } = geometry;
  if (geometry.linked('Deformer', 'VertexCacheDeformer').length > 0) warn('vertex caches are left out');
  if (Number(record.textOf('Smoothness')) >= SMOOTH_PREVIEW && Number(record.textOf('PreviewDivisionLevels')) > 0)
    warn('subdivision is left out: meshes show as their cages');
}

function valuesByPolygon(layer: FbxRecord | undefined, name: string): (polygon: number) => number {
  const values = layer?.listOf(name) ?? [];
  const isByPolygon = layer?.textOf('MappingInformationType') === 'ByPolygon';
  return (polygon) => Math.max(0, values[isByPolygon ? polygon : 0] ?? 0);
}

/** A polygon's last corner has its bits turned over. A mesh with no polygons gets one for each of its points. */
function readPolygons(record: FbxRecord, pointCount: number, { isBlender }: Exporter): Corners & { ends: Int32Array } {
  enforceLimit(LIMITS.triangles, record.lengthOf('PolygonVertexIndex') / 3);
  const written = record.listOf('PolygonVertexIndex');
  const vertices = new Int32Array(written.length > 0 ? written : countingUp(pointCount).map((point) => ~point));
  // Blender lists loose edges after the corners that have normals, and leaves half of them without an end.
  const normals = isBlender && written.length > 0 ? record.first('LayerElementNormal') : undefined;
  if (normals?.textOf('MappingInformationType') === 'ByPolygonVertex') {
    const covered = normals.lengthOf('NormalsIndex') || normals.lengthOf('Normals') / 3;
    const areEdges = (vertices[covered - 1] ?? -1) < 0 && (vertices.length - covered) % 2 === 0;
    for (let end = covered + 1; areEdges && end < vertices.length; end += 2)
      vertices[end] = Math.min(vertices[end], ~vertices[end]);
  }
  const [polygons, ends] = [new Int32Array(vertices.length), integerList()];
  for (let corner = 0; corner < vertices.length; corner++) {
    polygons[corner] = ends.length;
    if (vertices[corner] < 0 || corner === vertices.length - 1) ends.push(corner + 1);
    if (vertices[corner] < 0) vertices[corner] = ~vertices[corner];
  }
  const all = ends.view();
  return { vertices, polygons, ends: all, firstLoose: all.findLast((end, at) => end - (all[at - 1] ?? 0) > 2) ?? 0 };
}

/** A polygon with one corner is a point, and one with two is a line. */
function loosePartsOf(
  ends: Int32Array,
  { positions, colours, alphas, further }: Pick<Surface, 'positions' | keyof ColourSets>,
  materialOf: (polygon: number) => number,
): LoosePart[] | undefined {
  const lists = new Map<number, IntegerList>();
  for (let polygon = 0, first = 0; polygon < ends.length; first = ends[polygon++]) {
    if (ends[polygon] - first > 2) continue;
    const list = getOrInsert(lists, 2 * materialOf(polygon) + ends[polygon] - first - 1, () => integerList());
    for (let corner = first; corner < ends[polygon]; corner++) list.push(corner);
  }
  if (lists.size === 0) return undefined;
  return [...lists].map(([key, list]) => {
    const kind = key % 2 === 0 ? 'points' : 'lines';
    return pickLoosePart({ kind, material: Math.floor(key / 2), positions, colours, alphas, further }, list.view());
  });
}
