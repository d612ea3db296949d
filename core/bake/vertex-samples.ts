// To bake into vertices, each triangle gets a small chart of its own on a map that nobody sees.

import { triangleAreasOf } from '../geometry/measure.ts';
import { withUvSet } from '../geometry/rebuild.ts';
import { weldWithinNodes } from '../geometry/weld.ts';
import { linearToSrgb, srgbToLinear } from '../model/colour.ts';
import type { Model, Part } from '../model/model.ts';
import { joinIndices, trianglesOf } from '../model/parts.ts';

/** A triangle with the model's whole surface would have about this many samples along a side. */
const DENSITY = 400;
const LONGEST_SIDE = 48;
/** With more triangles than this, one sample is enough for a small one. */
const MANY_TRIANGLES = 200_000;
/** What a black sample counts for. It is buried, so nobody sees it, and it must not darken what shows. */
const BURIED_WEIGHT = 0.001;

export interface SampleMap {
  /** With the charts as its last UV set. */
  model: Model;
  size: number;
  /** For each triangle: its area, the samples along its side, and the texel of its first corner. */
  areas: Float64Array;
  sides: Uint8Array;
  starts: Uint32Array;
}

export function layOutSamples(model: Model): SampleMap {
  const areas = triangleAreasOf(model.mesh);
  const total = areas.reduce((sum, area) => sum + area, 0) || 1;
  const shortest = areas.length > MANY_TRIANGLES ? 1 : 3;
  const sides = Uint8Array.from(areas, (area) =>
    Math.min(Math.max(DENSITY * Math.sqrt(area / total), shortest), LONGEST_SIDE),
  );
  // Shelves of falling height waste less than a row and a column of the largest.
  const size = Math.ceil(Math.sqrt(sides.reduce((sum, side) => sum + (side + 1) ** 2, 0))) + 2 * (LONGEST_SIDE + 1);
  const starts = new Uint32Array(sides.length);
  const corners = new Float32Array(6 * areas.length);
  let [left, top, height] = [0, 0, 0];
  for (const triangle of starts.map((_, at) => at).sort((a, b) => sides[b] - sides[a] || a - b)) {
    const side = sides[triangle];
    if (left + side + 1 > size) [left, top, height] = [0, top + height, 0];
    height ||= side + 1;
    starts[triangle] = top * size + left;
    const [u, v, leg] = [left / size, 1 - top / size, (side + 0.5) / size];
    corners.set([u, v, u + leg, v, u, v - leg], 6 * triangle);
    left += side + 1;
  }
  return { model: withUvSet(model, corners), size, areas, sides, starts };
}

/**
 * For each vertex, the mean openness of the surface around it, from 0 to 1: a sample counts as much as the vertex does
 * there. Vertices that differ only in their UVs or colours get one value, and those of no receiver get 1.
 */
export function gatherAtVertices(
  model: Model,
  { size, areas, sides, starts }: SampleMap,
  ao: ArrayLike<number>,
  receivers: Part[],
): Float32Array {
  const { mesh } = model;
  const { indices: points, corners } = weldWithinNodes(model, mesh.normals);
  const [sums, weights] = [new Float64Array(corners.length), new Float64Array(corners.length)];
  const add = (corner: number, weight: number, open: number): void => {
    sums[points[corner]] += weight * open;
    weights[points[corner]] += weight;
  };
  for (const triangle of trianglesOf(receivers)) {
    const side = sides[triangle];
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side - row; column++) {
        const open = ao[starts[triangle] + row * size + column] / 255;
        const weight = ((open === 0 ? BURIED_WEIGHT : 1) * areas[triangle]) / (side * (side + 1) * (side + 0.5));
        add(3 * triangle, weight * (side - 0.5 - row - column), open);
        add(3 * triangle + 1, weight * (column + 0.5), open);
        add(3 * triangle + 2, weight * (row + 0.5), open);
      }
    }
  }
  const openness = new Float32Array(mesh.positions.length / 3).fill(1);
  points.forEach((point, corner) => {
    if (weights[point] > 0) openness[mesh.indices[corner]] = sums[point] / weights[point];
  });
  return openness;
}

/** Multiplies the colours that show, in linear light. Any that do not show move to `_COLOR_0`. */
export function withShadedVertices(model: Model, shades: Float32Array): Model {
  const { mesh, parts, materials, nodes } = model;
  const showing = parts.filter(({ material }) => materials[material].usesVertexColours);
  const isShown = new Uint8Array(shades.length);
  for (const vertex of joinIndices(mesh.indices, showing)) isShown[vertex] = 1;
  const colours = new Float32Array(3 * shades.length).map((_, at) => {
    const vertex = Math.floor(at / 3);
    return linearToSrgb(shades[vertex] * (mesh.colours && isShown[vertex] ? srgbToLinear(mesh.colours[at]) : 1));
  });
  const hidden = mesh.colours?.some((value, at) => value !== 1 && !isShown[Math.floor(at / 3)]) && mesh.colours;
  const used = new Set(parts.map(({ material }) => material));
  return {
    ...model,
    mesh: {
      ...mesh,
      colours,
      alphas: mesh.alphas?.map((alpha, vertex) => (isShown[vertex] ? alpha : 1)),
      ...(hidden && { further: { ...mesh.further, _COLOR_0: { size: 3, values: hidden.map(srgbToLinear) } } }),
    },
    materials: materials.map((material, at) => (used.has(at) ? { ...material, usesVertexColours: true } : material)),
    nodes: nodes.map((node) =>
      node.lacks ? { ...node, lacks: node.lacks.filter((name) => name !== 'COLOR_0') } : node,
    ),
  };
}
