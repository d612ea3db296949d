import { getOrInsert } from '../memoize.ts';
import type { Slot } from '../model/material.ts';
import { isSampler, type DeclaredUniform, type Program } from '../shaders/program.ts';
import { controlFor, sizeOf, usualValue } from './binding/controls.ts';
import { EYE_SPACE_INPUTS, eyeSpaceLight } from './binding/eye-space-light.ts';
import { transformNamed, type NamedTransform } from './binding/transform-names.ts';
import { sceneValueNamed, slotNamed } from './binding/value-names.ts';
import { plainName } from './binding/words.ts';
import {
  numberParameter,
  sceneLane,
  type Control,
  type NumberParameter,
  type Parameter,
  type Pass,
  type SceneValue,
  type Source,
  type TextureParameter,
} from './effect.ts';

type Compiled = Program<DeclaredUniform>;

/** What a dialect knows beyond the shaders. */
export interface BindingHints {
  /** A material's value, which overrules the shader's own. */
  valueFor?: (uniform: DeclaredUniform) => number[] | undefined;
  fileFor?: (uniform: DeclaredUniform, slot: Slot) => TextureParameter['file'];
  /** A sampler that is named like one of these render targets reads it. */
  targets?: string[];
}

/** These follow the picture even where the author gave them a first value. */
const ALWAYS_LIVE: SceneValue[] = ['time', 'radius', 'viewportSize', 'cameraPosition', 'cameraDirection'];

/** In radii of the model. The scene's light stands four away. */
export const LIGHT_RANGE = 50;
const LIGHT_REACH = /(light|lamp)\d*(range|radius)\d*$/;

/** Binds the uniforms of one effect's programs, by semantic and by usual names. Those of one name share a parameter. */
export class NameBinder {
  readonly parameters: Parameter[] = [];
  private readonly byName = new Map<string, Parameter>();
  /** The name that each parameter was given, by its JSON. */
  private readonly given = new Map<string, string>();

  constructor(private readonly hints: BindingHints = {}) {}

  /** `known` has the parameters that are settled already, by the uniform's name in the source. */
  bind(program: Compiled, known: Record<string, Parameter> = {}): Pass['program'] {
    const transforms = transformsOf(program);
    const uniforms = program.uniforms.map((uniform) => {
      const { name, type, rows, columns, count, listsRows, isCoordinate, isStep } = uniform;
      const settled = Object.hasOwn(known, uniform.sourceName) ? known[uniform.sourceName] : undefined;
      const parameter =
        settled ?? (isSampler(uniform) ? this.textureFor(uniform) : this.numbersFor(uniform, transforms.get(uniform)));
      return { name, type, rows, columns, count, listsRows, isCoordinate, isStep, parameter: this.add(parameter) };
    });
    return { ...program, uniforms };
  }

  /** Gives its name, which gains a number if another program means something else by it. */
  add(parameter: Parameter): string {
    return getOrInsert(this.given, JSON.stringify(parameter), () => this.addNew(parameter));
  }

  private addNew(parameter: Parameter): string {
    const first = this.byName.get(parameter.name);
    let name = parameter.name;
    for (let number = 2; this.byName.has(name); number++) name = `${parameter.name}_${number}`;
    const named = { ...parameter, ...(hasSameImage(parameter, first) && { sameImageAs: parameter.name }), name };
    this.parameters.push(named);
    this.byName.set(name, named);
    return name;
  }

  private textureFor(uniform: DeclaredUniform): TextureParameter {
    const { sourceName: name, semantic = '' } = uniform;
    const slot = slotNamed(`${name} ${semantic}`);
    const bare = (text: string): string => plainName(text).replace(/(?<=.)(texture|tex|sampler|map)$/, '');
    const target = this.hints.targets?.find((each) => bare(each) === bare(name));
    const wrap = target === undefined ? 'repeat' : 'clamp';
    const [file, standIn] = [this.hints.fileFor?.(uniform, slot), this.hints.valueFor?.(uniform)];
    const sampling = { filter: 'linear', hasMipmaps: target === undefined } as const;
    return { kind: 'texture', name, target, file, slot, standIn, wrap: [wrap, wrap], ...sampling };
  }

  private numbersFor(uniform: DeclaredUniform, transform?: NamedTransform): NumberParameter {
    const { sourceName: name, semantic = '' } = uniform;
    const size = sizeOf(uniform);
    const from = (source: Source, control?: Control): NumberParameter => numberParameter(name, size, source, control);
    if (transform) return from(transform);
    const light = eyeSpaceLight(name);
    if (light) {
      for (const input of EYE_SPACE_INPUTS) this.add(input);
      return from(light);
    }

    const lanes = uniform.rows === 1 ? uniform.columns : 0;
    const scene = sceneValueNamed(semantic, lanes) ?? sceneValueNamed(name, lanes);
    if (scene && ALWAYS_LIVE.includes(scene)) return from({ scene });
    const usual = usualValue(uniform);
    // There is one light, so the others start out dark.
    const isSpare = scene?.endsWith('Colour') && /\[[1-9]\d*\]|light\D*[2-9]$/i.test(name);
    const given = this.hints.valueFor?.(uniform) ?? uniform.initial ?? (isSpare ? [0, 0, 0] : undefined);
    const value = usual.map((number, lane) => given?.[lane] ?? number);
    if (!given && size === 1 && LIGHT_REACH.test(plainName(name))) {
      const control = { label: name, widget: 'slider', min: 0, max: 2 * LIGHT_RANGE, inRadii: true } as const;
      return from({ lanes: [['*', LIGHT_RANGE, sceneLane('radius')]] }, control);
    }
    // A light's "direction" points either way. A shader that turns it round wants it shining.
    const follows = scene === 'toLight' && uniform.isNegated ? 'lightDirection' : scene;
    const control = controlFor(uniform, value);
    if (given) return from(value, control);
    const parameter = from(follows ? { scene: follows } : value, control);
    // A sprite's light may be placed in pixels, or anywhere else that the scene's is not.
    return !follows || follows === 'lightPosition' ? { ...parameter, unset: 'all' } : parameter;
  }
}

function hasSameImage(...pair: (Parameter | undefined)[]): boolean {
  const [a, b] = pair.map(
    (each) => each?.kind === 'texture' && JSON.stringify([each.target, each.file, each.faces, each.frames, each.slot]),
  );
  return a !== false && a === b;
}

function transformsOf(program: Compiled): Map<DeclaredUniform, NamedTransform> {
  const matrices = program.uniforms.filter(
    ({ rows, columns, count }) => rows > 2 && columns > 2 && count === undefined,
  );
  const found = new Map<DeclaredUniform, NamedTransform>();
  for (const matrix of matrices) {
    const named = transformNamed(matrix.semantic ?? '') ?? transformNamed(matrix.sourceName);
    if (named) found.set(matrix, named);
  }

  // These two names mean whatever the other matrices leave to be done.
  const has = (kind: RegExp): boolean => [...found.values()].some(({ transform }) => kind.test(transform));
  const [hasProjection, litInWorld] = [has(/projection/i), has(/^world$/) && !has(/^worldView$/)];
  for (const matrix of matrices.filter((each) => !found.has(each))) {
    const name = plainName(matrix.sourceName);
    if (/^(mat|matrix)?n(orm|ormal)?(mat|matrix|transform)?$/.test(name))
      found.set(matrix, { transform: litInWorld ? 'world' : 'worldView', inverse: true, transposed: true });
    else if (/^(transform(ation)?|trans|combined)?(mat|matrix)?$/.test(name))
      found.set(matrix, {
        transform: hasProjection ? 'world' : 'worldViewProjection',
        inverse: false,
        transposed: false,
      });
  }
  if (program.usesRowVectors) for (const named of found.values()) named.transposed = !named.transposed;
  return found;
}
