// The normals about which a texel's sky is taken.
//
// A normal that is far off its faces weights the directions that graze them, and those change from one triangle to the
// next. Past a right angle it even puts the texel behind the surface. Both show as stripes, so it is turned upright.

import { saturate } from '../arithmetic.ts';
import { asSigned, type Attribute } from '../geometry/attribute.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { addScaled, cornerAngles, dot, faceNormals, normalise } from '../geometry/normals.ts';
import { weld } from '../geometry/weld.ts';
import { memoizeWeakly } from '../memoize.ts';
import type { Mesh } from '../model/model.ts';

/** A normal is kept up to the first angle, and replaced from the second. */
const KEPT_COSINE = Math.cos((25 * Math.PI) / 180);
const REPLACED_COSINE = Math.cos((45 * Math.PI) / 180);
/** A shell in which this share of the normals is replaced has all of them replaced, or the rest would show as blotches. */
const SPOILING_SHARE = 0.1;
/** A dense mesh has a few such normals in its creases, which are not worth the time. */
const STRAY_SHARE = 0.001;
/** Normals with a mean cosine beyond this, either way, say which side of their faces is the front. */
const DECIDED_COSINE = 0.6;
/** In a shell whose normals keep this close to the line of their faces, each triangle may be wound its own way. */
const FOLLOWING_COSINE = 0.85;

/** For each vertex, the cosine from its normal to the nearest of its faces. It is 2 where there is none with any area. */
function nearestFaces({ normals, indices }: Mesh, faces: Float32Array, rows: Uint32Array): Float32Array {
  const cosines = new Float32Array(normals.length / 3).fill(-2);
  for (let face = 0; face < indices.length; face += 3) {
    if (dot(faces, face, faces, face) === 0) continue;
    for (let corner = face; corner < face + 3; corner++) {
      cosines[rows[corner]] = Math.max(cosines[rows[corner]], dot(faces, face, normals, 3 * indices[corner]));
    }
  }
  for (let row = 0; row < cosines.length; row++) if (cosines[row] === -2) cosines[row] = 2;
  return cosines;
}

/** Reverses the faces that are wound backwards. Where the normals cannot be trusted, a shell turns as one or not at all. */
function turnToFront({ normals, indices }: Mesh, faces: Float32Array, fans: Uint32Array, shells: Uint32Array): void {
  const cosines = new Float32Array(indices.length / 3);
  const [counts, sums, magnitudes] = [0, 1, 2].map(() => new Float64Array(shells.length));
  for (let face = 0; face < indices.length; face += 3) {
    let cosine = 0;
    for (let corner = face; corner < face + 3; corner++) cosine += dot(faces, face, normals, 3 * indices[corner]) / 3;
    const shell = shells[fans[face]];
    cosines[face / 3] = cosine;
    counts[shell] += dot(faces, face, faces, face);
    sums[shell] += cosine;
    magnitudes[shell] += Math.abs(cosine);
  }
  for (let face = 0; face < indices.length; face += 3) {
    const shell = shells[fans[face]];
    const own = cosines[face / 3];
    const decidesAlone = magnitudes[shell] > FOLLOWING_COSINE * counts[shell] && Math.abs(own) > DECIDED_COSINE;
    if ((decidesAlone ? own : sums[shell] / counts[shell]) < -DECIDED_COSINE) addScaled(faces, face, faces, face, -2);
  }
}

/** For each fan, the sum of its faces, each weighted by its angle there. */
function sumFans(corners: Attribute, faces: Float32Array, fans: Uint32Array, fanCount: number): Float32Array {
  const sums = new Float32Array(3 * fanCount);
  const angles = cornerAngles(corners);
  for (let corner = 0; corner < fans.length; corner++) {
    addScaled(sums, 3 * fans[corner], faces, corner - (corner % 3), angles[corner]);
  }
  return sums;
}

function turnUpright(mesh: Mesh): Float32Array {
  const { positions, normals, indices } = mesh;
  const corners = { size: 3, values: positions, rows: asSigned(indices) };
  const faces = faceNormals(corners);
  let strayCount = 0;
  for (const cosine of nearestFaces(mesh, faces, indices)) if (cosine < KEPT_COSINE) strayCount++;
  if (strayCount <= (STRAY_SHARE * normals.length) / 3) return normals;

  // A fan is the corners that are shaded as one, even across a seam of the UVs.
  const welded = weld([corners, { ...corners, values: normals }]);
  const [fans, fanCount] = [welded.indices, welded.corners.length];
  const sets = new DisjointSets(fanCount).joinTriangles(fans);
  const shells = welded.corners.map((_, fan) => sets.find(fan));
  turnToFront(mesh, faces, fans, shells);
  const nearest = nearestFaces(mesh, faces, fans);
  const upright = sumFans(corners, faces, fans, fanCount);

  const shares = new Float32Array(fanCount);
  const [counts, sums] = [0, 1].map(() => new Float64Array(fanCount));
  for (let fan = 0; fan < fanCount; fan++) {
    if (!normalise(upright, 3 * fan)) continue;
    const cosine = Math.max(nearest[fan], dot(upright, 3 * fan, normals, 3 * indices[welded.corners[fan]]));
    shares[fan] = saturate((KEPT_COSINE - cosine) / (KEPT_COSINE - REPLACED_COSINE));
    counts[shells[fan]]++;
    sums[shells[fan]] += shares[fan];
  }
  if (sums.every((sum) => sum === 0)) return normals;

  const turned = normals.slice();
  for (let corner = 0; corner < indices.length; corner++) {
    const fan = fans[corner];
    if (dot(upright, 3 * fan, upright, 3 * fan) === 0) continue;
    const share = Math.min(1, shares[fan] + sums[shells[fan]] / counts[shells[fan]] / SPOILING_SHARE);
    if (share === 0) continue;
    const at = 3 * indices[corner];
    turned.fill(0, at, at + 3);
    addScaled(turned, at, normals, at, 1 - share);
    addScaled(turned, at, upright, 3 * fan, share);
    normalise(turned, at);
  }
  return turned;
}

/**
 * The mesh's own array, unless some normals are far from each of their faces and from their mean too. It is kept, since
 * a model is baked once for each of its maps and places.
 */
export const skyNormalsOf: (mesh: Mesh) => Float32Array = memoizeWeakly(turnUpright);
