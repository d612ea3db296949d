import type { Model, Part } from '../model/model.ts';
import { shellsOf, splitParts } from './shells.ts';
import { spanScanner } from './texel-spans.ts';
import type { UvLayout } from './uv-layout.ts';

/** Shells are compared on a map of this size, whatever the bake's, so that a draft has the same layers. */
const GRID = 512;
/** A shell that lies on others, or on itself, with no more than this share of its texels only touches them. */
const TOUCH = 0.02;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/**
 * Sorts stacked shells into at most `most` layers, none of which covers a texel twice. Of a deeper stack a sample is
 * taken, and the rest of it comes last in the first layer, where it gets only texels that are still free.
 */
export function layersOf(model: Model, layout: UvLayout, most: number): Part[][] {
  const { indices } = model.mesh;
  const scan = spanScanner(indices, layout, GRID, -1e-3);
  const marks = new Int32Array(GRID * GRID).fill(-1);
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
  /** Returns whether all of them found room. */
  function place(order: number[][]): boolean {
    const taken = marks.fill(0);
    const clashes = new Uint32Array(most);
    let [all, layer, isWhole] = [0, 0, true];
    const count = (start: number, end: number): void => {
      for (let texel = start; texel < end; texel++, all++)
        for (let bits = taken[texel]; bits !== 0; bits &= bits - 1) clashes[31 - Math.clz32(bits & -bits)]++;
    };
    const take = (start: number, end: number): void => {
      for (let texel = start; texel < end; texel++) taken[texel] |= 1 << layer;
    };
    for (const piece of order) {
      clashes.fill((all = 0));
      for (const triangle of piece) scan(triangle, count);
      layer = clashes.findIndex((clash) => clash <= TOUCH * all);
      isWhole &&= layer >= 0;
      for (const triangle of piece) {
        layerOf[triangle] = layer < 0 ? most : layer;
        if (layer >= 0) scan(triangle, take);
      }
    }
    return isWhole;
  }
  // The first few in the file are often neighbours, and no fair sample.
  if (!place(pieces) && most > 1)
    place([...pieces.keys()].sort((a, b) => ((a * GOLDEN) % 1) - ((b * GOLDEN) % 1)).map((at) => pieces[at]));

  const layers = splitParts(model.parts, (triangle) => layerOf[triangle]);
  const [first, ...others] = Array.from({ length: most }, (_, layer) => layers.get(layer) ?? []);
  return [first.concat(layers.get(most) ?? []), ...others.filter(({ length }) => length > 0)];
}
