import { saturate } from '../../arithmetic.ts';
import { numberOf } from '../../effects/ogre/properties.ts';
import { childrenOf, firstPassesOf, nameOf, valuesIn, type Statement } from '../../effects/ogre/script.ts';
import { textureNameOf } from '../../effects/ogre/texture-names.ts';
import {
  createMapRef,
  createMaterial,
  type MapRef,
  type Material,
  type Rgb,
  type Slot,
  type UvTransform,
  type Wrap,
} from '../../model/material.ts';
import { pbrOf, shineOf } from '../shading.ts';

const WRAPS = new Map<string, Wrap>([
  ['clamp', 'clamp'],
  ['border', 'clamp'],
  ['mirror', 'mirror'],
]);
/** A script does not say what a texture is for, so its name or its unit's must. */
const NAMED_SLOTS: [Slot, RegExp][] = [
  ['normal', /normal|bump[^y]|_(n|nm|nrm|nh)\./i],
  ['specular', /spec|_s\./i],
];
const UNHELD =
  /^(\w+_program_ref|scene_blend (?!alpha_blend|src_alpha one_minus|replace|one zero).*|env_map(?! off)|\w+_anim\b|wave_xform|anim_texture|transform\b|(colour|alpha)_op(_ex)?(?= (?!modulate\b))|polygon_mode(?= (?!solid)))/;

const numbersIn = (block: Statement, keyword: string): (number | undefined)[] =>
  valuesIn(block, keyword).map((word) => (Math.abs(numberOf(word)) <= 1e6 ? numberOf(word) : undefined));

const shaderLinesIn = (block: Statement): Statement[] =>
  childrenOf(block, 'rtshader_system').flatMap(({ children = [] }) => children);

/** What a GLB can hold of a material's first pass, and of the textures in all its passes. */
export function toMaterial(name: string, script: Statement, wayTo: (asked: string) => string): Material {
  const passes = firstPassesOf(script);
  const [pass = { ...script, children: [] }] = passes;
  const colour = (keyword: string, fallback: number): Rgb =>
    [0, 1, 2].map((at) => Math.max(0, numbersIn(pass, keyword)[at] ?? fallback)) as Rgb;
  const isUnlit = /^(off|false|no)$/.test(valuesIn(pass, 'lighting').join());
  const specular = numbersIn(pass, 'specular');
  const exponent = specular.length === 3 ? undefined : specular.at(-1);
  const material = createMaterial(name, {
    // Without lighting, OGRE shows the textures and the vertex colours alone.
    diffuse: isUnlit ? [1, 1, 1] : colour('diffuse', 1),
    specular: colour('specular', 0),
    emissive: isUnlit
      ? [0, 0, 0]
      : colour(childrenOf(pass, 'self_illumination').length > 0 ? 'self_illumination' : 'emissive', 0),
    ...(exponent && { shine: shineOf(exponent) }),
    selfIllumination: Number(isUnlit),
    twoSided: valuesIn(pass, 'cull_hardware')[0] === 'none',
    usesVertexColours: isUnlit || valuesIn(pass, 'diffuse')[0] === 'vertexcolour',
    ...alphaOf(pass, isUnlit),
    maps: mapsIn(passes, script, wayTo),
  });
  const leftOut = beyondMaterial(passes, material);
  return { ...withShaderStages(material, pass, wayTo), leftOut: leftOut.length > 0 ? leftOut : undefined };
}

function beyondMaterial(passes: Statement[], { maps }: Material): string[] {
  const units = passes.flatMap((pass) => childrenOf(pass, 'texture_unit'));
  const lines = [...passes, ...units].flatMap(({ children = [] }) => children);
  const named = lines
    .map(({ keyword, values }) => [keyword, ...values].join(' '))
    .flatMap((line) => UNHELD.exec(line)?.[0] ?? []);
  return [
    ...(passes.length > 1 ? ['further passes'] : []),
    ...(units.length > Object.keys(maps).length ? ['further textures'] : []),
    ...new Set(named),
  ];
}

function alphaOf(pass: Statement, isUnlit: boolean): Partial<Material> {
  const blend = [...valuesIn(pass, 'scene_blend'), ...valuesIn(pass, 'separate_scene_blend')].join(' ');
  const isBlended = /^(alpha_blend|src_alpha)\b/.test(blend);
  const opacity = isBlended && !isUnlit ? saturate(numbersIn(pass, 'diffuse')[3] ?? 1) : 1;
  const [[test], [, level]] = [valuesIn(pass, 'alpha_rejection'), numbersIn(pass, 'alpha_rejection')];
  // Beside blending, a low level only spares the work on what is wholly clear.
  if (level !== undefined && test.startsWith('greater') && !(isBlended && (opacity < 1 || level < 64)))
    return { alphaMode: 'mask', alphaCutoff: saturate((level + (test === 'greater' ? 0.5 : -0.5)) / 255) };
  return { alphaMode: isBlended ? 'blend' : 'opaque', opacity };
}

/** The colour map is the first that is not named as another kind, and is not a reflection. */
function mapsIn(passes: Statement[], script: Statement, wayTo: (asked: string) => string): Material['maps'] {
  const maps: Material['maps'] = {};
  for (const unit of passes.flatMap((pass) => childrenOf(pass, 'texture_unit'))) {
    const asked = textureNameOf(unit, script);
    if (!asked || !/^(off)?$/.test(valuesIn(unit, 'env_map').join())) continue;
    const words = [nameOf(unit), asked, ...shaderLinesIn(unit).map(({ keyword }) => keyword)].join(' ');
    maps[NAMED_SLOTS.find(([, pattern]) => pattern.test(words))?.[0] ?? 'diffuse'] ??= mapOf(unit, wayTo(asked));
  }
  return maps;
}

function mapOf(unit: Statement, asked: string): MapRef {
  const [u, v = u] = valuesIn(unit, 'tex_address_mode');
  const filters = valuesIn(unit, 'filtering');
  return createMapRef(asked, {
    uv: Number(/^\d$/.exec(valuesIn(unit, 'tex_coord_set').join())),
    wrap: [WRAPS.get(u) ?? 'repeat', WRAPS.get(v) ?? 'repeat'],
    isPixelated: /^(none|point)$/.test(filters.at(1) ?? filters[0]),
    transform: transformOf(unit),
  });
}

/** OGRE divides about the middle, scrolls, and then turns about the middle. Its v runs down the image. */
function transformOf(unit: Statement): UvTransform {
  const [[u = 0, v = 0], [width, height], [degrees = 0]] = ['scroll', 'scale', 'rotate'].map((keyword) =>
    numbersIn(unit, keyword),
  );
  const [cosine, sine] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const [across, up] = [1 / (width || 1), 1 / (height || 1)];
  const row = (byU: number, byV: number): [number, number, number] => [
    byU * across + 0,
    byV * up + 0,
    0.5 + byU * (u - across / 2) - byV * (v + up / 2),
  ];
  return [...row(cosine, sine), ...row(-sine, cosine)];
}

/** The shader system's normal maps, and its metal and roughness, which take the place of the specular colour. */
function withShaderStages(material: Material, pass: Statement, wayTo: (asked: string) => string): Material {
  const stages = shaderLinesIn(pass).filter(({ keyword }) => keyword === 'lighting_stage');
  const [normal, metal] = ['normal_map', 'metal_roughness'].map(
    (stage) => stages.find(({ values }) => values[0] === stage)?.values,
  );
  const maps = { ...material.maps };
  if (normal?.[1] && normal[2] !== 'object_space') maps.normal = createMapRef(wayTo(normal[1]));
  if (!metal) return { ...material, maps };
  if (metal[2]) maps.metalrough = createMapRef(wayTo(metal[2]));
  if (metal[3] === 'occlusion') maps.ao = createMapRef(wayTo(metal[2]));
  const [roughness, metalness] = metal[2] ? [1, 1] : material.specular;
  return { ...material, maps, pbr: pbrOf(maps, metalness, roughness) };
}
