import type { Source } from '../effect.ts';
import {
  DIRECT3D_OPERATIONS,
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

const OPERATIONS = Object.fromEntries(
  ['disable', ...Object.keys(DIRECT3D_OPERATIONS)].map((name) => [name.toLowerCase(), name]),
) as Words<Operation | 'disable'>;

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

export function dimensionOf(states: PassStates, stage: number): TextureStage['dimension'] {
  const words = states.reading.textures.variablesOf(states, stage).flatMap((variable) => {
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

export function bumpOf(states: PassStates, stage: number): Record<'matrix' | 'luminance', Source> {
  const gather = (...names: string[]): Source => ({
    lanes: names.map((name) => states.source(`bumpenv${name}`, stage)?.lanes[0] ?? 0),
  });
  return { matrix: gather('mat00', 'mat01', 'mat10', 'mat11'), luminance: gather('lscale', 'loffset') };
}

export function describePixel(states: PassStates, readsScene: boolean): FixedPixel {
  const { textures } = states.reading;
  const stages: TextureStage[] = [];
  for (const stage of STAGES) {
    const argument = (name: string): Argument | undefined => {
      const flags = states.flags(name, ARGUMENTS, stage);
      if (flags === undefined) return undefined;
      const from = (['diffuse', 'current', 'texture', 'factor', 'specular', 'temp'] as const).at(flags & 15) ?? {
        value: states.colour('constant', stage) ?? [1, 1, 1, 1],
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
    const hasTexture = stage === 0 || textures.variablesOf(states, stage).some(Boolean);
    stages.push({
      texture: hasTexture ? textures.parameterFor(states, stage, readsScene && 'picture') : undefined,
      dimension: dimensionOf(states, stage),
      projectedBy: projectionOf(states, stage),
      colour,
      alpha: combiner('alpha', 'selectArg1'),
      writesTemp: argument('resultarg')?.from === 'temp',
      bump: bumpOf(states, stage),
    });
  }
  const factor = states.colour('texturefactor');
  return { stages, factor, addsSpecular: Boolean(states.number('specularenable')) };
}

export function describeVertex(states: PassStates, isOnScreen: boolean): FixedVertex {
  const coordinates = STAGES.map((stage): Coordinates => {
    const index = states.flags('texcoordindex', GENERATED, stage) ?? stage;
    const isTransformed = states.flags('texturetransformflags', TRANSFORMS, stage);
    return {
      from: ([index, 'normal', 'position', 'reflection', 'sphere'] as const).at(index >> 16) ?? 0,
      transform: isTransformed ? states.source('texturetransform', stage) : undefined,
      isForRows: true,
    };
  });
  const isLit = !isOnScreen && states.number('lighting') !== 0;
  return { lighting: isLit ? lightingOf(states) : undefined, fog: fogOf(states), coordinates, isOnScreen };
}

function lightingOf(states: PassStates): Lighting {
  return {
    diffuse: states.colour('materialdiffuse'),
    ambient: states.colour('materialambient'),
    emissive: states.colour('materialemissive'),
    specular: states.number('specularenable') ? states.colour('materialspecular') : undefined,
    shininess: states.source('materialpower'),
    ambientLight: states.colour('ambient') ?? states.colour('lightambient'),
    light: {
      direction: states.source('lightdirection'),
      diffuse: states.colour('lightdiffuse'),
      specular: states.colour('lightspecular'),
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
