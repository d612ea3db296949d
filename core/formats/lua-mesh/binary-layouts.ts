import { enforceLimit, LIMITS } from '../../limits.ts';

/** Where the two arrays of a binary mesh lie. */
export interface MeshLayout {
  description: string;
  vertexCount: number;
  vertexStart: number;
  stride: number;
  indexCount: number;
  indexStart: number;
  indexBytes: number;
}

type Part = 'vertex count' | 'index count' | 'width flag' | 'vertices' | 'indices';

interface Form {
  parts: Part[];
  countBytes: number;
  indexBytes: number;
  stride: number;
  isAligned: boolean;
}

/** A position; a position and RGBA bytes; a position, UV, normal, tangent and bitangent. */
export const STRIDES = { plain: 12, coloured: 16, full: 56 };

const ORDERS: Part[][] = [
  ['vertex count', 'index count', 'vertices', 'indices'],
  ['vertex count', 'vertices', 'index count', 'indices'],
  ['vertex count', 'index count', 'indices', 'vertices'],
  ['index count', 'vertex count', 'indices', 'vertices'],
  ['index count', 'indices', 'vertex count', 'vertices'],
];

/** Made at the first need, since every command loads this file. */
let forms: Form[] | undefined;

const allForms = (): Form[] =>
  ORDERS.flatMap((order) => [order, ...withFlag(order)]).flatMap((parts) =>
    [2, 4].flatMap((countBytes) =>
      [2, 4].flatMap((indexBytes) =>
        Object.values(STRIDES).flatMap((stride) =>
          [false, true].map((isAligned) => ({ parts, countBytes, indexBytes, stride, isAligned })),
        ),
      ),
    ),
  );

/** The file stores no layout, so each known one is tried. Those that would read the same arrays count as one. */
export function fittingLayouts(bytes: Uint8Array): MeshLayout[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const distinct = new Map<string, MeshLayout>();
  for (const form of (forms ??= allForms())) {
    const layout = measure(view, form);
    if (!layout) continue;
    const key = JSON.stringify({ ...layout, description: '' });
    if (!distinct.has(key)) distinct.set(key, layout);
  }
  return [...distinct.values()].filter((layout) => makesSense(view, layout));
}

export function indicesOf(view: DataView, { indexCount, indexStart, indexBytes }: MeshLayout): Uint32Array {
  return new Uint32Array(indexCount).map((_, at) => wholeAt(view, indexStart + at * indexBytes, indexBytes));
}

/** `size` floats of each vertex, from `offset` bytes into it. */
export function floatsOf(view: DataView, layout: MeshLayout, offset: number, size: number): Float32Array {
  const { vertexCount, vertexStart, stride } = layout;
  return new Float32Array(size * vertexCount).map((_, at) =>
    view.getFloat32(vertexStart + stride * Math.floor(at / size) + offset + 4 * (at % size), true),
  );
}

/** The flag is one byte, somewhere before the indices. */
function withFlag(order: Part[]): Part[][] {
  return order.slice(0, order.indexOf('indices') + 1).map((_, at) => order.toSpliced(at, 0, 'width flag'));
}

/** Undefined unless the form takes up the file exactly. */
function measure(view: DataView, { parts, countBytes, indexBytes, stride, isAligned }: Form): MeshLayout | undefined {
  const layout = { vertexCount: 0, vertexStart: 0, stride, indexCount: 0, indexStart: 0, indexBytes };
  const unitOf = {
    'vertex count': countBytes,
    'index count': countBytes,
    'width flag': 1,
    vertices: 4,
    indices: indexBytes,
  };
  let at = 0;
  for (const part of parts) {
    const unit = unitOf[part];
    if (isAligned) at = Math.ceil(at / unit) * unit;
    if (at + unit > view.byteLength) return undefined;
    if (part === 'width flag' && ![0, 1, indexBytes, 8 * indexBytes].includes(view.getUint8(at))) return undefined;
    if (part === 'vertex count') layout.vertexCount = wholeAt(view, at, unit);
    if (part === 'index count') layout.indexCount = wholeAt(view, at, unit);
    if (part === 'vertices') [layout.vertexStart, at] = [at, at + stride * layout.vertexCount];
    else if (part === 'indices') [layout.indexStart, at] = [at, at + indexBytes * layout.indexCount];
    else at += unit;
  }
  const description = `${parts.join(', ')} (${stride} bytes a vertex, ${indexBytes} an index)`;
  return at === view.byteLength && layout.indexCount % 3 === 0 ? { ...layout, description } : undefined;
}

/** Indices read as floats are absurdly small, and floats read as indices are out of range or all alike. */
function makesSense(view: DataView, layout: MeshLayout): boolean {
  enforceLimit(LIMITS.triangles, layout.indexCount / 3);
  const indices = indicesOf(view, layout);
  const isTriangle = (index: number, at: number): boolean =>
    at % 3 === 0 && new Set([index, indices[at + 1], indices[at + 2]]).size === 3;
  const isCoordinate = (value: number): boolean => value === 0 || (Math.abs(value) > 1e-36 && Math.abs(value) < 1e9);
  return (
    indices.every((index) => index < layout.vertexCount) &&
    indices.some(isTriangle) &&
    floatsOf(view, layout, 0, 3).every(isCoordinate)
  );
}

function wholeAt(view: DataView, at: number, bytes: number): number {
  return bytes === 2 ? view.getUint16(at, true) : view.getUint32(at, true);
}
