import type { Surface } from '../../asset/asset.ts';
import { sortByKey, type Attribute } from '../../geometry/attribute.ts';
import { LIMITS, tally } from '../../limits.ts';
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

/** An in-between shape adds its percentage to its channel's name. */
export function morphNamesOf(targets: Target[]): string[] {
  // Maya puts the deformer's name first, which is needed only to tell two channels apart.
  const shortName = ({ name, owners }: FbxObject): string => {
    const deformer = owners.find(({ object }) => name.startsWith(`${object.name}.`))?.object.name;
    const rest = deformer === undefined ? name : name.slice(deformer.length + 1);
    return /^\d*$/.test(rest) ? name : rest;
  };
  const channels = [...new Set(targets.map(({ channel }) => channel))];
  const areDistinct = new Set(channels.map(shortName)).size === channels.length;
  return targets.map(({ channel, shape, stops, stop }) => {
    const name = (areDistinct ? shortName(channel) : channel.name) || shape.name;
    return stops.length === 2 || stop === stops.length - 1 ? name : `${name} ${Number(stops[stop].toPrecision(4))}%`;
  });
}

/** The file lists the points that a shape moves. */
export function readMorphs(geometry: FbxObject, points: Attribute, scale: number): Surface['morphs'] {
  const targets = targetsOf(geometry);
  if (targets.length === 0) return undefined;
  const { starts, order: corners } = sortByKey(points.rows, points.values.length / points.size);
  const allocate = tally(LIMITS.binaryBytes);
  return targets.map(({ channel, shape, stops }) => {
    const [indexes, moves, turns] = ['Indexes', 'Vertices', 'Normals'].map((name) => shape.record.listOf(name));
    // Blender writes a shape key's vertex group where others list the stops.
    const percents = channel.record.listOf('FullWeights');
    const isMasked = stops.length === 2 && percents.length > 1 && percents.length === indexes.length;
    let count = 0;
    for (const point of indexes) count += starts[point + 1] - starts[point] || 0;
    allocate(28 * count);
    const [vertices, positions] = [new Uint32Array(count), new Float32Array(3 * count)];
    const normals = turns.length === moves.length && turns.some(Boolean) ? new Float32Array(3 * count) : undefined;
    let filled = 0;
    indexes.forEach((point, at) => {
      const share = isMasked ? percents[at] / 100 : 1;
      for (let entry = starts[point]; entry < starts[point + 1]; entry++, filled++) {
        vertices[filled] = corners[entry];
        for (let axis = 0; axis < 3; axis++) {
          positions[3 * filled + axis] = scale * share * moves[3 * at + axis];
          if (normals) normals[3 * filled + axis] = share * turns[3 * at + axis];
        }
      }
    });
    return { vertices, positions, normals };
  });
}
