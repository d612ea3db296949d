import type { GLTF } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { denseOffsets } from '../../../geometry/morphs.ts';
import { rebuildMesh } from '../../../geometry/rebuild.ts';
import { numberByFirstUse } from '../../../geometry/vertex-cache.ts';
import type { Material, UvTransform } from '../../../model/material.ts';
import type { Mesh, Model, Part } from '../../../model/model.ts';
import { srgbToLinear } from '../../../model/colour.ts';
import type { PlacedNode } from './hierarchy.ts';
import { moveIntoNode } from './node-space.ts';
import { append } from './buffer.ts';
import type { Output } from './output.ts';
import { Skins } from './skins.ts';

/** What a material that has been written needs of the primitives that use it. */
export interface AddedMaterial {
  source: Material;
  hasNormalMap: boolean;
  /** Further UV sets, after the model's own: each is one of those, transformed. */
  bakedUvs: { uv: number; transform: UvTransform }[];
  uvSetsRead: number;
}

/** The largest 16-bit index is kept for restarting a strip. */
const MOST_SHORT_VERTICES = 65_535;

/** A mesh for each node that has triangles, with a primitive for each part. */
export function addMeshes(output: Output, model: Model, nodes: PlacedNode[], materials: AddedMaterial[]): void {
  const scratch = new Int32Array(model.mesh.positions.length / 3).fill(-1);
  const skins = new Skins(output, model, nodes);
  const partsOfNode: Part[][] = nodes.map(() => []);
  for (const part of model.parts) if (part.triangleCount > 0) partsOfNode[part.node].push(part);

  for (const [index, parts] of partsOfNode.entries()) {
    if (parts.length === 0) continue;
    const [{ node, world }, { name, morphWeights = [] }] = [nodes[index], model.nodes[index]];
    const source = { ...model.mesh, morphs: model.mesh.morphs?.slice(0, morphWeights.length) };
    const pieces = parts.map((part) => pieceOf(source, part, scratch));
    const isSkinned = skins.bind(index, pieces);
    const primitives = pieces.map((piece, at) => {
      moveIntoNode(piece, world);
      if (mat4.determinant(world) < 0) turnOver(piece);
      const skin = isSkinned ? piece.skin : undefined;
      return primitiveOf(output, { ...piece, skin }, parts[at], materials[parts[at].material]);
    });
    const weights = morphWeights.length > 0 ? morphWeights : undefined;
    output.lists.nodes[node].mesh = append(output.lists.meshes, { name: name || undefined, primitives, weights });
  }
}

/** A copy of the part, with vertices of its own. */
function pieceOf(mesh: Mesh, { firstTriangle, triangleCount }: Part, scratch: Int32Array): Mesh {
  const indices = mesh.indices.subarray(3 * firstTriangle, 3 * (firstTriangle + triangleCount));
  const { local, firstCorners } = numberByFirstUse(indices, scratch);
  return rebuildMesh({ ...mesh, indices }, { indices: local, corners: firstCorners });
}

/** Under a mirroring node, glTF's front faces wind the other way. */
function turnOver({ indices, tangents }: Mesh): void {
  for (let at = 0; at < indices.length; at += 3)
    [indices[at + 1], indices[at + 2]] = [indices[at + 2], indices[at + 1]];
  for (let at = 3; tangents && at < tangents.length; at += 4) tangents[at] *= -1;
}

function primitiveOf(
  output: Output,
  piece: Mesh,
  { uvSetMask, material }: Part,
  added: AddedMaterial,
): GLTF.IMeshPrimitive {
  const { positions, tangents, uvSets, colours, skin, morphs = [], indices } = piece;
  const { source, hasNormalMap, bakedUvs, uvSetsRead } = added;
  const vertices = positions.length / 3;
  const shapeOf = (shape: Pick<Mesh, 'positions' | 'normals'>): Record<string, number> => ({
    POSITION: output.addAccessor('VEC3', shape.positions, { use: 'vertices', hasBounds: true }),
    NORMAL: output.addAccessor('VEC3', shape.normals, { use: 'vertices' }),
  });
  const attributes = shapeOf(piece);
  const add = (name: string, size: 2 | 3 | 4, values: Float32Array | Uint16Array): void => {
    attributes[name] = output.addAccessor(`VEC${size}`, values, { use: 'vertices' });
  };

  if (tangents && hasNormalMap) add('TANGENT', 4, tangents);
  const setAt = (set: number): Float32Array => uvSets.at(set) ?? new Float32Array(2 * vertices);
  const sets = [...uvSets, ...bakedUvs.map(({ uv, transform }) => transformUvs(setAt(uv), transform))];
  for (const [set, uvs] of sets.entries()) {
    if (set < uvSetsRead || (set < uvSets.length && uvSetMask >> set !== 0)) {
      add(`TEXCOORD_${set}`, 2, transformUvs(uvs, [1, 0, 0, 0, -1, 1]));
    }
  }
  if (colours) {
    const linear = colours.map((value) => srgbToLinear(Math.min(Math.max(value, 0), 1)));
    add(source.usesVertexColours ? 'COLOR_0' : '_COLOR_0', 3, linear);
    if (!source.usesVertexColours) {
      output.warnings.add(
        'vertex colours that no material shows are kept as _COLOR_0, since COLOR_0 would tint the model',
      );
    }
  }
  if (skin) {
    add('JOINTS_0', 4, new Uint16Array(skin.joints));
    add('WEIGHTS_0', 4, skin.weights);
  }
  const corners = vertices > MOST_SHORT_VERTICES ? indices : new Uint16Array(indices);
  return {
    attributes,
    indices: output.addAccessor('SCALAR', corners, { use: 'indices' }),
    material,
    targets:
      morphs.length > 0
        ? morphs.map((morph) =>
            shapeOf({
              positions: denseOffsets(morph, 'positions', vertices),
              normals: denseOffsets(morph, 'normals', vertices),
            }),
          )
        : undefined,
  };
}

function transformUvs(uvs: Float32Array, [a, b, c, d, e, f]: UvTransform): Float32Array {
  const result = new Float32Array(uvs.length);
  for (let at = 0; at < uvs.length; at += 2) {
    result[at] = a * uvs[at] + b * uvs[at + 1] + c;
    result[at + 1] = d * uvs[at] + e * uvs[at + 1] + f;
  }
  return result;
}
