import { lastKeyAt } from '../../animation/sample-track.ts';
import type { Track } from '../../model/clip.ts';
import { poseOfMatrix } from '../../asset/place-nodes.ts';
import { sampleMotion, sampleTimes, sampleWeights, type Keyed, type Span } from '../../asset/sample-motion.ts';
import { bezierAt } from '../bezier.ts';
import { byId, type Element } from './element.ts';
import { inputOf, Sources } from './sources.ts';
import { matrixOfSteps, type Step } from './transform.ts';

/** Keys for some of the numbers in one step of a node's transform, or in a morph's weights. */
export interface Channel extends Keyed {
  /** The id of the node, or of the list of weights. */
  target: string;
  sid?: string;
  /** The first number that it sets. */
  lane: number;
  valuesAt: (time: number) => number[];
  /** All its keys are alike. */
  isStill: boolean;
}

const MEMBERS = ['X', 'Y', 'Z', 'ANGLE'];

/** Its own, and not those of the animations inside it. */
export function readChannels(animation: Element): Channel[] {
  const [sources, samplers] = [new Sources(animation), byId(animation.childrenNamed('sampler'))];
  return animation
    .childrenNamed('channel')
    .flatMap((channel) => readChannel(channel, samplers.get(channel.reference('source')), sources) ?? []);
}

function readChannel(channel: Element, sampler: Element | undefined, sources: Sources): Channel | undefined {
  const [input, values, arriving, leaving] = ['INPUT', 'OUTPUT', 'IN_TANGENT', 'OUT_TANGENT'].map(
    (semantic) => sources.rows(inputOf(sampler, semantic)).values,
  );
  const [times, kinds] = [new Float32Array(input), sources.names(inputOf(sampler, 'INTERPOLATION'))];
  const size = values.length / times.length;
  if (!Number.isInteger(size) || size < 1) return undefined;

  const hasHandles = arriving.length === 2 * values.length && leaving.length === 2 * values.length;
  const holds = (key: number): boolean => kinds[key] === 'STEP';
  const valuesAt = (time: number): number[] => {
    const key = lastKeyAt(times, time);
    const [start, end] = [times[key], times[key + 1]];
    return [...values.subarray(size * key, size * (key + 1))].map((from, lane) => {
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
  const { target, sid, member, lane } = addressOf(channel.attribute('target'));
  const isCurved = member === 'ANGLE' || size === 4 || (hasHandles && kinds.includes('BEZIER'));
  const isStill = values.every((value, at) => value === values[at % size]);
  return { target, sid, lane, times, valuesAt, isStill, isCurved, holds };
}

/** From `node/step.X`, `node/step(column)(row)` or `weights(index)`. */
function addressOf(text: string): Pick<Channel, 'target' | 'sid' | 'lane'> & { member?: string } {
  const [column = 0, row = 0] = text.match(/(?<=\()\d+(?=\))/g)?.map(Number) ?? [];
  const [target, step] = text.replace(/(\(\d+\)){1,2}$/, '').split('/') as [string, string?];
  const [sid, member = ''] = step?.split('.') ?? [];
  return { target, sid, member, lane: MEMBERS.includes(member) ? MEMBERS.indexOf(member) : column + 4 * row };
}

function driven(resting: number[], channels: Channel[], time: number): number[] {
  const values = [...resting];
  for (const { lane, valuesAt } of channels) {
    for (const [at, value] of valuesAt(time).entries()) if (lane + at < values.length) values[lane + at] = value;
  }
  return values;
}

export const drives = ({ sid }: Channel, step: Step): boolean => sid !== undefined && step.sid === sid;

/** A node may have any number of steps, each with its own keys, so its whole transform is sampled. */
export function nodeTracks(node: number, steps: Step[], channels: Channel[], span: Span): Track[] {
  if (channels.length === 0) return [];
  const stepOf = (channel: Channel): Step | undefined => steps.find((step) => drives(channel, step));
  const byStep = steps.map((step) => channels.filter((channel) => stepOf(channel) === step));
  return sampleMotion(node, sampleTimes(channels, span), (time) => {
    const moved = steps.map((step, at) => ({ ...step, values: driven(step.values, byStep[at], span.start + time) }));
    return poseOfMatrix(matrixOfSteps(moved));
  });
}

export function morphTracks(node: number, resting: number[], channels: Channel[], span: Span): Track[] {
  if (channels.length === 0) return [];
  return [sampleWeights(node, sampleTimes(channels, span), (time) => driven(resting, channels, span.start + time))];
}
