import { InputError } from '../../diagnostic.ts';
import { stemOf } from '../../files/paths.ts';
import { showVertexColours } from '../reader.ts';
import { countingUp, firstOutOfRange, lookUp, spread } from '../../geometry/attribute.ts';
import { cutPolygons, unrollStrip } from '../../geometry/triangulate.ts';
import { integerList } from '../../growing-list.ts';
import { createMapRef, createMaterial, NO_MATERIAL } from '../../model/material.ts';
import { NO_TRIANGLES } from '../../model/model.ts';
import { NO_VERTEX_ALPHA } from '../../asset/left-out.ts';
import type { Surface, Warn } from '../../asset/asset.ts';
import { sceneReader } from '../scene-reader.ts';
import { readElements, type PlyElement } from './elements.ts';

const UV_NAMES = ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'];
const COLOUR_NAMES = ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'];

/** three's loader drops faces with over four corners, and takes a file that is cut short, both without a word. */
export const readPly = sceneReader((bytes, { file, warn }) => {
  const { header, elements } = readElements(bytes, file, warn);
  const surface = readSurface(elements, warn);
  const images = [...header.matchAll(/^[ \t]*comment\s+TextureFile[ \t]+(.*\S)/gim)].map(([, path]) => path);
  if (images.length > 1) warn('textures after the first are left out');
  const material = createMaterial(NO_MATERIAL, { maps: images[0] ? { diffuse: createMapRef(images[0]) } : {} });
  if (surface.colours) showVertexColours(material);
  return { nodes: [{ name: stemOf(file), parent: -1, mesh: { surfaces: [surface] } }], materials: [material] };
});

function readSurface(elements: Map<string, PlyElement>, warn: Warn): Surface {
  const [vertex, face] = [elements.get('vertex'), elements.get('face')];
  const positions = rowsOf(vertex, ['x y z']);
  const polygons = polygonsOf(face) ?? stripsOf(elements.get('tristrips'));
  if (vertex?.count && !positions) throw new InputError('its header gives the vertices no "x", "y" and "z"');
  if (face?.count && !polygons) throw new InputError('its faces list no "vertex_indices"');
  if (!positions || !polygons) throw new InputError(NO_TRIANGLES);
  const stray = firstOutOfRange(polygons.rows, positions.length / 3);
  if (stray >= 0)
    throw new InputError(`vertex ${polygons.rows[stray]} is out of range: the file has ${positions.length / 3}`);
  const alpha = vertex?.columns.get('alpha');
  if (alpha?.values.some((value) => value < alpha.type.full)) warn(NO_VERTEX_ALPHA);

  const cut = cutPolygons(positions, polygons.rows, polygons.ends);
  const indices = new Uint32Array(lookUp(cut.corners, polygons.rows, new Int32Array(cut.corners.length)).buffer);
  const [normals, uvs] = [rowsOf(vertex, ['nx ny nz']), rowsOf(vertex, UV_NAMES)];
  const colours = rowsOf(vertex, COLOUR_NAMES, true);
  const faceColours = colours ? undefined : rowsOf(face, COLOUR_NAMES, true);
  const texcoords = face?.lists.get('texcoord')?.values.view();
  const cornerUvs = texcoords?.length === 2 * polygons.rows.length ? new Float32Array(texcoords) : undefined;
  if (texcoords?.length && !cornerUvs) warn('its UVs are left out: they do not fit the faces');
  const uvSets = uvs ? [uvs] : [];
  const plain = { material: 0, smoothing: 'creased' } as const;
  if (!cornerUvs && !faceColours) return { ...plain, indices, positions, normals, colours, uvSets };

  // What belongs to a face gives each corner a vertex of its own.
  const corners = countingUp(indices.length);
  const byCorner = (values: Float32Array, size: number, rows: Int32Array | Uint32Array = indices): Float32Array =>
    spread({ size, values, rows });
  const faceOfCorner = corners.map((corner) => cut.polygons[Math.floor(corner / 3)]);
  return {
    ...plain,
    indices: corners,
    positions: byCorner(positions, 3),
    normals: normals && byCorner(normals, 3),
    colours: faceColours ? byCorner(faceColours, 3, faceOfCorner) : colours && byCorner(colours, 3),
    uvSets: cornerUvs ? [byCorner(cornerUvs, 2, cut.corners)] : uvSets.map((set) => byCorner(set, 2)),
  };
}

/** The first group of names that the element has in full, interleaved. */
function rowsOf(element: PlyElement | undefined, groups: string[], isColour = false): Float32Array | undefined {
  const columns = groups
    .map((names) => names.split(' ').map((name) => element?.columns.get(name)))
    .find((group) => group.every((column) => column !== undefined));
  if (!element || !columns || element.count === 0) return undefined;
  const rows = new Float32Array(columns.length * element.count);
  columns.forEach(({ values, type }, lane) => copyLane(values, isColour ? type.full : 1, rows, lane));
  return rows;
}

function copyLane(values: Float32Array, full: number, rows: Float32Array, lane: number): void {
  const width = rows.length / values.length;
  for (let row = 0; row < values.length; row++) rows[width * row + lane] = values[row] / full;
}

function polygonsOf(element: PlyElement | undefined): { rows: Int32Array; ends: Int32Array } | undefined {
  const column = element?.lists.get('vertex_indices') ?? element?.lists.get('vertex_index');
  if (!column || column.values.length === 0) return undefined;
  return { rows: new Int32Array(column.values.view()), ends: column.ends.view() };
}

/** -1 starts a new strip. */
function stripsOf(element: PlyElement | undefined): ReturnType<typeof polygonsOf> {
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
