import type { Surface, Warn } from '../../asset/asset.ts';
import { InputError } from '../../diagnostic.ts';
import { countingUp, lookUp } from '../../geometry/attribute.ts';
import { cutPolygons, unrollStrip } from '../../geometry/triangulate.ts';
import { integerList, type IntegerList } from '../../growing-list.ts';
import { getOrInsert } from '../../memoize.ts';
import { srgbToLinear } from '../../model/colour.ts';
import { toUnitRange, type VertexColours } from '../vertex-colours.ts';
import type { ListColumn } from './elements.ts';
import type { PlyMaterials } from './materials.ts';
import type { Properties } from './properties.ts';
import { checkRows, pickRows, pickVertices, type Vertices } from './vertices.ts';

export const INDEX_NAMES = ['vertex_indices', 'vertex_index'];

interface Polygons {
  rows: Int32Array;
  /** Where each one ends in `rows`. */
  ends: Int32Array;
}

/** A surface for each material. `vertexMaterials` is for the files that give each vertex its material. */
export function readFaces(
  { face, strips, vertexMaterials }: { face: Properties; strips: Properties; vertexMaterials?: Float32Array },
  vertices: Vertices,
  materials: PlyMaterials,
  warn: Warn,
): Surface[] {
  const listed = polygonsOf(face);
  if (face.count > 0 && !listed) throw new InputError('its faces list no "vertex_indices"');
  const polygons = listed ?? stripsOf(strips);
  if (!polygons) return [];
  checkRows(polygons.rows, vertices);
  const cut = cutPolygons(vertices.positions, polygons.rows, polygons.ends);

  const texcoords = face.takeList('texcoord');
  const cornerUvs = texcoords && byCorner(texcoords, 2, polygons);
  if (texcoords && !cornerUvs) warn('its UVs are left out: they do not fit the faces');
  const paint = paintOf(face, polygons, vertices);
  const [textures, faceMaterials] = [face.takeFloats('texnumber'), face.takeFloats('material_index')];
  if (!textures && materials.imageCount > 1) warn('textures after the first are left out: no "texnumber" uses them');
  if (textures?.some((texture) => texture >= Math.max(1, materials.imageCount)))
    warn('some faces have no texture: their "texnumber" has no "comment TextureFile"');

  const surfaceOf = (material: number, corners: Int32Array): Surface => {
    const indices = lookUp(corners, polygons.rows, new Uint32Array(corners.length));
    const plain = { material, smoothing: 'creased' } as const;
    if (!cornerUvs && !paint && corners === cut.corners) return { ...plain, ...vertices, indices };
    // What belongs to a face gives each corner a vertex of its own.
    const surface = { ...plain, ...pickVertices(vertices, indices), indices: countingUp(corners.length) };
    if (cornerUvs) surface.uvSets = [pickRows(cornerUvs, 2, corners)];
    const [colours, alphas] = [pickRows(paint?.colours, 3, corners), pickRows(paint?.alphas, 1, corners)];
    if (!colours) return surface;
    if (!paint?.isSecond) return { ...surface, colours, alphas };
    return { ...surface, further: { ...surface.further, COLOR_1: { size: 3, values: colours.map(srgbToLinear) } } };
  };
  if (!textures && !faceMaterials && !vertexMaterials) return [surfaceOf(materials.numberOf(0, 0), cut.corners)];

  const groups = new Map<number, IntegerList>();
  let [lastRow, lastTexture, group] = [NaN, NaN, integerList()];
  cut.polygons.forEach((polygon, triangle) => {
    const row = faceMaterials?.[polygon] ?? vertexMaterials?.[polygons.rows[cut.corners[3 * triangle]]] ?? 0;
    const texture = textures?.[polygon] ?? 0;
    if (row !== lastRow || texture !== lastTexture)
      [lastRow, lastTexture, group] = [
        row,
        texture,
        getOrInsert(groups, materials.numberOf(row, texture), () => integerList()),
      ];
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) group.push(cut.corners[corner]);
  });
  return Array.from(groups, ([material, corners]) => surfaceOf(material, corners.view()));
}

/** The faces' colours for each polygon corner. Where the vertices are painted too, they are a second set. */
function paintOf(
  face: Properties,
  polygons: Polygons,
  vertices: Vertices,
): (VertexColours & { isSecond: boolean }) | undefined {
  const [{ colours, alphas }, list] = [face.takeColours(), face.takeList('color')];
  const cornerColours = list && byCorner(list, 3, polygons);
  if (!colours && !cornerColours) return undefined;
  const faces = new Int32Array(polygons.rows.length);
  polygons.ends.forEach((end, polygon) => faces.fill(polygon, polygons.ends[polygon - 1] ?? 0, end));
  const own = cornerColours ? toUnitRange(cornerColours) : pickRows(colours, 3, faces);
  if (vertices.colours && !alphas && isWhite(own)) return undefined;
  const isSecond = varies(vertices.colours) || (!isWhite(vertices.colours) && !varies(own));
  return { colours: own, alphas: pickRows(alphas, 1, faces), isSecond };
}

const isWhite = (colours: Float32Array | undefined): boolean => colours?.every((value) => value >= 1) ?? true;

function varies(colours: Float32Array | undefined): boolean {
  return colours?.some((value, at) => value !== colours[at % 3]) ?? false;
}

/** A list with `size` values for each corner of a face, or with none, which gives zeros. Undefined if it has other. */
function byCorner({ values, ends }: ListColumn, size: number, polygons: Polygons): Float32Array | undefined {
  const all = new Float32Array(size * polygons.rows.length);
  const { items } = values;
  for (let polygon = 0, from = 0, to = 0; polygon < polygons.ends.length; to = size * polygons.ends[polygon++]) {
    const end = ends.items[polygon];
    if (end > from && end - from !== size * polygons.ends[polygon] - to) return undefined;
    while (from < end) all[to++] = items[from++];
  }
  return all;
}

function polygonsOf(element: Properties): Polygons | undefined {
  const list = element.takeList(...INDEX_NAMES);
  return list && { rows: new Int32Array(list.values.view()), ends: list.ends.view() };
}

/** -1 starts a new strip. */
function stripsOf(element: Properties): Polygons | undefined {
  const strips = polygonsOf(element);
  if (!strips) return undefined;
  const [rows, ends] = [integerList(), new Set(strips.ends)];
  for (let first = 0, at = 0; at <= strips.rows.length; at++) {
    if (strips.rows[at] !== -1 && !ends.has(at)) continue;
    rows.append(unrollStrip(strips.rows.subarray(first, at)));
    first = strips.rows[at] === -1 ? at + 1 : at;
  }
  return { rows: rows.view(), ends: new Int32Array(rows.length / 3).map((_, triangle) => 3 * (triangle + 1)) };
}
