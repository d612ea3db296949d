import type { GLTF } from '@gltf-transform/core';
import type { vec3 } from 'gl-matrix';
import { mapValues } from '../../../map-values.ts';
import { FLOAT, lanesOf } from '../elements.ts';
import type { Gltf } from '../gltf.ts';
import { Influences } from './influences.ts';

/** A new vertex, as a mix of old ones. */
export interface Blend {
  sources: number[];
  shares: number[];
  /** In place of the mix's. */
  position?: vec3;
}

type Vertices = Pick<GLTF.IMeshPrimitive, 'attributes' | 'targets'>;

/** The primitive's attributes and morph targets, with more vertices. */
export function appendVertices(gltf: Gltf, { attributes, targets }: Vertices, added: Blend[]): Vertices {
  if (added.length === 0) return { attributes: { ...attributes }, targets };
  const count = gltf.valuesOf(gltf.accessor(attributes.POSITION)).length / 3;
  const nearest = ({ sources, shares }: Blend): number => sources[shares.indexOf(Math.max(...shares))];
  const rows = new Uint32Array(count + added.length).map((_, row) => (row < count ? row : nearest(added[row - count])));
  const mixes = added
    .map((blend, at) => ({ ...blend, row: count + at }))
    .filter(({ sources, position }) => position ?? sources.length > 1);

  const extend = (index: number, name: string, isOffset: boolean): number => {
    const copy = gltf.pick(index, rows);
    const accessor = gltf.accessor(copy);
    // Whole numbers of the author's own are labels, and have nothing between them.
    const isLabel = name.startsWith('_') && accessor.componentType !== FLOAT && !accessor.normalized;
    if (mixes.length === 0 || isLabel || /^(JOINTS|WEIGHTS)_/.test(name)) return copy;

    const [values, lanes] = [gltf.floatsOf(accessor).slice(), lanesOf(accessor)];
    const isDirection = !isOffset && (name === 'NORMAL' || name === 'TANGENT');
    const isPlace = !isOffset && name === 'POSITION';
    for (const { row, sources, shares, position } of mixes) {
      const mix = Array.from({ length: isDirection ? 3 : lanes }, (_, lane) =>
        sources.reduce((sum, source, at) => sum + shares[at] * values[lanes * source + lane], 0),
      );
      const length = isDirection ? Math.hypot(...mix) : 1;
      if (length > 1e-6) values.set((isPlace && position) || mix.map((value) => value / length), lanes * row);
    }
    gltf.setFloats(accessor, values, { mayRound: !isPlace });
    return copy;
  };
  const extended = {
    attributes: mapValues(attributes, (index, name) => extend(index, name, false)),
    targets: targets?.map((target) => mapValues(target, (index, name) => extend(index, name, true))),
  };

  const influences = new Influences(gltf, extended.attributes);
  for (const { row, sources, shares } of influences.slots > 0 ? mixes : []) {
    sources.forEach((source, at) => influences.gather(source, shares[at]));
    influences.put(row);
  }
  influences.save();
  return extended;
}
