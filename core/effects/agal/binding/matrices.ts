import { groupBy } from '../../../group-by.ts';
import { reach } from '../../../reach.ts';
import type { Source, Transform } from '../../effect.ts';
import { type Flow, isConstant, isDot, numberOf, type Value } from './flow.ts';
import { type Note, plainWords } from './notes.ts';

export interface Matrix {
  /** Its first register, which names it. */
  name: string;
  rows: string[];
  /** The numbers that it gives. */
  results: Value[];
}

export function registersFrom(first: string, count: number): string[] {
  return Array.from({ length: count }, (_, row) => `${first.slice(0, 2)}${numberOf(first) + row}`);
}

function rowOf({ from }: Value): string | undefined {
  return from.find((source) => source.every(({ made, register }) => made === 'input' && isConstant(register)))?.[0]
    .register;
}

/** The constant at which a matrix would start, if this lane came from it. */
function firstRowOf(value: Value): string | undefined {
  const row = rowOf(value);
  return row && numberOf(row) >= value.lane ? `${row.slice(0, 2)}${numberOf(row) - value.lane}` : undefined;
}

/** Constants that `m44`, `m34` or `m33` read, or that fill lane after lane of a register through dot products. */
export function findMatrices(flow: Flow): Matrix[] {
  const matrices: Matrix[] = [];
  for (const [name, results] of groupBy(flow.values.filter(isDot), firstRowOf)) {
    if (name === undefined) continue;
    const lanes = new Set(results.map(({ lane }) => lane));
    const isMatrix =
      results.some(({ made }) => made.startsWith('m')) ||
      lanes.size > 2 ||
      (lanes.size > 1 && results[0].made === 'dp4');
    const rows = registersFrom(name, Math.max(...lanes) + 1);
    if (isMatrix && !matrices.some((other) => other.rows.some((row) => rows.includes(row))))
      matrices.push({ name, rows, results });
  }
  return matrices;
}

/** The matrices between the position and `op`, in steps. Those of one step work side by side, as bones do. */
export function findChain(flow: Flow, matrices: readonly Matrix[], position = ''): Matrix[][] {
  const onTheWay = new Set(
    reach(flow.lanesOf('op'), ({ from }) => from.flat().filter(({ inputs }) => inputs.has(position))),
  );
  const matrixOf = new Map(matrices.flatMap((matrix) => matrix.results.map((result) => [result, matrix] as const)));
  const depths = new Map<Value, number>();
  const steps: Matrix[][] = [];
  for (const value of flow.values.filter((each) => onTheWay.has(each) && each.inputs.has(position))) {
    const depth = Math.max(0, ...value.from.flat().map((parent) => depths.get(parent) ?? 0));
    const matrix = matrixOf.get(value);
    depths.set(value, depth + Number(matrix !== undefined));
    if (matrix && !steps.flat().includes(matrix)) (steps[depth] ??= []).push(matrix);
  }
  return steps.filter(Boolean);
}

function transformIn(words: string): Transform | undefined {
  const [world, view, projection] = [
    /model|world|object|scene|\b(mvp?|wvp)\b/,
    /view|camera|\b(mvp?|w?vp)\b/,
    /proj|persp|clip|\b(mvp|w?vp)\b/,
  ].map((part) => part.test(words));
  if (projection && world) return 'worldViewProjection';
  if (projection) return view ? 'viewProjection' : 'projection';
  if (view) return world ? 'worldView' : 'view';
  return world ? 'world' : undefined;
}

/** Whatever the words say, the chain as a whole must take the model to the screen. They only tell where it is split. */
function splitChain(said: (Transform | undefined)[]): (Transform | undefined)[] {
  const [before, last] = [said.at(-2), said.at(-1)];
  const padded = (...tail: Transform[]): (Transform | undefined)[] => [
    ...Array<undefined>(said.length - tail.length),
    ...tail,
  ];
  if (said.length === 0) return [];
  if (said.length === 1 || last === 'worldViewProjection') return padded('worldViewProjection');
  if (last === 'viewProjection') return padded('world', 'viewProjection');
  if (said.length > 2 && before !== 'worldView') return padded('world', 'view', 'projection');
  const isInViewSpace = before === 'worldView' || before === 'view' || last === 'projection';
  return isInViewSpace ? padded('worldView', 'projection') : padded('world', 'viewProjection');
}

/** Undefined for a matrix that is no transform of the scene, such as one for UVs or colours. */
export function bindMatrix(
  matrix: Matrix,
  chain: readonly Matrix[][],
  notes: ReadonlyMap<string, Note>,
  isSpatial: (value: Value) => boolean,
): Source | undefined {
  const wordsOf = ({ name }: Matrix): string => plainWords(notes.get(name)?.words);
  const step = chain.findIndex((each) => each.includes(matrix));
  if (step >= 0) {
    const transform = splitChain(chain.map(([first]) => transformIn(wordsOf(first))))[step];
    return transform && { transform };
  }
  if (!matrix.results.some(isSpatial)) return undefined;
  const words = wordsOf(matrix);
  const isForNormals = /\bnormal/.test(words);
  const said = transformIn(words);
  // Lights are given in world space, so what is lit must be there too.
  const transform = said?.endsWith('rojection') ? said : 'world';
  return isForNormals ? { transform, inverse: true, transposed: true } : { transform };
}
