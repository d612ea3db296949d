// An accessor's values as meshopt wants them: rows of whole words, which a filter may turn into the real values on loading.
import type { GLTF } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { BYTE, elementBytesOf, FLOAT, lanesOf, SHORT, writeElements, type Format, type Values } from '../elements.ts';
import { padded } from '../write/container.ts';

export interface Rows {
  words: Int32Array;
  /** The words in a row. */
  width: number;
}

export interface Column extends Rows {
  /** What a loader gets. */
  format: Format;
  filter?: 'EXPONENTIAL' | 'OCTAHEDRAL' | 'QUATERNION';
}

/** Of the exponential filter, without the sign. */
const MANTISSA_BITS = 23;
/** The filter allows no more. */
const MOST_EXPONENT = 100;

export const countOf = ({ words, width }: Rows): number => words.length / width;
const wordsOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Int32Array =>
  byteOffset % 4 === 0
    ? new Int32Array(buffer, byteOffset, byteLength / 4)
    : new Int32Array(buffer.slice(byteOffset, byteOffset + byteLength));

export function exactColumn(values: Values, { type, componentType, normalized }: Format): Column {
  const format = { type, componentType, normalized };
  const stride = padded(elementBytesOf(format));
  return { words: wordsOf(writeElements(values, format, stride)), width: stride / 4, format };
}

/** The exponent of the largest power of two that is no more than `length`. */
export const exponentOf = (length: number): number =>
  Math.max(-MOST_EXPONENT, Math.min(MOST_EXPONENT, Math.floor(Math.log2(length))));

export function largestOf(values: Float32Array): number {
  let most = 0;
  for (let at = 0; at < values.length; at++) most = Math.max(most, Math.abs(values[at]));
  return most;
}

/** The exponent of the finest grid on which the filter can hold every one of the values, with room to round up. */
export const finestGridFor = (values: Float32Array): number =>
  Math.max(-MOST_EXPONENT, Math.floor(Math.log2(largestOf(values) * 1.001)) + 1 - MANTISSA_BITS);

export const toWord = (steps: number, exponent: number): number => (exponent << 24) | (steps & 0xffffff);
/** The same on both sides of zero, so that a mirrored half still meets the other. */
export const rounded = (value: number): number => (value < 0 ? -Math.round(-value) : Math.round(value));

export const exponentialColumn = (words: Int32Array, type: GLTF.AccessorType): Column => ({
  words,
  width: lanesOf({ type }),
  format: { type, componentType: FLOAT },
  filter: 'EXPONENTIAL',
});

/**
 * Floats rounded to multiples of `2 ** exponent`. They stay floats, so no node and no texture needs a transform to undo
 * it, and round numbers stay exact. Those that are too large for such a grid are kept as they are.
 */
export function gridColumn(values: Float32Array, type: GLTF.AccessorType, exponent: number): Column {
  if (!(exponent >= finestGridFor(values))) return exactColumn(values, { type, componentType: FLOAT });
  const [words, scale] = [new Int32Array(values.length), 2 ** -exponent];
  for (let at = 0; at < values.length; at++) words[at] = toWord(rounded(values[at] * scale), exponent);
  return exponentialColumn(words, type);
}

/** Of a column of floats. */
export function floatsOf({ words, filter }: Column): Float32Array {
  if (!filter) return new Float32Array(words.buffer, words.byteOffset, words.length);
  const floats = new Float32Array(words.length);
  for (let at = 0, exponent = 0, step = 1; at < words.length; at++) {
    if (words[at] >> 24 !== exponent) step = 2 ** (exponent = words[at] >> 24);
    floats[at] = ((words[at] << 8) >> 8) * step;
  }
  return floats;
}

/** Normals, or tangents with their sign. */
export function directionColumn(values: Float32Array, type: GLTF.AccessorType, bits: number): Column {
  const [lanes, stride] = [lanesOf({ type }), bits > 8 ? 8 : 4];
  const inFours = writeElements(values, { type, componentType: FLOAT }, 16);
  const floats = new Float32Array(inFours.buffer, inFours.byteOffset, inFours.length / 4);
  const words = wordsOf(MeshoptEncoder.encodeFilterOct(floats, values.length / lanes, stride, bits));
  const format = { type, componentType: bits > 8 ? SHORT : BYTE, normalized: true };
  return { words, width: stride / 4, format, filter: 'OCTAHEDRAL' };
}

/** The sign of each may change. */
export function rotationColumn(values: Float32Array): Column {
  const words = wordsOf(MeshoptEncoder.encodeFilterQuat(values, values.length / 4, 8, 16));
  return { words, width: 2, format: { type: 'VEC4', componentType: SHORT, normalized: true }, filter: 'QUATERNION' };
}

/** The rows that are named, in that order. */
export function withRows(column: Column, rows: Uint32Array): Column {
  const { words, width } = column;
  const picked = new Int32Array(width * rows.length);
  for (let row = 0; row < rows.length; row++)
    for (let lane = 0; lane < width; lane++) picked[width * row + lane] = words[width * rows[row] + lane];
  return { ...column, words: picked };
}
