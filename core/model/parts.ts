// The triangles of a model's parts, as lists and as labels.

import type { Model, Part } from './model.ts';

export const triangleCountOf = (parts: Part[]): number => parts.reduce((sum, part) => sum + part.triangleCount, 0);

export function trianglesOf(parts: Part[]): Uint32Array {
  const triangles = new Uint32Array(triangleCountOf(parts));
  let end = 0;
  for (const { firstTriangle, triangleCount } of parts)
    for (let at = 0; at < triangleCount; at++) triangles[end++] = firstTriangle + at;
  return triangles;
}

/** A view of the part's share of a list that has an entry for each corner. */
export function indicesOf(indices: Uint32Array, { firstTriangle, triangleCount }: Part): Uint32Array {
  return indices.subarray(3 * firstTriangle, 3 * (firstTriangle + triangleCount));
}

/** Those of all the parts, in a row. */
export function joinIndices(indices: Uint32Array, parts: Part[]): Uint32Array {
  const joined = new Uint32Array(3 * triangleCountOf(parts));
  let end = 0;
  for (const part of parts) {
    joined.set(indicesOf(indices, part), end);
    end += 3 * part.triangleCount;
  }
  return joined;
}

/** The parts as they lie once their triangles are in a row, from the triangle `first` on. */
export function inRow<Run extends Pick<Part, 'triangleCount'>>(
  parts: Run[],
  first = 0,
): (Run & Pick<Part, 'firstTriangle'>)[] {
  let end = first;
  return parts.map((part) => {
    end += part.triangleCount;
    return { ...part, firstTriangle: end - part.triangleCount };
  });
}

/** Gives each triangle of a part the part's label. */
export function labelTriangles<Labels extends Uint8Array | Int32Array | Uint32Array>(
  labels: Labels,
  parts: Part[],
  labelOf: (part: Part, at: number) => number,
): Labels {
  parts.forEach((part, at) =>
    labels.fill(labelOf(part, at), part.firstTriangle, part.firstTriangle + part.triangleCount),
  );
  return labels;
}

/** The parts, cut into runs of triangles that have one key, and grouped by it. */
export function splitParts(parts: Part[], keyOf: (triangle: number, part: Part) => number): Map<number, Part[]> {
  const groups = new Map<number, Part[]>();
  for (const part of parts) {
    let [run, runKey] = [part, NaN];
    for (let triangle = part.firstTriangle; triangle < part.firstTriangle + part.triangleCount; triangle++) {
      const key = keyOf(triangle, part);
      if (key !== runKey) {
        [run, runKey] = [{ ...part, firstTriangle: triangle, triangleCount: 0 }, key];
        if (!groups.get(key)?.push(run)) groups.set(key, [run]);
      }
      run.triangleCount++;
    }
  }
  return groups;
}

/** Makes one part of each stretch of runs that are alike. They must lie in a row. */
export function joinRuns(runs: Part[]): Part[] {
  const parts: Part[] = [];
  for (const run of runs) {
    const last = parts.at(-1);
    if (last?.material === run.material && last.node === run.node && last.uvSetMask === run.uvSetMask)
      last.triangleCount += run.triangleCount;
    else parts.push(run);
  }
  return parts;
}

/** The nodes that show triangles, their own or another's. */
export const shownNodesOf = ({ parts, copies = [] }: Model): number[] => [
  ...new Set([...parts, ...copies].map(({ node }) => node)),
];
