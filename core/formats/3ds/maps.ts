import type { Warn } from '../../asset/asset.ts';
import {
  createMapRef,
  type MapRef,
  type Material,
  type Slot,
  type UvTransform,
  type Wrap,
} from '../../model/material.ts';
import { maxUvTransform } from '../max.ts';
import { isPlaceholderPath, withNamedOpacity } from '../reader.ts';
import type { Chunk } from './chunk.ts';
import { shareOf } from './values.ts';
import type { Writer } from './writer.ts';

const MAP = {
  path: 0xa300,
  flags: 0xa351,
  uScale: 0xa354,
  vScale: 0xa356,
  uOffset: 0xa358,
  vOffset: 0xa35a,
  angle: 0xa35c,
};
const FLAG = { mirror: 0x2, negative: 0x8, noTiling: 0x10, tints: 0x280, noAlpha: 0x100 };
const MASKS = [0xa33e, 0xa340, 0xa342, 0xa344, 0xa346, 0xa348, 0xa34a, 0xa34c];

/** Each takes the first of its slots that is free. Max's shininess map is the strength of the highlight. */
const kindsOf = (writer: Writer): [id: number, name: string, slots: Slot[]][] => [
  [0xa200, 'texture', ['diffuse']],
  [0xa33a, 'second texture', ['diffuse']],
  [0xa204, 'specular', ['specular']],
  [0xa210, 'opacity', ['opacity']],
  [0xa230, 'bump', ['normal']],
  [0xa33d, 'self-illumination', ['emissive']],
  [0xa33c, 'shininess', writer === 'max' ? ['specular', 'roughness'] : ['roughness']],
  [0xa220, 'reflection', writer === 'blender' ? ['metalness'] : []],
  ...MASKS.map((id): [number, string, Slot[]] => [id, 'mask', []]),
];

export function readMaps(material: Chunk, name: string, writer: Writer, warn: Warn): Material['maps'] {
  const maps: Material['maps'] = {};
  for (const [id, kind, slots] of kindsOf(writer)) {
    const chunk = material.first(id);
    const path = chunk?.first(MAP.path)?.text() ?? '';
    if (!chunk || isPlaceholderPath(path)) continue;
    const slot = slots.find((each) => !maps[each]);
    if (slot) maps[slot] = readMap(chunk, path, slot, writer, warn);
    else warn(`the ${kind} map "${path}" of "${name}" is left out`);
  }
  return withNamedOpacity(maps);
}

function readMap(chunk: Chunk, path: string, slot: Slot, writer: Writer, warn: Warn): MapRef {
  const flags = chunk.first(MAP.flags)?.word() ?? 0;
  const wrap = wrapOf(flags);
  const map = createMapRef(path, { transform: transformOf(chunk, writer), wrap: [wrap, wrap] });
  if (writer === 'blender') return map;

  const isNegative = (flags & FLAG.negative) !== 0;
  const isInvertible = slot === 'opacity' || slot === 'roughness';
  if (isInvertible && isNegative !== (slot === 'roughness')) map.isInverted = true;
  if (slot === 'diffuse' && flags & FLAG.noAlpha) map.swizzle = 'rgb1';
  const isWeakened = slot !== 'normal' && (shareOf(chunk) || 1) < 1;
  if (isWeakened || flags & FLAG.tints || (isNegative && !isInvertible))
    warn(`the map "${path}" shows as it is: its amount, tint or inversion is left out`);
  return map;
}

function transformOf(chunk: Chunk, writer: Writer): UvTransform {
  const [uScale, vScale] = [MAP.uScale, MAP.vScale].map((id) => chunk.first(id)?.float() || 1);
  const [u, v, angle] = [MAP.uOffset, MAP.vOffset, MAP.angle].map((id) => chunk.first(id)?.float() ?? 0);
  // 3D Studio's v ran down the image, so Max negates its own v and angle.
  if (writer !== 'blender') return maxUvTransform([u, -v], [uScale, vScale], (-angle * Math.PI) / 180);
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  return [uScale * cosine, 0 - vScale * sine, u, uScale * sine, vScale * cosine, v];
}

function wrapOf(flags: number): Wrap {
  if (flags & FLAG.mirror) return 'mirror';
  return flags & FLAG.noTiling ? 'clamp' : 'repeat';
}
