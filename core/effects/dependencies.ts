import type { Effect, Formula, Parameter, Pass, Source } from './effect.ts';

/** What a value is worked out from, apart from plain numbers. */
export type Input = Exclude<Source | Formula, number | unknown[] | { of: Source } | { lanes: Formula[] }>;

export function inputsOf(part: Source | Formula): Input[] {
  if (typeof part === 'number') return [];
  if (Array.isArray(part)) return part.flatMap((operand) => (typeof operand === 'object' ? inputsOf(operand) : []));
  if ('of' in part) return inputsOf(part.of);
  return 'lanes' in part ? part.lanes.flatMap(inputsOf) : [part];
}

/** Those that a pass reads, itself or through others. An effect of many passes has far more, and each draw is one pass. */
export function parametersOf({ program, variants = [], scale }: Pass, { parameters }: Effect): Parameter[] {
  const needed = new Set([...program.uniforms, ...variants].map(({ parameter }) => parameter));
  if (scale) needed.add(scale);
  // A formula reads only the numbers that come before it.
  for (const parameter of parameters.toReversed()) {
    if (parameter.kind !== 'numbers' || !needed.has(parameter.name)) continue;
    for (const input of inputsOf(parameter.source)) {
      if ('parameter' in input) needed.add(input.parameter);
      if ('sizeOf' in input) needed.add(input.sizeOf);
    }
  }
  return parameters.filter(({ name }) => needed.has(name));
}
