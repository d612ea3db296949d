// A model that has its paint in its vertex colours is picked from triangle by triangle.

import { saturate } from '../../arithmetic.ts';
import { spread } from '../../geometry/attribute.ts';
import { areaOf } from '../../geometry/measure.ts';
import { splitVertices } from '../../geometry/rebuild.ts';
import { meanOf } from '../../images/resample.ts';
import { LINEAR, luminanceOf } from '../../images/srgb.ts';
import { linearToSrgb, srgbToLinear } from '../../model/colour.ts';
import type { Material } from '../../model/material.ts';
import type { Mesh } from '../../model/model.ts';
import type { PaintSource } from '../paint-source.ts';
import { isGrey } from '../regions/likeness.ts';
import { neutralOf, toneOf } from './neutral.ts';

/** Grey vertex colours are shading, and so are those over a map that has colours of its own. */
export function hasVertexPaint(
  { colours, indices }: Mesh,
  material: Material,
  triangles: Uint32Array,
  { base }: PaintSource,
): boolean {
  if (!colours || !material.usesVertexColours) return false;
  const [red, green, blue] = meanOf(base).pixels;
  if (material.maps.diffuse && !isGrey(red, green, blue)) return false;
  return triangles.some((triangle) => !isGrey(...bytesAt(colours, indices[3 * triangle])));
}

function bytesAt(colours: Float32Array, vertex: number): [number, number, number] {
  const byteOf = (lane: number): number => Math.round(255 * saturate(colours[3 * vertex + lane]));
  return [byteOf(0), byteOf(1), byteOf(2)];
}

/** The mean colour of each triangle, as RGBA. */
export function triangleColours(
  { colours = new Float32Array(), indices }: Mesh,
  triangles: Uint32Array,
  { base }: PaintSource,
): Uint8Array {
  const { pixels: tint } = meanOf(base);
  const result = new Uint8ClampedArray(4 * triangles.length);
  for (const [at, triangle] of triangles.entries()) {
    for (let lane = 0; lane < 3; lane++) {
      let sum = 0;
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) sum += colours[3 * indices[corner] + lane];
      result[4 * at + lane] = 255 * linearToSrgb(srgbToLinear(sum / 3) * LINEAR[tint[lane]]);
    }
  }
  return new Uint8Array(result.buffer);
}

/** Makes the vertex colours of each group of triangles neutral. Vertices that other triangles use too are split. */
export function withNeutralVertices(given: Mesh, groups: Uint32Array[]): Mesh {
  const { colours, indices } = given;
  if (!colours || groups.length === 0) return given;
  const byCorner = spread({ size: 3, values: colours, rows: indices });
  const luminanceAt = (corner: number): number => luminanceOf(...bytesAt(colours, indices[corner]));
  for (const group of groups) {
    const tone = toneOf(Array.from(group, (triangle) => [luminanceAt(3 * triangle), areaOf(given, triangle)]));
    for (const triangle of group)
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++)
        byCorner.fill(linearToSrgb(neutralOf(luminanceAt(corner), tone)), 3 * corner, 3 * corner + 3);
  }
  const { mesh, values } = splitVertices(given, byCorner);
  return { ...mesh, colours: values };
}
