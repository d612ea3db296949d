import * as THREE from 'three';
import type { Blend, Comparison, Pass, StencilOperation } from '../../core/effects/effect.ts';

const FACTORS: Record<Blend['source'], THREE.BlendingSrcFactor> = {
  zero: THREE.ZeroFactor,
  one: THREE.OneFactor,
  'source-colour': THREE.SrcColorFactor,
  'source-alpha': THREE.SrcAlphaFactor,
  'source-alpha-saturate': THREE.SrcAlphaSaturateFactor,
  'destination-colour': THREE.DstColorFactor,
  'destination-alpha': THREE.DstAlphaFactor,
  'one-minus-source-colour': THREE.OneMinusSrcColorFactor,
  'one-minus-source-alpha': THREE.OneMinusSrcAlphaFactor,
  'one-minus-destination-colour': THREE.OneMinusDstColorFactor,
  'one-minus-destination-alpha': THREE.OneMinusDstAlphaFactor,
};
const EQUATIONS: Record<Required<Blend>['operation'], THREE.BlendingEquation> = {
  add: THREE.AddEquation,
  subtract: THREE.SubtractEquation,
  'reverse-subtract': THREE.ReverseSubtractEquation,
  min: THREE.MinEquation,
  max: THREE.MaxEquation,
};
const COMPARISONS: Record<Comparison, [depth: THREE.DepthModes, stencil: THREE.StencilFunc]> = {
  never: [THREE.NeverDepth, THREE.NeverStencilFunc],
  less: [THREE.LessDepth, THREE.LessStencilFunc],
  equal: [THREE.EqualDepth, THREE.EqualStencilFunc],
  'less-equal': [THREE.LessEqualDepth, THREE.LessEqualStencilFunc],
  greater: [THREE.GreaterDepth, THREE.GreaterStencilFunc],
  'not-equal': [THREE.NotEqualDepth, THREE.NotEqualStencilFunc],
  'greater-equal': [THREE.GreaterEqualDepth, THREE.GreaterEqualStencilFunc],
  always: [THREE.AlwaysDepth, THREE.AlwaysStencilFunc],
};
const STENCIL_OPERATIONS: Record<StencilOperation, THREE.StencilOp> = {
  keep: THREE.KeepStencilOp,
  zero: THREE.ZeroStencilOp,
  replace: THREE.ReplaceStencilOp,
  invert: THREE.InvertStencilOp,
  increment: THREE.IncrementStencilOp,
  decrement: THREE.DecrementStencilOp,
  'increment-wrap': THREE.IncrementWrapStencilOp,
  'decrement-wrap': THREE.DecrementWrapStencilOp,
};
const SIDES = { back: THREE.FrontSide, front: THREE.BackSide, none: THREE.DoubleSide };
const REPLACE: Blend = { source: 'one', destination: 'zero' };
/** On a screen, the alpha that an effect writes must not let the page show through. */
const COVER: Blend = { source: 'one', destination: 'one-minus-source-alpha' };
/** three.js masks all channels or none. It takes this for a change, so the next material restores the mask. */
const SOME_CHANNELS = 1 as unknown as boolean;

export function stateOf({ state, target, draws }: Pass): THREE.ShaderMaterialParameters {
  const { blend = REPLACE, colourMask, depthBias, stencil } = state;
  const alpha = target === undefined ? COVER : (state.alphaBlend ?? blend);
  return {
    blending: THREE.CustomBlending,
    blendSrc: FACTORS[blend.source],
    blendDst: FACTORS[blend.destination] as THREE.BlendingDstFactor,
    blendEquation: EQUATIONS[blend.operation ?? 'add'],
    blendSrcAlpha: FACTORS[alpha.source],
    blendDstAlpha: FACTORS[alpha.destination] as THREE.BlendingDstFactor,
    blendEquationAlpha: EQUATIONS[alpha.operation ?? 'add'],
    colorWrite: colourMask ? SOME_CHANNELS : true,
    depthFunc: COMPARISONS[state.depthTest][0],
    depthWrite: state.writesDepth,
    side: SIDES[draws === 'screen' ? 'none' : state.cull],
    forceSinglePass: true,
    wireframe: state.isWireframe,
    ...(depthBias && {
      polygonOffset: true,
      polygonOffsetUnits: depthBias.constant,
      polygonOffsetFactor: depthBias.slope,
    }),
    ...(stencil && {
      stencilWrite: true,
      stencilFunc: COMPARISONS[stencil.test][1],
      stencilRef: stencil.reference,
      stencilFuncMask: stencil.readMask,
      stencilWriteMask: stencil.writeMask,
      stencilFail: STENCIL_OPERATIONS[stencil.onFail],
      stencilZFail: STENCIL_OPERATIONS[stencil.onDepthFail],
      stencilZPass: STENCIL_OPERATIONS[stencil.onPass],
    }),
  };
}

/** To be called just before the pass draws. */
export function maskChannels(renderer: THREE.WebGLRenderer, { state: { colourMask }, target }: Pass): void {
  if (!colourMask) return;
  const [red, green, blue, alpha] = colourMask;
  renderer.state.buffers.color.setMask(SOME_CHANNELS);
  renderer.getContext().colorMask(red, green, blue, target === undefined ? red || green || blue : alpha);
}
