import type { Argument, Combiner, Operation, TextureStage } from '../fixed-function/description.ts';
import type { Properties, Property } from './properties.ts';

const SHORTHANDS: Record<string, Operation> = {
  replace: 'selectArg1',
  add: 'add',
  modulate: 'modulate',
  alpha_blend: 'blendTextureAlpha',
};
const OPERATIONS: Record<string, Operation> = {
  source1: 'selectArg1',
  source2: 'selectArg2',
  modulate: 'modulate',
  modulate_x2: 'modulate2x',
  modulate_x4: 'modulate4x',
  add: 'add',
  add_signed: 'addSigned',
  add_smooth: 'addSmooth',
  subtract: 'subtract',
  blend_diffuse_alpha: 'blendDiffuseAlpha',
  blend_texture_alpha: 'blendTextureAlpha',
  blend_current_alpha: 'blendCurrentAlpha',
  blend_manual: 'lerp',
  dotproduct: 'dotProduct3',
  blend_diffuse_colour: 'blendDiffuseColour',
};
const SOURCES = {
  src_current: 'current',
  src_texture: 'texture',
  src_diffuse: 'diffuse',
  src_specular: 'specular',
  src_manual: 'manual',
} as const;

export function combinersOf(unit: Properties): Pick<TextureStage, 'colour' | 'alpha'> {
  const last = unit.block.children?.findLast(({ keyword }) => /^colour_op(_ex)?$/.test(keyword));
  const spelledOut = last?.keyword === 'colour_op_ex' ? combinerOf(unit.get('colour_op_ex'), 3) : undefined;
  return {
    colour: spelledOut ?? { operation: unit.get('colour_op')?.option(SHORTHANDS) ?? 'modulate' },
    alpha: combinerOf(unit.get('alpha_op_ex'), 1) ?? { operation: 'modulate' },
  };
}

/** After the sources come the blend's factor, and then `size` numbers for each manual source. */
function combinerOf(property: Property | undefined, size: number): Combiner | undefined {
  const [operation, first, second] = [
    property?.option(OPERATIONS),
    property?.option(SOURCES, 1),
    property?.option(SOURCES, 2),
  ];
  if (!operation || !first || !second) return undefined;
  const [factors, manuals] = [Number(operation === 'lerp'), [first, second].filter((from) => from === 'manual').length];
  const numbers = property?.numbers(factors + size * manuals, 3);
  if (!numbers) return undefined;
  // A colour may bring an alpha.
  const stride = size === 3 && numbers.length === factors + 4 * manuals ? 4 : size;
  const take = (count: number): Argument => {
    const [red, green = red, blue = red] = numbers.splice(0, count);
    return { from: { value: [red, green, blue, count === 1 ? red : 1] } };
  };
  const arg0 = factors > 0 ? take(1) : undefined;
  const [arg1, arg2] = [first, second].map((from) => (from === 'manual' ? take(stride) : { from }));
  return { operation, arg0, arg1, arg2 };
}
