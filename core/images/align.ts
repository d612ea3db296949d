// Brings maps that lie differently on a surface to one size and layout, so that they can share an image.

import { mat2d } from 'gl-matrix';
import type { MapRef, UvTransform } from '../model/material.ts';
import type { Image } from './image.ts';
import { filledWith, meanOf, painterOf, type RowPainter } from './resample.ts';

export type Layout = Pick<MapRef, 'uv' | 'transform' | 'wrap' | 'isPixelated' | 'minFilter'>;

/** Only the layout of a map, with its keys in one order. */
export const layoutOf = ({ uv, transform, wrap, isPixelated, minFilter }: Layout): Layout => ({
  uv,
  transform,
  wrap,
  isPixelated,
  minFilter,
});

export interface Layer {
  image: Image;
  layout: Layout;
}

/** For a UV set, the u and v of each corner of the triangles that show the maps. */
export type CornerUvs = (set: number) => Float32Array;

export interface Aligned {
  layout: Layout;
  /** Of one size. One that needed no change is the layer's own. */
  images: Image[];
  /** The size that would keep every texel was over the limit. */
  losesDetail: boolean;
}

/** Unless a source is larger. */
export const LARGEST_SIDE = 4096;
/** Texels painted around each triangle, so that filtering finds no seam. */
const MARGIN = 4;
export const IDENTITY: UvTransform = [1, 0, 0, 0, 1, 0];

const toMatrix = ([a, b, c, d, e, f]: UvTransform): mat2d => [a, d, b, e, c, f];

/** Takes what `from` gives for a point to what `to` gives for it. Not finite where `from` is flat. */
export function between(from: UvTransform, to: UvTransform): UvTransform {
  if (from.every((value, at) => value === to[at])) return IDENTITY;
  const [a, d, b, e, c, f] = mat2d.invert([], toMatrix(from)) ?? Array<number>(6).fill(NaN);
  return composed([a, b, c, d, e, f], to);
}

/** What `second` makes of what `first` gives. */
export function composed(first: UvTransform, second: UvTransform): UvTransform {
  const [a, d, b, e, c, f] = mat2d.multiply([], toMatrix(second), toMatrix(first));
  return [a, b, c, d, e, f];
}

/** How many texels of an image lie across and up the tile from 0 to 1, under a transform. */
export function sizeUnder({ width, height }: Image, [a, b, , d, e]: UvTransform): number[] {
  return [Math.hypot(a * width, d * height), Math.hypot(b * width, e * height)];
}

export function areAlike(first: Layout, second: Layout): boolean {
  return first.uv === second.uv && String([first.transform, first.wrap]) === String([second.transform, second.wrap]);
}

/** Whether every tile of `outer` has the same piece of `inner` under it. */
function repeatsWith(outer: Layout, inner: Layout): boolean {
  if (areAlike(outer, inner)) return true;
  if (outer.uv !== inner.uv || [...outer.wrap, ...inner.wrap].some((wrap) => wrap !== 'repeat')) return false;
  const [a, b, , d, e] = between(outer.transform, inner.transform);
  return [a, b, d, e].every((value) => Math.abs(value - Math.round(value)) < 1e-5);
}

/** The layouts that could hold all of these maps, best first: one of their own, or one that spans the UVs in use. */
export function commonLayouts(layouts: Layout[], cornerUvs: CornerUvs): Layout[] {
  const isPixelated = layouts.every((layout) => layout.isPixelated);
  const own = layouts.find((outer) => layouts.every((inner) => repeatsWith(outer, inner)));
  if (own) return [{ ...layoutOf(own), isPixelated }];
  const spans = [...new Set(layouts.map(({ uv }) => uv))].map((uv): Layout => {
    const [[left, width], [bottom, height]] = [0, 1].map((axis) => rangeOf(cornerUvs(uv), axis));
    const transform: UvTransform = [1 / width, 0, 0 - left / width, 0, 1 / height, 0 - bottom / height];
    return { uv, transform, wrap: ['clamp', 'clamp'], isPixelated };
  });
  return spans.sort((a, b) => b.transform[0] * b.transform[4] - a.transform[0] * a.transform[4]);
}

/** Its start and its length, in eighths, so that texels stay on their grid. */
function rangeOf(uvs: Float32Array, axis: number): [start: number, length: number] {
  let [least, most] = [Infinity, -Infinity];
  for (let at = axis; at < uvs.length; at += 2) {
    least = Math.min(least, Math.floor(8 * uvs[at] + 1e-3) / 8);
    most = Math.max(most, Math.ceil(8 * uvs[at] - 1e-3) / 8);
  }
  return least >= 0 && most <= 1 ? [0, 1] : [least, Math.max(most - least, 1 / 8)];
}

/** Undefined if triangles overlap in this layout, where a layer on another UV set tells them apart. */
export function align(layers: Layer[], layout: Layout, cornerUvs: CornerUvs): Aligned | undefined {
  const wanted = layers.map((layer) => sizeFor(layer, layout, cornerUvs));
  const largest = Math.max(LARGEST_SIDE, ...layers.flatMap(({ image }) => [image.width, image.height]));
  const sides = [0, 1].map((axis) => Math.max(1, ...wanted.map((size) => Math.round(size[axis]) || 1)));
  const [width, height] = sides.map((side) => Math.min(side, largest));

  const images: Image[] = [];
  for (const [index, { image, layout: own }] of layers.entries()) {
    if (areAlike(own, layout) && image.width === width && image.height === height) {
      images.push(image);
      continue;
    }
    const paint = painterOf(image, own, Math.min(wanted[index][0] / width, wanted[index][1] / height) || 1);
    const target = filledWith(meanOf(image).pixels, width, height);
    if (own.uv === layout.uv) paintAll(target, paint, between(layout.transform, own.transform));
    else if (!paintTriangles(target, paint, () => trianglesOf(layout, own, cornerUvs))) return undefined;
    images.push(target);
  }
  return { layout, images, losesDetail: sides.some((side) => side > largest) };
}

/** A layer, and the triangles that show it. */
export interface Piece extends Layer {
  cornerUvs: CornerUvs;
}

/**
 * Gives one image that shows each piece on its own triangles, which must not overlap in `base`'s layout, and then `base`
 * at that size. It is square, as `base` must be, and grows as the pieces need, up to the largest of them.
 */
export function collage(pieces: Piece[], base: Layer): [pieces: Image, base: Image] {
  const { layout } = base;
  const wanted = pieces.map((piece) => sizeFor(piece, layout, piece.cornerUvs).map((side) => side || 1));
  const side = pieces.reduce(
    (most, { image }, at) => Math.max(most, Math.min(Math.max(...wanted[at]), Math.max(image.width, image.height))),
    base.image.width,
  );
  const [target, enlarged] = [0, 1].map(() => filledWith([255, 255, 255, 255], Math.round(side), Math.round(side)));
  const painters = pieces.map((piece, at) => painterOf(piece.image, piece.layout, Math.min(...wanted[at]) / side));
  // Mipmaps also read what lies between the triangles.
  if (pieces[0].layout.uv === layout.uv)
    paintAll(target, painters[0], between(layout.transform, pieces[0].layout.transform));
  for (const margin of [MARGIN, 0])
    for (const [at, { layout: own, cornerUvs }] of pieces.entries())
      paintEach(target, painters[at], trianglesOf(layout, own, cornerUvs), margin);
  paintAll(enlarged, painterOf(base.image, layout, 1), IDENTITY);
  return [target, enlarged];
}

export function paintAll(target: Image, paint: RowPainter, place: UvTransform): void {
  for (let row = 0; row < target.height; row++) paint(target, place, row, 0, target.width);
}

function paintEach(target: Image, paint: RowPainter, triangles: Iterable<Triangle>, margin: number): void {
  for (const { corners, place } of triangles)
    for (const [row, from, to] of spansOf(corners, target, margin)) paint(target, place, row, from, to);
}

/** The width and height at which a copy in `layout` has as many texels on the surface as the layer has. */
function sizeFor({ image, layout: own }: Layer, layout: Layout, cornerUvs: CornerUvs): number[] {
  if (own.uv === layout.uv) return sizeUnder(image, between(layout.transform, own.transform));
  const sums = [0, 0];
  let total = 0;
  for (const { place, area } of trianglesOf(layout, own, cornerUvs)) {
    for (const [axis, side] of sizeUnder(image, place).entries()) sums[axis] += area * side;
    total += area;
  }
  return sums.map((sum) => sum / total);
}

interface Triangle {
  /** In shares of the target, v up. */
  corners: number[][];
  area: number;
  place: UvTransform;
}

function* trianglesOf(target: Layout, source: Layout, cornerUvs: CornerUvs): Generator<Triangle> {
  const sides = [target, source].map(({ uv, transform }) => ({ uvs: cornerUvs(uv), transform }));
  for (let first = 0; first < sides[0].uvs.length; first += 6) {
    const placed = sides.map(({ uvs, transform: [a, b, c, d, e, f] }) =>
      [first, first + 2, first + 4].map((at) => [a * uvs[at] + b * uvs[at + 1] + c, d * uvs[at] + e * uvs[at + 1] + f]),
    );
    const [from, to] = placed.map(([p, q, r]): UvTransform => [
      q[0] - p[0],
      r[0] - p[0],
      p[0],
      q[1] - p[1],
      r[1] - p[1],
      p[1],
    ]);
    const area = Math.abs(from[0] * from[4] - from[1] * from[3]) / 2;
    if (area > 0) yield { corners: placed[0], area, place: between(from, to) };
  }
}

/** False if no triangle has an area, or if triangles that overlap want different colours in over 1% of their texels. */
function paintTriangles(target: Image, paint: RowPainter, triangles: () => Iterable<Triangle>): boolean {
  const { width, pixels } = target;
  paintEach(target, paint, triangles(), MARGIN);

  const isCovered = new Uint8Array(pixels.length / 4);
  const before = new Uint8Array(4 * width);
  let [covered, clashes] = [0, 0];
  for (const { corners, place } of triangles()) {
    for (const [row, from, to] of spansOf(corners, target, 0)) {
      const [start, end] = [row * width + from, row * width + to];
      before.set(pixels.subarray(4 * start, 4 * end));
      paint(target, place, row, from, to);
      for (let at = 4 * start; at < 4 * end; at++) {
        if (!isCovered[at >> 2] || Math.abs(pixels[at] - before[at - 4 * start]) <= 8) continue;
        clashes++;
        at |= 3;
      }
      isCovered.fill(1, start, end);
      covered += end - start;
    }
  }
  return clashes < covered / 100;
}

/** The runs of texels whose middles lie in a triangle, or within `margin` texels of it. */
function* spansOf(corners: number[][], { width, height }: Image, margin: number): Generator<number[]> {
  const [xs, ys] = [corners.map(([u]) => u * width - 0.5), corners.map(([, v]) => (1 - v) * height - 0.5)];
  const last = Math.min(height - 1, Math.max(...ys) + margin);
  for (let row = Math.max(0, Math.ceil(Math.min(...ys) - margin)); row <= last; row++) {
    let [least, most] = [Infinity, -Infinity];
    for (let at = 0; at < 3; at++) {
      const next = (at + 1) % 3;
      const [top, bottom] = [Math.min(ys[at], ys[next]), Math.max(ys[at], ys[next])];
      if (top === bottom || top > row + margin || bottom < row - margin) continue;
      for (const y of [Math.max(top, row - margin), Math.min(bottom, row + margin)]) {
        const x = xs[at] + ((xs[next] - xs[at]) * (y - ys[at])) / (ys[next] - ys[at]);
        [least, most] = [Math.min(least, x), Math.max(most, x)];
      }
    }
    const [from, to] = [Math.max(0, Math.ceil(least - margin)), Math.min(width, Math.ceil(most + margin))];
    if (from < to) yield [row, from, to];
  }
}
