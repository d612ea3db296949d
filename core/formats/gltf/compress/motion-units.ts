import type { GLTF } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { rangeOf } from '../../../model/bounds.ts';
import { greatestOf } from '../elements.ts';
import type { Gltf } from '../gltf.ts';
import { largestOf } from './column.ts';

const scaleOf = (matrix: ArrayLike<number>): number => Math.max(...mat4.getScaling([0, 0, 0], matrix as mat4));

/** For each node, the size of the file's middling mesh, in the units of that node's translation. Zero if there is none. */
export function motionUnitsOf(gltf: Gltf): number[] {
  const { nodes = [], meshes = [], skins = [], animations = [] } = gltf.json;
  // The most that each node ever scales by.
  const scales = nodes.map(({ matrix, scale = [1] }) => (matrix ? scaleOf(matrix) : Math.max(...scale.map(Math.abs))));
  for (const { channels, samplers } of animations)
    for (const { target, sampler } of channels)
      if (target.path === 'scale' && target.node !== undefined)
        scales[target.node] = Math.max(scales[target.node], largestOf(gltf.floatsAt(samplers[sampler].output)));

  const inner = new Set(nodes.flatMap(({ children = [] }) => children));
  const above = new Map([...nodes.keys()].filter((node) => !inner.has(node)).map((root) => [root, 1]));
  for (const [node, scale] of above)
    for (const child of nodes[node].children ?? []) above.set(child, scale * scales[node]);
  const inWorld = (node: number): number => (above.get(node) ?? 1) * scales[node];

  const meshSizes = meshes.map((mesh) => sizeOf(gltf, mesh));
  const sizes = nodes.flatMap(({ mesh, skin }, node) => {
    if (mesh === undefined) return [];
    if (skin === undefined) return meshSizes[mesh] * inWorld(node);
    const { joints, inverseBindMatrices: binds } = skins[skin];
    return meshSizes[mesh] * inWorld(joints[0]) * (binds === undefined ? 1 : scaleOf(gltf.floatsAt(binds)));
  });
  const middling = sizes.sort((a, b) => a - b)[(sizes.length - 1) >> 1] ?? 0;
  return nodes.map((_, node) => middling / (above.get(node) || Infinity));
}

function sizeOf(gltf: Gltf, { primitives }: GLTF.IMesh): number {
  const ends = primitives.flatMap(({ attributes }) => {
    const accessor = gltf.accessor(attributes.POSITION ?? -1) as GLTF.IAccessor | undefined;
    const one = accessor?.normalized ? greatestOf(accessor.componentType) : 1;
    return [...(accessor?.min ?? []), ...(accessor?.max ?? [])].map((value) => value / one);
  });
  const { min, max } = rangeOf(Float32Array.from(ends), 3);
  return Math.max(0, ...max.map((most, lane) => most - min[lane]));
}
