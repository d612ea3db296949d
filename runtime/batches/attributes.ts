import { BufferAttribute } from 'three';
import type { LoosePart, Mesh } from '../../core/model/model.ts';
import { constantAttribute, defaultAttributes } from '../constant-attributes.ts';
import type { Attributes } from './batch.ts';

/** What stands in for all that a shape may lack, in up to this many instances. */
export function standInsFor(instances: number): Attributes {
  return {
    ...defaultAttributes(instances),
    no_direction: constantAttribute([0, 0, 0, 0], instances),
    uv_none: constantAttribute([0, 0], instances),
  };
}

export function attributesOfMesh(mesh: Mesh, uvSets: BufferAttribute[], standIns: Attributes): Attributes {
  const tangent = mesh.tangents && new BufferAttribute(mesh.tangents, 4);
  return {
    ...standIns,
    position: new BufferAttribute(mesh.positions, 3),
    normal: new BufferAttribute(mesh.normals, 3),
    ...(tangent && { tangent }),
    map_tangent: tangent ?? standIns.no_direction,
    color: coloursOf(mesh) ?? standIns.color,
    // For effects, a set that the model lacks reads as the first. Having them all here also lets disposing free them.
    ...Object.fromEntries(
      Array.from({ length: uvSets.length && Math.max(4, uvSets.length) }, (_, set) => [
        `uv${set || ''}`,
        uvSets[set] ?? uvSets[0],
      ]),
    ),
  };
}

export function attributesOfLoose(part: LoosePart, standIns: Attributes): Attributes {
  return {
    position: new BufferAttribute(part.positions, 3),
    normal: part.normals ? new BufferAttribute(part.normals, 3) : standIns.no_direction,
    color: coloursOf(part) ?? standIns.color,
  };
}

/** A shader reads an alpha of 1 from three numbers. */
function coloursOf({ colours, alphas }: Pick<Mesh, 'colours' | 'alphas'>): BufferAttribute | undefined {
  if (!alphas) return colours && new BufferAttribute(colours, 3);
  const values = new Float32Array(4 * alphas.length);
  for (let vertex = 0; vertex < alphas.length; vertex++) {
    for (let channel = 0; channel < 3; channel++) values[4 * vertex + channel] = colours?.[3 * vertex + channel] ?? 1;
    values[4 * vertex + 3] = alphas[vertex];
  }
  return new BufferAttribute(values, 4);
}
