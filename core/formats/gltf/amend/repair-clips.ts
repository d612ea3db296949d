import type { GLTF } from '@gltf-transform/core';
import { normaliseTurn } from '../../../animation/turns.ts';
import type { Warn } from '../../../asset/asset.ts';
import { playableKeysOf } from '../../../asset/tidy-clips.ts';
import { FLOAT, KEY_TYPES, lanesOf, pickRows, UNSIGNED_INT } from '../elements.ts';
import type { Gltf } from '../gltf.ts';
import { POINTER } from '../extensions.ts';
import { pointerOf } from '../references.ts';

/** The validator's own. */
const LENGTH_TOLERANCE = 0.00769;
const UNFIT_CHANNELS = 'animation channels that were doubled, or whose keys did not fit their node';
const JSON_POINTER = /^(\/([^/~]|~[01])*)+$/;

export function repairClips(gltf: Gltf, note: Warn): void {
  const { json } = gltf;
  const count = json.animations?.length;
  json.animations &&= json.animations.filter((animation) => {
    const [channels, samplers] = [animation.channels ?? [], animation.samplers];
    for (const channel of channels) repairTarget(channel, note);
    const fitting = channels.filter((channel) => fits(gltf, channel, samplers[channel.sampler]));
    // Of two on one property, the last is played.
    const last = new Map(
      fitting.map((channel, at) => [
        channel.target.node === undefined && !channel.target.extensions ? at : pointerOf(channel),
        channel,
      ]),
    );
    const kept = new Set(last.values());
    animation.channels = channels.filter((channel) => kept.has(channel));
    if (kept.size < channels.length) note(UNFIT_CHANNELS);
    if (kept.size === 0) return false;

    dropUnplayableSamplers(gltf, animation, note);
    const firsts = animation.samplers.map(({ input }) => gltf.floatsAt(input).find(Number.isFinite) ?? 0);
    const start = firsts.reduce((least, time) => Math.min(least, time), 0);
    for (const sampler of animation.samplers) repairKeys(gltf, sampler, start, note);
    for (const { sampler, target } of kept) {
      if (KEY_TYPES[target.path]) repairKeyFormat(gltf, animation.samplers[sampler], target.path, note);
      if (target.path === 'rotation') repairTurns(gltf, animation.samplers[sampler], note);
    }
    return true;
  });
  if (json.animations?.length !== count) note('a clip that moved nothing');
  if (json.animations?.length === 0) delete json.animations;
}

/** A channel has a node and a path, or a pointer. With both, it is the first that is drawn. */
function repairTarget({ target }: GLTF.IAnimationChannel, note: Warn): void {
  if (!target.extensions?.[POINTER] || (target.node === undefined && String(target.path) === 'pointer')) return;
  if (target.node !== undefined && KEY_TYPES[target.path]) delete target.extensions[POINTER];
  else Object.assign(target, { node: undefined, path: 'pointer' });
  note('an animation channel with both a pointer and a node or a path');
}

/** Those that no channel plays, if they have no times to repair. */
function dropUnplayableSamplers(gltf: Gltf, animation: GLTF.IAnimation, note: Warn): void {
  const { channels, samplers } = animation;
  const played = new Set(channels.map(({ sampler }) => samplers[sampler]));
  animation.samplers = samplers.filter((sampler) => played.has(sampler) || hasKeys(gltf, sampler));
  if (animation.samplers.length === samplers.length) return;
  const numbers = new Map(animation.samplers.map((sampler, at) => [sampler, at]));
  for (const channel of channels) channel.sampler = numbers.get(samplers[channel.sampler]) ?? 0;
  note(UNFIT_CHANNELS);
}

function hasKeys(gltf: Gltf, { input, output }: GLTF.IAnimationSampler): boolean {
  const [times, keys] = [gltf.accessor(input), gltf.accessor(output)];
  return times.type === 'SCALAR' && keys.count > 0 && keys.count % times.count === 0;
}

function fits(gltf: Gltf, channel: GLTF.IAnimationChannel, sampler: GLTF.IAnimationSampler): boolean {
  const { target } = channel;
  const { pointer } = (target.extensions?.[POINTER] ?? { pointer: '/' }) as { pointer?: unknown };
  if (!hasKeys(gltf, sampler) || typeof pointer !== 'string' || !JSON_POINTER.test(pointer)) return false;
  if (pointerOf(channel).includes('Texture/')) {
    const steps = pointerOf(channel).split('/').slice(1, -1);
    return steps.reduce((owner: unknown, step) => owner && Reflect.get(owner as object, step), gltf.json) !== undefined;
  }
  const [node, type] = [gltf.json.nodes?.[target.node ?? -1], KEY_TYPES[target.path]];
  if (target.node === undefined || type === undefined) return true;
  const [times, keys] = [gltf.accessor(sampler.input), gltf.accessor(sampler.output)];
  const targets = gltf.json.meshes?.[node?.mesh ?? -1]?.primitives[0]?.targets?.length ?? 0;
  const size = (target.path === 'weights' ? targets : 1) * (sampler.interpolation === 'CUBICSPLINE' ? 3 : 1);
  return node !== undefined && keys.type === type && keys.count === size * times.count;
}

/** Keeps the keys that can be played, and starts no clip before 0. */
function repairKeys(gltf: Gltf, sampler: GLTF.IAnimationSampler, start: number, note: Warn): void {
  const [input, output] = [gltf.accessor(sampler.input), gltf.accessor(sampler.output)];
  const [times, values] = [gltf.floatsOf(input).map((time) => time - start), gltf.floatsOf(output)];
  const size = values.length / times.length;
  const rows = playableKeysOf(times, values);
  const isLoneCurve = rows.length === 1 && sampler.interpolation === 'CUBICSPLINE';
  const isSound = rows.length === times.length && start === 0 && input.componentType === FLOAT && !isLoneCurve;
  if (isSound || rows.length === 0) return;

  const keys = pickRows(gltf.valuesOf(output), size, rows);
  sampler.input = gltf.copy(sampler.input, pickRows(times, 1, rows), { type: 'SCALAR', componentType: FLOAT });
  sampler.output = gltf.copy(sampler.output, isLoneCurve ? keys.subarray(size / 3, (2 * size) / 3) : keys);
  if (isLoneCurve) sampler.interpolation = 'STEP';
  note('animation keys that were out of order, before 0 or not numbers');
}

/** Only turns and weights may be whole numbers, and only normalised ones. */
function repairKeyFormat(gltf: Gltf, sampler: GLTF.IAnimationSampler, path: string, note: Warn): void {
  const { type, componentType, normalized } = gltf.accessor(sampler.output);
  if (componentType === FLOAT || (normalized && componentType !== UNSIGNED_INT && type !== 'VEC3')) return;
  sampler.output = gltf.copy(sampler.output, gltf.floatsAt(sampler.output), { type, componentType: FLOAT });
  note(`${path} keys of a type that glTF does not allow`);
}

function repairTurns(gltf: Gltf, { output, interpolation }: GLTF.IAnimationSampler, note: Warn): void {
  const accessor = gltf.accessor(output);
  if (!gltf.isPlain(accessor)) return;
  const old = gltf.floatsOf(accessor);
  let turns: Float32Array | undefined;
  // A curve's tangents have any length.
  const [first, step] = interpolation === 'CUBICSPLINE' ? [4, 12] : [0, lanesOf(accessor)];
  for (let at = first; at < old.length; at += step) {
    const length = Math.sqrt(old[at] ** 2 + old[at + 1] ** 2 + old[at + 2] ** 2 + old[at + 3] ** 2);
    if (Math.abs(length - 1) <= LENGTH_TOLERANCE) continue;
    normaliseTurn((turns ??= old.slice()), at);
  }
  if (!turns) return;
  gltf.setFloats(accessor, turns);
  note('rotations that were not of unit length');
}
