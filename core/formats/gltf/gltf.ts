import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../diagnostic.ts';
import { countingUp } from '../../geometry/attribute.ts';
import { getOrInsert } from '../../memoize.ts';
import { rangeOf } from '../../model/bounds.ts';
import {
  arrayTypeOf,
  FLOAT,
  lanesOf,
  pickRows,
  quantise,
  readElements,
  toFloats,
  UNSIGNED_INT,
  UNSIGNED_SHORT,
  type Format,
  type Values,
} from './elements.ts';
import type { LongIntegers } from './long-integers.ts';

/** Where the compressed bytes of a view are, and what they unpack to. */
export interface PackedRange {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

export const [POINTS, LINES, LINE_LOOP, TRIANGLES, TRIANGLE_FAN] = [0, 1, 2, 4, 6] as const;
/** The most that a primitive is given, where its material reads sets that it lacks. */
export const UV_SETS = 32;
export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];

export interface DracoMesh {
  bufferView: number;
  /** Draco's number for each attribute that it holds. */
  attributes: Record<string, number>;
}

export const dracoMeshOf = ({ extensions }: GLTF.IMeshPrimitive): DracoMesh | undefined =>
  extensions?.[DRACO] as DracoMesh | undefined;

export function packedRangeOf({ extensions }: GLTF.IBufferView): PackedRange | undefined {
  return extensions && (MESHOPT.map((name) => extensions[name]).find(Boolean) as PackedRange | undefined);
}

/**
 * A glTF as it was read: its JSON, and the bytes that this names. It is amended in place, so all that no step touches
 * is written as it came, whether or not Drydock understands it. Bytes and values are replaced, and never changed.
 */
export class Gltf {
  /** By view, as the file has them. */
  readonly stored = new Map<GLTF.IBufferView, Uint8Array>();
  /** Those of the compressed views. */
  readonly unpacked = new Map<GLTF.IBufferView, Uint8Array>();
  /** The accessors that were given values, and are in no view yet. Each says whether it is to be sparse. */
  readonly unstored = new Map<GLTF.IAccessor, { isSparse: boolean }>();
  /** The views that hold bytes which are no longer wanted. */
  readonly vacated = new Set<GLTF.IBufferView>();
  private readonly values = new Map<GLTF.IAccessor, Values>();
  private readonly floats = new Map<GLTF.IAccessor, Float32Array>();

  constructor(
    readonly json: GLTF.IGLTF,
    buffers: Uint8Array[],
    readonly longIntegers: LongIntegers,
  ) {
    for (const view of json.bufferViews ?? []) {
      const { buffer, byteOffset = 0, byteLength } = packedRangeOf(view) ?? view;
      this.stored.set(view, buffers[buffer].subarray(byteOffset, byteOffset + byteLength));
    }
  }

  get primitives(): GLTF.IMeshPrimitive[] {
    return (this.json.meshes ?? []).flatMap((mesh) => mesh.primitives);
  }

  accessor(index: number): GLTF.IAccessor {
    return (this.json.accessors ?? [])[index];
  }

  view(index: number): GLTF.IBufferView {
    return (this.json.bufferViews ?? [])[index];
  }

  bytesOf(index: number): Uint8Array {
    const view = this.view(index);
    return this.unpacked.get(view) ?? this.stored.get(view) ?? new Uint8Array();
  }

  /** Whether its values can be seen without a decoder, as the validator sees them. */
  isPlain(accessor: GLTF.IAccessor): boolean {
    if (accessor.bufferView !== undefined) return !packedRangeOf(this.view(accessor.bufferView));
    return accessor.sparse !== undefined || this.unstored.has(accessor);
  }

  valuesOf(accessor: GLTF.IAccessor): Values {
    return getOrInsert(this.values, accessor, () => this.read(accessor));
  }

  floatsOf(accessor: GLTF.IAccessor): Float32Array {
    return getOrInsert(this.floats, accessor, () => toFloats(this.valuesOf(accessor), accessor));
  }

  floatsAt(index: number): Float32Array {
    return this.floatsOf(this.accessor(index));
  }

  /** Its indices, or else its `count` vertices in order. */
  cornersOf({ indices }: GLTF.IMeshPrimitive, count: number): Uint32Array {
    const stored = indices === undefined ? countingUp(count) : this.valuesOf(this.accessor(indices));
    return stored instanceof Uint32Array ? stored : new Uint32Array(stored);
  }

  /** For an accessor whose values Draco holds. */
  supply(accessor: GLTF.IAccessor, values: Values): void {
    this.values.set(accessor, values);
  }

  /** Takes it out of its view. */
  setValues(accessor: GLTF.IAccessor, values: Values, format: Format = accessor): void {
    const { type, componentType, normalized } = format;
    this.unstored.set(accessor, { isSparse: this.isSparse(accessor) });
    if (accessor.bufferView !== undefined) this.vacated.add(this.view(accessor.bufferView));
    const range = (accessor.min ?? accessor.max) && rangeOf(values, lanesOf(format));
    const place = { bufferView: undefined, byteOffset: undefined, sparse: undefined };
    Object.assign(accessor, { type, componentType, normalized, count: values.length / lanesOf(format) }, place, range);
    this.values.set(accessor, values);
    this.floats.delete(accessor);
  }

  /** In the accessor's format if that holds them, and else as floats. */
  setFloats(accessor: GLTF.IAccessor, floats: Float32Array, { mayRound = true } = {}): void {
    const values = quantise(floats, accessor, mayRound);
    this.setValues(accessor, values ?? floats, values ? accessor : { type: accessor.type, componentType: FLOAT });
  }

  /** A new accessor like an old one, with these values or else with the same. */
  copy(index: number, values?: Values, format?: Format): number {
    const old = this.accessor(index);
    const copy = { ...old, bufferView: undefined, byteOffset: undefined, sparse: undefined };
    this.values.set(copy, this.valuesOf(old));
    this.unstored.set(copy, { isSparse: this.isSparse(old) });
    if (values) this.setValues(copy, values, format);
    return (this.json.accessors ??= []).push(copy) - 1;
  }

  /** A copy with only the rows that are named, in that order. */
  pick(index: number, rows: ArrayLike<number>): number {
    const old = this.accessor(index);
    return this.copy(index, pickRows(this.valuesOf(old), lanesOf(old), rows));
  }

  add(values: Values, format: Format): number {
    const accessor = { ...format, count: 0 };
    this.setValues(accessor, values);
    return (this.json.accessors ??= []).push(accessor) - 1;
  }

  addIndices(indices: Uint32Array): number {
    // The greatest number of a type restarts a strip.
    const isShort = indices.every((index) => index < 65535);
    const componentType = isShort ? UNSIGNED_SHORT : UNSIGNED_INT;
    return this.add(isShort ? new Uint16Array(indices) : indices, { type: 'SCALAR', componentType });
  }

  addView(bytes: Uint8Array, more: Partial<GLTF.IBufferView> = {}): number {
    const view = { buffer: 0, byteLength: bytes.length, ...more };
    this.stored.set(view, bytes);
    return (this.json.bufferViews ??= []).push(view) - 1;
  }

  setBytes(view: GLTF.IBufferView, bytes: Uint8Array): void {
    view.byteLength = bytes.length;
    this.stored.set(view, bytes);
  }

  addImage(name: string, bytes: Uint8Array): number {
    return (this.json.images ??= []).push({ name, bufferView: this.addView(bytes) }) - 1;
  }

  addTexture(texture: GLTF.ITexture): number {
    return (this.json.textures ??= []).push(texture) - 1;
  }

  declare(extension: string, { isRequired = false } = {}): void {
    for (const list of isRequired ? (['extensionsUsed', 'extensionsRequired'] as const) : (['extensionsUsed'] as const))
      if (!this.json[list]?.includes(extension)) (this.json[list] ??= []).push(extension);
  }

  undeclare(extension: string): void {
    for (const list of ['extensionsUsed', 'extensionsRequired'] as const) {
      const others = this.json[list]?.filter((name) => name !== extension);
      this.json[list] = others?.length ? others : undefined;
    }
  }

  private isSparse(accessor: GLTF.IAccessor): boolean {
    return (
      this.unstored.get(accessor)?.isSparse ?? (accessor.sparse !== undefined && accessor.bufferView === undefined)
    );
  }

  private read(accessor: GLTF.IAccessor): Values {
    const { bufferView, byteOffset, count, sparse } = accessor;
    const lanes = lanesOf(accessor);
    const base =
      bufferView === undefined
        ? new (arrayTypeOf(accessor.componentType))(lanes * count)
        : readElements(
            this.bytesOf(bufferView).subarray(byteOffset),
            accessor,
            count,
            this.view(bufferView).byteStride,
          );
    if (!sparse) return base;

    const [rows, changes] = [
      { ...sparse.indices, type: 'SCALAR' as const },
      { ...accessor, byteOffset: 0, ...sparse.values },
    ].map((run) => readElements(this.bytesOf(run.bufferView).subarray(run.byteOffset), run as Format, sparse.count));
    const values = bufferView === undefined ? base : base.slice();
    rows.forEach((row, at) => {
      if (!(row >= 0 && row < count))
        throw new InputError(`a sparse accessor of ${count} elements changes number ${row}`);
      for (let lane = 0; lane < lanes; lane++) values[lanes * row + lane] = changes[lanes * at + lane];
    });
    return values;
  }
}
