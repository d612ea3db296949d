import { InputError } from '../../diagnostic.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import { commonType } from '../check/operators.ts';
import type { Parameter, Signature } from '../check/overloads.ts';
import type { StageContext } from '../check/scope.ts';
import { unsupported } from '../problems.ts';
import type { Language } from '../syntax/tree.ts';
import { formula } from '../typed/build.ts';
import type { Expression } from '../typed/tree.ts';
import { builtInType } from '../typed/type-names.ts';
import { isMatrix, numeric, STATE, widest, withBase, type Base, type Numeric, type Type } from '../typed/types.ts';
import { COMMON, GLSL, HLSL, type IntrinsicTable } from './mathematics.ts';
import { GLSL_TEXTURES, HLSL_TEXTURES } from './textures.ts';

interface Overload {
  result: string;
  parameters: { type: string; isOut: boolean }[];
  text: string;
}

const GENERIC_BASES = new Map<string, Base | undefined>([
  ['T', 'float'],
  ['I', 'int'],
  ['U', 'uint'],
  ['B', 'bool'],
  ['N', undefined],
]);

const REFUSED: [RegExp, string][] = [
  [/^(?:Emit(?:Stream)?Vertex|End(?:Stream)?Primitive)$/, 'geometry shaders'],
  [/^image(?:Load|Store|Size|Atomic\w+)$/, 'image load and store'],
  [/^(?:atomic[A-Z]|Interlocked)\w+$/, 'atomic operations'],
  [/^(?:barrier|\w*[mM]emoryBarrier\w*)$/, 'barriers'],
  [/^(?:interpolateAt|EvaluateAttribute)\w+$/, 'interpolation at chosen samples'],
  [/^(?:textureQuery\w+|\.CalculateLevelOfDetail\w*)$/, 'queries for mipmap levels'],
  [/^(?:bitfield\w+|bitCount|find[LM]SB|countbits|reversebits|firstbit\w+)$/, 'bit-field functions'],
  [/^noise\d?$/, 'built-in noise'],
];

function byName(tables: IntrinsicTable[]): Map<string, Overload[]> {
  const overloads = new Map<string, Overload[]>();
  for (const [key, text] of tables.flatMap((table) => Object.entries(table))) {
    const [, result, names, list] = /^(\w+) (.+)\((.*)\)$/.exec(key) ?? [];
    const parameters = list
      .split(', ')
      .map((each) => ({ type: each.replace('out ', ''), isOut: each.startsWith('out ') }));
    for (const name of names.split('|')) {
      const own = text || `${name}(${parameters.map((_, index) => `$${index}`).join(', ')})`;
      getOrInsert(overloads, name, () => []).push({ result, parameters, text: own });
    }
  }
  return overloads;
}

const TABLES = { glsl: [COMMON, GLSL, GLSL_TEXTURES], hlsl: [COMMON, HLSL, HLSL_TEXTURES] };
const overloadsIn = memoize((language: Language) => byName(TABLES[language]));

function textFor(name: string, { text }: Overload, stage: StageContext): string {
  if (stage.name === 'vertex' && /dFd|fwidth|discard/.test(text))
    throw new InputError(`'${name}' can be used only in a fragment shader`);
  // Direct3D counts rows of pixels from the top.
  if (name.startsWith('ddy') && stage.conventions.hasVDown) return `-${text}`;
  // A vertex shader always reads the first mipmap, so a bias is the level itself.
  const hasBias =
    /^texture\(.*, \$\d(?:\.w)?\)$/.test(text) && text !== 'texture($0, $1)' && text !== 'texture($0, $2)';
  return stage.name === 'vertex' && hasBias ? text.replace('texture', 'textureLod') : text;
}

/** Gives an overload's letters the size and the base of the operands, if they have any. */
function instantiate(name: string, overload: Overload, operands: Expression[], stage: StageContext): Signature[] {
  const given = operands.filter((_, index) => overload.parameters[index].type.length === 1).map(({ type }) => type);
  const numerics = given.filter((type): type is Numeric => type.kind === 'numeric');
  const wantsMatrix = overload.parameters[0].type === 'M';
  if (numerics.length < given.length || numerics.some((type) => isMatrix(type) !== wantsMatrix)) return [];
  const goesByRows = !wantsMatrix && stage.language === 'hlsl' && !/^(?:det|inv)/.test(name);
  if (goesByRows && operands.some(({ type }) => isMatrix(type))) return [];
  const generic = commonType(numerics, widest('int', ...numerics.map(({ base }) => base)));
  const resolve = (word: string): Type => {
    if (GENERIC_BASES.has(word)) return withBase(generic, GENERIC_BASES.get(word) ?? generic.base);
    if (word === 'transposed') return numeric('float', generic.vectors, generic.size);
    if (word === 'M') return generic;
    return word === 'state' ? STATE : builtInType(word, 'glsl');
  };
  const parameters = overload.parameters.map(({ type, isOut }): Parameter => ({
    type: resolve(type),
    direction: isOut ? 'out' : undefined,
    takesScalar: !isOut && GENERIC_BASES.has(type),
  }));
  const outputs = parameters.flatMap(({ direction }, index) => (direction ? index : []));
  const apply = (converted: Expression[]): Expression =>
    formula(name, resolve(overload.result), textFor(name, overload, stage), converted, outputs);
  return [{ parameters, apply }];
}

/** The overloads that might take these operands, or nothing if the language has no such intrinsic. */
export function intrinsicSignatures(
  name: string,
  operands: Expression[],
  stage: StageContext,
): Signature[] | undefined {
  return overloadsIn(stage.language)
    .get(name)
    ?.filter(({ parameters }) => parameters.length === operands.length)
    .flatMap((overload) => instantiate(name, overload, operands, stage));
}

export function refusedIntrinsic(name: string): InputError | undefined {
  const refusal = REFUSED.find(([pattern]) => pattern.test(name));
  return refusal && unsupported(`${refusal[1]} (${name})`);
}
