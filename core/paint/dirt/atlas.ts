// Lays the maps of many materials onto one atlas, triangle by triangle.

import { between, composed, LARGEST_SIDE, type Layer } from '../../images/align.ts';
import type { Image } from '../../images/image.ts';
import { filledWith, painterOf } from '../../images/resample.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import type { UvTransform } from '../../model/material.ts';
import type { Mesh } from '../../model/model.ts';
import { cornersOf, fillGutters, visitRuns, type Raster } from './raster.ts';

/** What each triangle shows. */
export type LayerOf = (triangle: number) => Layer;

/** For each layer that an atlas is too small for: how many of its texels one of the atlas spans. */
export type Reductions = Map<Layer, number>;

const SAMPLES = 4000;
/** A sample is lost when it is further than this, of 255, from the mean around it. */
const VISIBLE = 4;
/** Of a layer's samples. One with few is judged as if it had `FEWEST_SAMPLES`. */
const MOST_LOST = 0.05;
const FEWEST_SAMPLES = 100;
/** The texels of a map that one of the atlas may span with no loss. Square texels need several each to stay square. */
const HARMLESS = { filtered: 1.25, pixelated: 0.25 };

/** A sample and its four neighbours, in texels of the atlas. */
const PROBES = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** Takes shares of the atlas to shares of the layer. */
function placeOf({ indices, uvSets }: Mesh, { uvs }: Raster, triangle: number, { layout }: Layer): UvTransform {
  const own = uvSets.at(layout.uv);
  const corners = own ? cornersOf(own, indices, triangle) : pointAt(0, 0);
  return between(cornersOf(uvs, indices, triangle), composed(corners, layout.transform));
}

const pointAt = (u: number, v: number): UvTransform => [0, 0, u, 0, 0, v];

/**
 * The raster's size, doubled until the layers keep their detail or the limit is reached. It looks at the pixels, since a
 * palette of gradients has many texels on the surface and needs few.
 */
export function atlasSizeFor(
  mesh: Mesh,
  raster: Raster,
  layersOf: LayerOf[],
): { size: number; reductions: Reductions } {
  for (let size = raster.size; ; size *= 2) {
    const reductions = new Map(layersOf.flatMap((layerOf) => [...reductionsAt(mesh, raster, layerOf, size)]));
    if (reductions.size === 0 || 2 * size > LARGEST_SIDE) return { size, reductions };
  }
}

function reductionsAt(mesh: Mesh, raster: Raster, layerOf: LayerOf, size: number): Reductions {
  const tallies = new Map<Layer, { samples: number; lost: number; reduction: number }>();
  const painters = memoize(({ image, layout }: Layer) => painterOf(image, layout, 1));
  const probe = filledWith([0, 0, 0, 0], PROBES.length);
  const stride = Math.ceil(raster.size ** 2 / SAMPLES) | 1;
  visitRuns(raster.runs, (triangle, start, end) => {
    for (let texel = Math.ceil(start / stride) * stride; texel < end; texel += stride) {
      const layer = layerOf(triangle);
      const { width, height } = layer.image;
      const tally = getOrInsert(tallies, layer, () => ({ samples: 0, lost: 0, reduction: 0 }));
      tally.samples++;
      const place = placeOf(mesh, raster, triangle, layer);
      const [a, b, , d, e] = place;
      const reduction = Math.sqrt(Math.abs(a * e - b * d) * width * height) / size;
      if (!(reduction > HARMLESS[layer.layout.isPixelated ? 'pixelated' : 'filtered'])) continue;
      const [x, y] = [
        ((texel % raster.size) + 0.5) / raster.size,
        1 - (Math.floor(texel / raster.size) + 0.5) / raster.size,
      ];
      PROBES.forEach(([across, up], at) => {
        painters(layer)(probe, composed(pointAt(x + across / size, y + up / size), place), 0, at, at + 1);
      });
      const { pixels } = probe;
      const errorOf = (at: number): number =>
        pixels[at] - (pixels[at + 4] + pixels[at + 8] + pixels[at + 12] + pixels[at + 16]) / 4;
      if ([0, 1, 2, 3].every((lane) => Math.abs(errorOf(lane)) <= VISIBLE)) continue;
      tally.lost++;
      tally.reduction += Math.log(reduction);
    }
  });
  const losers = [...tallies].filter(([, { samples, lost }]) => lost > MOST_LOST * Math.max(samples, FEWEST_SAMPLES));
  return new Map(losers.map(([layer, { lost, reduction }]) => [layer, Math.exp(reduction / lost)]));
}

/** Only points inside a triangle are read, so a palette's neighbours stay out. */
export function layOnto(mesh: Mesh, raster: Raster, layerOf: LayerOf, reductions: Reductions): Image {
  const { size, uvs } = raster;
  const atlas = filledWith([0, 0, 0, 255], size, size);
  const words = new Uint32Array(atlas.pixels.buffer);
  const painters = memoize((layer: Layer) => painterOf(layer.image, layer.layout, reductions.get(layer) ?? 1));
  const flats = memoize(({ image }: Layer) =>
    image.pixels.length === 4 ? new Uint32Array(Uint8Array.from(image.pixels).buffer)[0] : undefined,
  );
  let [last, place] = [-1, pointAt(0, 0)];
  for (const runs of [raster.runs, raster.slivers]) {
    last = -1;
    visitRuns(runs, (triangle, start, end) => {
      const layer = layerOf(triangle);
      const flat = flats(layer);
      if (flat !== undefined) return void words.fill(flat, start, end);
      if (triangle !== last) {
        place = placeOf(mesh, raster, (last = triangle), layer);
        if (runs === raster.slivers) place = composed(middleOf(cornersOf(uvs, mesh.indices, triangle)), place);
      }
      const row = Math.floor(start / size);
      painters(layer)(atlas, place, row, start - row * size, end - row * size);
    });
  }
  fillGutters(words, raster);
  return atlas;
}

const middleOf = ([a, b, c, d, e, f]: UvTransform): UvTransform => pointAt(c + (a + b) / 3, f + (d + e) / 3);
