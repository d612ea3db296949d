import type { Diagnostic } from '../../../diagnostic.ts';
import { type NumberParameter, OPAQUE, type Parameter, type Pass, type Source } from '../../effect.ts';
import type { ShaderPair } from '../assembly/instruction.ts';
import { type AttributeBinding, bindAttributes } from './attributes.ts';
import { bindConstant, controlFor } from './constants.ts';
import { readDirectives } from './directives.ts';
import { Flow, isConstant, type Value } from './flow.ts';
import { bindMatrix, findChain, findMatrices, IDENTITY, type Matrix, registersFrom } from './matrices.ts';
import type { Notes } from './notes.ts';
import { bindTexture } from './textures.ts';
import { isSampler, Uses } from './uses.ts';

/** All that the host program would have set. */
export interface Bindings extends Pick<Pass, 'state' | 'draws'> {
  attributes: Map<string, AttributeBinding>;
  matrices: Matrix[];
  /** The constants that are in no matrix. */
  vectors: string[];
  parameters: Parameter[];
}

const isTransform = (source: Source): boolean => 'transform' in source;

function numbers(name: string, size: number, source: Source, words = '', isColour = false): NumberParameter {
  return {
    kind: 'numbers',
    name,
    size,
    source,
    control: isTransform(source) ? undefined : controlFor(name, words, isColour),
  };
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
  const stated = readDirectives(notes.directives, flow, found);
  const attributes = new Map([...bindAttributes(flow, notes.registers), ...stated.attributes]);
  const uses = new Uses(flow, attributes);
  const matrices = allMatrices(flow, stated.constants);
  for (const [register, place] of stated.places) {
    const matrix = matrices.find(({ rows }) => rows.indexOf(register) > 0);
    const message = `${register} is a row of the matrix ${matrix?.name}, which is bound as a whole`;
    if (matrix) found.push({ severity: 'error', message, ...place });
  }
  const position = [...attributes].find(([, binding]) => 'role' in binding && binding.role === 'position')?.[0];
  const chain = findChain(flow, matrices, position);
  const vectors = flow.inputs(isConstant).filter((register) => !matrices.some(({ rows }) => rows.includes(register)));
  const wordsOf = (register: string): string | undefined => notes.registers.get(register)?.words;
  const isSpatial = (value: Value): boolean =>
    value.register.startsWith('v') && uses.comesFrom(value, 'position', 'normal', 'tangent');

  const parameters: Parameter[] = [
    ...matrices.map((matrix) => {
      const source = stated.constants.get(matrix.name) ?? bindMatrix(matrix, chain, notes.registers, isSpatial);
      return numbers(matrix.name, 16, source ?? IDENTITY, wordsOf(matrix.name));
    }),
    ...vectors.flatMap((register) => {
      const source = stated.constants.get(register);
      if (source) return [numbers(register, 4, source, wordsOf(register), uses.isColour(register))];
      return bindConstant(register, notes.registers.get(register), uses);
    }),
    ...[...attributes].flatMap(([name, binding]) =>
      'fixed' in binding ? [numbers(name, 4, binding.fixed, wordsOf(name))] : [],
    ),
    ...flow.inputs(isSampler).map((register) => {
      const texture = bindTexture(flow, register, notes.registers.get(register));
      return { ...texture, slot: stated.slots.get(register) ?? texture.slot };
    }),
  ];
  // A program with no transform was written for a shape that is in clip space already.
  const isPlaced = chain.length > 0 || [...stated.constants.values()].some(isTransform);
  const draws = stated.draws ?? (isPlaced ? 'model' : 'screen');
  const state = { ...OPAQUE, ...notes.state, ...(draws === 'screen' && { cull: 'none' as const }), ...stated.state };
  return { attributes, matrices, vectors, parameters, state, draws };
}
