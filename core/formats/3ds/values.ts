import type { Rgb } from '../../model/material.ts';
import type { Chunk } from './chunk.ts';

const VALUE = {
  floatColour: 0x10,
  byteColour: 0x11,
  linearByteColour: 0x12,
  linearFloatColour: 0x13,
  percent: 0x30,
  share: 0x31,
};

export function colourOf(chunk: Chunk | undefined): Rgb | undefined {
  const bytes = chunk?.first(VALUE.byteColour, VALUE.linearByteColour);
  if (bytes) return [bytes.byte() / 255, bytes.byte() / 255, bytes.byte() / 255];
  const floats = chunk?.first(VALUE.floatColour, VALUE.linearFloatColour);
  return floats && ([...floats.floats(3)] as Rgb);
}

export function shareOf(chunk: Chunk | undefined, most = 1): number | undefined {
  const percent = chunk?.first(VALUE.percent)?.word();
  const share = percent === undefined ? chunk?.first(VALUE.share)?.float() : percent / 100;
  return share && Math.max(0, Math.min(most, share));
}
