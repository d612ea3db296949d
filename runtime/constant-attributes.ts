import { InstancedBufferAttribute, type BufferAttribute } from 'three';

/** What an effect reads where a model has nothing. */
export const ATTRIBUTE_DEFAULTS = {
  normal: [0, 0, 1],
  tangent: [1, 0, 0, 1],
  color: [1, 1, 1],
  uv: [0, 0],
  uv1: [0, 0],
  uv2: [0, 0],
  uv3: [0, 0],
};

/**
 * One value for every vertex. A material's `defaultAttributeValues` will not do: they belong to the whole context, and
 * three.js sets them only once, so one program would read what another had left.
 */
export function constantAttribute(value: number[], instances = 1): BufferAttribute {
  const values = new Float32Array(value.length * instances).map((_, at) => value[at % value.length]);
  return new InstancedBufferAttribute(values, value.length);
}

export function defaultAttributes(instances = 1): Record<string, BufferAttribute> {
  return Object.fromEntries(
    Object.entries(ATTRIBUTE_DEFAULTS).map(([name, value]) => [name, constantAttribute(value, instances)]),
  );
}
