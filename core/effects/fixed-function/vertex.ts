import { WHITE } from '../effect.ts';
import {
  STAGES,
  type Coordinates,
  type FixedVertex,
  type Fog,
  type Lighting,
  type MaterialColour,
} from './description.ts';
import { StageWriter, type BoundStage } from './stage-writer.ts';

const UV_SETS = 4;

/** It writes `POSITION`, `COLOR0`, `COLOR1`, `TEXCOORD0` to 7, and `FOG` if there is fog. */
export function fixedVertex({ lighting, fog, coordinates = [], isOnScreen }: FixedVertex): BoundStage {
  const writer = new StageWriter();
  const stages = STAGES.map((stage) => coordinates.at(stage) ?? { from: stage });
  const body = [
    isOnScreen
      ? 'clipPosition = position;'
      : `clipPosition = mul(${writer.numbers('float4x4', 'WorldViewProjection', { transform: 'worldViewProjection' })}, position);`,
    ...(lighting || fog || stages.some(({ from }) => typeof from === 'string') ? inViewSpace(writer) : []),
    ...(lighting ? light(lighting, writer) : ['diffuse = colour;', 'specular = 0;']),
    ...(fog ? [`fog = ${fogFactor(fog, writer)};`] : []),
    ...stages.map((each, stage) => `coordinates${stage} = ${coordinatesOf(each, stage, writer)};`),
  ];
  const sets = new Set(stages.flatMap(({ from }) => (typeof from === 'number' ? setOf(from) : [])));
  const ports = [
    'float4 position : POSITION',
    'float3 normal : NORMAL',
    'float4 colour : COLOR0',
    ...[...sets].map((set) => `float2 uv${set} : TEXCOORD${set}`),
    'out float4 clipPosition : POSITION',
    'out float4 diffuse : COLOR0',
    'out float4 specular : COLOR1',
    ...(fog ? ['out float fog : FOG'] : []),
    ...STAGES.map((stage) => `out float4 coordinates${stage} : TEXCOORD${stage}`),
  ];
  return writer.finish('fixed-function vertex stage', `void main(\n    ${ports.join(',\n    ')})`, body);
}

const setOf = (asked: number): number => (STAGES.slice(0, UV_SETS).includes(asked) ? asked : 0);

const viewOf = (writer: StageWriter): string => writer.numbers('float4x4', 'View', { transform: 'view' });

function inViewSpace(writer: StageWriter): string[] {
  const worldView = writer.numbers('float4x4', 'WorldView', { transform: 'worldView' });
  const normals = writer.numbers('float4x4', 'Normals', { transform: 'worldView', inverse: true, transposed: true });
  return [
    `float3 viewPosition = mul(${worldView}, position).xyz;`,
    `float3 viewNormal = normalize(mul((float3x3)${normals}, normal));`,
    'float3 reflection = reflect(normalize(viewPosition), viewNormal);',
  ];
}

function light(lighting: Lighting, writer: StageWriter): string[] {
  const { diffuse = WHITE, ambient = WHITE, emissive = [0, 0, 0, 0], specular, shininess = [0], light = {} } = lighting;
  const material = (role: string, colour: MaterialColour): string =>
    colour === 'vertex' ? 'colour' : writer.numbers('float4', role, colour);
  const direction = writer.numbers('float3', 'LightDirection', light.direction ?? { scene: 'lightDirection' });
  const lightColour = writer.numbers('float3', 'LightColour', light.diffuse ?? { scene: 'lightColour' });
  const ambientLight = writer.numbers('float3', 'AmbientLight', lighting.ambientLight ?? { scene: 'ambientColour' });
  const lines = [
    `float3 toLight = -normalize(mul((float3x3)${viewOf(writer)}, ${direction}));`,
    'float facing = max(dot(viewNormal, toLight), 0);',
    `diffuse = ${material('Diffuse', diffuse)};`,
    `diffuse.rgb *= facing * ${lightColour};`,
    `diffuse.rgb += ${material('Ambient', ambient)}.rgb * ${ambientLight} + ${material('Emissive', emissive)}.rgb;`,
    'diffuse = saturate(diffuse);',
    'specular = 0;',
  ];
  if (!specular) return lines;
  const shine = writer.numbers('float3', 'LightSpecular', light.specular ?? { scene: 'specularColour' });
  return [
    ...lines,
    'float alignment = max(dot(viewNormal, normalize(toLight - normalize(viewPosition))), 1e-6);',
    `float highlight = facing > 0 ? pow(alignment, ${writer.numbers('float', 'Shininess', shininess)}) : 0;`,
    `specular.rgb = saturate(highlight * ${material('Specular', specular)}.rgb * ${shine});`,
  ];
}

function fogFactor(fog: Fog, writer: StageWriter): string {
  const depth = 'abs(viewPosition.z)';
  if (fog.mode === 'linear') {
    const [start, end] = [writer.numbers('float', 'FogStart', fog.start), writer.numbers('float', 'FogEnd', fog.end)];
    return `(${end} - ${depth}) / (${end} - ${start})`;
  }
  const thickness = `${writer.numbers('float', 'FogDensity', fog.density)} * ${depth}`;
  return fog.mode === 'exp' ? `exp(-${thickness})` : `exp(-${thickness} * ${thickness})`;
}

function coordinatesOf({ from, transform, isForRows }: Coordinates, stage: number, writer: StageWriter): string {
  const vector =
    typeof from === 'number'
      ? `float4(uv${setOf(from)}, ${transform && isForRows ? '1, 0' : '0, 1'})`
      : `float4(${generated(from, writer)}, 1)`;
  if (!transform) return vector;
  const matrix = writer.numbers('float4x4', `TextureTransform${stage}`, transform);
  return isForRows ? `mul(${vector}, ${matrix})` : `mul(${matrix}, ${vector})`;
}

function generated(from: Exclude<Coordinates['from'], number>, writer: StageWriter): string {
  const inWorld = (direction: string): string => `mul(${direction}, (float3x3)${viewOf(writer)})`;
  const onImage = (direction: string): string => `float2(0.5, -0.5) * ${direction}.xy + 0.5, 0`;
  if (from === 'world-reflection') return inWorld('reflection');
  if (from === 'world-normal') return inWorld('viewNormal');
  return {
    position: 'viewPosition',
    normal: 'viewNormal',
    reflection: 'reflection',
    // The camera looks along z one way or the other, and what it sees lies on that side.
    sphere: onImage('normalize(reflection - float3(0, 0, sign(viewPosition.z)))'),
    planar: onImage('normalize(viewPosition)'),
  }[from];
}
