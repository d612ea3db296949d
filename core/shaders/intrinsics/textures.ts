import type { Shape } from '../typed/types.ts';
import type { IntrinsicTable } from './mathematics.ts';

/** How to read one shape of texture from the WebGL2 sampler that stands for it. */
interface Reading {
  /** The type of a coordinate, and that of a gradient or an offset. */
  at: string;
  step: string;
  /** The coordinate and the gradient that WebGL2 needs. */
  place: (at: string) => string;
  slope?: (step: string) => string;
  /** Takes the coordinate out of a `vec4`. */
  lanes: string;
}

const same = (text: string): string => text;
const perTexel = (text: string): string => `${text} / vec2(textureSize($0, 0))`;

const READINGS: Record<Exclude<Shape, '2DShadow'>, Reading> = {
  '1D': {
    at: 'float',
    step: 'float',
    lanes: 'x',
    place: (at) => `vec2(${at}, 0.5)`,
    slope: (step) => `vec2(${step}, 0.0)`,
  },
  '2D': { at: 'vec2', step: 'vec2', lanes: 'xy', place: same },
  '3D': { at: 'vec3', step: 'vec3', lanes: 'xyz', place: same },
  Cube: { at: 'vec3', step: 'vec3', lanes: 'xyz', place: same },
  '2DRect': { at: 'vec2', step: 'vec2', lanes: 'xy', place: perTexel, slope: perTexel },
  // An array is a volume that is read in the middle of a slice.
  '2DArray': {
    at: 'vec3',
    step: 'vec2',
    lanes: 'xyz',
    place: (at) => `vec3(${at}.xy, (floor(${at}.z + 0.5) + 0.5) / float(textureSize($0, 0).z))`,
    slope: (step) => `vec3(${step}, 0.0)`,
  },
};

const HLSL_SUFFIXES = { '1D': '1D', '2D': '2D', '3D': '3D', Cube: 'CUBE', '2DRect': 'RECT', '2DArray': '2DARRAY' };
const SHAPES = ['2D', '1D', '3D', 'Cube', '2DRect', '2DArray'] as const;

function glslReads(shape: (typeof SHAPES)[number]): IntrinsicTable {
  const { at, step, place, slope = same, lanes } = READINGS[shape];
  const [sampler, old] = [`sampler${shape}`, `texture${shape}`];
  const projected = place(`($1.${lanes} / $1.w)`);
  return {
    [`vec4 texture|${old}(${sampler}, ${at})`]: `texture($0, ${place('$1')})`,
    [`vec4 texture|${old}(${sampler}, ${at}, float)`]: `texture($0, ${place('$1')}, $2)`,
    [`vec4 textureLod|${old}Lod|${old}LodEXT(${sampler}, ${at}, float)`]: `textureLod($0, ${place('$1')}, $2)`,
    [`vec4 textureGrad|${old}Grad|${old}GradARB|${old}GradEXT(${sampler}, ${at}, ${step}, ${step})`]: `textureGrad($0, ${place('$1')}, ${slope('$2')}, ${slope('$3')})`,
    [`vec4 textureProj|${old}Proj(${sampler}, vec4)`]: `texture($0, ${projected})`,
    [`vec4 textureProj|${old}Proj(${sampler}, vec4, float)`]: `texture($0, ${projected}, $2)`,
    [`vec4 textureProjLod|${old}ProjLod(${sampler}, vec4, float)`]: `textureLod($0, ${projected}, $2)`,
  };
}

function hlslReads(shape: (typeof SHAPES)[number]): IntrinsicTable {
  const { at, step, place, slope = same, lanes } = READINGS[shape];
  // HLSL lets one sampler serve both `tex1D` and `tex2D`.
  const [sampler, name] = [`sampler${shape === '1D' ? '2D' : shape}`, `tex${HLSL_SUFFIXES[shape]}`];
  const plain = `texture($0, ${place('$1')})`;
  return {
    [`vec4 ${name}|f4${name}|h4${name}|x4${name}(${sampler}, ${at})`]: plain,
    [`vec3 f3${name}|h3${name}|x3${name}(${sampler}, ${at})`]: `${plain}.rgb`,
    [`float f1${name}|h1${name}|x1${name}(${sampler}, ${at})`]: `${plain}.r`,
    [`vec4 ${name}|${name}grad(${sampler}, ${at}, ${step}, ${step})`]: `textureGrad($0, ${place('$1')}, ${slope('$2')}, ${slope('$3')})`,
    [`vec4 ${name}lod(${sampler}, vec4)`]: `textureLod($0, ${place(`$1.${lanes}`)}, $1.w)`,
    [`vec4 ${name}bias(${sampler}, vec4)`]: `texture($0, ${place(`$1.${lanes}`)}, $1.w)`,
    [`vec4 ${name}proj(${sampler}, vec4)`]: `texture($0, ${place(`($1.${lanes} / $1.w)`)})`,
    [`vec4 .Sample(${sampler}, state, ${at})`]: `texture($0, ${place('$2')})`,
    [`vec4 .SampleBias(${sampler}, state, ${at}, float)`]: `texture($0, ${place('$2')}, $3)`,
    [`vec4 .SampleLevel(${sampler}, state, ${at}, float)`]: `textureLod($0, ${place('$2')}, $3)`,
    [`vec4 .SampleGrad(${sampler}, state, ${at}, ${step}, ${step})`]: `textureGrad($0, ${place('$2')}, ${slope('$3')}, ${slope('$4')})`,
    [`float .SampleCmp|.SampleCmpLevelZero(${sampler}, state, ${at}, float)`]: `step($3, textureLod($0, ${place('$2')}, 0.0).r)`,
  };
}

/** WebGL2's own offsets must be constants from -8 to 7, so the coordinate is moved instead. */
function shifted(at: string, offset: string, level = '0'): string {
  return `${at} + vec2(${offset}) / vec2(textureSize($0, int(${level})))`;
}

/** One channel of the four texels round a point, in the order that `textureGather` has. */
function gather(at: string, channel = 'r'): string {
  const corners = ['0, 1', '1, 1', '1, 0', '0, 0'].map(
    (corner) => `textureLod($0, (low + vec2(${corner})) / size, 0.0).${channel}`,
  );
  return `vec2 size = vec2(textureSize($0, 0)); vec2 low = floor(${at} * size - 0.5) + 0.5; return vec4(${corners.join(', ')});`;
}

const SHADOW = 'step($1.z, texture($0, $1.xy).r)';
const PROJECTED_SHADOW = 'step($1.z / $1.w, textureProj($0, $1).r)';

export const GLSL_TEXTURES: IntrinsicTable = {
  ...Object.fromEntries(SHAPES.flatMap((shape) => Object.entries(glslReads(shape)))),
  'vec4 textureProj|texture2DProj(sampler2D, vec3)': 'textureProj($0, $1)',
  'vec4 textureProj|texture1DProj(sampler1D, vec2)': 'texture($0, vec2($1.x / $1.y, 0.5))',
  'vec4 textureOffset(sampler2D, vec2, ivec2)': `texture($0, ${shifted('$1', '$2')})`,
  'vec4 textureLodOffset(sampler2D, vec2, float, ivec2)': `textureLod($0, ${shifted('$1', '$3', '$2')}, $2)`,
  'vec4 textureGather(sampler2D, vec2)': gather('$1'),
  'float texture(sampler2DShadow, vec3)': SHADOW,
  'float textureProj(sampler2DShadow, vec4)': PROJECTED_SHADOW,
  'vec4 shadow2D(sampler2DShadow, vec3)': `vec4(vec3(${SHADOW}), 1.0)`,
  'vec4 shadow2DProj(sampler2DShadow, vec4)': `vec4(vec3(${PROJECTED_SHADOW}), 1.0)`,
  'vec4 texelFetch(sampler1D, int, int)': 'texelFetch($0, ivec2($1, 0), $2)',
  'vec4 texelFetch(sampler2DRect, ivec2)': 'texelFetch($0, $1, 0)',
  'vec4 texelFetch|texelFetch2D(sampler2D, ivec2, int)': 'texelFetch($0, $1, $2)',
  'vec4 texelFetch(sampler3D, ivec3, int)': '',
  'vec4 texelFetch(sampler2DArray, ivec3, int)': '',
  'vec4 texelFetchOffset(sampler2D, ivec2, int, ivec2)': 'texelFetch($0, $1 + $3, $2)',
  'int textureSize(sampler1D, int)': 'textureSize($0, $1).x',
  'ivec2 textureSize(sampler2DRect)': 'textureSize($0, 0)',
  'ivec2 textureSize|textureSize2D(sampler2D, int)': 'textureSize($0, $1)',
  'ivec2 textureSize(sampler2DShadow, int)': '',
  'ivec2 textureSize(samplerCube, int)': '',
  'ivec3 textureSize(sampler3D, int)': '',
  'ivec3 textureSize(sampler2DArray, int)': '',
};

export const HLSL_TEXTURES: IntrinsicTable = {
  ...Object.fromEntries(SHAPES.flatMap((shape) => Object.entries(hlslReads(shape)))),
  'vec4 tex2Dproj(sampler2D, vec3)': 'textureProj($0, $1)',
  'vec4 .Sample(sampler2D, state, vec2, ivec2)': `texture($0, ${shifted('$2', '$3')})`,
  'vec4 .SampleLevel(sampler2D, state, vec2, float, ivec2)': `textureLod($0, ${shifted('$2', '$4', '$3')}, $3)`,
  'vec4 .Gather|.GatherRed(sampler2D, state, vec2)': gather('$2'),
  'vec4 .Gather|.GatherRed(sampler2D, state, vec2, ivec2)': gather(`(${shifted('$2', '$3')})`),
  'vec4 .GatherGreen(sampler2D, state, vec2)': gather('$2', 'g'),
  'vec4 .GatherBlue(sampler2D, state, vec2)': gather('$2', 'b'),
  'vec4 .GatherAlpha(sampler2D, state, vec2)': gather('$2', 'a'),
  'float .SampleCmp|.SampleCmpLevelZero(sampler2D, state, vec2, float, ivec2)': `step($3, textureLod($0, ${shifted('$2', '$4')}, 0.0).r)`,
  'vec4 .Load(sampler2D, ivec3)': 'texelFetch($0, $1.xy, $1.z)',
  'vec4 .Load(sampler2D, ivec3, ivec2)': 'texelFetch($0, $1.xy + $2, $1.z)',
  'vec4 .Load(sampler2D, ivec2)': 'texelFetch($0, ivec2($1.x, 0), $1.y)',
  'vec4 .Load(sampler3D, ivec4)': 'texelFetch($0, $1.xyz, $1.w)',
  'vec4 .Load(sampler2DArray, ivec4)': 'texelFetch($0, $1.xyz, $1.w)',
  'void .GetDimensions(sampler2D, out int, out int)': 'ivec2 size = textureSize($0, 0); $1 = size.x; $2 = size.y;',
};
