import { GOLDEN } from '../arithmetic.ts';
import { uvAreaOf } from '../geometry/measure.ts';
import type { Model, Part } from '../model/model.ts';
import { splitParts, trianglesOf } from '../model/parts.ts';
import { shellsOf } from './shells.ts';
import { spanScanner } from './texel-spans.ts';
import type { UvLayout } from './uv-layout.ts';

/** Shells are compared on a map of this size, whatever the bake's, so that a draft has the same layers. */
const GRID = 512;
const COARSEST_GRID = 16;
const MOST_SAMPLES = 4e6;
/** A shell that lies on others, or on itself, with no more than this share of its texels only touches them. */
const TOUCH = 0.02;

/**
 * Sorts stacked shells into at most `most` layers, none of which covers a texel twice. Of a deeper stack a sample is
 * taken, and any other shell that has texels to itself comes last in the first layer, where it gets only those.
 */
export function layersOf(model: Model, layout: UvLayout, most: number): Part[][] {
  const { indices } = model.mesh;
  const grid = gridFor(model, layout);
  const scan = spanScanner(indices, layout, grid, -1e-3);
  const marks = new Int32Array(grid * grid).fill(-1);
  const pieces = shellsOf(model, layout.uvs, true).flatMap((shell, number) => {
    let [all, again] = [0, 0];
    const mark = (start: number, end: number): void => {
      for (let texel = start; texel < end; texel++, all++) again += Number(marks[texel] === number);
      marks.fill(number, start, end);
    };
    for (const triangle of shell) scan(triangle, mark);
    return again > TOUCH * all ? shell.map((triangle) => [triangle]) : [shell];
  });

  const layerOf = new Uint8Array(indices.length / 3);
  const [filler, unused] = [most, most + 1];
  /** Returns whether all of them found room. Unless it `samples`, it stops at the first that does not. */
  function place(order: number[][], samples: boolean): boolean {
    const taken = marks.fill(0);
    const clashes = new Uint32Array(most + 1);
    let [all, free, layer] = [0, 0, 0];
    const count = (start: number, end: number): void => {
      for (let texel = start; texel < end; texel++, all++) {
        free += Number(taken[texel] === 0);
        for (let bits = taken[texel]; bits !== 0; bits &= bits - 1) clashes[31 - Math.clz32(bits & -bits)]++;
      }
    };
    const take = (start: number, end: number): void => {
      for (let texel = start; texel < end; texel++) taken[texel] |= 1 << layer;
    };
    for (const piece of order) {
      clashes.fill((all = free = 0));
      for (const triangle of piece) scan(triangle, count);
      layer = clashes.findIndex((clash, at) => at === filler || clash <= TOUCH * all);
      if (layer === filler && !samples) return false;
      if (layer === filler && free === 0) layer = unused;
      for (const triangle of piece) {
        layerOf[triangle] = layer;
        if (layer !== unused) scan(triangle, take);
      }
    }
    return true;
  }
  // The first few in the file are often neighbours, and no fair sample.
  if (!place(pieces, false)) {
    const scattered = [...pieces.keys()].sort((a, b) => ((a * GOLDEN) % 1) - ((b * GOLDEN) % 1));
    place(
      scattered.map((at) => pieces[at]),
      true,
    );
  }

  const layers = splitParts(model.parts, (triangle) => layerOf[triangle]);
  const [first, ...others] = Array.from({ length: most }, (_, layer) => layers.get(layer) ?? []);
  return [first.concat(layers.get(filler) ?? []), ...others.filter(({ length }) => length > 0)];
}

/** Coarser for a deep stack, so that the work is bounded. */
function gridFor({ mesh: { indices }, parts }: Model, { uvs }: UvLayout): number {
  let area = 0;
  for (const triangle of trianglesOf(parts)) area += Math.abs(uvAreaOf(uvs, indices, triangle));
  return Math.ceil(Math.min(GRID, Math.max(COARSEST_GRID, Math.sqrt(MOST_SAMPLES / area))));
}
