import { assemblyToHlsl } from '../../shaders/assembly/translate.ts';
import { CONSTANT_BANKS, type StageSetup } from '../../shaders/assembly/translation.ts';
import { errorAt } from '../../shaders/preprocessor/tokens.ts';
import type { StageName } from '../../shaders/program.ts';
import type { Formula, Parameter } from '../effect.ts';
import { STAGES } from '../fixed-function/description.ts';
import { parameterOf, type BoundStage } from '../fixed-function/stage-writer.ts';
import { bumpOf, dimensionOf, projectionOf } from './fixed-stages.ts';
import type { PassStates } from './pass-states.ts';
import type { AssemblySyntax, StateSyntax } from './syntax.ts';

const CONSTANT_STATES = { vertex: /^vertexshaderconstant[1-4f]?$/, fragment: /^pixelshaderconstant[1-4f]?$/ };

const spanOf = (first: number, count: number): string => `c${first}${count > 1 ? ` to c${first + count - 1}` : ''}`;

/** A matrix takes a register for each column, so that `m4x4` multiplies a row vector by it. */
function registersOf({ name, index }: StateSyntax, states: PassStates): Formula[][] {
  const { binding, globals } = states.reading;
  const value = states.expression(name, index);
  if (!value) return [];
  const lanes = binding.lanesOf(value);
  const whole = value.kind === 'list' ? undefined : globals.check(value).type;
  const type = whole?.kind === 'array' ? whole.element : whole;
  const { size, vectors } = type?.kind === 'numeric' ? type : { size: 4, vectors: 1 };
  return Array.from({ length: Math.ceil(lanes.length / (size * vectors)) }).flatMap((_, item) => {
    const cells = lanes.slice(item * size * vectors, (item + 1) * size * vectors);
    if (vectors === 1) return [size === 1 ? [cells[0], cells[0], cells[0], cells[0]] : cells];
    return cells.slice(0, size).map((_, column) => cells.filter((_, at) => at % size === column));
  });
}

/** By register. It warns where one state overwrites a part of another. */
function constantsOf(stage: StageName, states: PassStates): Map<number, Formula[]> {
  const filled = new Map<number, Formula[]>();
  const spans: { state: StateSyntax; count: number }[] = [];
  for (const state of states.all.filter(({ name }) => CONSTANT_STATES[stage].test(name))) {
    const registers = registersOf(state, states);
    const [{ index }, count] = [state, registers.length];
    const clash = spans.find((span) => span.state.index < index + count && index < span.state.index + span.count);
    if (clash) {
      const other = `'${clash.state.value.token.text}' in ${spanOf(clash.state.index, clash.count)}`;
      const message = `'${state.value.token.text}' takes ${spanOf(index, count)}, which overlaps ${other}`;
      states.reading.warn(message, state.token);
    }
    spans.push({ state, count });
    registers.forEach((lanes, at) => filled.set(index + at, lanes));
  }
  return filled;
}

/** An `asm` block with the constants and textures that its pass sets. Undefined if it has errors. */
export function assembledStage(
  stage: StageName,
  { token, text }: AssemblySyntax,
  states: PassStates,
): BoundStage | undefined {
  const setups = STAGES.map((number): StageSetup => ({
    shape: dimensionOf(states, number),
    isProjected: projectionOf(states, number) !== undefined,
  }));
  const translation = assemblyToHlsl({ file: token.file, line: token.line, text }, setups);
  states.reading.diagnostics.push(...translation.diagnostics);
  const filled = constantsOf(stage, states);
  if (!translation.hlsl) return undefined;
  if (translation.stage !== stage) throw errorAt(token, `this is not the assembly of a ${stage} shader`);

  const unset = translation.constants.filter((register) => !filled.has(register)).map((register) => `c${register}`);
  if (unset.length > 0) states.reading.warn(`no state sets ${unset.join(', ')}, so it reads 0 there`, token);
  const count = Math.max(0, ...filled.keys(), ...translation.constants) + 1;
  const lanes = Array.from({ length: 4 * count }, (_, at) => filled.get(at >> 2)?.[at % 4] ?? 0);
  const bank = CONSTANT_BANKS[stage];
  const parameters: Record<string, Parameter> = { [bank]: parameterOf(bank, lanes.length, { lanes }) };
  for (const number of translation.samplers) {
    const { matrix, luminance } = bumpOf(states, number);
    parameters[`bumpMatrix${number}`] = parameterOf(`bumpMatrix${number}`, 4, matrix);
    parameters[`bumpLuminance${number}`] = parameterOf(`bumpLuminance${number}`, 2, luminance);
  }
  return { source: translation.hlsl, language: 'hlsl', parameters };
}
