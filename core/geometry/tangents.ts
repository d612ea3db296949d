import { MeshoptTangents } from 'meshoptimizer/tangents';
import { tangentLayoutOf } from '../model/material.ts';
import type { Model, Part } from '../model/model.ts';
import { joinIndices } from '../model/parts.ts';
import { splitVertices } from './rebuild.ts';
import { countingUp, gather } from './attribute.ts';
import { loadPart } from '../installation-error.ts';

/**
 * Gives the mesh MikkTSpace tangents along the u of each material's normal map, splitting vertices where they differ.
 * Vertices that no normal map reads get zeros.
 */
export async function withTangents(model: Model): Promise<Model> {
  const { mesh, parts, materials } = model;
  const mapped = parts.filter((part) => mesh.uvSets[tangentLayoutOf(materials[part.material])?.uv ?? -1]);
  if (mapped.length === 0) return { ...model, mesh: { ...mesh, tangents: undefined } };

  const corners = joinIndices(countingUp(mesh.indices.length), mapped);
  await loadPart(() => MeshoptTangents.ready);
  const generated = MeshoptTangents.generateTangents(
    null,
    gather({ size: 3, values: mesh.positions, rows: mesh.indices }, corners),
    3,
    gather({ size: 3, values: mesh.normals, rows: mesh.indices }, corners),
    3,
    normalMapUvs(model, mapped, corners),
    2,
    ['Compatible'],
  );
  const split = splitVertices(mesh, byCorner(generated, corners, mesh.indices.length));
  return { ...model, mesh: { ...split.mesh, tangents: split.values } };
}

function byCorner(tangents: Float32Array, corners: Uint32Array, cornerCount: number): Float32Array {
  const values = new Float32Array(4 * cornerCount);
  for (let at = 0; at < tangents.length; at++) values[4 * corners[at >> 2] + (at & 3)] = tangents[at] || 0;
  return values;
}

/** A turned or mirrored map turns its tangents with it, so they are made from the transformed UVs. */
function normalMapUvs({ mesh, materials }: Model, parts: Part[], corners: Uint32Array): Float32Array {
  const result = new Float32Array(2 * corners.length);
  let at = 0;
  for (const part of parts) {
    const map = tangentLayoutOf(materials[part.material]);
    if (!map) continue;
    const [a, b, c, d, e, f] = map.transform;
    const uvs = mesh.uvSets[map.uv];
    for (const end = at + 3 * part.triangleCount; at < end; at++) {
      const u = uvs[2 * mesh.indices[corners[at]]];
      const v = uvs[2 * mesh.indices[corners[at]] + 1];
      result[2 * at] = a * u + b * v + c;
      result[2 * at + 1] = d * u + e * v + f;
    }
  }
  return result;
}
