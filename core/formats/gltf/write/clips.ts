import type { GLTF } from '@gltf-transform/core';
import { normaliseTurn } from '../../../animation/turns.ts';
import type { Track } from '../../../model/clip.ts';
import type { Model } from '../../../model/model.ts';
import { KEY_TYPES } from '../elements.ts';
import type { PlacedNode } from './hierarchy.ts';
import { append } from './buffer.ts';
import type { Output } from './output.ts';

const INTERPOLATIONS = { linear: 'LINEAR', step: 'STEP', cubic: 'CUBICSPLINE' } as const;

/** `holders` are the nodes of the GLB that show the meshes of the model's. */
export function addClips(
  output: Output,
  { clips = [] }: Model,
  nodes: PlacedNode[],
  holders: Map<number, number>,
): void {
  const { lists, warnings } = output;
  for (const { name, tracks, extras } of clips) {
    const useful = tracks.filter(({ node, path }) => path !== 'weights' || holders.has(node));
    // Of two tracks for one property, the later wins.
    const distinct = new Map(useful.map((track) => [`${track.node} ${track.path}`, track]));
    if (distinct.size === 0) {
      warnings.add(`the clip "${name}" is left out, because it moves nothing`);
      continue;
    }
    const animation: GLTF.IAnimation = { name, samplers: [], channels: [], extras };
    for (const { node, path, interpolation, times, values } of [...distinct.values()].map(lawful)) {
      const sampler = append(animation.samplers, {
        interpolation: INTERPOLATIONS[interpolation],
        input: output.addAccessor('SCALAR', times, { hasBounds: true }),
        output: output.addAccessor(KEY_TYPES[path], values),
      });
      animation.channels.push({
        sampler,
        target: { node: path === 'weights' ? holders.get(node) : nodes[node].node, path },
      });
    }
    lists.animations.push(animation);
  }
}

/** glTF wants times that never repeat, rotations of unit length, and two keys to a spline. */
function lawful(track: Track): Track {
  const isCubic = track.interpolation === 'cubic';
  if (isCubic && track.times.length === 1) {
    const size = track.values.length / 3;
    return lawful({ ...track, interpolation: 'step', values: track.values.subarray(size, 2 * size) });
  }
  const [times, values] = [track.times.slice(), track.values.slice()];
  for (let key = 1; key < times.length; key++) {
    if (times[key] <= times[key - 1]) times[key] = times[key - 1] * (1 + 2 ** -22) + 1e-9;
  }
  for (let at = isCubic ? 4 : 0; track.path === 'rotation' && at < values.length; at += isCubic ? 12 : 4)
    normaliseTurn(values, at);
  return { ...track, times, values };
}
