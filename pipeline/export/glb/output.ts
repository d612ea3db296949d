import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../../core/diagnostic.ts';
import { allFinite } from '../../../core/geometry/finite.ts';
import { enforceLimit, LIMITS } from '../../../core/limits.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import { version } from '../../../package.json';
import { GLB_EXTRAS, withMark } from '../../files/marks.ts';

type Values = Float32Array | Uint32Array | Uint16Array;

const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 } as const;
const COMPONENT_TYPES = { Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 } as const;
const TARGETS = { vertices: 34962, indices: 34963 } as const;
/** "glTF", "JSON" and "BIN". */
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];

const padded = (length: number): number => 4 * Math.ceil(length / 4);

/** The index that `item` gets. */
export function append<Item>(list: Item[], item: Item): number {
  return list.push(item) - 1;
}

/**
 * The GLB being made, as plain JSON and the arrays that it names. Through glTF-Transform's document, with its graph
 * and its events, a folder of small models took a third longer.
 */
export class Output {
  readonly warnings = new Set<string>();
  readonly scene: number[] = [];
  readonly lists = {
    nodes: [] as GLTF.INode[],
    meshes: [] as GLTF.IMesh[],
    skins: [] as GLTF.ISkin[],
    animations: [] as GLTF.IAnimation[],
    materials: [] as GLTF.IMaterial[],
    textures: [] as GLTF.ITexture[],
    samplers: [] as GLTF.ISampler[],
    images: [] as GLTF.IImage[],
    accessors: [] as GLTF.IAccessor[],
    bufferViews: [] as GLTF.IBufferView[],
  };
  private readonly extensions = new Set<string>();
  private readonly shared = new Map<string, number>();
  private readonly pieces: ArrayBufferView[] = [];
  private byteLength = 0;

  /** Without a parent, it goes into the scene. */
  addNode(node: GLTF.INode, parent?: number): number {
    const index = append(this.lists.nodes, node);
    (parent === undefined ? this.scene : (this.lists.nodes[parent].children ??= [])).push(index);
    return index;
  }

  /** Equal samplers, and equal textures, are listed once. */
  addShared(list: 'samplers' | 'textures', item: GLTF.ISampler | GLTF.ITexture): number {
    return getOrInsert(this.shared, list + JSON.stringify(item), () => append<object>(this.lists[list], item));
  }

  extend(owner: { extensions?: Record<string, unknown> }, name: string, values: object): void {
    this.extensions.add(name);
    owner.extensions = { ...owner.extensions, [name]: values };
  }

  addView(piece: ArrayBufferView, use?: keyof typeof TARGETS): number {
    const view = { buffer: 0, byteOffset: this.byteLength, byteLength: piece.byteLength, target: use && TARGETS[use] };
    this.pieces.push(piece);
    this.byteLength += padded(piece.byteLength);
    return append(this.lists.bufferViews, view);
  }

  /** glTF wants the bounds of positions and of times. */
  addAccessor(
    type: keyof typeof SIZES,
    values: Values,
    { use, hasBounds }: { use?: keyof typeof TARGETS; hasBounds?: boolean } = {},
  ): number {
    if (values instanceof Float32Array && !allFinite(values))
      throw new InputError('its numbers are too large for a GLB');
    return append(this.lists.accessors, {
      type,
      componentType: COMPONENT_TYPES[values[Symbol.toStringTag]],
      count: values.length / SIZES[type],
      bufferView: this.addView(values, use),
      ...(hasBounds && rangeOf(values, SIZES[type])),
    });
  }

  toBytes(): Uint8Array {
    const text = JSON.stringify(this.toJson());
    const textLength = Buffer.byteLength(text);
    const binaryStart = 28 + padded(textLength);
    enforceLimit(LIMITS.binaryBytes, binaryStart + this.byteLength);
    const file = Buffer.alloc(binaryStart + this.byteLength);
    const putWords = (offset: number, words: number[]): void =>
      words.forEach((word, at) => file.writeUInt32LE(word, offset + 4 * at));
    putWords(0, [MAGIC, 2, file.length, padded(textLength), JSON_CHUNK]);
    file.fill(' ', 20 + file.write(text, 20), binaryStart);
    putWords(binaryStart - 8, [this.byteLength, BINARY_CHUNK]);
    let offset = binaryStart;
    for (const { buffer, byteOffset, byteLength } of this.pieces) {
      file.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
      offset += padded(byteLength);
    }
    return withMark('glb', file);
  }

  private toJson(): GLTF.IGLTF {
    const lists = Object.entries({ ...this.lists, extensionsUsed: [...this.extensions] });
    return {
      asset: { generator: `Drydock ${version}`, version: '2.0', extras: GLB_EXTRAS },
      scene: 0,
      scenes: [{ nodes: this.scene }],
      // glTF allows no empty list.
      ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)),
      buffers: [{ byteLength: this.byteLength }],
    };
  }
}

function rangeOf(values: Values, size: number): { min: number[]; max: number[] } {
  const [min, max]: number[][] = [[], []];
  for (let lane = 0; lane < size; lane++) {
    let least = Infinity;
    let most = -Infinity;
    for (let at = lane; at < values.length; at += size) {
      if (values[at] < least) least = values[at];
      if (values[at] > most) most = values[at];
    }
    min.push(least);
    max.push(most);
  }
  return { min, max };
}
