import { CONSTANT_BANKS } from '../../shaders/assembly/translation.ts';
import { isSampler, type DeclaredUniform } from '../../shaders/program.ts';
import type { NameBinder } from '../bind-by-name.ts';
import { controlFor, sizeOf } from '../binding/controls.ts';
import { slotNamed } from '../binding/value-names.ts';
import { numberParameter, type Parameter, type Pass, type TextureParameter } from '../effect.ts';
import { bufferFor } from '../scene-buffers.ts';
import { NO_BORDER, showsBorder } from '../texture-files.ts';
import { FRAGMENT_SUFFIX, type CompiledPass } from './compile-pass.ts';
import { instanceTexelsOf } from './instancing.ts';
import { declarationOf, numbersFor } from './program-parameters.ts';
import { numberOf } from './properties.ts';
import { nameOf, valuesIn, type Statement } from './script.ts';
import { stateOf } from './states.ts';
import type { TextureUnit } from './texture-units.ts';

const MOST_ITERATIONS = 64;

export function iterationsOf(pass: Statement): number {
  return Math.min(Math.max(numberOf(valuesIn(pass, 'iteration').at(0) ?? '') || 1, 1), MOST_ITERATIONS);
}

/** One pass for each iteration. Uniforms that the script leaves to the game are bound by their names. */
export function bindPass(pass: CompiledPass, number: number, binder: NameBinder, isAddedTo: boolean): Pass[] {
  const { program, properties, reflectance, vertex, fragment, isOnScreen } = pass;
  const own = program.uniforms.filter(({ sourceName }) => !Object.hasOwn(pass.parameters, sourceName));
  const given: Record<string, Parameter> = { ...pass.parameters };
  const units = pass.units.map(({ stage, transform }) => ({ name: stage.texture.name, transform }));
  for (const [{ sourceName }, unit] of unitsOf(own.filter(isSampler), pass)) {
    const { texture } = unit.stage;
    const slot = texture.slot === 'diffuse' ? slotNamed(sourceName) : texture.slot;
    const target = texture.target && (bufferFor(sourceName) ?? texture.target);
    const matrices = unit.holdsInstances && { standIn: instanceTexelsOf(vertex), isData: true };
    const named: TextureParameter = { ...texture, slot, target, name: sourceName, ...matrices };
    if (showsBorder(named)) properties.warn(NO_BORDER, properties.block.place);
    given[sourceName] = named;
    units[pass.units.indexOf(unit)].name = binder.add(named);
  }

  const name = nameOf(properties.block) || String(number);
  const state = stateOf(properties);
  const count = iterationsOf(properties.block);
  return Array.from({ length: count }, (_, iteration) => {
    const facts = { reflectance, units, number, iteration, isOnScreen, warn: properties.warn };
    for (const uniform of own.filter((each) => !isSampler(each))) {
      const plain = uniform.sourceName.replace(FRAGMENT_SUFFIX, '');
      const isRenamed = plain !== uniform.sourceName && declarationOf(plain, vertex) && declarationOf(plain, fragment);
      const sourceName = isRenamed ? plain : uniform.sourceName;
      const isBank = sourceName === CONSTANT_BANKS.vertex;
      const variant = !isRenamed && (isBank || declarationOf(sourceName, vertex)) ? vertex : fragment;
      const parameter = numbersFor({ ...uniform, sourceName }, variant, facts);
      if (parameter) given[uniform.sourceName] = parameter;
      else if (isAddedTo && isBareColour(uniform)) given[uniform.sourceName] = darkColour(uniform);
    }
    return {
      name: count > 1 ? `${name}.${iteration}` : name,
      program: binder.bind(program, given),
      madeFrom: pass.path,
      state: isOnScreen ? { ...state, cull: 'none' } : state,
      draws: isOnScreen ? 'screen' : 'model',
    };
  });
}

const isBareColour = ({ sourceName, initial }: DeclaredUniform): boolean => !initial && /^colou?r$/i.test(sourceName);

/** As in OGRE. The usual guess, white, would hide what later passes add. */
function darkColour(uniform: DeclaredUniform): Parameter {
  const source = [0, 0, 0, 1];
  return { ...numberParameter(uniform.sourceName, sizeOf(uniform), source, controlFor(uniform, source)), unset: 'all' };
}

/** A sampler's unit is given by the script or by its register. The others take the free units in order. */
function unitsOf(
  samplers: DeclaredUniform[],
  { vertex, fragment, units }: CompiledPass,
): [DeclaredUniform, TextureUnit][] {
  const forVertices = units.filter(({ isForVertices }) => isForVertices);
  return [vertex, fragment].flatMap((variant, stage) => {
    const own = samplers.filter(({ isInVertex = false }) => isInVertex === (stage === 0));
    const numbers = own.map(({ sourceName, unit }) => {
      const [, array = sourceName, index = 0] = /^(.*)\[(\d+)]$/.exec(sourceName) ?? [];
      const word =
        declarationOf(array, variant)?.values.at(2 + Number(index)) ?? declarationOf(sourceName, variant)?.values.at(2);
      return word === undefined ? unit : numberOf(word);
    });
    const free = [...units.keys()].filter((number) => !numbers.includes(number));
    const isApart = stage === 0 && variant?.language === 'hlsl' && forVertices.length > 0;
    return own.flatMap((sampler, at): [DeclaredUniform, TextureUnit][] => {
      const number = numbers[at] ?? free.shift() ?? units.length;
      const unit = (isApart ? forVertices.at(number) : undefined) ?? units.at(number);
      return unit ? [[sampler, unit]] : [];
    });
  });
}
