import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../diagnostic.ts';
import { memoize } from '../../memoize.ts';
import type { Warn } from '../../asset/asset.ts';

type Named<Entry> = Record<string, Entry>;
type OldMaterial = { values?: { diffuse?: string | number[] }; doubleSided?: boolean };

/** glTF 1 keeps its lists by name, where glTF 2 has numbers. */
interface Version1 {
  accessors?: Named<Omit<GLTF.IAccessor, 'bufferView'> & { bufferView: string; byteStride?: number }>;
  animations?: Named<{
    channels: { sampler: string; target: { id: string; path: GLTF.AnimationChannelTargetPath } }[];
    parameters?: Named<string>;
    samplers: Named<{ input: string; output: string }>;
  }>;
  buffers?: Named<GLTF.IBuffer>;
  bufferViews?: Named<Omit<GLTF.IBufferView, 'buffer'> & { buffer: string }>;
  images?: Named<{ uri: string; extensions?: { KHR_binary_glTF?: { bufferView: string } } }>;
  materials?: Named<OldMaterial & { name?: string; extensions?: { KHR_materials_common?: OldMaterial } }>;
  meshes?: Named<{
    name?: string;
    primitives: { attributes: Named<string>; indices?: string; material?: string; mode?: GLTF.MeshPrimitiveMode }[];
  }>;
  nodes?: Named<Omit<GLTF.INode, 'children' | 'skin'> & { children?: string[]; meshes?: string[]; skin?: string }>;
  scene?: string;
  scenes?: Named<{ nodes: string[] }>;
  textures?: Named<{ source: string }>;
}
type List = Exclude<keyof Version1, 'scene'>;

const GLB_BUFFER = 'binary_glTF';

/** Keeps the geometry, the node animation and the diffuse colour or map. */
export function upgradeVersion1(json: object, warn: Warn): GLTF.IGLTF {
  warn('this is glTF 1: its shaders and skins are left out');
  const old = json as Version1;
  const numbersIn = memoize((list: List) => new Map(Object.keys(old[list] ?? {}).map((key, index) => [key, index])));
  const numberOf = (list: List, name: string): number => {
    if (typeof name !== 'string') throw new TypeError(`no name for one of the ${list}`);
    const number = numbersIn(list).get(name);
    if (number === undefined) throw new InputError(`"${name}" is not among its ${list}`);
    return number;
  };
  const optional = (list: List, name?: string): number | undefined =>
    name === undefined ? name : numberOf(list, name);

  const views = Object.values(old.bufferViews ?? {}).map((view) => ({
    ...view,
    buffer: numberOf('buffers', view.buffer),
  }));
  const meshes: GLTF.IMesh[] = [];
  const primitivesOf = (mesh: string): GLTF.IMeshPrimitive[] =>
    (old.meshes?.[mesh]?.primitives ?? []).map(({ attributes, indices, material, mode }) => ({
      attributes: Object.fromEntries(
        Object.entries(attributes).map(([key, name]) => [key, numberOf('accessors', name)]),
      ),
      indices: optional('accessors', indices),
      material: optional('materials', material),
      mode,
    }));
  return {
    asset: { version: '2.0' },
    buffers: Object.entries(old.buffers ?? {}).map(([name, buffer]) =>
      name === GLB_BUFFER ? { byteLength: 0 } : buffer,
    ),
    bufferViews: views,
    // The stride has moved from the accessor to the view, so each accessor gets a view of its own.
    accessors: Object.values(old.accessors ?? {}).map(({ byteStride, bufferView, ...accessor }) => ({
      ...accessor,
      bufferView:
        views.push({ ...views[numberOf('bufferViews', bufferView)], byteStride: byteStride || undefined }) - 1,
    })),
    images: Object.values(old.images ?? {}).map(({ uri, extensions }) => ({
      uri,
      bufferView: optional('bufferViews', extensions?.KHR_binary_glTF?.bufferView),
    })),
    textures: Object.values(old.textures ?? {}).map(({ source }) => ({ source: numberOf('images', source) })),
    materials: Object.entries(old.materials ?? {}).map(([id, material]) => {
      const { values: { diffuse } = {}, doubleSided } = material.extensions?.KHR_materials_common ?? material;
      const base =
        typeof diffuse === 'string'
          ? { baseColorTexture: { index: numberOf('textures', diffuse) } }
          : { baseColorFactor: diffuse && [...diffuse, 1].slice(0, 4) };
      return { name: material.name ?? id, doubleSided, pbrMetallicRoughness: { ...base, metallicFactor: 0 } };
    }),
    nodes: Object.entries(old.nodes ?? {}).map(([id, { children, meshes: own, skin: _, ...node }]) => ({
      name: id,
      ...node,
      children: children?.length ? children.map((child) => numberOf('nodes', child)) : undefined,
      mesh: own && meshes.push({ primitives: own.flatMap(primitivesOf) }) - 1,
    })),
    meshes,
    scene: optional('scenes', old.scene),
    scenes: Object.values(old.scenes ?? {}).map(({ nodes }) => ({
      nodes: nodes.map((node) => numberOf('nodes', node)),
    })),
    // All the animations play together.
    animations: [joinAnimations(old, numberOf)].filter(({ channels }) => channels.length > 0),
  };
}

function joinAnimations(
  { animations = {} }: Version1,
  numberOf: (list: List, name: string) => number,
): GLTF.IAnimation {
  const joined: GLTF.IAnimation = { channels: [], samplers: [] };
  for (const { channels, samplers, parameters } of Object.values(animations)) {
    for (const { sampler, target } of channels) {
      if (!Object.hasOwn(samplers, sampler)) throw new InputError('an animation names a sampler that is not there');
      const [input, output] = [samplers[sampler].input, samplers[sampler].output].map((name) =>
        numberOf('accessors', parameters?.[name] ?? name),
      );
      const node = numberOf('nodes', target.id);
      joined.channels.push({
        sampler: joined.samplers.push({ input, output }) - 1,
        target: { node, path: target.path },
      });
    }
  }
  return joined;
}
