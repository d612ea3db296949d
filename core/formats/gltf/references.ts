// Each place where a glTF names an accessor, a view, a texture, an image or a sampler by its number.
import type { GLTF } from '@gltf-transform/core';
import { groupBy } from '../../group-by.ts';
import { POINTER } from './extensions.ts';
import { DRACO } from './gltf.ts';
import { instanceAttributesOf } from './nodes.ts';

/** The number is `owner[key]`. */
export interface Reference {
  owner: Record<string, number>;
  key: string;
}

type Use =
  | { use: 'vertices' | 'offsets' | 'indices'; primitive: GLTF.IMeshPrimitive }
  | { use: 'instances' | 'times' | 'keys' | 'binds' };

export type AccessorReference = Reference & Use;

function named(owner: unknown, key: string): Reference[] {
  const numbers = owner as Reference['owner'] | undefined;
  return typeof numbers?.[key] === 'number' ? [{ owner: numbers, key }] : [];
}
const allOf = (owner: object = {}): Reference[] => Object.keys(owner).flatMap((key) => named(owner, key));

export function accessorReferences(json: GLTF.IGLTF): AccessorReference[] {
  const { meshes = [], nodes = [], skins = [], animations = [] } = json;
  const references: AccessorReference[] = [];
  const add = (found: Reference[], use: Use): void =>
    found.forEach((each) => references.push(Object.assign(each, use)));
  for (const primitive of meshes.flatMap((mesh) => mesh.primitives)) {
    add(allOf(primitive.attributes), { use: 'vertices', primitive });
    add((primitive.targets ?? []).flatMap(allOf), { use: 'offsets', primitive });
    add(named(primitive, 'indices'), { use: 'indices', primitive });
  }
  for (const node of nodes) add(allOf(instanceAttributesOf(node)), { use: 'instances' });
  for (const skin of skins) add(named(skin, 'inverseBindMatrices'), { use: 'binds' });
  for (const sampler of animations.flatMap(({ samplers }) => samplers ?? [])) {
    add(named(sampler, 'input'), { use: 'times' });
    add(named(sampler, 'output'), { use: 'keys' });
  }
  return references;
}

/** Wherever they lie in a material or its extensions, with the way to each, as an animation spells it. */
export function textureInfosOf(
  owner: object,
  way = '',
): { owner: Record<string, unknown>; key: string; way: string; info: GLTF.ITextureInfo }[] {
  return Object.entries(owner).flatMap(([key, value]: [string, unknown]) => {
    if (key === 'extras' || typeof value !== 'object' || value === null) return [];
    if (!/texture$/i.test(key) || !('index' in value)) return textureInfosOf(value, `${way}/${key}`);
    return { owner: owner as Record<string, unknown>, key, way: `${way}/${key}`, info: value as GLTF.ITextureInfo };
  });
}

/** The plain image of a texture, and then those that its extensions offer. */
export const imageReferencesOf = (texture: GLTF.ITexture): Reference[] =>
  [texture, ...Object.values(texture.extensions ?? {})].flatMap((offer) => named(offer, 'source'));

/** What a channel moves, as a JSON pointer. */
export function pointerOf({ target }: GLTF.IAnimationChannel): string {
  const pointer = (target.extensions?.[POINTER] as { pointer?: unknown } | undefined)?.pointer;
  return typeof pointer === 'string' ? pointer : `/nodes/${target.node}/${target.path}`;
}

/** By the number of each material that a clip moves, the pointers to what moves in it. */
export function materialPointersOf({ animations = [] }: GLTF.IGLTF): Map<number, string[]> {
  const pointers = animations.flatMap(({ channels }) => channels.map(pointerOf));
  const own = pointers.filter((pointer) => /^\/materials\/\d+\//.test(pointer));
  return groupBy(own, (pointer) => Number(pointer.split('/')[2]));
}

/** No list is named from one that comes after it here. */
export const REFERENCES = {
  textures: ({ materials = [] }) => textureInfosOf(materials).flatMap(({ info }) => named(info, 'index')),
  images: ({ textures = [] }) => textures.flatMap(imageReferencesOf),
  samplers: ({ textures = [] }) => textures.flatMap((texture) => named(texture, 'sampler')),
  accessors: accessorReferences,
  bufferViews: ({ accessors = [], images = [], meshes = [] }) =>
    [
      ...accessors.flatMap((accessor) => [accessor, accessor.sparse?.indices, accessor.sparse?.values]),
      ...images,
      ...meshes.flatMap(({ primitives }) => primitives.map(({ extensions }) => extensions?.[DRACO])),
    ].flatMap((owner) => named(owner, 'bufferView')),
} satisfies Record<string, (json: GLTF.IGLTF) => Reference[]>;
