// How glTF stores the numbers of an accessor.
import type { GLTF } from '@gltf-transform/core';

export type Values = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;
export type Format = Pick<GLTF.IAccessor, 'type' | 'componentType' | 'normalized'>;

export const [BYTE, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT, FLOAT] = [
  5120, 5121, 5122, 5123, 5125, 5126,
] as const;

interface ArrayType {
  BYTES_PER_ELEMENT: number;
  new (length: number): Values;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Values;
}

/** With the least and the greatest number that each holds. */
const COMPONENTS: Record<number, [ArrayType, number, number]> = {
  [BYTE]: [Int8Array, -128, 127],
  [UNSIGNED_BYTE]: [Uint8Array, 0, 255],
  [SHORT]: [Int16Array, -32768, 32767],
  [UNSIGNED_SHORT]: [Uint16Array, 0, 65535],
  [UNSIGNED_INT]: [Uint32Array, 0, 2 ** 32 - 1],
  [FLOAT]: [Float32Array, -Infinity, Infinity],
};
const LANES: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/** By what a channel moves. */
export const KEY_TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const;
/** Of a view, by what its accessors are for. */
export const TARGETS: Record<string, number | undefined> = { vertices: 34962, offsets: 34962, indices: 34963 };

export const arrayTypeOf = (componentType: number): ArrayType => COMPONENTS[componentType][0];
export const greatestOf = (componentType: number): number => COMPONENTS[componentType][2];
export const holds = (componentType: number, value: number): boolean =>
  Number.isInteger(value) && value >= COMPONENTS[componentType][1] && value <= greatestOf(componentType);
export const lanesOf = ({ type }: Pick<Format, 'type'>): number => LANES[type];
export const elementBytesOf = (format: Format): number =>
  lanesOf(format) * arrayTypeOf(format.componentType).BYTES_PER_ELEMENT;
export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** The elements that start at `bytes`, one after another. They are copied only if they must be. */
export function readElements(bytes: Uint8Array, format: Format, count: number, stride?: number): Values {
  const [Type, size] = [arrayTypeOf(format.componentType), elementBytesOf(format)];
  const isTight = (stride ?? size) === size;
  if (isTight && bytes.byteOffset % Type.BYTES_PER_ELEMENT === 0)
    return new Type(bytes.buffer, bytes.byteOffset, count * lanesOf(format));
  const values = new Type(count * lanesOf(format));
  if (isTight) bytesOf(values).set(bytes.subarray(0, values.byteLength));
  else copyElements(bytes, stride ?? size, bytesOf(values), size, count);
  return values;
}

/** With `stride` bytes from the start of one element to the next. */
export function writeElements(values: Values, format: Format, stride: number): Uint8Array {
  const size = elementBytesOf(format);
  if (stride === size) return bytesOf(values);
  const count = values.byteLength / size;
  return copyElements(bytesOf(values), size, new Uint8Array(stride * count), stride, count);
}

function copyElements(from: Uint8Array, fromStride: number, to: Uint8Array, stride: number, count: number): Uint8Array {
  // Nearly all are laid out in whole words, which are four times quicker to copy.
  const inWords = (from.byteOffset | to.byteOffset | fromStride | stride) % 4 === 0;
  const [source, target] = [from, to].map((bytes) =>
    inWords ? new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2) : bytes,
  );
  const [sourceStep, targetStep] = [fromStride, stride].map((bytes) => (inWords ? bytes / 4 : bytes));
  const size = Math.min(sourceStep, targetStep);
  for (let element = 0; element < count; element++) {
    for (let at = 0; at < size; at++) target[element * targetStep + at] = source[element * sourceStep + at];
  }
  return to;
}

export function toFloats(values: Values, { componentType, normalized }: Format): Float32Array {
  if (values instanceof Float32Array) return values;
  const [floats, one] = [new Float32Array(values), greatestOf(componentType)];
  if (normalized) for (let at = 0; at < floats.length; at++) floats[at] = Math.max(floats[at] / one, -1);
  return floats;
}

/** Undefined if a number is out of the format's range or, where none may be rounded, between two of its steps. */
export function quantise(floats: Float32Array, format: Format, mayRound: boolean): Values | undefined {
  if (format.componentType === FLOAT) return floats;
  const [Type, least, most] = COMPONENTS[format.componentType];
  const [values, one] = [new Type(floats.length), format.normalized ? most : 1];
  for (let at = 0; at < floats.length; at++) {
    const step = Math.round(floats[at] * one);
    if (!(step >= least && step <= most && (mayRound || Math.fround(step / one) === floats[at]))) return undefined;
    values[at] = step;
  }
  return values;
}

/** The rows that are named, in that order. */
export function pickRows<List extends Values>(values: List, lanes: number, rows: ArrayLike<number>): List {
  const picked = new (values.constructor as new (length: number) => List)(lanes * rows.length);
  for (let row = 0; row < rows.length; row++)
    for (let lane = 0; lane < lanes; lane++) picked[lanes * row + lane] = values[lanes * rows[row] + lane];
  return picked;
}
