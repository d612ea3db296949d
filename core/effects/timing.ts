import { inputsOf, type Input } from './dependencies.ts';
import type { Effect } from './effect.ts';
import type { Driver } from './tuning.ts';

/** The number parameters that follow time: by their source, by the user's driver, or through another that does. */
export function timedParameters({ parameters }: Effect, set: Record<string, Driver> = {}): string[] {
  const timed = new Set<string>();
  const moves = (input: Input): boolean =>
    'parameter' in input ? timed.has(input.parameter) : 'scene' in input && input.scene === 'time';
  for (const parameter of parameters) {
    const isDriven = Object.hasOwn(set, parameter.name) && !Array.isArray(set[parameter.name]);
    if (parameter.kind === 'numbers' && (isDriven || inputsOf(parameter.source).some(moves))) timed.add(parameter.name);
  }
  return [...timed];
}

export function followsTime(effect: Effect, set?: Record<string, Driver>): boolean {
  return (
    timedParameters(effect, set).length > 0 || effect.parameters.some((each) => each.kind === 'texture' && each.frames)
  );
}
