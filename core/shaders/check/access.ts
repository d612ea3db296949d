import { InputError } from '../../diagnostic.ts';
import type { Language } from '../syntax/tree.ts';
import { construct, formula, member, part, swizzle } from '../typed/build.ts';
import { evaluate } from '../typed/evaluate.ts';
import type { Expression } from '../typed/tree.ts';
import { describe } from '../typed/type-names.ts';
import { hasSampler, INT, isMatrix, isScalar, numeric, partTypes, type Numeric } from '../typed/types.ts';
import { convert } from './convert.ts';

const LANE_SETS = ['xyzw', 'rgba', 'stpq'];

function vectorSwizzle(vector: Expression, type: Numeric, name: string): Expression | undefined {
  const letters = LANE_SETS.find((set) => set.includes(name[0])) ?? '';
  const lanes = name.split('').map((letter) => letters.indexOf(letter));
  const isValid = lanes.length <= 4 && lanes.every((lane) => lane >= 0 && lane < type.size);
  return isValid ? swizzle(vector, type, lanes) : undefined;
}

/** `_m00_m11` counts from 0, and `_11_22` from 1. */
function matrixSwizzle(matrix: Expression, type: Numeric, name: string): Expression | undefined {
  if (!/^(?:_m[0-3]{2}|_[1-4]{2}){1,4}$/.test(name)) return undefined;
  const elements = [...name.matchAll(/(m?)(\d)(\d)/g)].map(([, m, ...at]) =>
    at.map((digit) => Number(digit) - Number(!m)),
  );
  if (elements.some(([row, column]) => row >= type.vectors || column >= type.size)) return undefined;
  const [[firstRow]] = elements;
  const columns = elements.map(([, column]) => column);
  if (elements.every(([row]) => row === firstRow))
    return swizzle(part(matrix, firstRow), numeric('float', type.size), columns);
  const listed = elements.map(([row, column]) => `$0[${row}][${column}]`);
  return {
    ...formula('elements', numeric('float', listed.length), `$R(${listed.join(', ')})`, [matrix]),
    elements: listed,
  };
}

function findMember(object: Expression, name: string, language: Language): Expression | undefined {
  const { type } = object;
  if (type.kind === 'struct') {
    const chosen = type.members.find((each) => each.name === name);
    return chosen && member(object, chosen);
  }
  if (type.kind !== 'numeric') return undefined;
  if (!isMatrix(type)) return vectorSwizzle(object, type, name);
  return language === 'hlsl' ? matrixSwizzle(object, type, name) : undefined;
}

export function accessMember(object: Expression, name: string, language: Language): Expression {
  const found = findMember(object, name, language);
  if (!found) throw new InputError(`${describe(object.type, language)} has no '${name}'`);
  return found;
}

export function accessIndex(whole: Expression, index: Expression, language: Language): Expression {
  const { type } = whole;
  if (type.kind === 'sampler' && language === 'hlsl')
    return formula('load', numeric('float', 4), 'texelFetch($0, $1, 0)', [
      convert(whole, { kind: 'sampler', shape: '2D' }, language),
      convert(index, numeric('int', 2), language),
    ]);
  if (type.kind !== 'array' && (type.kind !== 'numeric' || (isScalar(type) && language === 'glsl')))
    throw new InputError(`${describe(type, language)} cannot be indexed`);
  const position = index.type === numeric('uint') ? construct(INT, [index]) : convert(index, INT, language);
  if (isScalar(type)) return whole;
  const [element, length] =
    type.kind === 'array' ? [type.element, type.length] : [partTypes(type)[0], partTypes(type).length];
  const [known] = evaluate(position) ?? [];
  if (known < 0 || known >= length) throw new InputError(`${describe(type, language)} has no item ${known}`);
  if (known !== undefined && (whole.kind === 'bundle' || position.kind === 'literal' || hasSampler(type)))
    return part(whole, known);
  if (element.kind === 'sampler') throw new InputError('WebGL2 can index an array of samplers only with a constant');
  return { kind: 'index', type: element, operands: [whole, position] };
}
