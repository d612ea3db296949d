import { countOf, InputError } from '../../diagnostic.ts';
import type { Language } from '../syntax/tree.ts';
import { assemble, construct } from '../typed/build.ts';
import type { Expression } from '../typed/tree.ts';
import { describe } from '../typed/type-names.ts';
import {
  isMatrix,
  isScalar,
  isValue,
  numeric,
  partTypes,
  scalarCount,
  type Numeric,
  type Type,
} from '../typed/types.ts';
import { cast, convert, regroup } from './convert.ts';

export function totalScalars(values: Expression[]): number {
  return values.reduce((sum, value) => sum + scalarCount(value.type), 0);
}

export function wrongCount(type: Type, given: number, language: Language): InputError {
  return new InputError(`${describe(type, language)} needs ${countOf(scalarCount(type), 'number')}, not ${given}`);
}

function constructNumeric(type: Numeric, values: Expression[], language: Language): Expression {
  const stranger = values.find((value) => value.type.kind !== 'numeric');
  if (stranger)
    throw new InputError(`cannot make ${describe(type, language)} from ${describe(stranger.type, language)}`);
  const [given, needed] = [totalScalars(values), scalarCount(type)];
  const isResize = values.length === 1 && (given === 1 || (isMatrix(type) && isMatrix(values[0].type)));
  if (isResize) return construct(type, values);
  // GLSL lets the last value have lanes to spare.
  const isTooMany = language === 'glsl' ? totalScalars(values.slice(0, -1)) >= needed : given > needed;
  if (given < needed || isTooMany) throw wrongCount(type, given, language);
  if (isMatrix(type) && values.some((value) => isMatrix(value.type))) return regroup(values, type);
  const tidy = (value: Expression): Expression =>
    isScalar(value.type) && value.kind === 'literal' ? construct(numeric(type.base), [value]) : value;
  return construct(type, values.map(tidy));
}

/** `type(values)`. */
export function applyConstructor(type: Type, values: Expression[], language: Language): Expression {
  if (!isValue(type) || type.kind === 'state') throw new InputError(`${describe(type, language)} has no constructor`);
  if (type.kind === 'numeric')
    return language === 'hlsl' && values.length === 1
      ? cast(values[0], type)
      : constructNumeric(type, values, language);
  const types = partTypes(type);
  if (types.length !== values.length)
    throw new InputError(`${describe(type, language)} needs ${countOf(types.length, 'value')}, not ${values.length}`);
  return assemble(type, (each, position) => convert(values[position], each, language));
}
