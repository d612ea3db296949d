import { getOrInsert } from '../../core/memoize.ts';
import { IDENTITY_FRAME, type Model } from '../../core/model/model.ts';
import type { Place } from './instance-batch.ts';

export const ownPlaceOf = (node: number): Place => ({ node, frame: [...IDENTITY_FRAME] });

/** By each node that has copies: its own place, and then theirs. */
export function sharedPlacesOf({ copies = [] }: Model): Map<number, Place[]> {
  const places = new Map<number, Place[]>();
  for (const copy of copies) getOrInsert(places, copy.of, () => [ownPlaceOf(copy.of)]).push(copy);
  return places;
}

/**
 * For posing vertices: shared ones hang from nodes that never move, since the matrices of their instances move them.
 * A copy could not be placed from an original that a clip has shrunk to nothing.
 */
export function withSharedPartsPinned(model: Model, shared: Iterable<number>): Model {
  const nodes = [...model.nodes];
  const pins = new Map([...shared].map((node) => [node, nodes.push({ ...nodes[node], parent: -1 }) - 1]));
  const parts = model.parts.map((part) => ({ ...part, node: pins.get(part.node) ?? part.node }));
  return { ...model, nodes, parts, copies: undefined, loose: undefined };
}
