import { mat4, vec3 } from 'gl-matrix';
import { identity } from '../../model/frame.ts';
import type { Element } from './element.ts';
import type { Writer } from './writer.ts';

/** One of the moves that make up a node's transform. */
export interface Step {
  kind: string;
  /** What a channel calls it. */
  sid?: string;
  values: number[];
}

const KINDS: Record<string, { size: number; apply: (matrix: mat4, values: number[]) => unknown }> = {
  matrix: { size: 16, apply: (matrix, rows) => mat4.multiply(matrix, matrix, matrixOfRows(rows)) },
  lookat: { size: 9, apply: lookAt },
  skew: { size: 7, apply: skew },
  rotate: { size: 4, apply: (matrix, turn) => mat4.rotate(matrix, matrix, (turn[3] * Math.PI) / 180, turn as vec3) },
  scale: { size: 3, apply: (matrix, factors) => mat4.scale(matrix, matrix, factors as vec3) },
  translate: { size: 3, apply: (matrix, offset) => mat4.translate(matrix, matrix, offset as vec3) },
};

/** Collada lists a matrix row by row. */
export const matrixOfRows = (rows: ArrayLike<number>): mat4 => mat4.transpose(identity(), rows as mat4);

export const matrixIn = (element: Element): mat4 => matrixOfRows(valuesIn(element, 16));

/** An eye, the point that it looks at, and its up. */
function lookAt(matrix: mat4, values: number[]): void {
  const [eye, interest, up] = [0, 3, 6].map((at) => values.slice(at, at + 3) as vec3);
  mat4.multiply(matrix, matrix, mat4.targetTo(identity(), eye, interest, up));
}

/** As in RenderMan, points slide along the second axis, so far that the first turns towards it by the angle. */
function skew(matrix: mat4, [degrees, ...axes]: number[]): void {
  const [turning, along] = [0, 3].map((at) => vec3.normalize([0, 0, 0], axes.slice(at, at + 3) as vec3));
  const lean = Math.asin(vec3.dot(turning, along));
  const across = vec3.normalize([0, 0, 0], vec3.scaleAndAdd([0, 0, 0], turning, along, -Math.sin(lean)));
  const slide = Math.tan(lean + (degrees * Math.PI) / 180) - Math.tan(lean) || 0;
  const shear = identity();
  for (let column = 0; column < 3; column++)
    for (let row = 0; row < 3; row++) shear[4 * column + row] += slide * along[row] * across[column];
  mat4.multiply(matrix, matrix, shear);
}

export function stepsOf(node: Element, { isMaya }: Writer): Step[] {
  return node.childrenNamed(...Object.keys(KINDS)).map((step) => {
    const values = valuesIn(step, KINDS[step.name].size);
    // Maya's exporters list the axes of a skew the other way round.
    if (step.name === 'skew' && isMaya) values.push(...values.splice(1, 3));
    return { kind: step.name, sid: step.attribute('sid'), values };
  });
}

/** A step that no channel names. */
export const fixedStep = (matrix: mat4): Step => ({
  kind: 'matrix',
  values: Array.from(mat4.transpose(identity(), matrix)),
});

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
