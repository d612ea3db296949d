import { ARITHMETIC } from '../arithmetic.ts';
import type { Uniform } from '../shaders/program.ts';
import { valueAt } from './drivers.ts';
import type { Effect, Formula, SceneValue, Source } from './effect.ts';
import { transformFor, type Matrices } from './transforms.ts';
import type { Driver } from './tuning.ts';

/** All that an effect's parameters can be bound to, at one moment and for one object. */
export interface Surroundings {
  matrices: Matrices;
  scene: Record<SceneValue, number[]>;
  /** Width and height, by texture parameter. */
  sizeOf?: (texture: string) => number[] | undefined;
}

const OPERATIONS: Record<Extract<Formula, unknown[]>[0], (a: number, b: number) => number> = {
  ...ARITHMETIC,
  '<': (a, b) => Number(a < b),
  fmod: (a, b) => a % b,
  fract: (a) => a - Math.floor(a),
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  abs: Math.abs,
  sqrt: Math.sqrt,
};
const INTO_SPACE = { object: { transform: 'world', inverse: true }, view: { transform: 'view' } } as const;

/** Every number parameter's value by name: the user's if there is one, and else its source's. */
export function evaluate(
  effect: Effect,
  surroundings: Surroundings,
  set: Record<string, Driver> = {},
): Map<string, number[]> {
  const values = new Map<string, number[]>();
  const solve = (formula: Formula): number => {
    if (typeof formula === 'number') return formula;
    if (Array.isArray(formula)) return OPERATIONS[formula[0]](solve(formula[1]), solve(formula[2] ?? 0));
    return ('of' in formula ? sourced(formula.of) : values.get(formula.parameter))?.[formula.lane] ?? 0;
  };
  const sourced = (source: Source): number[] => {
    if (Array.isArray(source)) return source;
    if ('lanes' in source) return source.lanes.map(solve);
    if ('transform' in source) return transformFor(source, surroundings.matrices, effect.conventions);
    if ('sizeOf' in source) {
      const [width, height] = surroundings.sizeOf?.(source.sizeOf) ?? [1, 1];
      return [width, height, 1 / width, 1 / height];
    }
    const value = surroundings.scene[source.scene];
    if (!source.space) return value;
    const matrix = sourced(INTO_SPACE[source.space]);
    return value.map((_, row) => value.reduce((sum, number, column) => sum + matrix[4 * row + column] * number, 0));
  };

  for (const parameter of effect.parameters) {
    if (parameter.kind !== 'numbers') continue;
    const own = sourced(parameter.source);
    // The numbers that the user leaves out keep their values, so a colour may be set without its alpha.
    const given = Object.hasOwn(set, parameter.name) ? valueAt(set[parameter.name], surroundings.scene.time[0]) : [];
    const length = 'transform' in parameter.source && given.length === 0 ? own.length : parameter.size;
    values.set(
      parameter.name,
      Array.from({ length }, (_, at) => given[at] ?? own[at] ?? 0),
    );
  }
  return values;
}

/** A parameter's numbers in the order that the GPU takes them for this uniform. */
export function listFor({ rows, columns, count = 1, listsRows }: Uniform, numbers: number[]): number[] {
  const size = rows * columns;
  // A transform is 4 x 4, whatever it fills.
  const stride = rows > 1 && count === 1 && numbers.length === 16 ? 4 : columns;
  return Array.from({ length: count * size }, (_, at) => {
    const cell = at % size;
    const [row, column] = listsRows
      ? [Math.floor(cell / columns), cell % columns]
      : [cell % rows, Math.floor(cell / rows)];
    // What is not a number would make three.js throw.
    return numbers[at - cell + row * stride + column] || 0;
  });
}
