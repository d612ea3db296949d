import { writeBin } from '../../core/formats/bin/write-bin.ts';
import type { Track } from '../../core/model/clip.ts';
import type { Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { buildShape } from '../../pipeline/open/shapes.ts';

export const REST_POSE = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

export const track = (
  node: number,
  path: Track['path'],
  times: number[],
  values: number[],
  interpolation: Track['interpolation'] = 'linear',
): Track => ({
  node,
  path,
  interpolation,
  times: Float32Array.from(times),
  values: Float32Array.from(values),
});

/** A built-in shape as a `.bin`, with changes. */
export function shapeBin(
  shape: string,
  material: Partial<Material>,
  change: (model: Model) => unknown = () => undefined,
) {
  const model = buildShape(`shape:${shape}`);
  Object.assign(model.materials[0], material);
  change(model);
  return writeBin(model);
}

/** A square that slides 20 along +X in two seconds, which is far beyond its own size. */
export const slidingSquare = () =>
  shapeBin('plane', {}, (model) => {
    model.nodes[0].pose = REST_POSE;
    model.clips = [{ name: 'Slide', tracks: [track(0, 'translation', [0, 2], [0, 0, 0, 20, 0, 0])] }];
  });
