import type { Source } from '../effect.ts';
import {
  STAGES,
  type Argument,
  type Combiner,
  type Coordinates,
  type FixedPixel,
  type FixedVertex,
  type Fog,
  type Lighting,
  type Operation,
  type TextureStage,
} from '../fixed-function/description.ts';
import type { PassStates, Words } from './pass-states.ts';
import type { Reading } from './reading.ts';
import { colourOf } from './textures.ts';

const OPERATIONS: Words<Operation | 'disable'> = {
  disable: 'disable',
  selectarg1: 'select1',
  selectarg2: 'select2',
  modulate: 'modulate',
  modulate2x: 'modulate2x',
  modulate4x: 'modulate4x',
  add: 'add',
  addsigned: 'addSigned',
  addsigned2x: 'addSigned2x',
  subtract: 'subtract',
  addsmooth: 'addSmooth',
  blenddiffusealpha: 'blendDiffuseAlpha',
  blendtexturealpha: 'blendTextureAlpha',
  blendfactoralpha: 'blendFactorAlpha',
  blendtexturealphapm: 'blendTextureAlphaPM',
  blendcurrentalpha: 'blendCurrentAlpha',
  premodulate: 'preModulate',
  modulatealphaaddcolor: 'modulateAlphaAddColour',
  modulatecoloraddalpha: 'modulateColourAddAlpha',
  modulateinvalphaaddcolor: 'modulateInvAlphaAddColour',
  modulateinvcoloraddalpha: 'modulateInvColourAddAlpha',
  bumpenvmap: 'bumpEnvMap',
  bumpenvmapluminance: 'bumpEnvMapLuminance',
  dotproduct3: 'dotProduct3',
  multiplyadd: 'multiplyAdd',
  lerp: 'lerp',
};

// The numbers in these three tables are Direct3D's own.
const ARGUMENTS = {
  diffuse: 0,
  current: 1,
  texture: 2,
  tfactor: 3,
  specular: 4,
  temp: 5,
  constant: 6,
  complement: 16,
  alphareplicate: 32,
};
const GENERATED = {
  passthru: 0,
  cameraspacenormal: 1 << 16,
  cameraspaceposition: 2 << 16,
  cameraspacereflectionvector: 3 << 16,
  spheremap: 4 << 16,
};
const TRANSFORMS = { disable: 0, count1: 1, count2: 2, count3: 3, count4: 4, projected: 256 };

/** A colour state is a vector, or 0xAARRGGBB. */
export function colourState(states: PassStates, { binding }: Reading, name: string, index = 0): Source | undefined {
  const value = states.expression(name, index);
  const lanes = value && binding.lanesOf(value);
  if (lanes?.length === 1) return colourOf(states.number(name, index) ?? 0);
  return lanes && { lanes: [...lanes, 1].slice(0, 4) };
}

export function dimensionOf(states: PassStates, { textures }: Reading, stage: number): TextureStage['dimension'] {
  const words = textures.variablesOf(states, stage).flatMap((variable) => {
    const types = variable?.annotations?.filter(({ token }) => /type$/i.test(token.text)) ?? [];
    return [variable?.type.token.text, ...types.map(({ initial }) => initial?.token.text)];
  });
  if (/cube/i.test(words.join())) return 'cube';
  return /3d|volume/i.test(words.join()) ? 'volume' : undefined;
}

export function projectionOf(states: PassStates, stage: number): TextureStage['projectedBy'] {
  const flags = states.flags('texturetransformflags', TRANSFORMS, stage) ?? 0;
  return flags & TRANSFORMS.projected ? ((['y', 'z'] as const)[(flags & 7) - 2] ?? 'w') : undefined;
}

export function bumpOf(
  states: PassStates,
  { binding }: Reading,
  stage: number,
): Record<'matrix' | 'luminance', Source> {
  const gather = (...names: string[]): Source => ({
    lanes: names.map((name) => {
      const value = states.expression(`bumpenv${name}`, stage);
      return value ? binding.lanesOf(value)[0] : 0;
    }),
  });
  return { matrix: gather('mat00', 'mat01', 'mat10', 'mat11'), luminance: gather('lscale', 'loffset') };
}

export function describePixel(states: PassStates, reading: Reading, readsScene: boolean): FixedPixel {
  const stages: TextureStage[] = [];
  for (const stage of STAGES) {
    const argument = (name: string): Argument | undefined => {
      const flags = states.flags(name, ARGUMENTS, stage);
      if (flags === undefined) return undefined;
      const from = (['diffuse', 'current', 'texture', 'factor', 'specular', 'temp'] as const).at(flags & 15) ?? {
        value: colourState(states, reading, 'constant', stage) ?? [1, 1, 1, 1],
      };
      return { from, isComplement: (flags & 16) !== 0, replicatesAlpha: (flags & 32) !== 0 };
    };
    const combiner = (part: string, first: Operation): Combiner | undefined => {
      const operation = states.word(`${part}op`, OPERATIONS, stage) ?? (stage === 0 ? first : 'disable');
      const [arg0, arg1, arg2] = [0, 1, 2].map((number) => argument(`${part}arg${number}`));
      return operation === 'disable' ? undefined : { operation, arg0, arg1, arg2 };
    };
    const colour = combiner('color', 'modulate');
    if (!colour) break;
    // Hosts give stage 0 the model's own texture.
    const hasTexture = stage === 0 || reading.textures.variablesOf(states, stage).some(Boolean);
    stages.push({
      texture: hasTexture ? reading.textures.parameterFor(states, stage, readsScene) : undefined,
      dimension: dimensionOf(states, reading, stage),
      projectedBy: projectionOf(states, stage),
      colour,
      alpha: combiner('alpha', 'select1'),
      writesTemp: argument('resultarg')?.from === 'temp',
      bump: bumpOf(states, reading, stage),
    });
  }
  const factor = colourState(states, reading, 'texturefactor');
  return { stages, factor, addsSpecular: Boolean(states.number('specularenable')) };
}

export function describeVertex(states: PassStates, reading: Reading, isOnScreen: boolean): FixedVertex {
  const coordinates = STAGES.map((stage): Coordinates => {
    const index = states.flags('texcoordindex', GENERATED, stage) ?? stage;
    const isTransformed = states.flags('texturetransformflags', TRANSFORMS, stage);
    return {
      from: ([index, 'normal', 'position', 'reflection', 'sphere'] as const).at(index >> 16) ?? 0,
      transform: isTransformed ? reading.binding.sourceOf(states.expression('texturetransform', stage)) : undefined,
      isForRows: true,
    };
  });
  const isLit = !isOnScreen && states.number('lighting') !== 0;
  return { lighting: isLit ? lightingOf(states, reading) : undefined, fog: fogOf(states), coordinates, isOnScreen };
}

function lightingOf(states: PassStates, reading: Reading): Lighting {
  const colour = (name: string): Source | undefined => colourState(states, reading, name);
  const { binding } = reading;
  return {
    diffuse: colour('materialdiffuse'),
    ambient: colour('materialambient'),
    emissive: colour('materialemissive'),
    specular: states.number('specularenable') ? colour('materialspecular') : undefined,
    shininess: binding.sourceOf(states.expression('materialpower')),
    ambientLight: colour('ambient') ?? colour('lightambient'),
    light: {
      direction: binding.sourceOf(states.expression('lightdirection')),
      diffuse: colour('lightdiffuse'),
      specular: colour('lightspecular'),
    },
  };
}

function fogOf(states: PassStates): Fog | undefined {
  if (!states.number('fogenable')) return undefined;
  const modes = { none: undefined, exp: 'exp', exp2: 'exp2', linear: 'linear' } as const;
  const mode = states.word('fogtablemode', modes, 0, 0) ?? states.word('fogvertexmode', modes, 0, 0);
  if (mode === 'linear') return { mode, start: [states.number('fogstart') ?? 0], end: [states.number('fogend') ?? 1] };
  return mode && { mode, density: [states.number('fogdensity') ?? 1] };
}
