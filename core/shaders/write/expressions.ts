import { PRECEDENCE } from '../precedence.ts';
import { formula as formulaOf } from '../typed/build.ts';
import { evaluate } from '../typed/evaluate.ts';
import type { Expression } from '../typed/tree.ts';
import { isMatrix, partTypes, withBase, type Base, type Type } from '../typed/types.ts';
import type { Writer } from './writer.ts';

/** These continue the levels of `PRECEDENCE` in both directions. */
export const LEVELS = { sequence: -2, assignment: -1, conditional: 0, prefix: 20, postfix: 21 };

type Written = [text: string, level: number];
type Formula = Expression & { kind: 'formula' };

const LARGEST_FLOAT = 3.402823466e38;
const PARAMETERS = 'abcde';

function writeLiteral(type: Type, value: number): string {
  const base = type.kind === 'numeric' ? type.base : 'int';
  if (base === 'bool') return String(Boolean(value));
  if (base !== 'float') return base === 'uint' ? `${value}u` : String(value);
  const text = String(Math.max(-LARGEST_FLOAT, Math.min(value, LARGEST_FLOAT)));
  return /[.e]/.test(text) ? text : `${text}.0`;
}

/** It is a name or a call, perhaps with a swizzle, and so needs no brackets. */
function isPrimary(text: string): boolean {
  const outer = text.replace(/\([^()]*\)/g, '');
  return outer === text ? /^[\w$.]+$/.test(text) : isPrimary(outer);
}

function withTypes({ text, type, operands }: Formula, writer: Writer): string {
  const bools = type.kind === 'numeric' ? withBase(type, 'bool') : type;
  const types: Record<string, Type> = { $R: type, $T: operands[0]?.type, $B: bools };
  return text.replace(/\$[RTB]/g, (letter) => writer.type(types[letter]));
}

function writeHelper(formula: Formula, writer: Writer): string {
  const text = withTypes(formula, writer).replace(/\$(\d)/g, (_, index: string) => PARAMETERS[Number(index)]);
  const parameters = formula.operands.map(
    ({ type }, index) => `${formula.outputs.includes(index) ? 'inout ' : ''}${writer.type(type)} ${PARAMETERS[index]}`,
  );
  const statements = text.includes(';') ? text.split(/(?<=;) /) : [`return ${text};`];
  return writer.helper(formula.name.replace('.', ''), writer.type(formula.type), parameters.join(', '), statements);
}

/** A formula that would repeat an operand, or that has statements, becomes a function. */
function writeFormula(formula: Formula, writer: Writer): Written {
  const uses = formula.text.match(/\$\d/g) ?? [];
  if (formula.text.includes(';') || new Set(uses).size < uses.length)
    return [writeCall(writeHelper(formula, writer), formula.operands, writer), LEVELS.postfix];
  const text = withTypes(formula, writer).replace(/\$(\d)/g, (_, index: string, at: number, whole: string) => {
    const isArgument = /(?:\(|, )$/.test(whole.slice(0, at)) && ',)'.includes(whole[at + 2] ?? ' ');
    return writer.expression(formula.operands[Number(index)], isArgument ? LEVELS.assignment : LEVELS.postfix);
  });
  return [text, isPrimary(formula.text) ? LEVELS.postfix : LEVELS.conditional];
}

function writeCall(name: string, operands: Expression[], writer: Writer): string {
  return `${name}(${operands.map((operand) => writer.expression(operand, LEVELS.assignment)).join(', ')})`;
}

const hasBase = (type: Type, base: Base): boolean => type.kind === 'numeric' && type.base === base;

/** GLSL leaves open what a negative float becomes as a uint. */
function notNegative(value: Expression): Expression {
  return hasBase(value.type, 'float') && !isMatrix(value.type)
    ? formulaOf('max', value.type, 'max($0, 0.0)', [value])
    : value;
}

/** Outside a browser, an index out of range may read or write anything. */
function writeIndex([{ type }, index]: Expression[], writer: Writer): string {
  const text = writer.expression(index, LEVELS.assignment);
  const length = type.kind === 'array' ? type.length : partTypes(type).length;
  return evaluate(index) ? text : `clamp(${text}, 0, ${length - 1})`;
}

function writeConstructor({ type, operands }: Expression, writer: Writer): string {
  const name = writer.constructed(type);
  if (hasBase(type, 'uint')) return writeCall(name, operands.map(notNegative), writer);
  if (type.kind !== 'array' || type.element.kind !== 'array') return writeCall(name, operands, writer);
  const wrapper = writer.item(type.element);
  return `${name}(${operands.map((row) => writeCall(wrapper, [row], writer)).join(', ')})`;
}

export function writeExpression(expression: Expression, writer: Writer): Written {
  const { type, operands } = expression;
  const operand = (index: number, level: number): string => writer.expression(operands[index], level);
  switch (expression.kind) {
    case 'literal':
      return [writeLiteral(type, expression.value), expression.value < 0 ? LEVELS.prefix : LEVELS.postfix];
    case 'variable':
      return [writer.variable(expression.variable), LEVELS.postfix];
    case 'prefix':
      return [expression.operator + operand(0, LEVELS.postfix), LEVELS.prefix];
    case 'postfix':
      return [operand(0, LEVELS.postfix) + expression.operator, LEVELS.prefix];
    case 'binary': {
      const level = PRECEDENCE.get(expression.operator) ?? LEVELS.sequence;
      const operator = expression.operator === ',' ? ',' : ` ${expression.operator}`;
      return [`${operand(0, level)}${operator} ${operand(1, level + 1)}`, level];
    }
    case 'assignment':
      return [
        `${operand(0, LEVELS.prefix)} ${expression.operator} ${operand(1, LEVELS.assignment)}`,
        LEVELS.assignment,
      ];
    case 'conditional':
      return [`${operand(0, 1)} ? ${operand(1, 1)} : ${operand(2, LEVELS.conditional)}`, LEVELS.conditional];
    case 'index':
      return [
        `${operand(0, LEVELS.postfix)}[${writeIndex(operands, writer)}]${type.kind === 'array' ? '.items' : ''}`,
        LEVELS.postfix,
      ];
    case 'member':
      return [`${operand(0, LEVELS.postfix)}.${writer.member(operands[0].type, expression.member)}`, LEVELS.postfix];
    case 'swizzle':
      return [`${operand(0, LEVELS.postfix)}.${expression.lanes.map((lane) => 'xyzw'[lane]).join('')}`, LEVELS.postfix];
    case 'call':
      return [writeCall(writer.routine(expression.callee), operands, writer), LEVELS.postfix];
    case 'formula':
      return writeFormula(expression, writer);
    default:
      return [writeConstructor(expression, writer), LEVELS.postfix];
  }
}
