// Makes a glTF's primitives follow a painting, which may give an object or some triangles a material of their own.
import type { GLTF } from '@gltf-transform/core';
import CRC32 from 'crc-32';
import type { mat4 } from 'gl-matrix';
import type { Warn } from '../../../asset/asset.ts';
import { cornerAt, type SurfacePlace } from '../../../asset/surface-places.ts';
import { mirrors } from '../../../geometry/join-pieces.ts';
import { groupBy } from '../../../group-by.ts';
import { matrixOf, product } from '../../../model/frame.ts';
import type { Model } from '../../../model/model.ts';
import { bytesOf } from '../elements.ts';
import type { GltfAsset } from '../read-gltf.ts';
import type { ReshapedPlace } from './reshape.ts';

/** In the painted model, whose number `material` is. */
export type PaintedPlace = ReshapedPlace & { material: number };

export interface Repainting {
  /** With the triangles of the asset. */
  before: Model;
  model: Model;
  /** For each triangle of `model`, the one of `before` that it is, or is a copy of. */
  triangleSources?: Uint32Array;
}

/**
 * Gives a place with a primitive of its own for each run of triangles with one material. `places` are those of every
 * node that has vertices in `before`. A shared mesh is doubled only for the nodes that differ. The primitives that are
 * cut still list all their triangles, until they are reshaped.
 */
export function splitPrimitives(
  asset: GltfAsset,
  places: SurfacePlace[],
  repainting: Repainting,
  warn: Warn,
): PaintedPlace[] {
  const { meshes = [], nodes = [] } = asset.gltf.json;
  const { model } = repainting;
  const runsOf = groupBy(findRuns(places, repainting), ({ node }) => node);
  const order = new Set([...places.map(({ node }) => node), ...runsOf.keys()].filter((node) => runsOf.has(node)));
  const meshNumbers = new Map<number, number>();
  const painted: PaintedPlace[] = [];

  for (const [number = 0, users] of groupBy([...order], (node) => nodes[asset.sourceNodes[node]].mesh)) {
    const own = meshes[number];
    const kinds = groupBy(users, (node) => users.length > 1 && fingerprintOf(runsOf.get(node) ?? [], model));
    const versions = [...kinds.values()].map((alike, at) => ({
      alike,
      version: at === 0 ? number : meshes.push(structuredClone(own)) - 1,
    }));
    const originals = [...own.primitives];
    for (const { alike, version } of versions) {
      for (const node of alike) meshNumbers.set(node, version);
      painted.push(...cut(asset, meshes[version], originals, runsOf.get(alike[0]) ?? []));
    }
  }

  for (const { node, of } of model.copies ?? [])
    if (meshNumbers.has(of)) meshNumbers.set(node, meshNumbers.get(of) ?? 0);
  for (const [index, users] of groupBy([...meshNumbers], ([node]) => asset.sourceNodes[node])) {
    // The mesh that most of them want.
    const [most, ...others] = [...groupBy(users, ([, mesh]) => mesh).values()].sort((a, b) => b.length - a.length);
    nodes[index].mesh = most[0][1];
    if (others.length > 0)
      warn(`the GPU instances of "${nodes[index].name ?? index}" are all painted alike: they have one mesh`);
  }
  return painted;
}

function findRuns(places: SurfacePlace[], { before, model, triangleSources }: Repainting): PaintedPlace[] {
  const placeNumbers = new Uint32Array(before.mesh.indices.length / 3);
  places.forEach(({ firstTriangle: first, triangleCount: count }, at) => placeNumbers.fill(at, first, first + count));
  const sourceOf = (triangle: number): number => triangleSources?.[triangle] ?? triangle;
  const frames = new Map(before.copies?.map(({ node, frame }) => [node, matrixOf(frame)]));

  function runOf(node: number, material: number, first: number, end: number): PaintedPlace {
    const place = places[placeNumbers[sourceOf(first)]];
    const frame = node === place.node ? undefined : frames.get(node);
    const isTurned = frame !== undefined && mirrors(frame);
    const sourceTriangles = new Uint32Array(end - first).map((_, at) => {
      const own = sourceOf(first + at) - place.firstTriangle;
      return place.sourceTriangles?.[own] ?? own;
    });
    return {
      surface: place.surface,
      node,
      material,
      firstTriangle: first,
      triangleCount: end - first,
      sourceTriangles,
      matrix: frame ? product(frame, place.matrix as mat4) : place.matrix,
      isFlipped: place.isFlipped !== isTurned,
      isCut: end - first < place.triangleCount,
      isRecoloured: isRecoloured(first, end, isTurned),
    };
  }

  function isRecoloured(first: number, end: number, isTurned: boolean): boolean {
    const [now, old] = [model.mesh, before.mesh];
    if (!now.colours || now.colours === old.colours) return false;
    for (let corner = 3 * first; corner < 3 * end; corner++) {
      const source = old.indices[3 * sourceOf(Math.floor(corner / 3)) + cornerAt(corner % 3, isTurned)];
      for (let lane = 0; lane < 3; lane++)
        if (now.colours[3 * now.indices[corner] + lane] !== (old.colours?.[3 * source + lane] ?? 1)) return true;
    }
    return false;
  }

  const runs: PaintedPlace[] = [];
  for (const { node, material, firstTriangle, triangleCount } of model.parts) {
    const last = firstTriangle + triangleCount;
    for (let first = firstTriangle, end = first + 1; first < last; end++) {
      if (end < last && placeNumbers[sourceOf(end)] === placeNumbers[sourceOf(first)]) continue;
      runs.push(runOf(node, material, first, end));
      first = end;
    }
  }
  return runs;
}

/** The same for nodes whose triangles have the same materials, colours and UVs. */
function fingerprintOf(runs: PaintedPlace[], { mesh }: Model): number {
  const lists = [...mesh.uvSets.map((values) => ({ values, size: 2 })), { values: mesh.colours, size: 3 }];
  let sum = 0;
  for (const { material, firstTriangle, triangleCount, sourceTriangles = new Uint32Array(), isFlipped } of runs) {
    sum = CRC32.buf(bytesOf(sourceTriangles), CRC32.str(`${material},`, sum));
    for (const { values, size } of lists) {
      if (!values) continue;
      const corners = new Float32Array(3 * triangleCount * size).map((_, at) => {
        const vertex = mesh.indices[3 * firstTriangle + cornerAt(Math.floor(at / size), isFlipped)];
        return values[size * vertex + (at % size)];
      });
      sum = CRC32.buf(bytesOf(corners), sum);
    }
  }
  return sum;
}

/** `mesh` is the one that had `originals`, or a copy of it. New primitives go at its end. */
function cut(
  { primitives }: GltfAsset,
  mesh: GLTF.IMesh,
  originals: GLTF.IMeshPrimitive[],
  runs: PaintedPlace[],
): PaintedPlace[] {
  const numbers = new Map(originals.map((primitive, at) => [primitive, at]));
  return [...groupBy(runs, ({ surface }) => surface)].flatMap(([source, pieces]) => {
    const whole = mesh.primitives[numbers.get(primitives.get(source) as GLTF.IMeshPrimitive) ?? 0];
    return pieces.map((piece, at) => {
      const surface = { ...source };
      primitives.set(surface, at === 0 ? whole : mesh.primitives[mesh.primitives.push(structuredClone(whole)) - 1]);
      return { ...piece, surface };
    });
  });
}
