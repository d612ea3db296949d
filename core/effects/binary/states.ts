import { warning, type Diagnostic, type Place } from '../../diagnostic.ts';
import type { SourceText } from '../../shaders/program.ts';
import type { Choice, RenderState } from '../effect.ts';
import type { Description, Guess, PassDescription } from './description.ts';

const FLAG_NAMES = {
  alpha: 'alpha blend',
  depthTest: 'depth test',
  depthWrite: 'depth write',
  bothSides: 'both sides',
  wireframe: 'wireframe',
};

export type Flag = keyof typeof FLAG_NAMES;
export type Flags = Record<Flag, boolean>;

export const FLAGS = Object.keys(FLAG_NAMES) as Flag[];

/** EAE6320 changed its bits twice, and the byte does not say which it has. */
export const SCHEMES = ['four-bit', 'three-bit', '2015'] as const;
export type Scheme = (typeof SCHEMES)[number];

const BITS: Record<Scheme, Record<Flag, number>> = {
  'four-bit': { alpha: 0x01, depthTest: 0x02, depthWrite: 0x04, bothSides: 0x08, wireframe: 0x10 },
  'three-bit': { alpha: 0x01, depthTest: 0x02, depthWrite: 0x02, bothSides: 0x04, wireframe: 0x08 },
  2015: { alpha: 0x01, depthTest: 0x02, depthWrite: 0x04, bothSides: 0x08, wireframe: 0 },
};

/** In 2015 the bit for both sides meant "cull". */
const INVERTED: Record<Scheme, number> = { 'four-bit': 0, 'three-bit': 0, 2015: 0x08 };

function flagsOfByte(byte: number, scheme: Scheme): Flags {
  const bits = byte ^ INVERTED[scheme];
  return Object.fromEntries(FLAGS.map((flag) => [flag, (bits & BITS[scheme][flag]) !== 0])) as Flags;
}

/** Where one bit stands for both, the depth test decides it. */
function byteOfFlags(flags: Flags, scheme: Scheme): number {
  const stored = FLAGS.filter((flag) => flags[flag] && !(scheme === 'three-bit' && flag === 'depthWrite'));
  return stored.reduce((byte, flag) => byte | BITS[scheme][flag], 0) ^ INVERTED[scheme];
}

export function describeFlags(flags: Flags): string {
  return FLAGS.flatMap((flag) => (flags[flag] ? [FLAG_NAMES[flag]] : [])).join(', ') || 'nothing, so no depth test';
}

export function renderStateOf({ alpha, depthTest, depthWrite, bothSides, wireframe }: Flags): RenderState {
  return {
    blend: alpha ? { source: 'source-alpha', destination: 'one-minus-source-alpha' } : undefined,
    depthTest: depthTest ? 'less' : 'always',
    // Both platforms write no depth while the test is off.
    writesDepth: depthTest && depthWrite,
    cull: bothSides ? 'none' : 'back',
    isWireframe: wireframe,
  };
}

/** Each year's skeleton left its mark on the shaders. */
const SHADER_HINTS: [RegExp, Scheme, string][] = [
  [/g_constantBuffer_(frame|drawCall)\b/, 'four-bit', 'name their buffers as from 2019 on'],
  [/_per(Frame|DrawCall)\b|g_transform_cameraToScreen/, 'three-bit', 'name their buffers as from 2016 to 2018'],
  [/\bout\s+\w+\s+\w+\s*:\s*POSITION\b/, '2015', 'are for Direct3D 9'],
];

/** The user's scheme, or else a guess from the keys, the shaders or the byte. */
export function chooseScheme(
  description: Description,
  sources: SourceText[],
  wanted?: string,
): Choice & { taken: Scheme } {
  const choice = { name: 'scheme', label: 'State bits', options: [...SCHEMES] };
  const chosen = SCHEMES.find((scheme) => scheme === wanted);
  if (chosen) return { ...choice, taken: chosen };
  const { scheme, reason } = description.guess ?? guessScheme(description.passes[0], sources);
  return { ...choice, taken: scheme, reason };
}

function guessScheme({ states }: PassDescription, sources: SourceText[]): Guess {
  const byte = typeof states === 'number' ? states : 0;
  if (byte & 0x10) return { scheme: 'four-bit', reason: 'no other scheme has the bit 0x10' };
  for (const [pattern, scheme, sign] of SHADER_HINTS)
    if (sources.some(({ text }) => pattern.test(text))) return { scheme, reason: `the shaders ${sign}` };
  if (byte === 0x02) return { scheme: 'three-bit', reason: '0x02 is plain opaque there' };
  return { scheme: 'four-bit', reason: 'nothing points to an older one' };
}

/** A pass's byte in a scheme, and what the game would take that for. */
export function settleStates(
  { states }: PassDescription,
  scheme: Scheme,
  place: Place,
  diagnostics: Diagnostic[],
): { byte: number; flags: Flags } {
  const stated = typeof states === 'number' ? {} : states;
  // What a Lua effect means by leaving a flag out.
  const unstated = flagsOfByte(scheme === '2015' ? 0x0e : 0, scheme);
  const byte = typeof states === 'number' ? states : byteOfFlags({ ...unstated, ...stated }, scheme);
  const flags = flagsOfByte(byte, scheme);
  const lost = FLAGS.find((flag) => (stated[flag] ?? flags[flag]) !== flags[flag]);
  if (lost) diagnostics.push(warning(`the ${scheme} scheme has no bit of its own for ${FLAG_NAMES[lost]}`, place));
  if (byteOfFlags(flags, scheme) !== byte)
    diagnostics.push(warning(`the state ${hexOf(byte)} has bits that the ${scheme} scheme lacks`, place));
  return { byte, flags };
}

export function hexOf(byte: number): string {
  return `0x${byte.toString(16).padStart(2, '0')}`;
}
