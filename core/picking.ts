import { saturate } from './arithmetic.ts';
import { triangleAreasOf } from './geometry/measure.ts';
import { wrapped } from './images/resample.ts';
import { linearToSrgb, srgbToLinear } from './model/colour.ts';
import type { Rgb } from './model/material.ts';
import type { Mesh, Model, Vec3 } from './model/model.ts';
import type { LoadedMap, LoadedMaterial } from './protocol.ts';
import { mainColoursOf } from './paint/regions/main-colours.ts';

/** A model as its artist made it, before any paint. */
export interface Unpainted {
  model: Omit<Model, 'materials'> & { materials: LoadedMaterial[] };
  blobs: ReadonlyMap<string, Uint8Array>;
}

/** A point of a model's surface. */
export interface Spot {
  material: number;
  triangle: number;
  /** Of the triangle's corners. */
  weights: Vec3;
}

/** Texels on each side of the one that is picked. */
const REACH = 2;
/** A texel that differs by more in a channel is of another paint, and no noise. */
const MOST_NOISE = 24;
/** A smaller map is a palette, where each texel may be a cell. */
const LEAST_AVERAGED_SIDE = 128;
const SAMPLES = 1500;

/** The texel times the material's colour times the vertex colour, as sRGB from 0 to 255. */
export function colourAt({ model: { mesh, materials }, blobs }: Unpainted, spot: Spot, reach = REACH): Rgb {
  const { maps, pbr, diffuse, usesVertexColours } = materials[spot.material];
  const [pixels, uvs] = [blobs.get(maps.diffuse?.image?.key ?? ''), mesh.uvSets.at(maps.diffuse?.uv ?? 0)];
  const factors = [
    maps.diffuse && pixels && texelAt(maps.diffuse, pixels, uvs ? blend(mesh, spot, uvs, 2) : [0, 0], reach),
    (pbr ?? !pixels) ? diffuse : undefined,
    usesVertexColours && mesh.colours ? blend(mesh, spot, mesh.colours, 3) : undefined,
  ];
  return [0, 1, 2].map((lane) => {
    const linear = factors.reduce((all, factor) => all * srgbToLinear(factor?.[lane] ?? 1), 1);
    return Math.round(255 * linearToSrgb(saturate(linear)));
  }) as Rgb;
}

/** The paints that cover most of the surface, the largest first. */
export function swatchesOf(unpainted: Unpainted, most: number): Rgb[] {
  const spots = spotsOn(unpainted.model);
  const colours = Uint8Array.from(spots.flatMap((spot) => [...colourAt(unpainted, spot, 0), 255]));
  return mainColoursOf([{ colours, areas: spots.map(() => 1) }], most);
}

/** Spread by area. */
function spotsOn({ mesh, parts }: Model): Spot[] {
  const areas = triangleAreasOf(mesh);
  const step = areas.reduce((sum, area) => sum + area, 0) / SAMPLES;
  const spots: Spot[] = [];
  let due = 0.5;
  for (const { material, firstTriangle, triangleCount } of step > 0 ? parts : []) {
    for (let triangle = firstTriangle; triangle < firstTriangle + triangleCount; triangle++) {
      for (due += areas[triangle] / step; due >= 1; due--) {
        const [out, across] = [Math.sqrt((spots.length * Math.SQRT2 + 0.4) % 1), (spots.length * Math.E + 0.5) % 1];
        spots.push({ material, triangle, weights: [1 - out, out * across, out * (1 - across)] });
      }
    }
  }
  return spots;
}

/** A vertex array's value at a spot. */
export function blend({ indices }: Mesh, { triangle, weights }: Spot, values: Float32Array, size: number): number[] {
  return Array.from({ length: size }, (_, lane) =>
    weights.reduce((sum, weight, corner) => sum + weight * values[size * indices[3 * triangle + corner] + lane], 0),
  );
}

/** From 0 to 1. Grain is averaged out, but a flat colour is taken as it is, whatever lies beside it. */
function texelAt(map: LoadedMap, pixels: Uint8Array, [u, v]: number[], reach: number): number[] {
  const { image, transform: to, wrap, swizzle, isPixelated } = map;
  const { width = 1, height = 1 } = image ?? {};
  const column = Math.floor(width * (to[0] * u + to[1] * v + to[2]));
  const row = Math.floor(height * (1 - (to[3] * u + to[4] * v + to[5])));
  const read = (right: number, down: number): number[] => {
    const first = 4 * (wrapped(row + down, height, wrap[1]) * width + wrapped(column + right, width, wrap[0]));
    return Array.from(swizzle.slice(0, 3), (letter) =>
      'rgba'.includes(letter) ? pixels[first + 'rgba'.indexOf(letter)] : 255 * Number(letter),
    );
  };
  const middle = read(0, 0);
  const steps = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  const around = steps.flatMap((down) => steps.map((right) => read(right, down)));
  const within = (most: number): number[][] =>
    around.filter((texel) => texel.every((channel, lane) => Math.abs(channel - middle[lane]) <= most));
  // In the corner of a palette's cell, a quarter of the texels around are still its own.
  const isCell = isPixelated || Math.min(width, height) < LEAST_AVERAGED_SIDE || within(0).length >= (reach + 1) ** 2;
  const taken = isCell ? [middle] : within(MOST_NOISE);
  return middle.map((_, lane) => taken.reduce((sum, texel) => sum + texel[lane], 0) / taken.length / 255);
}
