import type { Token } from '../../shaders/preprocessor/tokens.ts';
import type { DeclaredUniform } from '../../shaders/program.ts';
import { controlFor, sizeOf } from '../binding/controls.ts';
import { transformNamed, type NamedTransform } from '../binding/transform-names.ts';
import { numberParameter, type NumberParameter, type Source } from '../effect.ts';
import { ENGINE_VALUES, gameValue } from './engine-values.ts';
import type { Globals } from './globals.ts';

/** `g_mWorld`, `xView`, `fvEyePosition`: what Hungarian notation puts before the name proper. */
const TYPE_PREFIX = /^(?:[gm]_?)?(?:[mvfxpc]|fv|vec|mx|f[234]|v[234]|m44)?_?(?=[A-Z])/;
const MATRIX_TYPE = /^(matrix|\w+4x4)$/;
/** A viewer has no camera for the light and no earlier frame, so its own camera stands in. */
const OTHER_CAMERA = /light|lamp|shadow|last|prev(ious)?/i;
const SKILLS = /^(vec|ent)Skill\d+$/;
/** These are for the script or a texture to set, whatever their names suggest. */
const FREE_MATRIX = /^mat(Mtl|Effect\d|Tangent|Texture)$/;

export const withoutPrefix = (name: string): string => name.replace(TYPE_PREFIX, '');

export function transformOf(name: string, semantic = ''): NamedTransform | undefined {
  if (FREE_MATRIX.test(name)) return undefined;
  const bare = withoutPrefix(name);
  const spellings = [semantic, name, bare, name.replace(/(_m|M)$/, ''), bare.replace(OTHER_CAMERA, '')];
  return spellings.map(transformNamed).find(Boolean);
}

/** Direct3D's way is `mul(v, M)`, but Cg files often have `mul(M, v)`. The projecting matrices tell. */
export function hasRowVectors(tokens: Token[], { variables }: Globals): boolean {
  const matrices = new Set(
    tokens.filter((_, at) => MATRIX_TYPE.test(tokens[at - 1]?.text ?? '')).map(({ text }) => text),
  );
  for (const [name, { type }] of variables) if (MATRIX_TYPE.test(type.token.text)) matrices.add(name);
  let lead = 0;
  tokens.forEach(({ text }, at) => {
    const [twoBefore, before, after, twoAfter] = [-2, -1, 1, 2].map((step) => tokens[at + step]?.text ?? '');
    const [isFirst, isSecond] = [twoBefore === 'mul' && after === ',', before === ',' && after === ')'];
    if (!matrices.has(text) || (!isFirst && !isSecond)) return;
    const projects = /projection/i.test(transformOf(text, variables.get(text)?.semantic)?.transform ?? '');
    if (projects && !(isFirst && matrices.has(twoAfter))) lead += isFirst ? -1 : 1;
  });
  return lead >= 0;
}

export interface NumberHabits {
  hasRowVectors: boolean;
  /** GameStudio's library code reads a skill of 0 as "use the default". Other code would draw nothing with it. */
  skill: number;
}

/** What the host programs would give a uniform. Undefined leaves it to the usual names. */
export function hostParameter(
  uniform: DeclaredUniform,
  habits: NumberHabits,
  globals: Globals,
): NumberParameter | undefined {
  const { sourceName: name, semantic = '', rows, columns, count, initial } = uniform;
  const from = (source: Source): NumberParameter => numberParameter(name, sizeOf(uniform), source);
  const transform = rows > 2 && columns > 2 && count === undefined && transformOf(name, semantic);
  if (transform) return from({ ...transform, transposed: transform.transposed !== habits.hasRowVectors });

  // GameStudio's is an array. Elsewhere the name may as well mean the way to the light, which its use tells.
  if (name === 'vecLightDir' && count === undefined) return undefined;
  const skills = SKILLS.test(name) ? Array<number>(4).fill(habits.skill) : undefined;
  const source = ENGINE_VALUES.get(name) ?? ENGINE_VALUES.get(semantic) ?? skills ?? gameValue(uniform, globals);
  if (!source) return undefined;
  if (!Array.isArray(source)) return from(source);
  const value = initial ?? source;
  return { ...from(value), control: controlFor(uniform, value), ...(skills && !initial && { unset: 'all' }) };
}
