import type { GLTF } from '@gltf-transform/core';
import { BYTE, FLOAT, UNSIGNED_BYTE } from '../elements.ts';
import type { Gltf } from '../gltf.ts';
import { directionColumn, exactColumn, exponentOf, gridColumn, type Column } from './column.ts';
import type { MaterialNeeds } from './material-needs.ts';
import type { RoundedPositions } from './positions.ts';

/** What is known of the vertices that an attribute belongs to. */
export interface Surroundings {
  gltf: Gltf;
  /** Of every material that draws them, in any variant. */
  needs: MaterialNeeds[];
  /** Absent if they are integers already. */
  positions?: RoundedPositions;
  hasMoreWeights: boolean;
}

const NORMAL_BITS = { matte: 8, glossy: 11 };
const TANGENT_BITS = 8;
/** Steps across a map. One of 4,096 texels is then off by an eighth of a texel at most. */
const UV_STEPS = 2 ** 14;
/** Linear colour needs this for its darkest shades. */
const COLOUR_GRID = -12;
const MORPHED_DIRECTION_GRID = -10;

/** `names` are all that it is used under. What has no known meaning is kept exactly. */
export function roundAttribute(accessor: GLTF.IAccessor, names: string[], around: Surroundings): Column {
  const { gltf, needs, positions } = around;
  const [name] = names.every((each) => kindOf(each) === kindOf(names[0])) ? names : [''];
  const floats = (): Float32Array => gltf.floatsOf(accessor);
  const { type, componentType } = accessor;
  if (name === 'POSITION' && positions) return positions.column;
  if (name === 'NORMAL') {
    const isFine = componentType !== BYTE && needs.some(({ isGlossy }) => isGlossy);
    return directionColumn(floats(), type, isFine ? NORMAL_BITS.glossy : NORMAL_BITS.matte);
  }
  if (name === 'TANGENT') return directionColumn(floats(), type, TANGENT_BITS);
  if (name === 'WEIGHTS_0' && !around.hasMoreWeights)
    return exactColumn(weightsInBytes(floats()), { type, componentType: UNSIGNED_BYTE, normalized: true });
  const values = gltf.valuesOf(accessor);
  if (name.startsWith('JOINTS_') && values.every((joint) => joint < 256))
    return exactColumn(new Uint8Array(values), { type, componentType: UNSIGNED_BYTE });
  if (componentType !== FLOAT) return exactColumn(values, accessor);
  if (name.startsWith('TEXCOORD_')) return gridColumn(floats(), type, uvGridOf(names, needs));
  return name === 'COLOR_0' ? gridColumn(floats(), type, COLOUR_GRID) : exactColumn(values, accessor);
}

/** The same for what a morph target adds. */
export function roundOffsets(accessor: GLTF.IAccessor, names: string[], { gltf, positions }: Surroundings): Column {
  const grids: Record<string, number | undefined> = {
    POSITION: positions?.grid,
    NORMAL: MORPHED_DIRECTION_GRID,
    TANGENT: MORPHED_DIRECTION_GRID,
  };
  const grid = Math.min(...names.map((name) => grids[name] ?? -Infinity));
  return accessor.componentType === FLOAT
    ? gridColumn(gltf.floatsOf(accessor), accessor.type, grid)
    : exactColumn(gltf.valuesOf(accessor), accessor);
}

const kindOf = (name: string): string => name.replace(/^TEXCOORD_\d+$/, 'TEXCOORD');

function uvGridOf(names: string[], needs: MaterialNeeds[]): number {
  const sets = names.map((name) => Number(name.slice('TEXCOORD_'.length)));
  const most = needs.reduce((sofar, { repeats }) => Math.max(sofar, ...sets.map((set) => repeats.get(set) ?? 0)), 1);
  return exponentOf(1 / (UV_STEPS * most));
}

/** Each four add up to 255: what rounding leaves over goes to those that lost the most. */
function weightsInBytes(weights: Float32Array): Uint8Array {
  const bytes = new Uint8Array(weights.length);
  for (let start = 0; start < weights.length; start += 4) {
    const scale = 255 / (weights[start] + weights[start + 1] + weights[start + 2] + weights[start + 3]);
    if (!Number.isFinite(scale)) continue;
    let left = 255;
    for (let at = start; at < start + 4; at++) left -= bytes[at] = Math.floor(weights[at] * scale);
    for (; left > 0; left--) {
      let best = start;
      for (let at = start + 1; at < start + 4; at++)
        if (weights[at] * scale - bytes[at] > weights[best] * scale - bytes[best]) best = at;
      bytes[best]++;
    }
  }
  return bytes;
}
