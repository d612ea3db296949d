import type { StageSetup } from './translation.ts';

/** What an instruction's formula is made of, each as HLSL. */
export interface Terms {
  /** The sources, as `float4`. */
  a: string;
  b: string;
  c: string;
  /** The number of the first operand, which is a texture instruction's stage. */
  stage: number;
  /** The second source's register, or one of those after it. */
  row: (offset: number) => string;
  /** The interpolated coordinates of this stage, or of one before it. */
  coordinates: (back?: number) => string;
  /** Reads this stage's texture at a `float3`. */
  sample: (at: string, usualShape?: StageSetup['shape']) => string;
  /** What the coordinates are divided by. */
  divisor: () => string;
  bump: (name: 'bumpMatrix' | 'bumpLuminance') => string;
}

export interface Opcode {
  /** Matches the names of the profiles that have it. */
  profiles: RegExp;
  sources: number;
  isTexture?: boolean;
  /** Its value, a scalar or a `float4`. */
  formula: (terms: Terms) => string;
  /** Where that goes, if not into the first operand. */
  gives?: 'kill' | 'depth';
  /** How many registers its second source covers. It writes as many components. */
  rows?: number;
  /** The instructions that must stand just before it, on the stages just before its own. */
  follows?: string[];
}

const [ALL, VERTEX, PIXEL] = [/./, /^vs/, /^ps/];
const [TO_13, FROM_12, IN_12_13, IN_13, IN_14] = [/ps.1.[123]/, /ps.1.[234]/, /ps.1.[23]/, /ps.1.3/, /ps.1.4/];

function arithmetic(profiles: RegExp, sources: number, formula: Opcode['formula']): Opcode {
  return { profiles, sources, formula };
}

function texture(profiles: RegExp, sources: number, formula: Opcode['formula'], more?: Partial<Opcode>): Opcode {
  return { profiles, sources, formula, isTexture: true, ...more };
}

function matrix(lanes: string, rows: number): Opcode {
  const formula = ({ a, row }: Terms): string =>
    `float4(${[0, 1, 2, 3].map((at) => (at < rows ? `dot(${a}.${lanes}, ${row(at)}.${lanes})` : '0')).join(', ')})`;
  return { profiles: VERTEX, sources: 2, rows, formula };
}

function bumped(at: string, by: string, { bump }: Terms): string {
  return `${at}.xy + ${by}.x * ${bump('bumpMatrix')}.xy + ${by}.y * ${bump('bumpMatrix')}.zw`;
}

function readBumped(terms: Terms): string {
  const { a, coordinates, divisor, sample } = terms;
  return sample(`float3(${bumped(`(${coordinates()}${divisor()})`, a, terms)}, 0)`);
}

const product = ({ a, coordinates }: Terms): string => `dot(${coordinates()}.xyz, ${a}.xyz)`;

/** Each `pad` leaves its row's product in its own register. */
const transformed = (terms: Terms): string => `float3(t${terms.stage - 2}.x, t${terms.stage - 1}.x, ${product(terms)})`;

function readReflected(terms: Terms, eye: string): string {
  return terms.sample(`-reflect(${eye}, normalize(${transformed(terms)}))`, 'cube');
}

const ratio = (z: string, w: string): string => `(${w} == 0 ? 1.0 : ${z} / ${w})`;

const AFTER_ROW = { follows: ['texm3x2pad'] };
const AFTER_ROWS = { follows: ['texm3x3pad', 'texm3x3pad'] };

export const OPCODES = new Map<string, Opcode>(
  Object.entries({
    mov: arithmetic(ALL, 1, ({ a }) => a),
    add: arithmetic(ALL, 2, ({ a, b }) => `${a} + ${b}`),
    sub: arithmetic(ALL, 2, ({ a, b }) => `${a} - ${b}`),
    mul: arithmetic(ALL, 2, ({ a, b }) => `${a} * ${b}`),
    mad: arithmetic(ALL, 3, ({ a, b, c }) => `${a} * ${b} + ${c}`),
    dp3: arithmetic(ALL, 2, ({ a, b }) => `dot(${a}.xyz, ${b}.xyz)`),
    dp4: arithmetic(/vs|ps.1.[234]/, 2, ({ a, b }) => `dot(${a}, ${b})`),

    min: arithmetic(VERTEX, 2, ({ a, b }) => `min(${a}, ${b})`),
    max: arithmetic(VERTEX, 2, ({ a, b }) => `max(${a}, ${b})`),
    slt: arithmetic(VERTEX, 2, ({ a, b }) => `1 - step(${b}, ${a})`),
    sge: arithmetic(VERTEX, 2, ({ a, b }) => `step(${b}, ${a})`),
    rcp: arithmetic(VERTEX, 1, ({ a }) => `rcp(${a}.w)`),
    rsq: arithmetic(VERTEX, 1, ({ a }) => `rsqrt(${a}.w)`),
    exp: arithmetic(VERTEX, 1, ({ a }) => `exp2(${a}.w)`),
    expp: arithmetic(VERTEX, 1, ({ a }) => `float4(exp2(floor(${a}.w)), frac(${a}.w), exp2(${a}.w), 1)`),
    log: arithmetic(VERTEX, 1, ({ a }) => `log2(${a}.w)`),
    logp: arithmetic(VERTEX, 1, ({ a }) => `log2(${a}.w)`),
    frc: arithmetic(VERTEX, 1, ({ a }) => `frac(${a})`),
    dst: arithmetic(VERTEX, 2, ({ a, b }) => `dst(${a}, ${b})`),
    lit: arithmetic(VERTEX, 1, ({ a }) => `lit(${a}.x, ${a}.y, clamp(${a}.w, -128, 128))`),
    m3x2: matrix('xyz', 2),
    m3x3: matrix('xyz', 3),
    m3x4: matrix('xyz', 4),
    m4x3: matrix('xyzw', 3),
    m4x4: matrix('xyzw', 4),

    lrp: arithmetic(PIXEL, 3, ({ a, b, c }) => `lerp(${c}, ${b}, ${a})`),
    cnd: arithmetic(PIXEL, 3, ({ a, b, c }) => `${a} > 0.5 ? ${b} : ${c}`),
    cmp: arithmetic(FROM_12, 3, ({ a, b, c }) => `${a} >= 0 ? ${b} : ${c}`),
    bem: arithmetic(IN_14, 2, (terms) => `float4(${bumped(terms.a, terms.b, terms)}, 0, 0)`),

    tex: texture(TO_13, 0, ({ sample, coordinates, divisor }) => sample(`${coordinates()}.xyz${divisor()}`)),
    texcoord: texture(TO_13, 0, ({ coordinates }) => `float4(saturate(${coordinates()}.xyz), 1)`),
    texkill: texture(PIXEL, 0, ({ a }) => `${a}.xyz`, { gives: 'kill' }),
    texbem: texture(TO_13, 1, readBumped),
    texbeml: texture(TO_13, 1, (terms) => {
      const luminance = terms.bump('bumpLuminance');
      return `${readBumped(terms)} * (${terms.a}.z * ${luminance}.x + ${luminance}.y)`;
    }),
    texreg2ar: texture(TO_13, 1, ({ a, sample }) => sample(`${a}.wxx`)),
    texreg2gb: texture(TO_13, 1, ({ a, sample }) => sample(`${a}.yzz`)),
    texreg2rgb: texture(IN_12_13, 1, ({ a, sample }) => sample(`${a}.xyz`)),
    texdp3: texture(IN_12_13, 1, product),
    texdp3tex: texture(IN_12_13, 1, (terms) => terms.sample(`float3(${product(terms)}, 0, 0)`)),
    texm3x2pad: texture(TO_13, 1, product),
    texm3x2tex: texture(
      TO_13,
      1,
      (terms) => terms.sample(`float3(t${terms.stage - 1}.x, ${product(terms)}, 0)`),
      AFTER_ROW,
    ),
    texm3x2depth: texture(IN_13, 1, (terms) => ratio(`t${terms.stage - 1}.x`, product(terms)), {
      ...AFTER_ROW,
      gives: 'depth',
    }),
    texm3x3pad: texture(TO_13, 1, product),
    texm3x3: texture(IN_12_13, 1, (terms) => `float4(${transformed(terms)}, 1)`, AFTER_ROWS),
    texm3x3tex: texture(TO_13, 1, (terms) => terms.sample(transformed(terms), 'cube'), AFTER_ROWS),
    texm3x3spec: texture(TO_13, 2, (terms) => readReflected(terms, `${terms.b}.xyz`), AFTER_ROWS),
    texm3x3vspec: texture(
      TO_13,
      1,
      (terms) => readReflected(terms, `float3(${[2, 1, 0].map((back) => `${terms.coordinates(back)}.w`).join(', ')})`),
      AFTER_ROWS,
    ),

    texld: texture(IN_14, 1, ({ a, sample }) => sample(`${a}.xyz`)),
    texcrd: texture(IN_14, 1, ({ a }) => a),
    texdepth: texture(IN_14, 0, ({ a }) => ratio(`${a}.x`, `${a}.y`), { gives: 'depth' }),
  }),
);
