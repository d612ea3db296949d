import { errorOf, type Diagnostic } from '../../../diagnostic.ts';
import {
  IDENTITY,
  numberParameter,
  OPAQUE,
  type NumberParameter,
  type Parameter,
  type Pass,
  type Source,
} from '../../effect.ts';
import type { ShaderPair } from '../assembly/instruction.ts';
import { ALL_LANES } from '../assembly/registers.ts';
import { type AttributeBinding, bindAttributes } from './attributes.ts';
import { bindConstant, controlFor } from './constants.ts';
import { Stated } from './directives.ts';
import { Flow, isConstant, isSampler, type Value } from './flow.ts';
import { bindMatrix, findChain, findMatrices, type Matrix, registersFrom } from './matrices.ts';
import type { Notes } from './notes.ts';
import { bindTexture } from './textures.ts';
import { Uses } from './uses.ts';

/** All that the host program would have set. */
export interface Bindings extends Pick<Pass, 'state' | 'draws'> {
  attributes: Map<string, AttributeBinding>;
  matrices: Matrix[];
  /** The constants that are in no matrix. */
  vectors: string[];
  /** The position's register, where the programs have no perspective of their own and so are given it projected. */
  projected?: string;
  parameters: Parameter[];
}

/** The parameter that projects it. */
export const PROJECTOR = 'vertexTransform';

const isTransform = (source: Source): boolean => 'transform' in source;

function numbers(name: string, size: number, source: Source, words = '', isColour = false): NumberParameter {
  return numberParameter(name, size, source, isTransform(source) ? undefined : controlFor(name, words, isColour));
}

/** Those that the author has stated, and those that the instructions show. */
function allMatrices(flow: Flow, stated: ReadonlyMap<string, Source>): Matrix[] {
  const shown = findMatrices(flow);
  const more = [...stated]
    .filter(([name, source]) => isTransform(source) && !shown.some((matrix) => matrix.name === name))
    .map(([name]) => ({ name, rows: registersFrom(name, 4), results: [] }));
  return [...more, ...shown.filter(({ name }) => !more.some(({ rows }) => rows.includes(name)))];
}

export function bind(shaders: ShaderPair, notes: Notes, found: Diagnostic[]): Bindings {
  const flow = new Flow(shaders);
  const stated = new Stated(notes.directives, flow, found);
  const attributes = new Map([...bindAttributes(flow, notes.registers), ...stated.attributes]);
  const uses = new Uses(flow, attributes);
  const matrices = allMatrices(flow, stated.constants);
  for (const [register, place] of stated.places) {
    const matrix = matrices.find(({ rows }) => rows.indexOf(register) > 0);
    const message = `${register} is a row of the matrix ${matrix?.name}, which is bound as a whole`;
    if (matrix) found.push(errorOf(message, place));
  }
  const position = [...attributes].find(([, binding]) => 'role' in binding && binding.role === 'position')?.[0];
  const chain = findChain(flow, matrices, position);
  const isPlaced =
    chain.flat().some(({ rows }) => rows.length === 4) || [...stated.constants.values()].some(isTransform);
  // With no matrix at all, programs that read a texture are a filter for a whole picture.
  const isFilter = !isPlaced && chain.length === 0 && flow.inputs(isSampler).length > 0;
  const draws = stated.draws ?? (isFilter ? 'screen' : 'model');
  const projected = isPlaced || draws === 'screen' ? undefined : position;
  const vectors = flow.inputs(isConstant).filter((register) => !matrices.some(({ rows }) => rows.includes(register)));
  const wordsOf = (register: string): string | undefined => notes.registers.get(register)?.words;
  const isSpatial = (value: Value): boolean =>
    value.register.startsWith('v') && uses.comesFrom(value, 'position', 'normal', 'tangent');

  const parameters: Parameter[] = [
    ...(projected ? [numbers(PROJECTOR, 16, { transform: 'worldViewProjection' })] : []),
    ...matrices.map((matrix) => {
      const source =
        stated.constants.get(matrix.name) ??
        (isPlaced ? bindMatrix(matrix, chain, notes.registers, isSpatial) : undefined);
      const parameter = numbers(matrix.name, 16, source ?? IDENTITY, wordsOf(matrix.name));
      return source ? parameter : { ...parameter, unset: 'all' as const };
    }),
    ...vectors.flatMap((register) => {
      const source = stated.constants.get(register);
      if (source) return [numbers(register, 4, source, wordsOf(register), uses.isColour(register))];
      const note = notes.registers.get(register);
      // The host's way from its pixels to clip space has no place here.
      const isMoot = note?.isFromHost && !isPlaced && flow.feeds(register, 'op');
      return bindConstant(register, isMoot ? undefined : note, uses);
    }),
    ...[...attributes].flatMap(([name, binding]) => {
      if (!('fixed' in binding)) return [];
      const value = binding.fixed ?? ALL_LANES.map((lane) => uses.defaultOf(name, lane));
      const parameter = numbers(name, 4, value, wordsOf(name));
      return stated.attributes.has(name) ? parameter : { ...parameter, unset: 'all' as const };
    }),
    ...flow.inputs(isSampler).map((register) => {
      const texture = bindTexture(flow, register, notes.registers.get(register));
      return { ...texture, slot: stated.slots.get(register) ?? texture.slot };
    }),
  ];
  const state = { ...OPAQUE, ...notes.state, ...(draws === 'screen' && { cull: 'none' as const }), ...stated.state };
  return { attributes, matrices, vectors, projected, parameters, state, draws };
}
