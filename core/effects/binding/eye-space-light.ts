import { numberParameter, sumOf, type Formula, type NumberParameter, type Source } from '../effect.ts';

const [VIEW, TO_LIGHT, RADIUS] = ['eye-space view', 'eye-space light', 'eye-space radius'];
/** In radii. From so far, the light comes from one direction whether a shader takes it for a place or not. */
const DISTANCE = 1000;

/** What the formulas below read. They must come before them. */
export const EYE_SPACE_INPUTS: NumberParameter[] = [
  numberParameter(VIEW, 16, { transform: 'view' }),
  numberParameter(TO_LIGHT, 4, { scene: 'toLight' }),
  numberParameter(RADIUS, 1, { scene: 'radius' }),
];

/** OpenGL's built-in lights are in eye space. */
export function eyeSpaceLight(sourceName: string): Source | undefined {
  const member = /^gl_LightSource\b.*\.(position|halfVector)$/.exec(sourceName)?.[1];
  if (!member) return undefined;
  const toLight = [0, 1, 2].map((row) =>
    sumOf([0, 1, 2].map((lane) => ['*', { parameter: VIEW, lane: 4 * row + lane }, { parameter: TO_LIGHT, lane }])),
  );
  const far: Formula = ['*', DISTANCE, { parameter: RADIUS, lane: 0 }];
  return {
    lanes: toLight.map((value, lane): Formula =>
      member === 'position' ? ['*', value, far] : ['/', ['+', value, Number(lane === 2)], 2],
    ),
  };
}
