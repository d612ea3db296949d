import {
  ATTRIBUTES,
  type Conventions,
  finishVertex,
  INVARIANT_POSITION,
  readInput,
} from '../../shaders/conventions.ts';
import { DIRECT3D } from '../../shaders/intrinsics/direct3d.ts';
import type { GeneratedShader, UniformType } from '../../shaders/program.ts';
import type { Pass } from '../effect.ts';
import {
  type Instruction,
  type Operand,
  rowsRead,
  type Shader,
  type ShaderPair,
  widthOf,
} from './assembly/instruction.ts';
import { mipLevelsOf } from './assembly/parse-line.ts';
import { type Kind, LANE_LETTERS, lettersOf, nameOf, type Register } from './assembly/registers.ts';
import { flagOf } from './assembly/sampler-flags.ts';
import { type Bindings, PROJECTOR } from './binding/bind.ts';
import { numberOf } from './binding/flow.ts';

export const STAGE3D: Conventions = { hasZeroToOneDepth: true, hasVDown: true, isLeftHanded: true };

type Uniforms = Pass['program']['uniforms'];

const SAMPLER_TYPES: Record<string, UniformType> = { '2d': 'sampler2D', cube: 'samplerCube', '3d': 'sampler3D' };

const swizzled = (text: string, lanes: number[]): string =>
  lettersOf(lanes) === LANE_LETTERS ? text : `${text}.${lettersOf(lanes)}`;

/** A matrix goes to the GPU row by row, so what GLSL calls its columns are its registers. */
function constantsOf({ matrices, vectors }: Bindings): Map<string, string> {
  return new Map([
    ...vectors.map((name) => [name, name] as const),
    ...matrices.flatMap(({ name, rows }) => rows.map((row, at) => [row, `${name}[${at}]`] as const)),
  ]);
}

function translateInstruction(instruction: Instruction, constants: ReadonlyMap<string, string>): string {
  const { opcode, destination, sources, sampling } = instruction;
  const plain = (register: Register, row = 0): string => {
    const name = nameOf(register, row);
    // Only a row that a mask throws away can be unbound.
    if (register.bank.kind === 'constant') return constants.get(name) ?? 'vec4(0.0)';
    return name === 'iid' ? 'vec4(gl_InstanceID)' : name;
  };
  const read = (source: Operand, row: number): string => {
    const { index, number, lanes, bank } = source;
    if (bank.kind === 'sampler') return nameOf(source);
    const register = index ? `vc(int(${swizzled(plain(index), [index.lane])}) + ${number + row})` : plain(source, row);
    return swizzled(register, lanes.slice(0, widthOf(instruction)));
  };
  const [a, b] = sources.map((source) =>
    rowsRead(instruction, source)
      .map((row) => read(source, row))
      .join(', '),
  );
  const bias = sampling?.bias ? `, ${mipLevelsOf(sampling.bias).toFixed(3)}` : '';
  const result = opcode.glsl.replace(/\b[ab]\b/g, (letter) => (letter === 'a' ? a + bias : b));
  if (!destination) return result;
  if (destination.bank.kind === 'depth') return `gl_FragDepth = (${result}).x;`;
  const { lanes } = destination;
  return `${swizzled(nameOf(destination), lanes)} = ${lanes.length < 4 ? swizzled(`(${result})`, lanes) : result};`;
}

function written({ instructions }: Shader, ...kinds: Kind[]): string[] {
  const destinations = instructions.flatMap(({ destination }) => destination ?? []);
  return [...new Set(destinations.filter(({ bank }) => kinds.includes(bank.kind)).map((each) => nameOf(each)))];
}

function bodyOf(shader: Shader, constants: ReadonlyMap<string, string>): string[] {
  let depth = 0;
  return shader.instructions.map((instruction) => {
    const text = translateInstruction(instruction, constants);
    if (text.startsWith('}')) depth--;
    const row = '  '.repeat(depth) + text;
    if (text.endsWith('{')) depth++;
    return row;
  });
}

/** The functions that its opcodes call. */
function functionsOf({ instructions }: Shader): string[] {
  const words: Record<string, string> = { $0: 'a', $1: 'b', $R: 'vec4', $B: 'bvec4' };
  return Object.entries(DIRECT3D).flatMap(([name, formula]) => {
    if (!instructions.some(({ opcode }) => opcode.glsl.includes(`${name}(`))) return [];
    const text = formula.replace(/\$\w/g, (word) => words[word]);
    const parameters = formula.includes('$1') ? 'vec4 a, vec4 b' : 'vec4 a';
    return ['', `vec4 ${name}(${parameters}) {`, `  ${text.includes(';') ? text : `return ${text};`}`, '}'];
  });
}

function writeShader(
  shader: Shader,
  bindings: Bindings,
  around: Record<'head' | 'start' | 'end', string[]>,
): GeneratedShader {
  const inMain = (texts: string[]): string[] => texts.map((text) => `  ${text}`);
  const locals = written(shader, 'temporary', 'output').map((name) => `vec4 ${name} = vec4(0.0);`);
  const head = ['#version 300 es', 'precision highp float;', ...around.head, ...functionsOf(shader)];
  const before = [...head, '', 'void main() {', ...inMain([...around.start, ...locals])];
  const lines = [...before, ...inMain([...bodyOf(shader, constantsOf(bindings)), ...around.end]), '}', ''];
  const origins = lines.map((_, line) => shader.instructions[line - before.length]?.place ?? null);
  return { text: lines.join('\n'), origins };
}

function uniformsOf({ fragment }: ShaderPair, { matrices, vectors, attributes, projected }: Bindings): Uniforms {
  const coordinates = fragment.instructions.flatMap(({ sampling, sources }) => (sampling ? nameOf(sources[0]) : []));
  const uniform = (name: string): Uniforms[number] => {
    const isCoordinate = coordinates.includes(name) || undefined;
    return { name, parameter: name, type: 'float', rows: 1, columns: 4, isCoordinate };
  };
  const samplers = new Map(
    fragment.instructions.flatMap(({ sampling, sources }) =>
      sampling ? [[nameOf(sources[1]), SAMPLER_TYPES[flagOf(sampling.flags, 'dimension') ?? '2d']] as const] : [],
    ),
  );
  const fixed = [...attributes].filter(([, binding]) => 'fixed' in binding).map(([name]) => name);
  const matrixNames = [...matrices.map(({ name }) => name), ...(projected ? [PROJECTOR] : [])];
  return [
    ...matrixNames.map((name) => ({ ...uniform(name), rows: 4, listsRows: true })),
    ...[...vectors, ...fixed].map(uniform),
    ...[...samplers].map(([name, type]) => ({ ...uniform(name), type, columns: 1 })),
  ];
}

/** An indirect read finds the constants that are bound, and zeros elsewhere. */
function constantLookup(bindings: Bindings): string[] {
  const cases = [...constantsOf(bindings)]
    .filter(([name]) => name.startsWith('v'))
    .map(([name, text]) => `  if (number == ${numberOf(name)}) return ${text};`);
  return ['', 'vec4 vc(int number) {', ...cases, '  return vec4(0.0);', '}'];
}

/** The programs must be valid. */
export function translate(shaders: ShaderPair, bindings: Bindings): Pass['program'] {
  const uniforms = uniformsOf(shaders, bindings);
  const declared = (stageLetter: string): string[] =>
    uniforms
      .filter(({ name }) => name.startsWith(stageLetter))
      .map(
        ({ name, type, rows }) =>
          `uniform ${type === 'float' ? (rows > 1 ? 'mat4' : 'vec4') : `highp ${type}`} ${name};`,
      );
  const inputs = [...bindings.attributes].flatMap(([name, binding]) =>
    'role' in binding ? [{ name, ...readInput(binding.role, binding.set, STAGE3D) }] : [],
  );
  const attributes = [...new Set(inputs.flatMap(({ reads }) => reads))];
  const varyings = written(shaders.vertex, 'varying');
  const isIndirect = shaders.vertex.instructions.some(({ sources }) => sources.some(({ index }) => index));
  const vertex = writeShader(shaders.vertex, bindings, {
    head: [
      ...attributes.map((name) => `in ${ATTRIBUTES[name]} ${name};`),
      ...declared('v'),
      ...varyings.map((name) => `out vec4 ${name};`),
      INVARIANT_POSITION,
      ...(isIndirect ? constantLookup(bindings) : []),
    ],
    start: [
      ...varyings.map((name) => `${name} = vec4(0.0);`),
      ...inputs.flatMap(({ name, expression }) => [
        `vec4 ${name} = ${expression};`,
        ...(name === bindings.projected ? [`${name} *= ${PROJECTOR};`, `${name} /= ${name}.w;`] : []),
      ]),
    ],
    end: ['gl_Position = op;', ...finishVertex(STAGE3D)],
  });
  const fragment = writeShader(shaders.fragment, bindings, {
    head: [...declared('f'), ...varyings.map((name) => `in vec4 ${name};`), 'out vec4 fragmentColour;'],
    start: [],
    end: ['fragmentColour = oc;'],
  });
  return { vertex, fragment, uniforms, attributes };
}
