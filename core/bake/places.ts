import { placesOf } from '../geometry/copies.ts';
import { groupBy } from '../group-by.ts';
import type { Copy } from '../model/model.ts';
import { receiversOf, type BakeSubject } from './subject.ts';
import { chooseUvLayout, type UvLayout } from './uv-layout.ts';

/** Each takes a pass of the baker. A mesh with more is baked in this many, spread over them all. */
const MOST_PLACES = 16;
const FEWEST_RAYS = 64;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** How to bake a model in which a mesh has one layout and many places. */
export interface Passes {
  /** The first covers every mesh, and each later one the meshes that have another place. All of them cast shadows. */
  subjects: BakeSubject[];
  /** The mean of each texel's places, from a map for each subject. */
  merge: (maps: Uint8Array[], size: number) => Uint8Array;
}

/** In the subject's model the `copies` have been given vertices. */
export function passesFor(subject: BakeSubject, copies: Copy[] = [], mostPlaces = MOST_PLACES): Passes {
  if (copies.length === 0) return { subjects: [subject], merge: ([map]) => map };
  const isCopy = new Set(copies.map(({ node }) => node));
  const originals = new Set(
    receiversOf(subject)
      .parts.map(({ node }) => node)
      .filter((node) => !isCopy.has(node)),
  );
  const first = { ...subject, nodes: originals };
  const layout = chooseUvLayout(receiversOf(first));

  const all = placesOf({ copies });
  const places = new Map([...originals].map((node) => [node, spreadOver(all.get(node) ?? [node], mostPlaces)]));
  const passes = [...places.values()].reduce((most, { length }) => Math.max(most, length), 1);
  return {
    subjects: Array.from({ length: passes }, (_, pass) => ({
      ...subject,
      layout,
      nodes: new Set([...places.values()].flatMap((nodes) => nodes[pass] ?? [])),
    })),
    merge(maps, size) {
      if (passes === 1) return maps[0];
      const counts = placesByTexel(first, layout, size, (node) => places.get(node)?.length ?? 1);
      return counts.map((count, texel) => {
        let sum = 0;
        for (let pass = 0; pass < count; pass++) sum += maps[pass][texel];
        return Math.round(sum / count);
      });
    },
  };
}

/** The mean evens out the noise of the later passes. The first also has the meshes with one place. */
export function raysFor(pass: number, passes: number, rays: number): number {
  return pass === 0 ? rays : Math.max(Math.min(rays, FEWEST_RAYS), Math.round(rays / Math.sqrt(passes - 1)));
}

/** One from each equal stretch, but never in step with the rows of a grid. */
function spreadOver(nodes: number[], most: number): number[] {
  if (nodes.length <= most) return nodes;
  const startOf = (stretch: number): number => Math.floor((stretch * nodes.length) / most);
  return Array.from(
    { length: most },
    (_, at) => nodes[startOf(at) + Math.floor(((at * GOLDEN) % 1) * (startOf(at + 1) - startOf(at)))],
  );
}

/** For each texel, top row first, the count of the mesh that covers it, or else of the nearest one. */
function placesByTexel(
  subject: BakeSubject,
  layout: UvLayout,
  size: number,
  countOf: (node: number) => number,
): Uint8Array {
  const { mesh, parts } = receiversOf(subject);
  const { uvs, uOrigin, vOrigin } = layout;
  const counts = new Uint8Array(size * size);
  const byCount = groupBy(parts, ({ node }) => countOf(node));
  if (byCount.size === 1) return counts.fill(countOf(parts[0].node));
  for (const [count, group] of byCount) {
    for (const { firstTriangle, triangleCount } of group) {
      for (let corner = 3 * firstTriangle; corner < 3 * (firstTriangle + triangleCount); corner += 3) {
        const vertices = [...mesh.indices.subarray(corner, corner + 3)];
        const across = vertices.map((vertex) => size * (uvs[2 * vertex] - uOrigin));
        const down = vertices.map((vertex) => size * (1 - (uvs[2 * vertex + 1] - vOrigin)));
        fillTriangle(counts, size, across, down, count);
      }
    }
  }
  return spreadOutwards(counts, size);
}

/** The texels whose centres it covers, and any free one that holds its own centre. */
function fillTriangle(texels: Uint8Array, size: number, across: number[], down: number[], value: number): void {
  if ((across[1] - across[0]) * (down[2] - down[0]) === (across[2] - across[0]) * (down[1] - down[0])) return;
  const within = (at: number): number => Math.min(Math.max(at, 0), size);
  const [x, y] = [across, down].map(([a, b, c]) => Math.min(within(Math.floor((a + b + c) / 3)), size - 1));
  texels[y * size + x] ||= value;
  for (let row = within(Math.round(Math.min(...down))); row < within(Math.round(Math.max(...down))); row++) {
    let [left, right] = [Infinity, -Infinity];
    for (let from = 0; from < 3; from++) {
      const to = (from + 1) % 3;
      const share = (row + 0.5 - down[from]) / (down[to] - down[from]);
      if (!(share >= 0 && share <= 1)) continue;
      const crossing = across[from] + share * (across[to] - across[from]);
      [left, right] = [Math.min(left, crossing), Math.max(right, crossing)];
    }
    texels.fill(value, row * size + within(Math.round(left)), row * size + within(Math.round(right)));
  }
}

/** Gives each texel that is 0 the value of the nearest that is not. */
function spreadOutwards(texels: Uint8Array, size: number): Uint8Array {
  const queue = new Uint32Array(texels.length);
  let end = 0;
  for (let texel = 0; texel < texels.length; texel++) if (texels[texel]) queue[end++] = texel;
  const reach = (texel: number, value: number): void => {
    if (texels[texel] !== 0) return;
    texels[texel] = value;
    queue[end++] = texel;
  };
  for (let at = 0; at < end; at++) {
    const texel = queue[at];
    if (texel % size > 0) reach(texel - 1, texels[texel]);
    if (texel % size < size - 1) reach(texel + 1, texels[texel]);
    if (texel >= size) reach(texel - size, texels[texel]);
    if (texel + size < texels.length) reach(texel + size, texels[texel]);
  }
  return texels;
}
