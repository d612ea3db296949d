import type { RenderState } from '../effect.ts';

export const FLAG_NAMES = {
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

export function flagsOfByte(byte: number, scheme: Scheme): Flags {
  const bits = byte ^ INVERTED[scheme];
  return Object.fromEntries(FLAGS.map((flag) => [flag, (bits & BITS[scheme][flag]) !== 0])) as Flags;
}

/** Where one bit stands for both, the depth test decides it. */
export function byteOfFlags(flags: Flags, scheme: Scheme): number {
  const stored = FLAGS.filter((flag) => flags[flag] && !(scheme === 'three-bit' && flag === 'depthWrite'));
  return stored.reduce((byte, flag) => byte | BITS[scheme][flag], 0) ^ INVERTED[scheme];
}

/** What a Lua effect means by leaving a flag out. */
export function unstatedFlags(scheme: Scheme): Flags {
  return flagsOfByte(scheme === '2015' ? 0x0e : 0, scheme);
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
