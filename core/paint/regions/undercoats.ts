// A region by material, object or island takes whole triangles, and hides every region before it there. So all that
// counts for a triangle is the last such region, its undercoat, and the regions by colour that follow.

import { withoutCopies } from '../../geometry/copies.ts';
import { groupBy } from '../../group-by.ts';
import type { Model, Part } from '../../model/model.ts';
import { labelTriangles, shownNodesOf, trianglesOf } from '../../model/parts.ts';
import type { Selector } from '../../recipe/region.ts';
import { noSuchName } from '../../suggest.ts';
import type { Islands } from './islands.ts';
import { matchesOf, objectsNamed } from './names.ts';

export const BARE = -1;

export interface Undercoats {
  /** A copy that is painted unlike its original has triangles of its own here. */
  model: Model;
  triangleSources?: Uint32Array;
  /** By triangle: the number of a region, or `BARE`. */
  regions: Int32Array;
  /** Why a region matches nothing, by its number. */
  misses: Map<number, string>;
}

/** What a region takes. An island has its triangles by node. */
interface Selection {
  number: number;
  materials?: Set<number>;
  nodes?: Set<number>;
  islands?: Map<number, number[]>;
}

export function undercoatsOf(given: Model, selectors: Selector[], islandsOf: (node: number) => Islands): Undercoats {
  const misses = new Map<number, string>();
  const selections = selectors.flatMap((selector, number): Selection | [] => {
    if (selector.by === 'colour') return [];
    const selection = select(given, selector, islandsOf);
    if (typeof selection !== 'string') return { number, ...selection };
    misses.set(number, selection);
    return [];
  });

  const partsOf = groupBy(given.parts, ({ node }) => node);
  const regions = new Int32Array(given.mesh.indices.length / 3).fill(BARE);
  const mark = (node: number, parts: Part[]): void => {
    labelTriangles(regions, parts, () => BARE);
    for (const { number, materials, nodes, islands } of selections) {
      const taken = parts.filter(({ material }) => materials?.has(material) ?? nodes?.has(node));
      labelTriangles(regions, taken, () => number);
      for (const triangle of islands?.get(node) ?? []) regions[triangle] = number;
    }
  };

  const selectionsOf = (node: number): string =>
    selections.map(({ nodes, islands }) => (nodes ?? islands)?.has(node)).join();
  const unlike = new Map(
    given.copies?.flatMap(({ node, of }) => (selectionsOf(node) === selectionsOf(of) ? [] : [[node, of]])),
  );
  if (unlike.size === 0) {
    for (const [node, parts] of partsOf) mark(node, parts);
    return { model: given, regions, misses };
  }

  const model = withoutCopies(given, ({ node }) => unlike.has(node));
  const triangleSources = new Uint32Array(model.mesh.indices.length / 3);
  const placed = new Int32Array(triangleSources.length);
  for (const [node, parts] of groupBy(model.parts, (part) => part.node)) {
    const originals = partsOf.get(unlike.get(node) ?? node) ?? [];
    mark(node, originals);
    const sources = trianglesOf(originals);
    for (const [at, triangle] of trianglesOf(parts).entries()) {
      triangleSources[triangle] = sources[at];
      placed[triangle] = regions[sources[at]];
    }
  }
  return { model, triangleSources, regions: placed, misses };
}

/** What a region takes, or as text why it takes nothing. */
function select(
  model: Model,
  selector: Exclude<Selector, { by: 'colour' }>,
  islandsOf: (node: number) => Islands,
): Omit<Selection, 'number'> | string {
  const { materials, parts, nodes: all } = model;
  if (selector.by === 'material') {
    const [names, used] = [materials.map(({ name }) => name), new Set(parts.map(({ material }) => material))];
    const found = matchesOf(names, selector.name).filter((material) => used.has(material));
    const offered = new Set([...used].map((material) => names[material]));
    return found.length > 0
      ? { materials: new Set(found) }
      : noSuchName('material', selector.name, 'model', [...offered]);
  }
  const nodes = objectsNamed(model, selector.name);
  if (nodes.size === 0)
    return noSuchName('object', selector.name, 'model', [
      ...new Set(shownNodesOf(model).map((node) => all[node].name)),
    ]);
  if (selector.by !== 'island') return { nodes };
  const islands = [...nodes].map((node) => [node, islandsOf(node).nearest(selector.at)] as const);
  return islands.some(([, triangles]) => triangles.length > 0)
    ? { islands: new Map(islands) }
    : `"${selector.name}" has no surface there any more. Pick the island again`;
}
