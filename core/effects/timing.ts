import type { Effect, Formula, Source } from './effect.ts';
import type { Driver } from './tuning.ts';

/** The number parameters that follow time: by their source, by the user's driver, or through another that does. */
export function timedParameters({ parameters }: Effect, set: Record<string, Driver> = {}): string[] {
  const timed: string[] = [];
  const moves = (part: Source | Formula): boolean => {
    if (typeof part === 'number') return false;
    if (Array.isArray(part)) return part.some((operand) => typeof operand === 'object' && moves(operand));
    if ('of' in part) return moves(part.of);
    if ('parameter' in part) return timed.includes(part.parameter);
    return 'lanes' in part ? part.lanes.some(moves) : 'scene' in part && part.scene === 'time';
  };
  for (const parameter of parameters) {
    const isDriven = Object.hasOwn(set, parameter.name) && !Array.isArray(set[parameter.name]);
    if (parameter.kind === 'numbers' && (isDriven || moves(parameter.source))) timed.push(parameter.name);
  }
  return timed;
}

export function followsTime(effect: Effect, set?: Record<string, Driver>): boolean {
  return (
    timedParameters(effect, set).length > 0 || effect.parameters.some((each) => each.kind === 'texture' && each.frames)
  );
}
