import { InputError } from '../../../core/diagnostic.ts';
import { countingUp, firstOutOfRange, lookUp } from '../../../core/geometry/attribute.ts';
import { cutPolygons } from '../../../core/geometry/triangulate.ts';
import { Influences } from '../../../core/scene/influences.ts';
import { NO_VERTEX_ALPHA, type Surface, type Warn } from '../../../core/scene/scene.ts';
import type { Geometry, Primitive, Skin, Source } from './library.ts';

/** What controllers add to a geometry, for each of its positions. */
export interface Deformers {
  skin?: Skin;
  morphs?: Source[];
}

/** Its `material` is not known until a node binds one to `symbol`. */
export type UnboundSurface = Omit<Surface, 'material'> & {
  symbol: string;
  /** What the file calls each of `uvSets`. */
  uvSetNumbers: number[];
};

export function positionsOf({ sources, vertices }: Geometry): Source {
  return sources[vertices.POSITION] ?? { array: [], stride: 3 };
}

export function readSurfaces(geometry: Geometry, { skin, morphs }: Deformers, warn: Warn): UnboundSurface[] {
  const places = positionsOf(geometry);
  const points = pick(places, 3, countingUp(Math.floor(places.array.length / places.stride)));
  const influences = skin && influencesOf(skin, points.length / 3);
  return geometry.primitives.flatMap((primitive): UnboundSurface[] => {
    const { type, p = [], inputs } = primitive;
    if (type.startsWith('line') || p.length === 0) return [];
    const polygonVertices = columnOf(primitive, inputs.VERTEX.offset);
    const { corners } = cutPolygons(points, polygonVertices, endsOf(primitive, geometry));
    const cut = (rows: Int32Array): Int32Array => lookUp(corners, rows, new Int32Array(corners.length));
    const vertices = cut(polygonVertices);

    const read = (semantic: string, size: number): Float32Array | undefined => {
      const input = inputs[semantic];
      const source = geometry.sources[input?.id ?? geometry.vertices[semantic]];
      if (!source?.array.length) return undefined;
      // Exporters write -1 for a corner that has no UV or normal.
      const rows = input ? cut(columnOf(primitive, input.offset, 0)) : vertices;
      if (
        semantic.startsWith('COLOR') &&
        source.stride === 4 &&
        source.array.some((value, at) => at % 4 === 3 && value < 1)
      )
        warn(NO_VERTEX_ALPHA);
      return pick(source, size, rows);
    };
    const semantics = (kind: string): string[] =>
      Object.keys({ ...geometry.vertices, ...inputs })
        .filter((name) => name.startsWith(kind))
        .sort((a, b) => Number(a.slice(kind.length)) - Number(b.slice(kind.length)));
    return [
      {
        symbol: primitive.material ?? '',
        indices: countingUp(vertices.length),
        positions: pick(places, 3, vertices),
        normals: read(semantics('NORMAL')[0], 3),
        smoothing: 'creased',
        uvSets: semantics('TEXCOORD').map((name) => read(name, 2)),
        uvSetNumbers: semantics('TEXCOORD').map((name) => Number(name.slice('TEXCOORD'.length))),
        colours: read(semantics('COLOR')[0], 3),
        skin: influences?.of(vertices),
        morphs: morphs?.map((offsets) => ({ positions: pick(offsets, 3, vertices) })),
      },
    ];
  });
}

/** One input's row at each corner. `absent` stands in for -1, and what is no number is out of range. */
function columnOf({ p = [], stride }: Primitive, offset: number, absent = -1): Int32Array {
  const rows = new Int32Array(Math.floor(p.length / stride));
  for (let corner = 0; corner < rows.length; corner++) {
    const row = p[stride * corner + offset];
    rows[corner] = row === -1 ? absent : Math.abs(row) < 2 ** 31 ? row : -1;
  }
  return rows;
}

function endsOf({ p = [], stride, vcount }: Primitive, { name }: Geometry): Int32Array {
  let end = 0;
  const sizes = vcount ?? new Int32Array(Math.floor(p.length / stride / 3)).fill(3);
  const ends = new Int32Array(sizes.length).map((_, face) => (end += sizes[face] >= 0 ? sizes[face] : NaN));
  if (end * stride !== p.length)
    throw new InputError(`the corners of the mesh "${name ?? ''}" do not add up to its faces`);
  return ends;
}

function pick({ array, stride }: Source, size: number, rows: Int32Array | Uint32Array): Float32Array {
  const count = Math.floor(array.length / stride);
  const stray = firstOutOfRange(rows as Int32Array, count);
  if (stray >= 0) throw new InputError(`the index ${rows[stray]} is out of range: its source has ${count} entries`);
  const values = new Float32Array(size * rows.length);
  const lanes = Math.min(size, stride);
  for (let at = 0; at < rows.length; at++) {
    for (let lane = 0; lane < lanes; lane++) values[size * at + lane] = array[stride * rows[at] + lane];
  }
  return values;
}

function influencesOf({ sources, vertexWeights }: Skin, vertices: number): Influences {
  const { inputs, vcount = [], v = [] } = vertexWeights;
  const stride = 1 + Math.max(...Object.values(inputs).map(({ offset }) => offset));
  if (stride * vcount.reduce((sum, count) => sum + Math.abs(count), 0) !== v.length)
    throw new InputError('the weights of a skin do not add up to its vertices');
  const values = sources[inputs.WEIGHT.id].array;
  const influences = new Influences(vertices);
  let at = 0;
  vcount.forEach((count, vertex) => {
    for (const end = at + stride * count; at < end; at += stride) {
      const joint = v[at + inputs.JOINT.offset];
      if (joint >= 0) influences.add(vertex, joint, Number(values[v[at + inputs.WEIGHT.offset]]));
    }
  });
  return influences;
}
