import type { GLTF } from '@gltf-transform/core';
import { groupBy } from '../../../group-by.ts';
import { getOrInsert } from '../../../memoize.ts';
import { FLOAT, pickRows } from '../elements.ts';
import type { Gltf } from '../gltf.ts';
import { exactColumn, exponentOf, gridColumn, rotationColumn, type Column } from './column.ts';
import { motionUnitsOf } from './motion-units.ts';
import { neededKeysOf } from './needed-keys.ts';
import type { Packer } from './packer.ts';

/** A translation's is a share of a mesh's size, and a scale's of its own value. A rotation's is about 0.006 degrees. */
const TOLERANCES = { translation: 2 ** -14, scale: 2 ** -14, rotation: 5e-5, weights: 2 ** -12 };
type Path = keyof typeof TOLERANCES;

/** In bytes. Tracks share their times until one loses keys, and then it needs an accessor for its own. */
const COSTS = { accessor: 110, time: 2, key: 5 };

/** Drops the keys that change nothing, and rounds and packs the rest. Every channel stays, since a still one holds a pose. */
export function* compressClips(gltf: Gltf, packer: Packer): Generator<void> {
  const { animations = [] } = gltf.json;
  const units = animations.length > 0 ? motionUnitsOf(gltf) : [];
  for (const animation of animations) {
    const users = groupBy(animation.channels, ({ sampler }) => sampler);
    const samplers: GLTF.IAnimationSampler[] = [];
    const numbers = new Map<string, number>();
    animation.samplers.forEach((sampler, index) => {
      const channels = users.get(index) ?? [];
      compressSampler(gltf, packer, sampler, channels, units);
      if (sampler.interpolation === 'LINEAR') delete sampler.interpolation;
      const number = getOrInsert(numbers, JSON.stringify(sampler), () => samplers.push(sampler) - 1);
      for (const channel of channels) channel.sampler = number;
    });
    animation.samplers = samplers;
    yield;
  }
}

/** What it leaves is packed exactly. */
function compressSampler(
  gltf: Gltf,
  packer: Packer,
  sampler: GLTF.IAnimationSampler,
  channels: GLTF.IAnimationChannel[],
  units: number[],
): void {
  const [input, output] = [gltf.accessor(sampler.input), gltf.accessor(sampler.output)];
  const path = channels[0]?.target.path as Path;
  const isKnown = Object.hasOwn(TOLERANCES, path) && channels.every(({ target }) => target.path === path);
  // A spline's tangents need the signs and the neighbours that they have.
  if (!isKnown || sampler.interpolation === 'CUBICSPLINE') return;

  let [times, values] = [gltf.floatsOf(input), gltf.floatsOf(output)];
  const lanes = values.length / times.length;
  const unit =
    path === 'translation'
      ? channels.reduce((least, { target }) => Math.min(least, units[target.node ?? -1] ?? 0), Infinity)
      : path === 'scale'
        ? values.reduce((least, value) => Math.min(least, Math.abs(value) || 1), 1)
        : 1;
  const tolerance = unit * TOLERANCES[path];
  const blend = sampler.interpolation === 'STEP' ? 'step' : path === 'rotation' ? 'spherical' : 'linear';
  const kept = neededKeysOf({ times, values, lanes, blend, tolerance });
  if (kept.length <= 2 || COSTS.key * (times.length - kept.length) > COSTS.accessor + COSTS.time * kept.length)
    [times, values] = [pickRows(times, 1, kept), pickRows(values, lanes, kept)];
  const column = path === 'rotation' ? roundRotations(values) : gridColumn(values, output.type, exponentOf(tolerance));
  sampler.input = packer.addData('times', exactColumn(times, input), input);
  sampler.output = packer.addData(path, column, output);
}

/** Between keys that are half a turn apart, the least change could choose the other way round. */
function roundRotations(values: Float32Array): Column {
  for (let at = 4; at < values.length; at += 4) {
    let dot = 0;
    for (let lane = 0; lane < 4; lane++) dot += values[at + lane] * values[at - 4 + lane];
    if (Math.abs(dot) < 1e-3) return exactColumn(values, { type: 'VEC4', componentType: FLOAT });
  }
  return rotationColumn(values);
}
