import { InputError } from '../../diagnostic.ts';
import { CONSTANT_BANKS } from '../../shaders/assembly/translation.ts';
import type { DeclaredUniform } from '../../shaders/program.ts';
import { controlFor, sizeOf, usualValue } from '../binding/controls.ts';
import type { Formula, NumberParameter, Source } from '../effect.ts';
import { autoSource, lanesOf, type PassFacts } from './auto-parameters.ts';
import type { Variant } from './programs.ts';
import { numberOf, Property } from './properties.ts';
import { valuesIn, type Statement } from './script.ts';
import { needsCycle } from './time.ts';

/** What OpenGL's built-in state is, where a name alone does not tell. */
const BUILT_INS = new Map([
  ['gl_FrontMaterial.ambient', 'surface_ambient_colour'],
  ['gl_FrontMaterial.diffuse', 'surface_diffuse_colour'],
  ['gl_FrontMaterial.specular', 'surface_specular_colour'],
  ['gl_FrontMaterial.emission', 'surface_emissive_colour'],
  ['gl_FrontMaterial.shininess', 'surface_shininess'],
  ['gl_FrontLightModelProduct.sceneColor', 'derived_scene_colour'],
  ['gl_FrontLightProduct[0].diffuse', 'derived_light_diffuse_colour'],
  ['gl_FrontLightProduct[0].specular', 'derived_light_specular_colour'],
]);
const SET_BY_GAME = /^(light_)?custom$/;
/** Beside all constants, these get a control. */
const ADJUSTABLE = /^(surface_|fog_|animation_|shadow_colour)/;

export function declarationOf(name: string, variant: Variant | undefined): Statement | undefined {
  return variant?.parameters.findLast(
    ({ keyword, values }) => keyword.includes('_named') && values[0]?.replace(/\[0]$/, '') === name,
  );
}

/** The parameter of a uniform that the script fills. */
export function numbersFor(
  uniform: DeclaredUniform,
  variant: Variant | undefined,
  facts: PassFacts,
): NumberParameter | undefined {
  const { sourceName: name } = uniform;
  const parameter = { kind: 'numbers', name, size: sizeOf(uniform) } as const;
  if (variant?.language === 'asm' && Object.values<string>(CONSTANT_BANKS).includes(name))
    return { ...parameter, source: bankOf(parameter.size, variant, facts) };
  const statement = declarationOf(name, variant);
  if (name === 'gl_TextureMatrix') {
    const matrices = Array.from(
      { length: uniform.count ?? 1 },
      (_, unit) => autoSource('texture_matrix', unit, facts) ?? [],
    );
    return { ...parameter, source: { lanes: matrices.flatMap((matrix) => lanesOf(matrix)) } };
  }
  if (!statement) {
    const source = autoSource(BUILT_INS.get(name) ?? '', undefined, facts);
    return source && { ...parameter, source };
  }

  const given = sourceOf(statement, facts) ?? uniform.initial;
  const source = given ?? usualValue(uniform);
  const kind = statement.keyword.endsWith('_auto') ? statement.values[1] : undefined;
  const isAdjustable = kind === undefined || ADJUSTABLE.test(kind) || !autoSource(kind, 1, facts);
  const control = isAdjustable && Array.isArray(source) ? controlFor(uniform, source) : undefined;
  const isTransposed =
    variant?.language.startsWith('glsl') && valuesIn(variant.definition, 'column_major_matrices')[0] === 'false';
  return {
    ...parameter,
    source: laidOut(source, uniform, kind, isTransposed),
    control,
    ...(!given && { unset: 'all' }),
  };
}

function sourceOf(statement: Statement, facts: PassFacts): Source | undefined {
  const { keyword, values, place } = statement;
  if (!keyword.endsWith('_auto')) {
    const numbers = values
      .slice(2)
      .flatMap((word) => (/^\[\d*]$/.test(word) ? [] : word.replace(/^true$/, '1').replace(/^false$/, '0')));
    return numbers.length > 0 ? new Property({ ...statement, values: numbers }, facts.warn).numbers(1) : undefined;
  }
  const [, kind = '', word = ''] = values;
  const extra = Number.isFinite(numberOf(word)) ? numberOf(word) : undefined;
  if (needsCycle(kind) && !extra) throw new InputError(`${kind} needs the length of its cycle in seconds`, place);
  const source = autoSource(kind.toLowerCase(), extra, facts);
  if (!source && !SET_BY_GAME.test(kind))
    facts.warn(`"${kind}" is not an automatic parameter that Drydock knows, so it gets a control`, place);
  return source;
}

/** OGRE copies numbers as they lie in memory, four to a light, whatever the uniform's shape. */
function laidOut(source: Source, uniform: DeclaredUniform, kind = '', isTransposed = false): Source {
  const { rows, columns, count, listsRows } = uniform;
  if ('transform' in source) return { ...source, transposed: Boolean(source.transposed) !== isTransposed };
  if (rows === 1 && count !== undefined && /light.*_array$/.test(kind) && !/matrix/.test(kind))
    return { lanes: lanesOf(source).filter((_, at) => at % 4 < columns) };
  if (rows === 1 || listsRows || (rows === columns && !isTransposed)) return source;
  const lanes = lanesOf(source);
  return {
    lanes: lanes.map(
      (_, at) => lanes[at - (at % (rows * columns)) + (at % columns) * rows + (Math.floor(at / columns) % rows)] ?? 0,
    ),
  };
}

function bankOf(size: number, { parameters }: Variant, facts: PassFacts): Source {
  const lanes = Array.from({ length: size }, (): Formula => 0);
  for (const statement of parameters.filter(({ keyword }) => keyword.startsWith('param_indexed'))) {
    const source = sourceOf(statement, facts) ?? [];
    const start = 4 * numberOf(statement.values[0]);
    lanesOf(source, 'transform' in source ? 16 : 4).forEach((value, at) => {
      if (start + at in lanes) lanes[start + at] = value;
    });
  }
  return { lanes };
}
