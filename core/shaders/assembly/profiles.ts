import type { Translation } from './translation.ts';

export interface RegisterFile {
  count: number;
  access: 'read' | 'write' | 'both';
}

export interface Profile {
  name: string;
  stage: NonNullable<Translation['stage']>;
  /** By the register's letters, in lower case. */
  registers: Map<string, RegisterFile>;
  /** What may follow an instruction's name. */
  resultModifiers: string[];
  /** What may follow a source's name. */
  sourceModifiers: string[];
  /** For each phase. */
  slots: { texture: number; arithmetic: number };
}

function files(counts: Partial<Record<RegisterFile['access'], Record<string, number>>>): Profile['registers'] {
  const accesses = ['read', 'write', 'both'] as const;
  return new Map(
    accesses.flatMap((access) =>
      Object.entries(counts[access] ?? {}).map(([name, count]) => [name, { count, access }]),
    ),
  );
}

const EARLY_PIXEL: Omit<Profile, 'name'> = {
  stage: 'fragment',
  registers: files({ read: { c: 8, v: 2 }, both: { r: 2, t: 4 } }),
  resultModifiers: ['x2', 'x4', 'd2', 'sat'],
  sourceModifiers: ['bias', 'bx2'],
  slots: { texture: 4, arithmetic: 8 },
};

export const PROFILES: Profile[] = [
  {
    name: 'vs.1.1',
    stage: 'vertex',
    registers: files({
      read: { c: 256, v: 16 },
      write: { a: 1, opos: 1, od: 2, ot: 8, ofog: 1, opts: 1 },
      both: { r: 12 },
    }),
    resultModifiers: [],
    sourceModifiers: [],
    slots: { texture: 0, arithmetic: 128 },
  },
  ...['ps.1.1', 'ps.1.2', 'ps.1.3'].map((name) => ({ name, ...EARLY_PIXEL })),
  {
    name: 'ps.1.4',
    stage: 'fragment',
    registers: files({ read: { c: 8, v: 2, t: 6 }, both: { r: 6 } }),
    resultModifiers: ['x2', 'x4', 'x8', 'd2', 'd4', 'd8', 'sat'],
    sourceModifiers: ['bias', 'bx2', 'x2', 'dz', 'db', 'dw', 'da'],
    slots: { texture: 6, arithmetic: 8 },
  },
];

/** Only ps.1.4 has them, and it alone reads textures into `r` registers. */
export const hasPhases = (profile: Profile): boolean => profile.name === 'ps.1.4';

/** What a `dcl_` may name. */
export const USAGE =
  /^(?:position|blendweight|blendindices|normal|psize|texcoord|tangent|binormal|tessfactor|color|fog|depth|sample)\d{0,2}$/;

/** Direct3D 8 had no `dcl_`, and its programs mostly kept to the numbering of fixed function. */
export function customaryUsage(register: number): string {
  const first = ['position', 'blendweight', 'blendindices', 'normal', 'psize', 'color0', 'color1'];
  return first.at(register) ?? `texcoord${register - first.length}`;
}
