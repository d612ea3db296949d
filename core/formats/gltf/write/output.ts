import type { GLTF } from '@gltf-transform/core';
import { getOrInsert } from '../../../memoize.ts';
import type { Extras } from '../../../model/details.ts';
import { append, GlbBuffer } from './buffer.ts';
import { packGlb } from './container.ts';

const LISTS = [
  'nodes',
  'meshes',
  'cameras',
  'skins',
  'animations',
  'materials',
  'textures',
  'samplers',
  'images',
  'accessors',
  'bufferViews',
] as const;
type Lists = Required<Pick<GLTF.IGLTF, (typeof LISTS)[number]>>;

const emptyLists = (): Lists => Object.fromEntries(LISTS.map((name) => [name, []])) as Record<keyof Lists, []>;

/**
 * The GLB being made, as plain JSON and the arrays that it names. Through glTF-Transform's document, with its graph
 * and its events, a folder of small models took a third longer.
 */
export class Output extends GlbBuffer {
  readonly warnings = new Set<string>();
  readonly scene: number[] = [];
  readonly lights: object[] = [];
  private readonly extensions = new Set<string>();
  private readonly shared = new Map<string, number>();

  constructor(override readonly lists = emptyLists()) {
    super(lists);
  }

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

  toBytes(asset: Omit<GLTF.IAsset, 'version'>, extras?: Extras): Uint8Array {
    const lists = Object.entries({ ...this.lists, extensionsUsed: [...this.extensions] });
    const json = {
      asset: { generator: asset.generator, version: '2.0', ...asset },
      scene: 0,
      scenes: [{ nodes: this.scene, extras }],
      extensions: this.lights.length > 0 ? { KHR_lights_punctual: { lights: this.lights } } : undefined,
      // glTF allows no empty list.
      ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)),
      buffers: [{ byteLength: this.byteLength }],
    };
    return packGlb(JSON.stringify(json), this.pieces);
  }
}
