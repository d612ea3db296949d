import type { Blend, BlendFactor, Comparison, RenderState } from '../effect.ts';
import type { Properties, Property } from './properties.ts';

const FACTORS: Record<string, BlendFactor> = {
  one: 'one',
  zero: 'zero',
  dest_colour: 'destination-colour',
  src_colour: 'source-colour',
  one_minus_dest_colour: 'one-minus-destination-colour',
  one_minus_src_colour: 'one-minus-source-colour',
  dest_alpha: 'destination-alpha',
  src_alpha: 'source-alpha',
  one_minus_dest_alpha: 'one-minus-destination-alpha',
  one_minus_src_alpha: 'one-minus-source-alpha',
};
const BLENDS: Record<string, Blend | undefined> = {
  add: { source: 'one', destination: 'one' },
  modulate: { source: 'destination-colour', destination: 'zero' },
  colour_blend: { source: 'source-colour', destination: 'one-minus-source-colour' },
  alpha_blend: { source: 'source-alpha', destination: 'one-minus-source-alpha' },
  replace: undefined,
};
const OPERATIONS: Record<string, Blend['operation']> = {
  add: 'add',
  subtract: 'subtract',
  reverse_subtract: 'reverse-subtract',
  min: 'min',
  max: 'max',
};
export const COMPARISONS: Record<string, Comparison> = {
  always_fail: 'never',
  always_pass: 'always',
  less: 'less',
  less_equal: 'less-equal',
  equal: 'equal',
  not_equal: 'not-equal',
  greater_equal: 'greater-equal',
  greater: 'greater',
};
const CULLS = { clockwise: 'back', anticlockwise: 'front', none: 'none' } as const;

export function stateOf(pass: Properties): RenderState {
  const checksDepth = pass.get('depth_check')?.isOn() ?? true;
  const [constant = 0, slope = 0] = pass.get('depth_bias')?.numbers(1) ?? [];
  const mask = pass.get('colour_write')?.values.map((word) => !/^(off|false)$/.test(word)) ?? [];
  const separate = pass.get('separate_scene_blend');
  const operations = pass.get('separate_scene_blend_op') ?? pass.get('scene_blend_op');
  const blendAt = (at: number): Blend | undefined => {
    const blend = separate ? blendOf(separate, at, 2) : blendOf(pass.get('scene_blend'), 0, 1);
    return blend && { ...blend, operation: operations?.option(OPERATIONS, Math.min(at, operations.values.length - 1)) };
  };
  return {
    blend: blendAt(0),
    alphaBlend: separate && blendAt(1),
    colourMask: mask.includes(false) ? [0, 1, 2, 3].map((lane) => mask.at(lane) ?? mask[0]) : undefined,
    depthBias: constant || slope ? { constant: -constant, slope: -slope } : undefined,
    depthTest: checksDepth ? (pass.get('depth_func')?.option(COMPARISONS) ?? 'less-equal') : 'always',
    writesDepth: checksDepth && (pass.get('depth_write')?.isOn() ?? true),
    cull: pass.get('cull_hardware')?.option(CULLS) ?? 'back',
    isWireframe: pass.get('polygon_mode')?.option({ solid: false, wireframe: true, points: true }) ?? false,
  };
}

/** One of the `count` blends on a line, each of which is a shorthand or two factors. */
function blendOf(property: Property | undefined, at: number, count: number): Blend | undefined {
  if (!property || property.values.length <= count) return property?.option(BLENDS, at);
  const [source, destination] = [2 * at, 2 * at + 1].map((place) => property.option(FACTORS, place));
  const replaces = source === 'one' && destination === 'zero';
  return source && destination && !replaces ? { source, destination } : undefined;
}
