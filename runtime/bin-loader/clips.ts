import type { GLTF } from '@gltf-transform/core';
import {
  AnimationClip,
  InterpolateDiscrete,
  InterpolateLinear,
  NumberKeyframeTrack,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
  type KeyframeTrack,
  type Object3D,
} from 'three';
import { sampleTrack } from '../../core/animation/sample-track.ts';
import { normaliseTurn } from '../../core/animation/turns.ts';
import type { Track } from '../../core/model/clip.ts';
import type { Layout } from './layout.ts';

const PROPERTIES = {
  translation: ['position', VectorKeyframeTrack],
  rotation: ['quaternion', QuaternionKeyframeTrack],
  scale: ['scale', VectorKeyframeTrack],
  weights: ['morphTargetInfluences', NumberKeyframeTrack],
} as const;

/** A spline gets this many straight steps a second, but at most the second number between two of its keys. */
const [STEPS_A_SECOND, MOST_STEPS] = [240, 64];

/** `targetsOf` gives the objects that have a property of a node. */
export function createClips(
  layout: Layout,
  targetsOf: (node: number, path: Track['path']) => Object3D[],
): AnimationClip[] {
  function tracksOf({ target }: GLTF.IAnimationChannel, sampler: GLTF.IAnimationSampler): KeyframeTrack[] {
    const path = target.path as Track['path'];
    const [times, values] = [sampler.input, sampler.output].map((at) => layout.valuesOf(at) as Float32Array);
    const track: Track = { node: target.node ?? 0, path, interpolation: 'cubic', times, values };
    const keys = sampler.interpolation === 'CUBICSPLINE' ? inSteps(track) : track;
    const [property, Kind] = PROPERTIES[path];
    const interpolation = sampler.interpolation === 'STEP' ? InterpolateDiscrete : InterpolateLinear;
    return targetsOf(track.node, path).map(
      ({ name }) => new Kind(`${name}.${property}`, keys.times, keys.values, interpolation),
    );
  }
  return layout.lists.animations.map(({ name, channels, samplers, extras }) => {
    const tracks = channels.flatMap((channel) => tracksOf(channel, samplers[channel.sampler]));
    return Object.assign(new AnimationClip(name, -1, tracks), { userData: { ...extras } });
  });
}

/** three.js has no public track for glTF's splines. */
function inSteps(track: Track): { times: number[]; values: number[] } {
  const times = [...track.times].flatMap((time, key) => {
    const span = (track.times.at(key + 1) ?? time) - time;
    const steps = Math.min(Math.ceil(span * STEPS_A_SECOND), MOST_STEPS) || 1;
    return Array.from({ length: steps }, (_, step) => time + (span * step) / steps);
  });
  const values = times.map((time) => sampleTrack(track, time));
  if (track.path === 'rotation') for (const turn of values) normaliseTurn(turn);
  return { times, values: values.flat() };
}
