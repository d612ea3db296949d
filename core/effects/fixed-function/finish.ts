import type { Comparison } from '../effect.ts';
import type { Value } from './description.ts';
import { parameterOf, type BoundStage } from './stage-writer.ts';

// What the hardware did after any pixel stage, whether compiled, assembled or fixed.

const OPERATORS = {
  less: '<',
  equal: '==',
  'less-equal': '<=',
  greater: '>',
  'not-equal': '!=',
  'greater-equal': '>=',
} as const;

/** The reference runs from 0 to 255. */
export function withAlphaTest(stage: BoundStage, comparison: Comparison, reference: number): BoundStage {
  if (comparison === 'always') return stage;
  if (comparison === 'never') return { ...stage, alphaTest: { operator: '<', reference: 0 } };
  return { ...stage, alphaTest: { operator: OPERATORS[comparison], reference } };
}

/** It does nothing unless the vertex stage writes `FOG`, which is 1 where there is none. */
export function withFog(stage: BoundStage, colour: Value): BoundStage {
  const fogUniform = 'fixedFogColour';
  return {
    ...stage,
    fogUniform,
    parameters: { ...stage.parameters, [fogUniform]: parameterOf(fogUniform, 4, colour) },
  };
}
