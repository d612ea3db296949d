import type { StageName } from '../../../shaders/program.ts';

/** In the order of their codes in bytecode. */
export const KINDS = [
  'attribute',
  'constant',
  'temporary',
  'output',
  'varying',
  'sampler',
  'depth',
  'instance',
] as const;
export type Kind = (typeof KINDS)[number];

export const VERSIONS = [1, 2, 3];
export const MOST_INSTRUCTIONS = [200, 1024, 2048];
export const LANE_LETTERS = 'xyzw';
export const ALL_LANES = [0, 1, 2, 3];

export interface Bank {
  kind: Kind;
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
  { kind: 'attribute', names: ['va'], stage: 'vertex', sizes: [8, 8, 16] },
  { kind: 'constant', names: ['vc'], stage: 'vertex', sizes: [128, 250, 250] },
  { kind: 'temporary', names: ['vt'], stage: 'vertex', sizes: [8, 26, 26] },
  { kind: 'output', names: ['op', 'vo'], stage: 'vertex', sizes: [1, 1, 1] },
  { kind: 'instance', names: ['iid'], stage: 'vertex', sizes: [1, 1, 1] },
  { kind: 'varying', names: ['v', 'vi', 'i', 'fi'], sizes: [8, 10, 10] },
  { kind: 'constant', names: ['fc'], stage: 'fragment', sizes: [28, 64, 200] },
  { kind: 'temporary', names: ['ft'], stage: 'fragment', sizes: [8, 26, 26] },
  { kind: 'sampler', names: ['fs'], stage: 'fragment', sizes: [8, 16, 16] },
  { kind: 'output', names: ['oc', 'fo'], stage: 'fragment', sizes: [1, 4, 4] },
  { kind: 'depth', names: ['fd', 'od'], stage: 'fragment', sizes: [0, 1, 1] },
];

export const bankNamed = (name: string): Bank | undefined => BANKS.find(({ names }) => names.includes(name));

export function bankWithCode(code: number, stage: StageName): Bank | undefined {
  return BANKS.find((bank) => bank.kind === KINDS[code] && (bank.stage ?? stage) === stage);
}

/** `vc8`, `op`. With `after`, a later register of the same bank. */
export function nameOf({ bank, number }: Register, after = 0): string {
  const isBare = number === 0 && ['output', 'depth', 'instance'].includes(bank.kind);
  return isBare ? bank.names[0] : `${bank.names[0]}${number + after}`;
}

export const lettersOf = (lanes: readonly number[]): string => lanes.map((lane) => LANE_LETTERS[lane]).join('');
