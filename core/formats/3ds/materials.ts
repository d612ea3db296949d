import { isPlaceholderPath } from '../reader.ts';
import {
  createMapRef,
  createMaterial,
  type MapRef,
  type Material,
  type Rgb,
  type Slot,
  type Wrap,
} from '../../model/material.ts';
import { notTurned } from '../../asset/left-out.ts';
import type { Warn } from '../../asset/asset.ts';
import type { Chunk } from './chunk.ts';

const MATERIAL = {
  name: 0xa000,
  diffuse: 0xa020,
  specular: 0xa030,
  shine: 0xa040,
  transparency: 0xa050,
  twoSided: 0xa081,
  selfIllumination: 0xa084,
};
const MAP = {
  path: 0xa300,
  tiling: 0xa351,
  uScale: 0xa354,
  vScale: 0xa356,
  uOffset: 0xa358,
  vOffset: 0xa35a,
  angle: 0xa35c,
};
const MAP_IDS: [Slot, number][] = [
  ['diffuse', 0xa200],
  ['specular', 0xa204],
  ['opacity', 0xa210],
  ['normal', 0xa230],
  ['emissive', 0xa33d],
];
const VALUE = {
  floatColour: 0x10,
  byteColour: 0x11,
  linearByteColour: 0x12,
  linearFloatColour: 0x13,
  percent: 0x30,
  share: 0x31,
};
const TILING = { mirror: 0x2, none: 0x10 };

export function readMaterial(chunk: Chunk, warn: Warn): Material {
  const material = createMaterial(chunk.first(MATERIAL.name)?.text() ?? '');
  for (const [slot, id] of MAP_IDS) {
    const map = readMap(chunk.first(id), warn);
    if (map) material.maps[slot] = map;
  }
  return {
    ...material,
    diffuse: colourOf(chunk.first(MATERIAL.diffuse)) ?? material.diffuse,
    specular: colourOf(chunk.first(MATERIAL.specular)) ?? material.specular,
    shine: shareOf(chunk.first(MATERIAL.shine)) ?? material.shine,
    opacity: 1 - (shareOf(chunk.first(MATERIAL.transparency)) ?? 0),
    selfIllumination: material.maps.emissive ? 0 : (shareOf(chunk.first(MATERIAL.selfIllumination)) ?? 0),
    twoSided: chunk.first(MATERIAL.twoSided) !== undefined,
  };
}

function colourOf(chunk: Chunk | undefined): Rgb | undefined {
  const bytes = chunk?.first(VALUE.byteColour, VALUE.linearByteColour);
  if (bytes) return [bytes.byte() / 255, bytes.byte() / 255, bytes.byte() / 255];
  const floats = chunk?.first(VALUE.floatColour, VALUE.linearFloatColour);
  return floats && ([...floats.floats(3)] as Rgb);
}

function shareOf(chunk: Chunk | undefined): number | undefined {
  const percent = chunk?.first(VALUE.percent)?.word();
  const share = percent === undefined ? chunk?.first(VALUE.share)?.float() : percent / 100;
  return share && Math.max(0, Math.min(1, share));
}

/** As in Max, a map tiles about the middle of its image. */
function readMap(chunk: Chunk | undefined, warn: Warn): MapRef | undefined {
  const path = chunk?.first(MAP.path)?.text() ?? '';
  if (!chunk || isPlaceholderPath(path)) return undefined;
  const [uScale, vScale] = [MAP.uScale, MAP.vScale].map((id) => chunk.first(id)?.float() || 1);
  const [uOffset, vOffset] = [MAP.uOffset, MAP.vOffset].map((id) => chunk.first(id)?.float() ?? 0);
  if (chunk.first(MAP.angle)?.float()) warn(notTurned(path));
  const wrap = wrapOf(chunk.first(MAP.tiling)?.word() ?? 0);
  return createMapRef(path, {
    transform: [uScale, 0, 0.5 - uScale * (0.5 + uOffset), 0, vScale, 0.5 - vScale * (0.5 + vOffset)],
    wrap: [wrap, wrap],
  });
}

function wrapOf(tiling: number): Wrap {
  if (tiling & TILING.mirror) return 'mirror';
  return tiling & TILING.none ? 'clamp' : 'repeat';
}
