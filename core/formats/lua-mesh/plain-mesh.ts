import { vec3 } from 'gl-matrix';
import { stemOf } from '../../files/paths.ts';
import { centreOf, boundsOf } from '../../model/bounds.ts';
import { createMaterial, NO_MATERIAL } from '../../model/material.ts';
import type { Vec3 } from '../../model/model.ts';
import type { Asset } from '../../asset/asset.ts';
import { showVertexColours } from '../reader.ts';
import { coloursOf } from '../vertex-colours.ts';

/** What a Lua mesh or a binary one holds. Its indices are in range. */
export interface PlainMesh {
  indices: Uint32Array;
  positions: Float32Array;
  origin?: Vec3;
  normals?: Float32Array;
  bitangents?: Float32Array;
  uvs?: Float32Array;
  /** Four floats a vertex. */
  colours?: Float32Array;
}

/**
 * Each author chose between Direct3D's winding and v and OpenGL's, so the shape must tell. A `leftHand` key cannot:
 * real files have it both true and false on counter-clockwise solids.
 */
export function assetOfPlainMesh(mesh: PlainMesh, file: string): Asset {
  const { positions, origin, normals } = mesh;
  const indices = facesAway(mesh) ? mesh.indices.map((_, at, all) => all[at + [0, 1, -1][at % 3]]) : mesh.indices;
  const uvs = hasVDown(mesh) ? mesh.uvs?.map((value, at) => (at % 2 ? 1 - value : value)) : mesh.uvs;
  const material = createMaterial(NO_MATERIAL);
  const { colours, alphas } = coloursOf(mesh.colours ? [mesh.colours] : [], false);
  if (colours) showVertexColours(material, alphas);
  const surface = {
    material: 0,
    smoothing: 'creased' as const,
    indices,
    positions,
    normals,
    uvSets: uvs ? [uvs] : [],
    colours,
    alphas,
  };
  return { nodes: [{ name: stemOf(file), parent: -1, mesh: { surfaces: [surface], origin } }], materials: [material] };
}

/** By the normals; else a sheet should face up or to the front, and a solid outwards. */
function facesAway(mesh: PlainMesh): boolean {
  const centre = centreOf(boundsOf(mesh.positions));
  const facing: vec3 = [0, 0, 0];
  let [agreement, area, volume] = [0, 0, 0];
  for (const { corners, edges } of trianglesOf(mesh)) {
    const normal = vec3.cross([0, 0, 0], ...edges);
    if (mesh.normals) agreement += vec3.dot(normal, rowOf(mesh.normals, corners[0]));
    vec3.add(facing, facing, normal);
    area += vec3.length(normal);
    volume += vec3.dot(normal, vec3.subtract([0, 0, 0], rowOf(mesh.positions, corners[0]), centre));
  }
  if (agreement) return agreement < 0;
  return (vec3.length(facing) > area / 2 ? vec3.dot(facing, [0.01, 1, 0.9]) : volume) < 0;
}

/** Maya's bitangents point up the image, so v was flipped if it runs against them. */
function hasVDown(mesh: PlainMesh): boolean {
  const { uvs, bitangents } = mesh;
  if (!uvs || !bitangents) return false;
  let votes = 0;
  for (const { corners, edges } of trianglesOf(mesh)) {
    const [a, b, c] = corners;
    const [du1, dv1, du2, dv2] = [b, c].flatMap((end) => [
      uvs[2 * end] - uvs[2 * a],
      uvs[2 * end + 1] - uvs[2 * a + 1],
    ]);
    const [along1, along2] = edges.map((edge) => vec3.dot(edge, rowOf(bitangents, a)));
    votes += Math.sign((du1 * along2 - du2 * along1) * (du1 * dv2 - du2 * dv1));
  }
  return votes < 0;
}

function* trianglesOf({ indices, positions }: PlainMesh): Generator<{ corners: Uint32Array; edges: [vec3, vec3] }> {
  for (let at = 0; at < indices.length; at += 3) {
    const corners = indices.subarray(at, at + 3);
    const edgeTo = (corner: number): vec3 =>
      vec3.subtract([0, 0, 0], rowOf(positions, corners[corner]), rowOf(positions, corners[0]));
    yield { corners, edges: [edgeTo(1), edgeTo(2)] };
  }
}

function rowOf(values: Float32Array, vertex: number): vec3 {
  return [values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]];
}
