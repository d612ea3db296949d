import { placeOf, type Token } from '../preprocessor/tokens.ts';
import { Problems } from '../problems.ts';
import type { DeclaredUniform } from '../program.ts';
import type { VariableSyntax } from '../syntax/tree.ts';
import { reference, zero } from '../typed/build.ts';
import { evaluate, numbersOfPart } from '../typed/evaluate.ts';
import type { Expression, Variable } from '../typed/tree.ts';
import { FLOAT, partTypes, type Numeric, type Type } from '../typed/types.ts';
import { checkConstant, checkInitial } from './expressions.ts';
import type { Scope } from './scope.ts';

type Described = Pick<DeclaredUniform, 'sourceName' | 'place' | 'initial' | 'semantic' | 'unit' | 'annotations'>;

function annotationsOf({ annotations = [], states }: VariableSyntax, scope: Scope): DeclaredUniform['annotations'] {
  const entries = annotations.flatMap(({ token, type, initial }): [string, string | number[]][] => {
    if (initial?.kind === 'string') return [[token.text, initial.text]];
    // An annotation is only a hint, so one that makes no sense is left out.
    const value = initial && new Problems().attempt(token, () => evaluate(checkInitial(type, initial, scope)));
    return value ? [[token.text, value]] : [];
  });
  return entries.length > 0 || states ? { ...states, ...Object.fromEntries(entries) } : undefined;
}

/** GLSL lists matrices column by column. */
function byRows(numbers: number[], { size: rows, vectors: columns }: Numeric): number[] {
  return numbers.map((_, index) => {
    const within = index % (rows * columns);
    return numbers[index - within + (within % columns) * rows + Math.floor(within / columns)];
  });
}

function plainUniform(type: Type, described: Described, order: number, { language }: Scope): Variable {
  const element = type.kind === 'array' ? type.element : type;
  const shape = element.kind === 'numeric' ? element : FLOAT;
  const hasColumns = language === 'glsl' && shape.vectors > 1;
  const declared: Omit<DeclaredUniform, 'name' | 'type'> = {
    ...described,
    rows: hasColumns ? shape.size : shape.vectors,
    columns: hasColumns ? shape.vectors : shape.size,
    count: type.kind === 'array' ? type.length : undefined,
    listsRows: (language === 'hlsl' && shape.vectors > 1) || undefined,
    initial: hasColumns && described.initial ? byRows(described.initial, shape) : described.initial,
    unit: element.kind === 'sampler' ? described.unit : undefined,
  };
  const { sourceName: name, place } = described;
  return { name, type, storage: 'uniform', place, isReadOnly: language === 'glsl', uniform: { declared, order } };
}

/** Structs, and arrays of anything but numbers, become a uniform for each part. */
function takeApart(type: Type, described: Described, order: number, scope: Scope): Expression {
  if (type.kind === 'state') return zero(type);
  if (type.kind !== 'struct' && (type.kind !== 'array' || type.element.kind === 'numeric'))
    return reference(plainUniform(type, described, order, scope));
  const { sourceName, initial, unit } = described;
  const types = partTypes(type);
  const operands = types.map((partType, position) => {
    const member = type.kind === 'struct' ? type.members[position] : undefined;
    const own: Described = {
      ...described,
      sourceName: member ? [sourceName, member.name].filter(Boolean).join('.') : `${sourceName}[${position}]`,
      initial: initial && numbersOfPart(type, initial, position),
      semantic: member ? member.syntax.semantic : described.semantic,
      unit: member?.syntax.register ?? (unit === undefined ? undefined : unit + position),
    };
    return takeApart(partType, own, order + position / types.length, scope);
  });
  return { kind: 'bundle', type, operands };
}

export function declareUniform(
  syntax: VariableSyntax,
  { type, initial }: { type: Type; initial?: Expression },
  use: Token,
  scope: Scope,
): Expression {
  const { token, semantic, block } = syntax;
  const place = placeOf(token.file ? token : use);
  const numbers = initial && evaluate(initial);
  if (initial && !numbers) {
    scope.stage.problems.warn(`'${token.text}' is computed, so it cannot be set from outside`, place);
    return reference({ name: token.text, type, storage: 'global', initial, place });
  }
  const binding = syntax.qualifiers.layout.get('binding');
  const described: Described = {
    sourceName: block?.isInstance && type.kind === 'struct' ? '' : token.text,
    place,
    initial: numbers,
    semantic,
    unit: binding ? checkConstant(binding, scope) : syntax.register,
    annotations: annotationsOf(syntax, scope),
  };
  return takeApart(type, described, syntax.order, scope);
}
