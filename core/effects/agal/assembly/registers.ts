import type { StageName } from '../../../shaders/program.ts';

export type Kind = 'attribute' | 'constant' | 'temporary' | 'output' | 'varying' | 'sampler' | 'depth' | 'instance';

export const VERSIONS = [1, 2, 3];
export const MOST_INSTRUCTIONS = [200, 1024, 2048];
export const LANE_LETTERS = 'xyzw';
export const ALL_LANES = [0, 1, 2, 3];

export interface Bank {
  kind: Kind;
  /** In bytecode. */
  code: number;
  /** The first is the usual one. */
  names: string[];
  /** Varyings belong to both. */
  stage?: StageName;
  /** How many registers it has, by version. */
  sizes: number[];
}

export interface Register {
  bank: Bank;
  number: number;
}

const BANKS: readonly Bank[] = [
  { kind: 'attribute', code: 0, names: ['va'], stage: 'vertex', sizes: [8, 8, 16] },
  { kind: 'constant', code: 1, names: ['vc'], stage: 'vertex', sizes: [128, 250, 250] },
  { kind: 'temporary', code: 2, names: ['vt'], stage: 'vertex', sizes: [8, 26, 26] },
  { kind: 'output', code: 3, names: ['op', 'vo'], stage: 'vertex', sizes: [1, 1, 1] },
  { kind: 'instance', code: 7, names: ['iid'], stage: 'vertex', sizes: [1, 1, 1] },
  { kind: 'varying', code: 4, names: ['v', 'vi', 'i', 'fi'], sizes: [8, 10, 10] },
  { kind: 'constant', code: 1, names: ['fc'], stage: 'fragment', sizes: [28, 64, 200] },
  { kind: 'temporary', code: 2, names: ['ft'], stage: 'fragment', sizes: [8, 26, 26] },
  { kind: 'sampler', code: 5, names: ['fs'], stage: 'fragment', sizes: [8, 16, 16] },
  { kind: 'output', code: 3, names: ['oc', 'fo'], stage: 'fragment', sizes: [1, 4, 4] },
  { kind: 'depth', code: 6, names: ['fd', 'od'], stage: 'fragment', sizes: [0, 1, 1] },
];

export const bankNamed = (name: string): Bank | undefined => BANKS.find(({ names }) => names.includes(name));

export function bankWithCode(code: number, stage: StageName): Bank | undefined {
  return BANKS.find((bank) => bank.code === code && (bank.stage ?? stage) === stage);
}

/** `vc8`, `op`. With `after`, a later register of the same bank. */
export function nameOf({ bank, number }: Register, after = 0): string {
  const isBare = number === 0 && ['output', 'depth', 'instance'].includes(bank.kind);
  return isBare ? bank.names[0] : `${bank.names[0]}${number + after}`;
}

export const lettersOf = (lanes: readonly number[]): string => lanes.map((lane) => LANE_LETTERS[lane]).join('');
