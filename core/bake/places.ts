import { GOLDEN } from '../arithmetic.ts';
import { placesOf } from '../geometry/copies.ts';
import type { Copy, Model, Part } from '../model/model.ts';
import { partsByTile } from './shells.ts';
import { receiversOf, type BakeSubject } from './subject.ts';
import { chooseUvLayout, foldedLayout, type UvLayout } from './uv-layout.ts';

/** Of the baker, for one map. Where more surfaces share a texel, it holds the mean of this many. */
export const MOST_PASSES = 16;
const FEWEST_RAYS = 64;

/** How to bake a map whose texels lie in several places: on the instances of a mesh, or on stacked shells. */
export interface Passes {
  layout: UvLayout;
  /** The triangles that each pass covers. All the others cast shadows. */
  passes: Part[][];
}

export interface PassLimits {
  places: number;
  layers: number;
}

/** In the subject's model the `copies` have been given vertices. */
export async function passesFor(
  subject: BakeSubject,
  copies: Copy[] = [],
  most: PassLimits = { places: MOST_PASSES, layers: MOST_PASSES },
): Promise<Passes> {
  const { udim, uvSet = 0 } = subject;
  const receivers = receiversOf(subject);
  if (udim) receivers.parts = partsByTile(receivers, uvSet).get(udim) ?? [];
  const shown = new Set(receivers.parts.map(({ node }) => node));
  const passOf = new Map([...shown].map((node) => [node, 0]));
  for (const nodes of placesOf({ copies }).values()) {
    const places = nodes.filter((node) => passOf.delete(node));
    spreadOver(places, most.places).forEach((node, pass) => passOf.set(node, pass));
  }
  const passes: Part[][] = [];
  for (const part of receivers.parts) {
    const pass = passOf.get(part.node);
    if (pass !== undefined) (passes[pass] ??= []).push(part);
  }
  const first = { ...receivers, parts: passes[0] ?? [] };
  if (!subject.isFolded) return { layout: chooseUvLayout(first), passes };

  const all: Model = { ...receivers, parts: passes.flat() };
  const layout = foldedLayout(first, uvSet, all);
  if ('reason' in layout) return { layout: chooseUvLayout(first), passes };
  if (!layout.stacking || most.layers === 1) return { layout, passes };
  return { layout, passes: (await import('./layers.ts')).layersOf(all, layout, most.layers) };
}

/** The mean evens out the noise of the later passes. The first also has the texels with one place. */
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
