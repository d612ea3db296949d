import { mat4, type vec3 } from 'gl-matrix';
import { identity } from '../../asset/place-nodes.ts';
import type { Element } from './element.ts';

/** One of the moves that make up a node's transform. */
export interface Step {
  kind: string;
  /** What a channel calls it. */
  sid: string;
  values: number[];
}

const KINDS: Record<string, { size: number; apply: (matrix: mat4, values: number[]) => unknown }> = {
  matrix: { size: 16, apply: (matrix, rows) => mat4.multiply(matrix, matrix, matrixOfRows(rows)) },
  rotate: { size: 4, apply: (matrix, turn) => mat4.rotate(matrix, matrix, (turn[3] * Math.PI) / 180, turn as vec3) },
  scale: { size: 3, apply: (matrix, factors) => mat4.scale(matrix, matrix, factors as vec3) },
  translate: { size: 3, apply: (matrix, offset) => mat4.translate(matrix, matrix, offset as vec3) },
};

/** Collada lists a matrix row by row. */
export const matrixOfRows = (rows: ArrayLike<number>): mat4 => mat4.transpose(identity(), rows as mat4);

export const matrixIn = (element: Element): mat4 => matrixOfRows(valuesIn(element, 16));

export function stepsOf(node: Element): Step[] {
  return node.childrenNamed(...Object.keys(KINDS)).map((step) => ({
    kind: step.name,
    sid: step.attribute('sid'),
    values: valuesIn(step, KINDS[step.name].size),
  }));
}

export function matrixOfSteps(steps: Step[]): mat4 {
  const matrix = identity();
  for (const { kind, values } of steps) KINDS[kind].apply(matrix, values);
  return matrix;
}

function valuesIn(element: Element, size: number): number[] {
  const values = element.numbers();
  if (values.length < size) throw element.error(`this <${element.name}> has ${values.length} of its ${size} numbers`);
  return [...values.subarray(0, size)];
}
