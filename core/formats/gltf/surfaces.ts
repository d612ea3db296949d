import { MathUtils, Primitive, type Accessor, type PrimitiveTarget } from '@gltf-transform/core';
import { InputError } from '../../diagnostic.ts';
import { countingUp } from '../../geometry/attribute.ts';
import { unrollStrip } from '../../geometry/triangulate.ts';
import { MOST_UV_SETS } from '../../model/model.ts';
import { NO_VERTEX_ALPHA, usesAlpha } from '../../asset/left-out.ts';
import type { Surface, Warn } from '../../asset/asset.ts';
import { linearToSrgb } from '../../model/colour.ts';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** Many primitives may share an accessor, so each is converted once. */
function once(convert: (accessor: Accessor) => Float32Array): (accessor: Accessor) => Float32Array {
  const known = new WeakMap<Accessor, Float32Array>();
  return (accessor) => {
    const values = known.get(accessor) ?? convert(accessor);
    known.set(accessor, values);
    return values;
  };
}

export const floatsOf = once((accessor) => {
  const array = accessor.getArray() ?? [];
  if (array instanceof Float32Array) return array;
  const [values, type] = [new Float32Array(array), accessor.getComponentType()];
  return accessor.getNormalized() ? values.map((value) => MathUtils.decodeNormalizedInt(value, type)) : values;
});

const uvsOf = once((accessor) => {
  const uvs = floatsOf(accessor).slice();
  for (let at = 1; at < uvs.length; at += 2) uvs[at] = 1 - uvs[at];
  return uvs;
});

const coloursOf = once((accessor) => {
  const [values, size] = [floatsOf(accessor), accessor.getElementSize()];
  return new Float32Array(3 * accessor.getCount()).map((_, at) =>
    linearToSrgb(values[size * Math.floor(at / 3) + (at % 3)]),
  );
});

/** Undefined for points and lines. */
export function readSurface(primitive: Primitive, material: number, warn: Warn): Surface | undefined {
  const positions = read(primitive, 'POSITION', [3]);
  const mode = primitive.getMode();
  if (!positions || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode)) return undefined;
  const stored = primitive.getIndices()?.getArray();
  const corners = stored ? new Uint32Array(stored) : countingUp(positions.length / 3);

  const colours = primitive.getAttribute('COLOR_0');
  if (colours?.getElementSize() === 4 && usesAlpha(floatsOf(colours))) warn(NO_VERTEX_ALPHA);
  if (primitive.getAttribute('COLOR_1')) warn('vertex colours after the first set are left out');
  const uvSets = Array.from({ length: MOST_UV_SETS }, (_, set) => read(primitive, `TEXCOORD_${set}`, [2], uvsOf));
  return {
    material,
    indices: mode === TRIANGLES ? corners : unrollStrip(corners, mode === TRIANGLE_FAN),
    positions,
    normals: read(primitive, 'NORMAL', [3]),
    // glTF's bitangent already points up the image, against its own v, so the sign stays.
    tangents: read(primitive, 'TANGENT', [4]),
    uvSets: uvSets.slice(0, uvSets.findLastIndex(Boolean) + 1),
    colours: read(primitive, 'COLOR_0', [3, 4], coloursOf),
    skin: readSkin(primitive, positions.length / 3),
    morphs: primitive
      .listTargets()
      .map((target) => ({ positions: read(target, 'POSITION', [3]), normals: read(target, 'NORMAL', [3]) })),
  };
}

function read(
  owner: Primitive | PrimitiveTarget,
  name: string,
  sizes: number[],
  convert = floatsOf,
): Float32Array | undefined {
  const accessor = owner.getAttribute(name);
  if (accessor && !sizes.includes(accessor.getElementSize()))
    throw new InputError(`a mesh has ${name} as ${accessor.getType()}, which glTF does not allow`);
  return accessor ? convert(accessor) : undefined;
}

/** Influences come in sets of four. */
function readSkin(primitive: Primitive, vertices: number): Surface['skin'] {
  let sets = 0;
  while (primitive.getAttribute(`JOINTS_${sets}`) && primitive.getAttribute(`WEIGHTS_${sets}`)) sets++;
  if (sets === 0) return undefined;
  const [joints, weights] = ['JOINTS', 'WEIGHTS'].map((name) => {
    const lists = Array.from({ length: sets }, (_, set) => read(primitive, `${name}_${set}`, [4]) ?? []);
    if (sets === 1) return lists[0];
    return new Float32Array(4 * sets * vertices).map(
      (_, at) => lists[(at >> 2) % sets][4 * Math.floor(at / (4 * sets)) + (at & 3)],
    );
  });
  return { joints, weights };
}
