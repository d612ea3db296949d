import type { Asset, Surface, Warn } from '../asset/asset.ts';
import { uvAreaOf } from '../geometry/measure.ts';
import { tangentLayoutOf, type Material } from '../model/material.ts';

/** What a file stores for one UV set, three numbers a vertex. */
export interface TangentFrames {
  tangents: Float32Array;
  binormals?: Float32Array;
}

const LEFT_OUT = 'the stored tangents are left out, and made anew';
/** So many triangles show which way the frames run. */
const SAMPLED_TRIANGLES = 1000;
/** The least share of triangles whose frames must run with their UVs. Smoothing turns a few of them. */
const LEAST_AGREEING = 0.75;

/** Four numbers a vertex, as a Surface has them. The sign is 0 where no binormal gives it. */
export function withSigns({ tangents: t, binormals: b }: TangentFrames, n: Float32Array): Float32Array {
  const signed = new Float32Array((4 * t.length) / 3);
  for (let x = 0, to = 0; x < t.length; x += 3, to += 4) {
    const y = x + 1;
    const z = x + 2;
    const acrossX = n[y] * t[z] - n[z] * t[y];
    const acrossY = n[z] * t[x] - n[x] * t[z];
    const acrossZ = n[x] * t[y] - n[y] * t[x];
    // One that has no length, or lies along the normal, stays zero.
    if (!(Math.abs(acrossX) + Math.abs(acrossY) + Math.abs(acrossZ) > 1e-6)) continue;
    signed[to] = t[x];
    signed[to + 1] = t[y];
    signed[to + 2] = t[z];
    if (b) signed[to + 3] = Math.sign(acrossX * b[x] + acrossY * b[y] + acrossZ * b[z]) || 0;
  }
  return signed;
}

/** Gives a surface the stored tangents that suit its material's normal map. `storedOf` gives a result of `withSigns`. */
export function withStoredTangents(
  surface: Surface,
  material: Material,
  storedOf: (uvSet: number) => Float32Array | undefined,
  warn: Warn,
): Surface {
  const map = tangentLayoutOf(material);
  const [uvs, signed] = map ? [surface.uvSets[map.uv], storedOf(map.uv)] : [];
  if (!map || !uvs || !signed) return surface;
  const [a, b, , d, e] = map.transform;
  let fault: string | undefined;
  if (!(a > 0 && e > 0 && b === 0 && d === 0)) fault = 'a normal map is turned or mirrored';
  else if (!completeSigns(surface, uvs, signed)) fault = 'some have no direction';
  else if (!followUvs(surface, uvs, signed)) fault = 'they do not follow the UVs';
  if (fault) warn(`${LEFT_OUT}: ${fault}`);
  return fault ? surface : { ...surface, tangents: signed };
}

/** A model keeps its stored tangents only if every normal map has them. */
export function warnOfMixedTangents({ nodes, materials }: Asset, warn: Warn): void {
  const surfaces = nodes.flatMap(({ mesh }) => mesh?.surfaces ?? []);
  const lacksThem = ({ tangents, material }: Surface): boolean =>
    !tangents && tangentLayoutOf(materials[material]) !== undefined;
  if (surfaces.some(({ tangents }) => tangents) && surfaces.some(lacksThem))
    warn(`${LEFT_OUT}: not every mesh with a normal map has them`);
}

/** Takes a missing sign from the way that the UVs wind. False if a tangent is zero. */
function completeSigns({ indices }: Surface, uvs: Float32Array, signed: Float32Array): boolean {
  for (let corner = 0; corner < indices.length; corner++) {
    const at = 4 * indices[corner];
    if (signed[at + 3] !== 0) continue;
    if (!(signed[at] || signed[at + 1] || signed[at + 2])) return false;
    signed[at + 3] = uvAreaOf(uvs, indices, Math.floor(corner / 3)) < 0 ? -1 : 1;
  }
  return true;
}

/** Some exporters swap the two vectors, point the binormal down the image, or keep them after the UVs have changed. */
function followUvs({ indices, positions, normals }: Surface, uvs: Float32Array, signed: Float32Array): boolean {
  const step = 3 * Math.ceil(indices.length / 3 / SAMPLED_TRIANGLES);
  let [judged, agreeing] = [0, 0];
  for (let first = 0; normals && first < indices.length; first += step) {
    const [a, b, c] = [indices[first], indices[first + 1], indices[first + 2]];
    const winding = Math.sign(uvAreaOf(uvs, indices, first / 3));
    if (!winding) continue;
    let [alongU, alongV] = [0, 0];
    for (let x = 0; x < 3; x++) {
      const [y, z] = [(x + 1) % 3, (x + 2) % 3];
      const [toB, toC] = [positions[3 * b + x] - positions[3 * a + x], positions[3 * c + x] - positions[3 * a + x]];
      const binormal = normals[3 * a + y] * signed[4 * a + z] - normals[3 * a + z] * signed[4 * a + y];
      alongU += signed[4 * a + x] * (toB * (uvs[2 * c + 1] - uvs[2 * a + 1]) - toC * (uvs[2 * b + 1] - uvs[2 * a + 1]));
      alongV += signed[4 * a + 3] * binormal * (toC * (uvs[2 * b] - uvs[2 * a]) - toB * (uvs[2 * c] - uvs[2 * a]));
    }
    judged++;
    if (winding * alongU > 0 && winding * alongV > 0) agreeing++;
  }
  return agreeing >= LEAST_AGREEING * judged;
}
