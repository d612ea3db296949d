import type { GLTF } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { concat } from '../../../concat.ts';
import { getOrInsert } from '../../../memoize.ts';
import { rangeOf } from '../../../model/bounds.ts';
import { QUANTISATION } from '../extensions.ts';
import {
  bytesOf,
  FLOAT,
  lanesOf,
  readElements,
  TARGETS,
  UNSIGNED_INT,
  UNSIGNED_SHORT,
  type Format,
  type Values,
} from '../elements.ts';
import { MESHOPT, type Gltf, type PackedRange } from '../gltf.ts';
import { countOf, floatsOf, type Column } from './column.ts';
import { mix } from './twins.ts';

/** The accessors that go into one view. Those of a kind compress well together, and each view costs JSON. */
interface Stream extends Pick<PackedRange, 'mode' | 'filter' | 'byteStride'> {
  target?: number;
  pieces: (Int32Array | Uint32Array)[];
  accessors: GLTF.IAccessor[];
  count: number;
}

type Layout = Omit<Stream, 'pieces' | 'accessors' | 'count'>;

/** In bytes. A sparse accessor has two views of its own, and meshopt has a header for each few rows of zeros. */
const COSTS = { sparse: 250, sparseRow: 10, emptyRow: 0.19 };

/** Makes accessors in views that meshopt packs. Equal ones are made once. */
export class Packer {
  private readonly streams = new Map<string, Stream>();
  private readonly known = new Map<string, { words: Int32Array | Uint32Array; index: number }[]>();

  constructor(private readonly gltf: Gltf) {}

  /** Here and below, the new accessor has the name and the extras of `old`. */
  addVertices(
    column: Column,
    old: GLTF.IAccessor,
    use: { name: string; isMorph: boolean; hasBounds: boolean },
  ): number {
    const { format } = column;
    const bounds = use.hasBounds ? rangeOf(valuesOf(column), lanesOf(format)) : undefined;
    if (column.filter === 'OCTAHEDRAL') this.gltf.declare(QUANTISATION, { isRequired: true });
    if (use.isMorph && isMostlyZero(column)) {
      const index = this.gltf.add(valuesOf(column), format);
      this.gltf.unstored.set(Object.assign(this.gltf.accessor(index), labelsOf(old), bounds), { isSparse: true });
      return index;
    }
    return this.addColumn(`${use.name} ${use.isMorph}`, column, { ...labelsOf(old), ...bounds }, TARGETS.vertices);
  }

  /** Keys, times, matrices and instances, whose rows must have no padding. Those of one `kind` are packed together. */
  addData(kind: string, column: Column, old: GLTF.IAccessor): number {
    const bounds = kind === 'times' ? rangeOf(floatsOf(column), 1) : undefined;
    return this.addColumn(kind, column, { ...labelsOf(old), ...bounds });
  }

  /** Each of `areTriangles` may come back starting at another corner. */
  addIndices(indices: Uint32Array, old: GLTF.IAccessor | undefined, areTriangles: boolean): number {
    // The greatest number of a type restarts a strip.
    const isShort = rangeOf(indices, 1).max[0] < 65535;
    const format: Format = { type: 'SCALAR', componentType: isShort ? UNSIGNED_SHORT : UNSIGNED_INT };
    const layout = {
      mode: areTriangles ? 'TRIANGLES' : 'INDICES',
      byteStride: isShort ? 2 : 4,
      target: TARGETS.indices,
    };
    return this.add('indices', layout, indices, { ...labelsOf(old), ...format, count: indices.length });
  }

  /** Gives the accessors their views. */
  *finish(): Generator<void> {
    for (const { pieces, accessors, target, count, byteStride, mode, filter } of this.streams.values()) {
      const bytes = pieces.length === 1 ? bytesOf(pieces[0]) : concat(Uint8Array, pieces.map(bytesOf));
      // Indices are gathered as words, and packed alike whatever their size.
      const packed = MeshoptEncoder.encodeGltfBuffer(bytes, count, mode === 'ATTRIBUTES' ? byteStride : 4, mode);
      const view = this.gltf.addView(packed, {
        byteLength: count * byteStride,
        byteStride: target === TARGETS.vertices ? byteStride : undefined,
        target,
        extensions: packingOf(this.gltf, packed, { byteStride, count, mode, filter }),
      });
      for (const accessor of accessors) accessor.bufferView = view;
      yield;
    }
  }

  private addColumn(kind: string, column: Column, more: Partial<GLTF.IAccessor>, target?: number): number {
    const layout = { mode: 'ATTRIBUTES', filter: column.filter, byteStride: 4 * column.width, target };
    return this.add(kind, layout, column.words, { ...more, ...column.format, count: countOf(column) });
  }

  private add(kind: string, layout: Layout, words: Int32Array | Uint32Array, accessor: GLTF.IAccessor): number {
    const { mode, filter, byteStride, target } = layout;
    const { type, componentType, normalized, min, extras, extensions } = accessor;
    const place = `${mode} ${filter} ${byteStride} ${target}`;
    const labels = (extras ?? extensions) === undefined ? '' : JSON.stringify([extras, extensions]);
    const key = `${hashOf(words)} ${place} ${type} ${componentType} ${normalized} ${!min} ${labels}`;
    const alike = getOrInsert(this.known, key, () => []);
    const twin = alike.find((other) => areEqual(other.words, words));
    if (twin) return twin.index;

    const stream = getOrInsert(this.streams, `${kind} ${place}`, () => ({
      ...layout,
      pieces: [],
      accessors: [],
      count: 0,
    }));
    accessor.byteOffset = stream.count * byteStride || undefined;
    stream.pieces.push(words);
    stream.accessors.push(accessor);
    stream.count += accessor.count;
    const index = (this.gltf.json.accessors ??= []).push(accessor) - 1;
    alike.push({ words, index });
    return index;
  }
}

/** The extensions of a packed view. A file has one of meshopt's two, which hold the same bytes. */
export function packingOf(
  gltf: Gltf,
  packed: Uint8Array,
  layout: Omit<PackedRange, 'buffer' | 'byteLength'>,
): Record<string, PackedRange> {
  const name = MESHOPT.find((each) => gltf.json.extensionsUsed?.includes(each)) ?? MESHOPT[0];
  gltf.declare(name, { isRequired: true });
  return { [name]: { buffer: 0, byteLength: packed.length, ...layout } };
}

const labelsOf = ({ name, extras, extensions }: Partial<GLTF.IAccessor> = {}): Partial<GLTF.IAccessor> => ({
  name,
  extras,
  extensions,
});

/** Of positions or their offsets, which have no filter but the exponential one. */
const valuesOf = (column: Column): Values =>
  column.format.componentType === FLOAT
    ? floatsOf(column)
    : readElements(bytesOf(column.words), column.format, countOf(column), 4 * column.width);

function hashOf(words: Int32Array | Uint32Array): number {
  let hash = words.length;
  for (let at = 0; at < words.length; at++) hash = mix(hash, words[at]);
  return hash;
}

function areEqual(first: ArrayLike<number>, second: ArrayLike<number>): boolean {
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return first.length === second.length;
}

function isMostlyZero(column: Column): boolean {
  const { words, width, filter } = column;
  const [count, mask] = [countOf(column), filter ? 0xffffff : -1];
  let used = 0;
  for (let row = 0; row < count; row++) {
    let bits = 0;
    for (let lane = 0; lane < width; lane++) bits |= words[width * row + lane];
    if (bits & mask) used++;
  }
  return used === 0 || COSTS.sparse + COSTS.sparseRow * used < COSTS.emptyRow * count;
}
