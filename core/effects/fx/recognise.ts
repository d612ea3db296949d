import { extensionOf } from '../../files/paths.ts';
import { decodeText } from '../../text/text-file.ts';
import { isLuaOrBinaryEffect } from '../binary/recognise.ts';

/** An effect is seldom longer, and a model that is asked the same question can be huge. */
const MOST_BYTES = 1_000_000;
const TECHNIQUE = /\btechnique\b[^{};<]{0,80}(<[^>]{0,2000}>[^{};]{0,80})?\{[^{}]{0,400}\bpass\b/i;
const STATE = /\b(\w+Shader|\w+Program|\w+Enable|(Texture|ColorOp) ?\[\d\]) ?=[^=]/i;
const VERTEX_SHADER = /:\s*(SV_)?POSITION0?\s*[,;){]/i;
const PIXEL_SHADER = /\)\s*:\s*(COLOR|SV_TARGET)0?\s*\{/i;

/** A technique with Direct3D's states, or a pasted snippet that holds both stages. */
export function isFx(bytes: Uint8Array, path: string): boolean {
  if (/^(cg)?fx$/.test(extensionOf(path))) return !isLuaOrBinaryEffect(bytes);
  const text = decodeText(bytes.subarray(0, MOST_BYTES))
    .replace(/\/\/.*/g, '')
    .replace(/\s+/g, ' ');
  if (text.includes('\0') || /^(fxh|h|inc|cginc|hlsli|\w*shader|c|cpp|cs|wdl|[jt]s|md|html?)$/.test(extensionOf(path)))
    return false;
  return (TECHNIQUE.test(text) && STATE.test(text)) || (VERTEX_SHADER.test(text) && PIXEL_SHADER.test(text));
}
