import { OPERATIONS, type Argument, type Combiner, type FixedPixel, type TextureStage } from './description.ts';
import { StageWriter, type BoundStage } from './stage-writer.ts';

const SAMPLERS = {
  '2d': ['sampler2D', 'tex2D', 'xy'],
  cube: ['samplerCUBE', 'texCUBE', 'xyz'],
  volume: ['sampler3D', 'tex3D', 'xyz'],
};
const [TEXTURE, CURRENT]: Argument[] = [{ from: 'texture' }, { from: 'current' }];

/** It reads `COLOR0`, `COLOR1` if it needs it, and `TEXCOORDn` for each stage n that has a texture. */
export function fixedPixel({ stages, factor = [1, 1, 1, 1], addsSpecular }: FixedPixel): BoundStage {
  const writer = new StageWriter();
  const lines = stages.flatMap((stage, number) => {
    const before = number > 0 ? stages[number - 1] : undefined;
    return [
      ...sample(stage, number, writer),
      ...afterEffects(before, number, writer),
      ...combine(stage, number, writer),
    ];
  });
  if (addsSpecular) lines.push('current.rgb += specular.rgb;');
  const [hasSpecular, hasFactor] = [addsSpecular || writer.reads.has('specular'), writer.reads.has('factor')];
  const ports = [
    'float4 diffuse : COLOR0',
    ...(hasSpecular ? ['float4 specular : COLOR1'] : []),
    ...stages.flatMap(({ texture }, number) => (texture ? `float4 coordinates${number} : TEXCOORD${number}` : [])),
  ];
  return writer.finish('fixed-function pixel stage', `float4 main(${ports.join(', ')}) : COLOR`, [
    'diffuse = saturate(diffuse);',
    ...(hasSpecular ? ['specular = saturate(specular);'] : []),
    ...(hasFactor ? [`float4 factor = ${writer.numbers('float4', 'Factor', factor)};`] : []),
    'float4 current = diffuse, temp = 0, texel = 1, at = 0, bump = 0;',
    ...lines,
    'return saturate(current);',
  ]);
}

function sample(
  { texture, dimension = '2d', projectedBy }: TextureStage,
  number: number,
  writer: StageWriter,
): string[] {
  if (!texture) return ['texel = 1;'];
  const [type, lookUp, lanes] = SAMPLERS[dimension];
  const coordinates = `coordinates${number}`;
  const lines = [
    `at = ${coordinates}${projectedBy ? ` / ${coordinates}.${projectedBy}` : ''};`,
    'at.xy += bump.xy;',
    `texel = ${lookUp}(${writer.declare(type, `Texture${number}`, texture)}, at.${lanes});`,
  ];
  const outside = ['x', 'y'].filter((_, axis) => texture.wrap[axis] === 'border' && dimension === '2d');
  if (outside.length === 0) return lines;
  const border = writer.numbers('float4', `Border${number}`, texture.borderColour ?? [0, 0, 0, 0]);
  return [...lines, `if (${outside.map((lane) => `abs(at.${lane} - 0.5) > 0.5`).join(' || ')}) texel = ${border};`];
}

/** Three operations reach into the next stage. */
function afterEffects(before: TextureStage | undefined, number: number, writer: StageWriter): string[] {
  const operation = before?.colour.operation;
  const lines = before?.alpha?.operation === 'preModulate' ? ['current.a *= texel.a;'] : [];
  if (operation === 'preModulate') lines.push('current.rgb *= texel.rgb;');
  if (operation === 'bumpEnvMapLuminance') {
    const luminance = writer.numbers('float2', `BumpLuminance${number - 1}`, before?.bump?.luminance ?? [0, 0]);
    lines.push(`texel.rgb *= saturate(bump.z * ${luminance}.x + ${luminance}.y);`);
  }
  return operation?.startsWith('bump') ? [...lines, 'bump = 0;'] : lines;
}

function combine({ colour, alpha, writesTemp, bump }: TextureStage, number: number, writer: StageWriter): string[] {
  if (colour.operation.startsWith('bump')) {
    const matrix = writer.numbers('float4', `BumpMatrix${number}`, bump?.matrix ?? [0, 0, 0, 0]);
    // Images arrive unsigned, with 128 for no slope.
    return [
      'bump = float4((255 * texel.xy - 128) / 127, texel.z, 0);',
      `bump.xy = bump.x * ${matrix}.xy + bump.y * ${matrix}.zw;`,
    ];
  }
  const result = writesTemp ? 'temp' : 'current';
  const colours = expressionOf(colour, `Colour${number}`, writer);
  // The dot product goes to all four channels.
  if (colour.operation === 'dotProduct3') return [`${result} = saturate(${colours});`];
  const opacity = alpha ? `(${expressionOf(alpha, `Alpha${number}`, writer)}).a` : `${result}.a`;
  return [`${result} = saturate(float4((${colours}).rgb, ${opacity}));`];
}

function expressionOf(combiner: Combiner, role: string, writer: StageWriter): string {
  const { operation, arg0 = CURRENT, arg1 = TEXTURE, arg2 = CURRENT } = combiner;
  if (operation === 'blendFactorAlpha') writer.reads.add('factor');
  return OPERATIONS[operation].replace(/\b[abc]\b/g, (letter) => {
    const index = 'cab'.indexOf(letter);
    const { from, isComplement, replicatesAlpha } = [arg0, arg1, arg2][index];
    const named = from === 'texture' ? 'texel' : from;
    const name = typeof named === 'string' ? named : writer.numbers('float4', `${role}Argument${index}`, named.value);
    writer.reads.add(name);
    const value = replicatesAlpha ? `${name}.aaaa` : name;
    return isComplement ? `(1 - ${value})` : value;
  });
}
