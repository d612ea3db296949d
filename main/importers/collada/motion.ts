import { mat4, type vec3 } from 'gl-matrix';
import { lastKeyAt } from '../../../core/animation/sample-track.ts';
import type { Track } from '../../../core/model/clip.ts';
import { identity, poseOfMatrix } from '../../../core/scene/place-nodes.ts';
import { sampleMotion, sampleTimes, sampleWeights, type Keyed, type Span } from '../../../core/scene/sample-motion.ts';
import { bezierAt } from '../bezier.ts';
import type { Animation, ColladaNode, Step } from './library.ts';

/** Keys for some of the numbers in one step of a node's transform, or in a morph's weights. */
export interface Channel extends Keyed {
  /** The id of the node, or of the list of weights. */
  target: string;
  sid: string;
  /** The first number that it sets. */
  lane: number;
  valuesAt: (time: number) => number[];
}

const LANES: Record<string, number | undefined> = { X: 0, Y: 1, Z: 2, ANGLE: 3 };

/** Collada lists a matrix row by row. */
export const matrixOfRows = (rows: number[]): mat4 => mat4.transpose(identity(), rows as mat4);

export function readChannels({ channels, samplers, sources }: Animation): Channel[] {
  return Object.values(channels).flatMap(({ id, sid, member = '', indices = [], sampler }): Channel[] => {
    const listOf = (semantic: string): (number | string)[] => [
      ...(sources[samplers[sampler]?.inputs[semantic]]?.array ?? []),
    ];
    const [times, values, arriving, leaving] = ['INPUT', 'OUTPUT', 'IN_TANGENT', 'OUT_TANGENT'].map((name) =>
      listOf(name).map(Number),
    );
    const kinds = listOf('INTERPOLATION');
    const size = values.length / times.length;
    if (!Number.isInteger(size) || size < 1) return [];

    const keyTimes = Float32Array.from(times);
    const hasHandles = arriving.length === 2 * values.length && leaving.length === 2 * values.length;
    const holds = (key: number): boolean => kinds[key] === 'STEP';
    const valuesAt = (time: number): number[] => {
      const key = lastKeyAt(keyTimes, time);
      const [start, end] = [keyTimes[key], keyTimes[key + 1]];
      return values.slice(size * key, size * (key + 1)).map((from, lane) => {
        const [at, next] = [size * key + lane, size * (key + 1) + lane];
        if (time <= start || end === undefined || holds(key)) return from;
        if (kinds[key] !== 'BEZIER' || !hasHandles)
          return from + ((values[next] - from) * (time - start)) / (end - start);
        return bezierAt(
          [
            [start, from],
            [leaving[2 * at], leaving[2 * at + 1]],
            [arriving[2 * next], arriving[2 * next + 1]],
            [end, values[next]],
          ],
          time,
        );
      });
    };
    const lane = LANES[member] ?? (indices.length === 2 ? indices[0] + 4 * indices[1] : (indices[0] ?? 0));
    const isCurved = member === 'ANGLE' || size === 4 || (hasHandles && kinds.includes('BEZIER'));
    return [{ target: id, sid, lane, times: keyTimes, valuesAt, isCurved, holds }];
  });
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
    else if (step.type === 'scale') mat4.scale(matrix, matrix, values as vec3);
    else mat4.translate(matrix, matrix, values as vec3);
  }
  return matrix;
}

/** three's own tracks follow only one of a node's rotations, so the whole transform is sampled here. */
export function nodeTracks(node: number, source: ColladaNode, channels: Channel[], span: Span): Track[] {
  const own = channels.filter(({ sid }) => source.transformOrder.includes(sid));
  if (own.length === 0) return [];
  return sampleMotion(node, sampleTimes(own, span), (time) =>
    poseOfMatrix(localMatrix(source, own, span.start + time)),
  );
}

export function morphTracks(node: number, resting: number[], channels: Channel[], span: Span): Track[] {
  if (channels.length === 0) return [];
  return [sampleWeights(node, sampleTimes(channels, span), (time) => driven(resting, channels, span.start + time))];
}
