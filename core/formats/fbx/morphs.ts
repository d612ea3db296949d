import type { FbxObject } from './objects.ts';
import type { Lookup } from './transform.ts';

/** One shape of a channel. A channel with in-between shapes has several. */
export interface Target {
  channel: FbxObject;
  shape: FbxObject;
  /** The channel's percentages at which each of its shapes is whole, rising, with 0 for the mesh itself. */
  stops: number[];
  /** Its own place among them. */
  stop: number;
}

export function targetsOf(geometry: FbxObject): Target[] {
  const channels = geometry
    .linked('Deformer', 'BlendShape')
    .flatMap((morph) => morph.linked('Deformer', 'BlendShapeChannel'));
  return channels.flatMap((channel) => {
    const [shapes, listed] = [channel.linked('Geometry'), channel.record.listOf('FullWeights')];
    const percents = shapes.map(
      (_, at) => (listed.length === shapes.length && listed[at]) || (100 * (at + 1)) / shapes.length,
    );
    const stops = [...new Set([0, ...percents])].sort((a, b) => a - b);
    return shapes.map((shape, at) => ({ channel, shape, stops, stop: stops.indexOf(percents[at]) }));
  });
}

/** The channel blends the two stops around its percentage, and runs on past the outer ones. */
export function weightOf({ channel, stops, stop }: Target, lookUp: Lookup): number {
  const [percent] = lookUp(channel, 'DeformPercent', [Number(channel.record.textOf('DeformPercent'))]);
  const below = Math.max(
    0,
    stops.slice(0, -1).findLastIndex((value) => value <= percent),
  );
  const share = (percent - stops[below]) / (stops[below + 1] - stops[below]);
  if (stop === below) return 1 - share;
  return stop === below + 1 ? share : 0;
}

/** The offsets of every position. The file lists only those that move. */
export function readOffsets({ channel, shape, stops }: Target, vertices: number): Float32Array {
  const [moved, indexes] = [shape.record.listOf('Vertices'), shape.record.listOf('Indexes')];
  // Blender writes a shape key's vertex group where others list the stops.
  const percents = channel.record.listOf('FullWeights');
  const isMasked = stops.length === 2 && percents.length > 1 && percents.length === indexes.length;
  const offsets = new Float32Array(3 * vertices);
  indexes.forEach((vertex, at) => {
    const share = isMasked ? percents[at] / 100 : 1;
    for (let axis = 0; axis < 3; axis++) offsets[3 * vertex + axis] = share * moved[3 * at + axis];
  });
  return offsets;
}
