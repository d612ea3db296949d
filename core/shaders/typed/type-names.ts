import { InputError } from '../../diagnostic.ts';
import { mapValues } from '../../map-values.ts';
import { unsupported } from '../problems.ts';
import type { Language } from '../syntax/tree.ts';
import { BASES, isMatrix, numeric, rootOf, STATE, VOID } from './types.ts';
import type { Base, Numeric, Shape, Type } from './types.ts';

const SIZES = [2, 3, 4];
const VECTOR_PREFIXES: Record<Base, string> = { bool: 'b', int: 'i', uint: 'u', float: '' };

const HLSL_SCALARS: Record<Base, string[]> = {
  bool: ['bool'],
  int: ['int', 'min16int', 'min12int', 'unsigned'],
  uint: ['uint', 'dword', 'DWORD', 'min16uint'],
  // Before shader model 5, a `double` was computed as a `float`.
  float: ['float', 'FLOAT', 'half', 'fixed', 'double', 'min16float', 'min10float'],
};

export function glslName(type: Numeric): string {
  const { base, size, vectors } = type;
  if (isMatrix(type)) return vectors === size ? `mat${size}` : `mat${vectors}x${size}`;
  return size === 1 ? base : `${VECTOR_PREFIXES[base]}vec${size}`;
}

function samplers(shapes: Record<string, Shape | undefined>): [string, Type][] {
  return Object.entries(shapes).flatMap(([names, shape]) =>
    names.split(' ').map((name): [string, Type] => [name, { kind: 'sampler', shape }]),
  );
}

function glslTypes(): Map<string, Type> {
  const shapes = ['1D', '2D', '3D', 'Cube', '2DRect', '2DShadow', '2DArray'] as const;
  const types = new Map(samplers(Object.fromEntries(shapes.map((shape) => [`sampler${shape}`, shape]))));
  for (const base of BASES)
    for (const size of [1, ...SIZES]) types.set(glslName(numeric(base, size)), numeric(base, size));
  for (const size of SIZES) {
    types.set(`mat${size}`, numeric('float', size, size));
    for (const vectors of SIZES) types.set(`mat${vectors}x${size}`, numeric('float', size, vectors));
  }
  return types.set('void', VOID);
}

function hlslTypes(): Map<string, Type> {
  const types = new Map(
    samplers({
      'sampler Sampler SAMPLER texture Texture TEXTURE': undefined,
      'sampler1D sampler2D texture1D texture2D Texture1D Texture2D': '2D',
      'sampler3D texture3D Texture3D': '3D',
      'samplerCUBE samplerCube textureCUBE TextureCube': 'Cube',
      'samplerRECT textureRECT': '2DRect',
      'sampler2DARRAY Texture2DArray': '2DArray',
    }),
  );
  for (const base of BASES)
    for (const name of HLSL_SCALARS[base]) {
      for (const suffix of ['', '1', '1x1']) types.set(name + suffix, numeric(base));
      for (const size of SIZES) {
        types.set(name + size, numeric(base, size));
        if (base === 'float') for (const rows of SIZES) types.set(`${name}${rows}x${size}`, numeric(base, size, rows));
      }
    }
  for (const name of ['vector', 'Vector', 'VECTOR']) types.set(name, numeric('float', 4));
  for (const name of ['matrix', 'Matrix', 'MATRIX']) types.set(name, numeric('float', 4, 4));
  // NVIDIA's Cg compiler takes these from GLSL.
  for (const size of SIZES) types.set(`vec${size}`, numeric('float', size));
  return types.set('void', VOID).set('SamplerState', STATE).set('SamplerComparisonState', STATE);
}

const TYPES = { glsl: glslTypes(), hlsl: hlslTypes() };

/** Types that exist, with what WebGL2 would need to have for them. */
const REFUSED: Record<Language, [RegExp, string][]> = {
  glsl: [
    [/^(?:double|dvec\d|dmat\d(?:x\d)?)$/, 'doubles'],
    [/^[iu]?image(?:\dD|Cube|Buffer)\w*$/, 'image load and store'],
    [/^atomic_uint$/, 'atomic counters'],
    [/^[iu]?sampler(?:Buffer|2DMS\w*|CubeArray\w*)$/, 'buffer, multisample or cube array textures'],
  ],
  hlsl: [
    [/^(?:(?:Point|Line|Triangle)Stream|AttribArray)$/, 'geometry shaders'],
    [/^(?:In|Out)putPatch$/, 'tessellation shaders'],
    [/^RW(?:Texture\dD(?:Array)?|(?:Structured|ByteAddress)?Buffer)$/, 'image load and store'],
    [
      /^(?:(?:Structured|ByteAddress)?Buffer|Texture2DMS\w*|TextureCubeArray)$/,
      'buffer, multisample or cube array textures',
    ],
    [/^(?:bool|u?int)[1-4]x[1-4]$/, 'matrices of whole numbers or truth values'],
    [/^(?:float|half|fixed)(?:1x\d|\dx1)$/, 'matrices of one row or column'],
  ],
};
const REFUSED_NAMES = mapValues(REFUSED, (rows) => new RegExp(rows.map(([pattern]) => pattern.source).join('|')));

export function isBuiltInType(name: string, language: Language): boolean {
  return TYPES[language].has(name) || REFUSED_NAMES[language].test(name);
}

/** `parameters` are those of `vector<float, 3>` or `Texture2D<float>`. */
export function builtInType(name: string, language: Language, parameters: string[] = []): Type {
  if ((name === 'vector' || name === 'matrix') && parameters.length > 0)
    return builtInType(parameters[0] + parameters.slice(1).join('x'), language);
  const type = TYPES[language].get(name);
  if (!type) {
    const refusal = REFUSED[language].find(([pattern]) => pattern.test(name));
    if (refusal) throw unsupported(`${refusal[1]} (${name})`);
    if (!/^(?:[iu]?sampler|Texture)(?:\dD|Cube)/.test(name)) throw new InputError(`'${name}' is not a type`);
    throw new InputError(`textures of the type ${name} are not supported`, {}, 'unsupported');
  }
  if (type.kind !== 'sampler') return type;
  const texel = TYPES[language].get(parameters.at(-1) ?? '');
  if (texel?.kind !== 'numeric' || isMatrix(texel)) return { ...type };
  if (texel.base !== 'float') throw new InputError('textures of whole numbers are not supported', {}, 'unsupported');
  return { ...type, texel };
}

/** As the author would write it. */
export function describe(type: Type, language: Language): string {
  switch (type.kind) {
    case 'numeric':
      if (language === 'glsl' || type.size === 1) return glslName(type);
      return isMatrix(type) ? `${type.base}${type.vectors}x${type.size}` : type.base + type.size;
    case 'array':
      return `${describe(type.element, language)}[${type.length}]`;
    case 'sampler':
      return `sampler${rootOf(type).shape ?? ''}`;
    case 'struct':
      return type.name;
    default:
      return type.kind === 'void' ? 'void' : 'SamplerState';
  }
}
