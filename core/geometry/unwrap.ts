import { Atlas, Initialize } from 'watlas';
import { InputError } from '../diagnostic.ts';
import { boundsOf, centreOf, diagonalOf } from '../model/bounds.ts';
import { MOST_UV_SETS, type Mesh, type Model } from '../model/model.ts';
import { countingUp, gather, spread } from './attribute.ts';
import { cutIntoCharts, type Charts } from './charts/charts.ts';
import { splitVertices } from './rebuild.ts';
import { weld } from './weld.ts';
import { loadPart } from '../installation-error.ts';

/** Texels between two charts: each needs one of its own for filtering, and one more for the first mipmap. */
const GUTTER = 4;
/** The packer adds the two texels for filtering by itself. */
const PADDING = GUTTER - 2;
/** The packer's time grows with its resolution, and a larger map loses nothing by a layout made for this one. */
const MOST_RESOLUTION = 1024;
/** The share of the map that charts cover when all goes well. */
const HOPED_FILL = 0.7;
const MOST_TRIES = 5;
/** The library's tolerances are absolute, so every model is given this diagonal. */
const DIAGONAL = 1000;

/**
 * Adds a UV set that is unique across the model, at an even texel density, for a map of `size`. Vertices are split
 * along its seams. The other sets, and the order of the triangles, stay as they are.
 */
export async function unwrap(model: Model, size: number): Promise<Model> {
  const { mesh } = model;
  if (mesh.uvSets.length === MOST_UV_SETS) throw new InputError('the model has no room for another UV set');
  await loadPart(Initialize);
  const atlas = new Atlas();
  try {
    const charts = cutIntoCharts({ ...mesh, positions: scaledPositions(mesh) });
    addCharts(atlas, charts);
    pack(atlas, charts, Math.min(size, MOST_RESOLUTION));
    return withUvSet(model, cornerUvs(atlas));
  } finally {
    atlas.delete();
  }
}

function scaledPositions({ positions }: Mesh): Float32Array {
  const bounds = boundsOf(positions);
  const [centre, scale] = [centreOf(bounds), DIAGONAL / (diagonalOf(bounds) || 1)];
  return positions.map((value, at) => (value - centre[at % 3]) * scale);
}

function addCharts(atlas: Atlas, { numbers, uvs }: Charts): void {
  const byCorner = { size: 2, values: uvs, rows: countingUp(uvs.length / 2) };
  const { indices, corners } = weld([byCorner], numbers);
  atlas.addUvMesh({
    vertexCount: corners.length,
    vertexUvData: gather(byCorner, corners),
    vertexStride: 8,
    indexData: indices,
    // Without this, charts that have a UV in common are packed as one.
    faceMaterialData: new Uint32Array(numbers.buffer),
    indexCount: indices.length,
  });
  atlas.computeCharts({});
}

/** The packer takes what room it needs. Where that is more than the resolution, the gutter would shrink with the layout. */
function pack(atlas: Atlas, { area, longest }: Charts, resolution: number): void {
  const hopedSide = Math.max(Math.sqrt(area / HOPED_FILL), longest) || 1;
  let texelsPerUnit = resolution / hopedSide;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    atlas.packCharts({ texelsPerUnit, padding: PADDING, bilinear: true });
    const side = Math.max(atlas.width, atlas.height);
    if (side <= resolution) return;
    texelsPerUnit *= (0.98 * resolution) / side;
  }
}

function cornerUvs(atlas: Atlas): Float32Array {
  const side = Math.max(atlas.width, atlas.height, 1);
  const packed = atlas.getMesh(0);
  const values = new Float32Array(2 * packed.vertexCount);
  for (let vertex = 0; 2 * vertex < values.length; vertex++) {
    const { uv, atlasIndex } = packed.getVertex(vertex);
    values.set(atlasIndex < 0 ? [NaN, NaN] : [uv[0] / side, uv[1] / side], 2 * vertex);
  }
  const rows = new Uint32Array(packed.indexCount);
  packed.getIndexArray(rows);
  const uvs = spread({ size: 2, values, rows });
  // The packer leaves out the corners that only triangles with no area have.
  for (let at = 0; at < uvs.length; at += 6)
    if (Number.isNaN(uvs[at] + uvs[at + 2] + uvs[at + 4])) uvs.fill(0, at, at + 6);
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
