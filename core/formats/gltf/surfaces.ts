import type { GLTF } from '@gltf-transform/core';
import type { Surface, Warn } from '../../asset/asset.ts';
import { countOf, InputError } from '../../diagnostic.ts';
import { asSigned, firstOutOfRange } from '../../geometry/attribute.ts';
import { pickLoosePart } from '../../geometry/rebuild.ts';
import { unrollStrip } from '../../geometry/triangulate.ts';
import { memoize } from '../../memoize.ts';
import { linearToSrgb } from '../../model/colour.ts';
import { MOST_UV_SETS, type LoosePart } from '../../model/model.ts';
import { lanesOf } from './elements.ts';
import { onlyGlbKeeps } from './extensions.ts';
import { LINE_LOOP, LINES, POINTS, TRIANGLE_FAN, TRIANGLES, type Gltf } from './gltf.ts';

type Attributes = Record<string, number | undefined>;
type Convert = (accessor: GLTF.IAccessor) => Float32Array | undefined;

const DRAWN_ATTRIBUTE = /^(POSITION|NORMAL|TANGENT|COLOR_0|(TEXCOORD|JOINTS|WEIGHTS)_\d+)$/;

/** Many primitives may share an accessor, so each is converted once. */
export class PrimitiveReader {
  private readonly floatsOf: Convert = (accessor) => this.gltf.floatsOf(accessor);

  private readonly uvsOf: Convert = memoize((accessor) => {
    const uvs = this.gltf.floatsOf(accessor).slice();
    for (let at = 1; at < uvs.length; at += 2) uvs[at] = 1 - uvs[at];
    return uvs;
  });

  private readonly coloursOf: Convert = memoize((accessor) => {
    const [values, lanes] = [this.gltf.floatsOf(accessor), lanesOf(accessor)];
    return new Float32Array((3 * values.length) / lanes).map((_, at) =>
      linearToSrgb(values[lanes * Math.floor(at / 3) + (at % 3)]),
    );
  });

  private readonly alphasOf: Convert = memoize((accessor) => {
    if (lanesOf(accessor) < 4) return undefined;
    const values = this.gltf.floatsOf(accessor);
    const alphas = new Float32Array(values.length / 4).map((_, at) => values[4 * at + 3]);
    return alphas.some((alpha) => alpha < 1) ? alphas : undefined;
  });

  constructor(
    private readonly gltf: Gltf,
    private readonly omit: Warn,
  ) {}

  /** Undefined for one without positions, which nothing draws. */
  read(primitive: GLTF.IMeshPrimitive, material: number, name: string): Surface | LoosePart | undefined {
    const { attributes, targets = [], mode = TRIANGLES } = primitive;
    const positions = this.attribute(attributes, 'POSITION', [3]);
    if (!positions) return undefined;
    const corners = this.cornersOf(primitive, positions.length / 3, name);
    for (const other of Object.keys(attributes))
      if (!DRAWN_ATTRIBUTE.test(other)) this.omit(onlyGlbKeeps(`the vertex attribute ${other}`));
    const vertices = {
      material,
      positions,
      normals: this.attribute(attributes, 'NORMAL', [3]),
      colours: this.attribute(attributes, 'COLOR_0', [3, 4], this.coloursOf),
      alphas: this.attribute(attributes, 'COLOR_0', [3, 4], this.alphasOf),
    };
    if (mode < TRIANGLES) return loosePartOf(vertices, corners, mode);
    if (mode === TRIANGLES && corners.length % 3 !== 0)
      throw new InputError(`the last triangle of "${name}" is cut short`);

    const uvSets = Array.from({ length: MOST_UV_SETS }, (_, set) =>
      this.attribute(attributes, `TEXCOORD_${set}`, [2], this.uvsOf),
    );
    return {
      ...vertices,
      indices: trianglesOf(corners, mode),
      // glTF's bitangent already points up the image, against its own v, so the sign stays.
      tangents: this.attribute(attributes, 'TANGENT', [4]),
      uvSets: uvSets.slice(0, uvSets.findLastIndex(Boolean) + 1),
      skin: this.skinOf(attributes, positions.length / 3),
      morphs: targets.map((target) => ({
        positions: this.attribute(target, 'POSITION', [3]),
        normals: this.attribute(target, 'NORMAL', [3]),
      })),
    };
  }

  private cornersOf(primitive: GLTF.IMeshPrimitive, count: number, name: string): Uint32Array {
    const { gltf } = this;
    for (const index of [primitive.attributes, ...(primitive.targets ?? [])].flatMap(Object.values<number>)) {
      const accessor = gltf.accessor(index);
      if (gltf.valuesOf(accessor).length < count * lanesOf(accessor))
        throw new InputError(`the vertex lists of "${name}" differ in length`);
    }
    const corners = gltf.cornersOf(primitive, count);
    const stray = firstOutOfRange(asSigned(corners), count);
    if (stray < 0) return corners;
    throw new InputError(
      `vertex ${corners[stray]} is out of range: "${name}" has ${countOf(count, 'vertex', 'vertices')}`,
    );
  }

  private attribute(
    owner: Attributes,
    name: string,
    lanes: number[],
    convert = this.floatsOf,
  ): Float32Array | undefined {
    const index = owner[name];
    if (index === undefined) return undefined;
    const accessor = this.gltf.accessor(index);
    if (!lanes.includes(lanesOf(accessor)))
      throw new InputError(`a mesh has ${name} as ${accessor.type}, which glTF does not allow`);
    return convert(accessor);
  }

  /** Influences come in sets of four. */
  private skinOf(attributes: Attributes, vertices: number): Surface['skin'] {
    const sets = influenceSetsOf(attributes);
    if (sets === 0) return undefined;
    const [joints, weights] = ['JOINTS', 'WEIGHTS'].map((name) => {
      const lists = Array.from({ length: sets }, (_, set) => this.attribute(attributes, `${name}_${set}`, [4]) ?? []);
      if (sets === 1) return lists[0];
      return new Float32Array(4 * sets * vertices).map(
        (_, at) => lists[(at >> 2) % sets][4 * Math.floor(at / (4 * sets)) + (at & 3)],
      );
    });
    return { joints, weights };
  }
}

export function trianglesOf(corners: Uint32Array, mode: number = TRIANGLES): Uint32Array {
  return mode === TRIANGLES ? corners : unrollStrip(corners, mode === TRIANGLE_FAN);
}

export function influenceSetsOf(attributes: Attributes): number {
  let sets = 0;
  while (`JOINTS_${sets}` in attributes && `WEIGHTS_${sets}` in attributes) sets++;
  return sets;
}

function loosePartOf(vertices: Omit<LoosePart, 'kind'>, corners: Uint32Array, mode: number): LoosePart {
  const { length } = corners;
  const lines = mode === LINES ? length >> 1 : Math.max(0, mode === LINE_LOOP ? length : length - 1);
  const cornerOf = (end: number): number => corners[mode === LINES ? end : ((end + 1) >> 1) % length];
  const rows = mode === POINTS ? corners : new Uint32Array(2 * lines).map((_, end) => cornerOf(end));
  return pickLoosePart({ kind: mode === POINTS ? 'points' : 'lines', ...vertices }, rows);
}
