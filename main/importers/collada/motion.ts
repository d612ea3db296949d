import { mat4, type vec3 } from 'gl-matrix';
import { sampleTrack } from '../../../core/animation/sample-track.ts';
import type { Track } from '../../../core/model/clip.ts';
import { identity, poseOfMatrix } from '../../../core/scene/place-nodes.ts';
import { sampleMotion, sampleTimes, sampleWeights } from '../../../core/scene/sample-motion.ts';
import type { Animation, ColladaNode, Step } from './library.ts';

/** Keys for some of the numbers in one step of a node's transform, or in a morph's weights. */
export interface Channel {
  /** The id of the node, or of the list of weights. */
  target: string;
  sid: string;
  /** The first number that it sets. */
  lane: number;
  times: number[];
  valuesAt: (time: number) => number[];
  /** Whether straight lines between poses at its keys would miss its motion. */
  isCurved: boolean;
}

const LANES: Record<string, number | undefined> = { X: 0, Y: 1, Z: 2, ANGLE: 3 };
/** A key that holds still gets another this many seconds before the next. */
const JUMP = 1e-4;

/** Collada lists a matrix row by row. */
export const matrixOfRows = (rows: number[]): mat4 => mat4.transpose(identity(), rows as mat4);

export function readChannels({ channels, samplers, sources }: Animation): Channel[] {
  return Object.values(channels).flatMap(({ id, sid, member = '', indices = [], sampler }): Channel[] => {
    const listOf = (semantic: string): (number | string)[] => sources[samplers[sampler]?.inputs[semantic]]?.array ?? [];
    const [times, values, arriving, leaving] = ['INPUT', 'OUTPUT', 'IN_TANGENT', 'OUT_TANGENT'].map((name) =>
      listOf(name).map(Number),
    );
    const kinds = listOf('INTERPOLATION');
    const size = values.length / times.length;
    if (!Number.isInteger(size) || size < 1) return [];

    // Sampling a track of key numbers finds the key before a time, and the share of the way to the next.
    const places: Track = {
      node: 0,
      path: 'weights',
      interpolation: 'linear',
      times: Float32Array.from(times),
      values: Float32Array.from(times.keys()),
    };
    const hasHandles = arriving.length === 2 * values.length && leaving.length === 2 * values.length;
    const valuesAt = (time: number): number[] => {
      const [place] = sampleTrack(places, time);
      const [key, share] = [Math.floor(place), place % 1];
      return values.slice(size * key, size * (key + 1)).map((from, lane) => {
        const [at, next] = [size * key + lane, size * (key + 1) + lane];
        if (share === 0 || kinds[key] === 'STEP') return from;
        if (kinds[key] !== 'BEZIER' || !hasHandles) return from + share * (values[next] - from);
        const along = solveBezier([times[key], leaving[2 * at], arriving[2 * next], times[key + 1]], time);
        return bezier([from, leaving[2 * at + 1], arriving[2 * next + 1], values[next]], along);
      });
    };
    const lane = LANES[member] ?? (indices.length === 2 ? indices[0] + 4 * indices[1] : (indices[0] ?? 0));
    const jumps = times.slice(1).flatMap((time, key) => (kinds[key] === 'STEP' ? [time - JUMP] : []));
    const isCurved = member === 'ANGLE' || size === 4 || (hasHandles && kinds.includes('BEZIER'));
    return [{ target: id, sid, lane, times: times.concat(jumps), valuesAt, isCurved }];
  });
}

function bezier([a, b, c, d]: number[], along: number): number {
  const rest = 1 - along;
  return rest ** 3 * a + 3 * rest * along * (rest * b + along * c) + along ** 3 * d;
}

function solveBezier(points: number[], wanted: number): number {
  let along = 0.5;
  for (let step = 0.25; step > 1e-7; step /= 2) along += bezier(points, along) < wanted ? step : -step;
  return along;
}

function valuesOfStep(step: Step): number[] {
  if (step.type === 'matrix') return step.array;
  return step.type === 'rotate' ? [...step.axis, step.angle] : [step.x, step.y, step.z];
}

function driven(resting: number[], channels: Channel[], time: number): number[] {
  const values = [...resting];
  for (const { lane, valuesAt } of channels) {
    valuesAt(time).forEach((value, at) => lane + at < values.length && (values[lane + at] = value));
  }
  return values;
}

/** With no channels, the node at rest. */
export function localMatrix({ transformOrder, transformData }: ColladaNode, channels: Channel[] = [], time = 0): mat4 {
  const matrix = identity();
  for (const sid of transformOrder) {
    const step = transformData[sid];
    const values = driven(
      valuesOfStep(step),
      channels.filter((channel) => channel.sid === sid),
      time,
    );
    if (step.type === 'matrix') mat4.multiply(matrix, matrix, matrixOfRows(values));
    else if (step.type === 'rotate') mat4.rotate(matrix, matrix, (values[3] * Math.PI) / 180, values as vec3);
    else mat4[step.type](matrix, matrix, values as vec3);
  }
  return matrix;
}

/** The part of a clip's time that is played, in seconds. */
export interface Span {
  start: number;
  end: number;
}

function timesIn({ start, end }: Span, channels: Channel[]): Float32Array {
  const clamped = channels.map(({ times }) => times.map((time) => Math.min(end, Math.max(start, time)) - start));
  return sampleTimes(
    clamped,
    channels.some(({ isCurved }) => isCurved),
  );
}

/** three's own tracks follow only one of a node's rotations, so the whole transform is sampled here. */
export function nodeTracks(node: number, source: ColladaNode, channels: Channel[], span: Span): Track[] {
  const own = channels.filter(({ sid }) => source.transformOrder.includes(sid));
  if (own.length === 0) return [];
  return sampleMotion(node, timesIn(span, own), (time) => poseOfMatrix(localMatrix(source, own, span.start + time)));
}

export function morphTracks(node: number, resting: number[], channels: Channel[], span: Span): Track[] {
  if (channels.length === 0) return [];
  return [sampleWeights(node, timesIn(span, channels), (time) => driven(resting, channels, span.start + time))];
}
