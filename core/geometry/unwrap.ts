import { vec3 } from 'gl-matrix';
import { Atlas, Initialize } from 'watlas';
import { InputError } from '../diagnostic.ts';
import { boundsOf, centreOf, diagonalOf } from '../model/bounds.ts';
import { MOST_UV_SETS, type Mesh, type Model } from '../model/model.ts';
import { countingUp, gather } from './attribute.ts';
import { splitVertices } from './rebuild.ts';
import { weld } from './weld.ts';

/** Texels between two charts: each needs one of its own for filtering, and one more for the first mipmap. */
const GUTTER = 4;
/** The packer adds the two texels for filtering by itself. */
const PADDING = GUTTER - 2;
/** The packer's time grows with its resolution, and a larger map loses nothing by a layout made for this one. */
const MOST_RESOLUTION = 1024;
/** The time to grow charts rises faster than the triangle count, so a large mesh is cut into pieces of this many. */
const PIECE_TRIANGLES = 3000;
/** The library's tolerances are absolute, so every model is given this diagonal. */
const DIAGONAL = 1000;
/** At this weight no chart grows over a hard edge, where one texel would have to serve two sides. */
const NEVER_CROSS = 1000;
/** Below this angle an edge does not count as hard, or each facet of a curved surface would be a chart. */
const HARD_COSINE = Math.cos((40 * Math.PI) / 180);

/**
 * Adds a UV set that is unique across the model, at an even texel density, for a map of `size`. Vertices are split
 * along its seams. The other sets, and the order of the triangles, stay as they are.
 */
export async function unwrap(model: Model, size: number): Promise<Model> {
  const { mesh } = model;
  if (mesh.uvSets.length === MOST_UV_SETS) throw new InputError('the model has no room for another UV set');
  await Initialize();
  const atlas = new Atlas();
  try {
    const positions = scaledPositions(mesh);
    const pieces = cutIntoPieces(countingUp(mesh.indices.length / 3), mesh.indices, positions).map(cornersOf);
    for (const corners of pieces) addPiece(atlas, mesh, positions, corners);
    // Growing the charts a second time takes half as long again, and packs them no better.
    atlas.computeCharts({ maxIterations: 0, normalSeamWeight: NEVER_CROSS });
    pack(atlas, Math.min(size, MOST_RESOLUTION));
    return withUvSet(model, cornerUvs(atlas, pieces, mesh.indices.length));
  } finally {
    atlas.delete();
  }
}

function scaledPositions({ positions }: Mesh): Float32Array {
  const bounds = boundsOf(positions);
  const [centre, scale] = [centreOf(bounds), DIAGONAL / (diagonalOf(bounds) || 1)];
  return positions.map((value, at) => (value - centre[at % 3]) * scale);
}

function cutIntoPieces(triangles: Uint32Array, indices: Uint32Array, positions: Float32Array): Uint32Array[] {
  if (triangles.length <= PIECE_TRIANGLES) return [triangles];
  const places = gather(
    { size: 3, values: positions, rows: indices },
    triangles.map((triangle) => 3 * triangle),
  );
  const { min, max } = boundsOf(places);
  const extents = max.map((value, axis) => value - min[axis]);
  const axis = extents.indexOf(Math.max(...extents));
  const sorted = countingUp(triangles.length)
    .sort((a, b) => places[3 * a + axis] - places[3 * b + axis] || a - b)
    .map((at) => triangles[at]);
  const half = sorted.length >> 1;
  return [sorted.subarray(0, half), sorted.subarray(half)].flatMap((side) => cutIntoPieces(side, indices, positions));
}

function cornersOf(triangles: Uint32Array): Uint32Array {
  return Uint32Array.from({ length: 3 * triangles.length }, (_, at) => 3 * triangles[Math.floor(at / 3)] + (at % 3));
}

/** Only positions and normals count, so that the seams of the other UV sets do not cut the charts. */
function addPiece(atlas: Atlas, mesh: Mesh, positions: Float32Array, corners: Uint32Array): void {
  const rows = countingUp(corners.length);
  const [points, normals] = [positions, mesh.normals].map((values) => ({
    size: 3,
    values: gather({ size: 3, values, rows: mesh.indices }, corners),
    rows,
  }));
  const owners = new Int32Array(corners.length / 3);
  mergeSoftNormals(normals.values, weld([points], owners).indices);
  const welded = weld([points, normals], owners);
  atlas.addMesh({
    vertexCount: welded.corners.length,
    vertexPositionData: gather(points, welded.corners),
    vertexPositionStride: 12,
    vertexNormalData: gather(normals, welded.corners),
    vertexNormalStride: 12,
    indexData: welded.indices,
    indexCount: welded.indices.length,
  });
}

/** A corner takes the normal of an earlier one at its point, if that is near enough. */
function mergeSoftNormals(normals: Float32Array, points: Uint32Array): void {
  const kept: Float32Array[][] = [];
  points.forEach((point, corner) => {
    const own = normals.subarray(3 * corner, 3 * corner + 3);
    const near = (kept[point] ??= []).find((other) => vec3.dot(own, other) > HARD_COSINE);
    if (near) own.set(near);
    else kept[point].push(own);
  });
}

/** The packer only aims at a resolution. Where it overshoots, the gutter would shrink with the layout. */
function pack(atlas: Atlas, resolution: number): void {
  atlas.packCharts({ resolution, padding: PADDING, bilinear: true });
  for (let tries = 0; tries < 4 && Math.max(atlas.width, atlas.height) > resolution; tries++) {
    const texelsPerUnit = (0.98 * atlas.texelsPerUnit * resolution) / Math.max(atlas.width, atlas.height);
    atlas.packCharts({ texelsPerUnit, padding: PADDING, bilinear: true });
  }
}

function cornerUvs(atlas: Atlas, pieces: Uint32Array[], cornerCount: number): Float32Array {
  const side = Math.max(atlas.width, atlas.height, 1);
  const uvs = new Float32Array(2 * cornerCount);
  pieces.forEach((corners, piece) => {
    const unwrapped = atlas.getMesh(piece);
    const vertices = Array.from({ length: unwrapped.vertexCount }, (_, vertex) => unwrapped.getVertex(vertex).uv);
    const indices = new Uint32Array(corners.length);
    unwrapped.getIndexArray(indices);
    corners.forEach((corner, at) => {
      for (const axis of [0, 1]) uvs[2 * corner + axis] = vertices[indices[at]][axis] / side || 0;
    });
  });
  return uvs;
}

function withUvSet(model: Model, byCorner: Float32Array): Model {
  const { mesh, values } = splitVertices(model.mesh, byCorner);
  return {
    ...model,
    mesh: { ...mesh, uvSets: [...mesh.uvSets, values] },
    parts: model.parts.map((part) => ({ ...part, uvSetMask: part.uvSetMask | (1 << mesh.uvSets.length) })),
  };
}
