import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../../../asset/asset.ts';
import { allFinite } from '../../../geometry/finite.ts';
import { FLOAT, lanesOf, pickRows } from '../elements.ts';
import type { Gltf } from '../gltf.ts';
import { pointerOf } from '../references.ts';

const TYPES: Record<string, GLTF.AccessorType | undefined> = {
  translation: 'VEC3',
  rotation: 'VEC4',
  scale: 'VEC3',
  weights: 'SCALAR',
};
/** The validator's own. */
const LENGTH_TOLERANCE = 0.00769;

export function repairClips(gltf: Gltf, note: Warn): void {
  const { json } = gltf;
  const count = json.animations?.length;
  json.animations &&= json.animations.filter((animation) => {
    const [channels, samplers] = [animation.channels ?? [], animation.samplers];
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
    if (kept.size < channels.length) note('animation channels that were doubled, or whose keys did not fit their node');
    if (kept.size === 0) return false;

    const timesOf = ({ input }: GLTF.IAnimationSampler): Float32Array => gltf.floatsOf(gltf.accessor(input));
    const start = samplers.reduce((least, sampler) => Math.min(least, timesOf(sampler).find(Number.isFinite) ?? 0), 0);
    for (const sampler of samplers) repairKeys(gltf, sampler, start, note);
    for (const channel of kept)
      if (channel.target.path === 'rotation') repairTurns(gltf, samplers[channel.sampler], note);
    return true;
  });
  if (json.animations?.length !== count) note('a clip that moved nothing');
  if (json.animations?.length === 0) delete json.animations;
}

function fits(gltf: Gltf, channel: GLTF.IAnimationChannel, sampler: GLTF.IAnimationSampler): boolean {
  const { target } = channel;
  if (pointerOf(channel).includes('Texture/')) {
    const steps = pointerOf(channel).split('/').slice(1, -1);
    return steps.reduce((owner: unknown, step) => owner && Reflect.get(owner as object, step), gltf.json) !== undefined;
  }
  const [node, type] = [gltf.json.nodes?.[target.node ?? -1], TYPES[target.path]];
  if (target.node === undefined || type === undefined) return true;
  const [times, keys] = [gltf.accessor(sampler.input), gltf.accessor(sampler.output)];
  const targets = gltf.json.meshes?.[node?.mesh ?? -1]?.primitives[0]?.targets?.length ?? 0;
  const size = (target.path === 'weights' ? targets : 1) * (sampler.interpolation === 'CUBICSPLINE' ? 3 : 1);
  return (
    node !== undefined &&
    keys.type === type &&
    times.type === 'SCALAR' &&
    keys.count > 0 &&
    keys.count === size * times.count
  );
}

/** Keeps the keys that can be played, and starts no clip before 0. */
function repairKeys(gltf: Gltf, sampler: GLTF.IAnimationSampler, start: number, note: Warn): void {
  const [input, output] = [gltf.accessor(sampler.input), gltf.accessor(sampler.output)];
  const [times, values] = [gltf.floatsOf(input).map((time) => time - start), gltf.floatsOf(output)];
  const size = values.length / times.length;
  if (!Number.isInteger(size)) return;
  const isFinite = allFinite(values);
  const rows: number[] = [];
  times.forEach((time, key) => {
    const rises = rows.length === 0 ? time >= 0 : time > times[rows[rows.length - 1]];
    if (rises && time < Infinity && (isFinite || allFinite(values.subarray(size * key, size * (key + 1)))))
      rows.push(key);
  });
  const isLoneCurve = rows.length === 1 && sampler.interpolation === 'CUBICSPLINE';
  const isSound = rows.length === times.length && start === 0 && input.componentType === FLOAT && !isLoneCurve;
  if (isSound || rows.length === 0) return;

  const keys = pickRows(gltf.valuesOf(output), output, rows, size);
  const format = { type: 'SCALAR', componentType: FLOAT } as const;
  Object.assign(sampler, { input: gltf.copy(sampler.input), output: gltf.copy(sampler.output) });
  gltf.setValues(gltf.accessor(sampler.input), pickRows(times, format, rows), format);
  gltf.setValues(gltf.accessor(sampler.output), isLoneCurve ? keys.subarray(size / 3, (2 * size) / 3) : keys);
  if (isLoneCurve) sampler.interpolation = 'STEP';
  note('animation keys that were out of order, before 0 or not numbers');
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
    (turns ??= old.slice()).set(
      length > 0 ? old.subarray(at, at + 4).map((value) => value / length) : [0, 0, 0, 1],
      at,
    );
  }
  if (!turns) return;
  gltf.setFloats(accessor, turns);
  note('rotations that were not of unit length');
}
