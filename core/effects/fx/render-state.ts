import type { Blend, BlendFactor, Comparison, RenderState, StencilOperation } from '../effect.ts';
import type { PassStates, Words } from './pass-states.ts';

export const COMPARISONS: Words<Comparison> = {
  never: 'never',
  less: 'less',
  equal: 'equal',
  lessequal: 'less-equal',
  greater: 'greater',
  notequal: 'not-equal',
  greaterequal: 'greater-equal',
  always: 'always',
  lequal: 'less-equal',
  gequal: 'greater-equal',
};

const FACTORS: Words<BlendFactor> = {
  zero: 'zero',
  one: 'one',
  srccolor: 'source-colour',
  invsrccolor: 'one-minus-source-colour',
  srcalpha: 'source-alpha',
  invsrcalpha: 'one-minus-source-alpha',
  destalpha: 'destination-alpha',
  invdestalpha: 'one-minus-destination-alpha',
  destcolor: 'destination-colour',
  invdestcolor: 'one-minus-destination-colour',
};
const SOURCE_FACTORS: Words<Blend['source']> = { ...FACTORS, srcalphasat: 'source-alpha-saturate' };

const BLEND_OPERATIONS: Words<Blend['operation']> = {
  add: 'add',
  subtract: 'subtract',
  revsubtract: 'reverse-subtract',
  min: 'min',
  max: 'max',
};

const STENCIL_OPERATIONS: Words<StencilOperation> = {
  keep: 'keep',
  zero: 'zero',
  replace: 'replace',
  incrsat: 'increment',
  decrsat: 'decrement',
  invert: 'invert',
  incr: 'increment-wrap',
  decr: 'decrement-wrap',
};

const CHANNELS = { red: 1, green: 2, blue: 4, alpha: 8, all: 15, true: 15, false: 0, none: 0 };
const DEPTH_STEPS = 2 ** 24;

/** What the program that runs an effect has set before it. */
export interface HostStates {
  /** The word of `CullMode` that removes a model's back faces. */
  back: 'cw' | 'ccw';
  /** GameStudio leaves ordinary transparency set, so a pass that only turns blending on gets that. */
  blend: Blend;
}

function cullOf(states: PassStates, { back }: HostStates): RenderState['cull'] {
  if (states.number('cullfaceenable') === 0) return 'none';
  const [cw, ccw] = back === 'cw' ? (['back', 'front'] as const) : (['front', 'back'] as const);
  return states.word('cullmode', { none: 'none', cw, ccw } as const) ?? 'back';
}

export function renderStateOf(states: PassStates, host: HostStates): RenderState {
  const hasDepth = (states.number('zenable') ?? states.number('depthtestenable')) !== 0;
  const isBlended = Boolean(states.number('alphablendenable'));
  const mask = states.flags('colorwriteenable', CHANNELS);
  const [constant = 0, slope = 0] = [states.number('depthbias'), states.number('slopescaledepthbias')];
  return {
    blend: isBlended ? blendOf(states, '', host.blend) : undefined,
    alphaBlend:
      isBlended && states.number('separatealphablendenable')
        ? blendOf(states, 'alpha', { source: 'one', destination: 'zero' })
        : undefined,
    colourMask: mask === undefined ? undefined : [1, 2, 4, 8].map((bit) => (mask & bit) !== 0),
    depthBias: constant || slope ? { constant: constant * DEPTH_STEPS, slope } : undefined,
    stencil: states.number('stencilenable') ? stencilOf(states) : undefined,
    depthTest: hasDepth ? (states.word('zfunc', COMPARISONS) ?? 'less-equal') : 'always',
    writesDepth: hasDepth && (states.number('zwriteenable') ?? states.number('depthmask')) !== 0,
    cull: cullOf(states, host),
    isWireframe: states.word('fillmode', { point: true, wireframe: true, solid: false }) ?? false,
  };
}

function blendOf(states: PassStates, suffix: string, usual: Blend): Blend {
  return {
    source: states.word(`srcblend${suffix}`, SOURCE_FACTORS) ?? usual.source,
    destination: states.word(`destblend${suffix}`, FACTORS) ?? usual.destination,
    operation: states.word(`blendop${suffix}`, BLEND_OPERATIONS),
  };
}

function stencilOf(states: PassStates): RenderState['stencil'] {
  const operation = (name: string): StencilOperation => states.word(name, STENCIL_OPERATIONS) ?? 'keep';
  return {
    test: states.word('stencilfunc', COMPARISONS) ?? 'always',
    reference: (states.number('stencilref') ?? 0) & 255,
    readMask: (states.number('stencilmask') ?? 255) & 255,
    writeMask: (states.number('stencilwritemask') ?? 255) & 255,
    onFail: operation('stencilfail'),
    onDepthFail: operation('stencilzfail'),
    onPass: operation('stencilpass'),
  };
}

/** Those that are applied, and those that change nothing in a still view of one model. */
const KNOWN_STATES = new RegExp(
  `^(${`(vertex|pixel)shader(constant[1-4fib]?)? z(enable|writeenable|func) cull(mode|faceenable) fillmode shademode
  alpha(blendenable|testenable|func|ref) (src|dest)blend(alpha)? blendop(alpha)? separatealphablendenable
  colorwriteenable[1-3]? (slopescale)?depthbias depth(testenable|mask) stencil(enable|func|ref|mask|writemask|z?fail|pass)
  (color|alpha)(op|arg[012]) resultarg constant texture(factor|transform(flags)?)? texcoordindex sampler
  bumpenv(mat[01][01]|lscale|loffset) address[uvw] bordercolor (min|mag|mip)filter maxanisotropy maxmiplevel mipmaplodbias
  lighting ambient specularenable colorvertex material(ambient|diffuse|specular|emissive|power) \\w+materialsource
  light(enable|type|ambient|diffuse|specular|direction|position|range|falloff|attenuation[012]|theta|phi)
  fog(enable|color|start|end|density|tablemode|vertexmode) rangefogenable (world|view|projection)transform
  normalizenormals localviewer ditherenable clipping lastpixel fvf multisampleantialias wrap\\d+ srgb(texture|writeenable)`
    .split(/\s+/)
    .join('|')})$`,
);

export const isKnownState = (name: string): boolean => KNOWN_STATES.test(name);
