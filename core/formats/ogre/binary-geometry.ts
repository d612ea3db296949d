import { halfValues } from '../../images/half.ts';
import { MOST_UV_SETS } from '../../model/model.ts';
import type { ChunkReaders, Chunks } from './chunks.ts';
import type { Geometry } from './parts.ts';

const [POSITION, NORMAL, DIFFUSE, SPECULAR, UV, TANGENT] = [1, 4, 5, 6, 7, 9];
const [FLOAT1, FLOAT3, COLOUR, ARGB, ABGR, TEN_BITS, HALF1] = [0, 2, 4, 10, 11, 35, 36];

type Getter = `get${'Float32' | 'Float64' | `${'Int' | 'Uint'}${8 | 16 | 32}`}`;
type ElementType = [getter: Getter, count: number, unit?: number];

const oneToFour = (first: number, getter: Getter): [number, ElementType][] =>
  [1, 2, 3, 4].map((count) => [first + count - 1, [getter, count]]);

const TYPES = new Map<number, ElementType>([
  ...oneToFour(FLOAT1, 'getFloat32'),
  ...oneToFour(5, 'getInt16'),
  ...oneToFour(12, 'getFloat64'),
  ...oneToFour(16, 'getUint16'),
  ...oneToFour(20, 'getInt32'),
  ...oneToFour(24, 'getUint32'),
  ...oneToFour(HALF1, 'getUint16'),
  [TEN_BITS, ['getInt32', 1]],
  [9, ['getUint8', 4]],
  [28, ['getInt8', 4]],
  [29, ['getInt8', 4, 127]],
  [30, ['getUint8', 4, 255]],
  [31, ['getInt16', 2, 32_767]],
  [32, ['getInt16', 4, 32_767]],
  [33, ['getUint16', 2, 65_535]],
  [34, ['getUint16', 4, 65_535]],
  ...[COLOUR, ARGB, ABGR].map((type): [number, ElementType] => [type, ['getUint8', 4, 255]]),
]);

/** A packed colour is one 32-bit word, so the order of its bytes goes with the file's. */
const PACKED_LANES = new Map([
  [ABGR, [0, 1, 2, 3]],
  [ARGB, [2, 1, 0, 3]],
  [COLOUR, [2, 1, 0, 3]],
]);

type Element = Record<'buffer' | 'type' | 'semantic' | 'offset' | 'index', number>;

/** The chunks that hold vertices. `open` gives the geometry that a new run of them is for. */
export function geometryReaders(file: Chunks, open: () => Geometry): ChunkReaders {
  let [geometry, count, elements]: [Geometry | undefined, number, Element[]] = [undefined, 0, []];
  let [buffer, stride] = [0, 0];
  const start = (): void => {
    [geometry, count, elements] = [open(), file.u32(), []];
  };

  const store = (data: DataView, { type, semantic, offset, index }: Omit<Element, 'buffer'>): void => {
    const own = file.owner(geometry);
    const read = (size: number): Float32Array => readElement(file, data, count, type, offset, size);
    if (semantic === POSITION && index === 0) own.positions = read(3);
    else if (semantic === NORMAL && index === 0) own.normals = read(3);
    else if (semantic === TANGENT && index === 0) own.tangents = read(4);
    else if ((semantic === DIFFUSE || semantic === SPECULAR) && index === 0)
      own.colourSets[semantic - DIFFUSE] = read(4);
    else if (semantic === UV && index < MOST_UV_SETS) {
      const uvs = (own.uvSets[index] = read(2));
      // Only the first version of the format has v = 0 at the bottom.
      if (file.version !== '1.10') for (let v = 1; v < uvs.length; v += 2) uvs[v] = 1 - uvs[v];
    }
  };

  if (file.version === '1.10' || file.version === '1.20') {
    const readList = (semantic: number, type: number, words: number, index = 0): void =>
      store(file.block(4 * words * count), { semantic, type, index, offset: 0 });
    return {
      0x5000: () => {
        start();
        readList(POSITION, FLOAT3, 3);
      },
      0x5100: () => readList(NORMAL, FLOAT3, 3),
      0x5200: () => readList(DIFFUSE, COLOUR, 1),
      0x5300: () => {
        const size = file.u16();
        readList(UV, FLOAT1 + size - 1, size, geometry?.uvSets.length);
      },
    };
  }
  return {
    0x5000: start,
    0x5100: () => undefined,
    0x5110: () =>
      elements.push({
        buffer: file.u16(),
        type: file.u16(),
        semantic: file.u16(),
        offset: file.u16(),
        index: file.u16(),
      }),
    0x5200: () => ([buffer, stride] = [file.u16(), file.u16()]),
    0x5210: () => {
      const data = file.block(count * stride);
      for (const element of elements) if (element.buffer === buffer) store(data, element);
    },
  };
}

/** `size` floats for each vertex in a buffer. Those that the element lacks are 0. */
function readElement(
  file: Chunks,
  data: DataView,
  vertices: number,
  type: number,
  offset: number,
  size: number,
): Float32Array {
  const layout = TYPES.get(type);
  if (!layout) throw file.error(`its vertices hold values of type ${type}, which Drydock does not read`);
  const [getter, count, unit = 1] = layout;
  const [bytes, stride] = [Number(/\d+/.exec(getter)) / 8, data.byteLength / vertices];
  if (offset + bytes * count > stride) throw file.damaged('a vertex is too small for its values');
  if (type === TEN_BITS) return readTenBits(file, data, offset, stride, size);

  const lanes =
    PACKED_LANES.get(type)?.map((lane) => (file.isLittleEndian ? lane : 3 - lane)) ?? [0, 1, 2, 3].slice(0, count);
  const values = new Float32Array(size * vertices);
  for (const [index, lane] of lanes.slice(0, size).entries()) {
    for (let to = index, from = offset + bytes * lane; to < values.length; to += size, from += stride) {
      values[to] = data[getter](from, file.isLittleEndian) / unit;
    }
  }
  if (type < HALF1) return values;
  const magnitudes = halfValues();
  return values.map((bits) => (bits & 0x8000 ? -1 : 1) * magnitudes[bits & 0x7fff]);
}

/** Three signed fields of ten bits, and one of two, from the low end of a word. */
function readTenBits(file: Chunks, data: DataView, offset: number, stride: number, size: number): Float32Array {
  return new Float32Array((size * data.byteLength) / stride || 0).map((_, at) => {
    const [word, lane] = [data.getInt32(offset + stride * Math.floor(at / size), file.isLittleEndian), at % size];
    return Math.max(-1, lane === 3 ? word >> 30 : ((word << (22 - 10 * lane)) >> 22) / 511);
  });
}
