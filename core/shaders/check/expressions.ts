import { InputError } from '../../diagnostic.ts';
import type { Token } from '../preprocessor/tokens.ts';
import { blame, unsupported } from '../problems.ts';
import type { ExpressionSyntax, Language, TypeSyntax } from '../syntax/tree.ts';
import { literal } from '../typed/build.ts';
import { evaluate } from '../typed/evaluate.ts';
import type { Expression } from '../typed/tree.ts';
import { builtInType } from '../typed/type-names.ts';
import {
  BOOL,
  FLOAT,
  INT,
  isScalar,
  isValue,
  numeric,
  partTypes,
  scalarCount,
  vectorCount,
  withinLimits,
  type Type,
} from '../typed/types.ts';
import { accessIndex, accessMember } from './access.ts';
import { checkCall, checkMethod } from './calls.ts';
import { applyConstructor, totalScalars, wrongCount } from './constructors.ts';
import { cast, convert, regroup } from './convert.ts';
import { applyAssignment, applyBinary, applyConditional, applyUnary } from './operators.ts';
import { deeper, type Scope } from './scope.ts';

const BEYOND_WEBGL = /^gl_(?:PrimitiveID\w*|Sample\w+|Layer|ViewportIndex|in|out|Tess\w+|\w*InvocationID)$/;

function readNumber(written: string, language: Language): Expression {
  const text = written.toLowerCase();
  const whole = /^(0x[\da-f]+|0[0-7]*|[1-9]\d*)([ul]*)$/.exec(text);
  if (whole) {
    const value = Number(whole[1].replace(/^0(?=\d)/, '0o'));
    if (value >= 2 ** 32) {
      if (language === 'hlsl') return literal(FLOAT, value);
      throw new InputError(`${written} does not fit in 32 bits`);
    }
    const isUnsigned = whole[2].includes('u') || (language === 'hlsl' && value >= 2 ** 31);
    return literal(isUnsigned ? numeric('uint') : INT, value);
  }
  const real = /^((?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)(lf|[fhlx]?)$/.exec(text);
  if (!real) throw new InputError(`${written} is not a number`);
  if (real[2] === 'lf') throw unsupported(`doubles (${written})`);
  return literal(FLOAT, Number(real[1]));
}

function readName(token: Token, scope: Scope): Expression {
  if (token.text === 'true' || token.text === 'false') return literal(BOOL, Number(token.text === 'true'));
  const { enclosing } = scope;
  const declared = scope.values.find(token);
  const found = declared ?? enclosing?.lingering.get(token.text);
  if (!found && BEYOND_WEBGL.test(token.text)) throw unsupported(token.text);
  if (!found) throw new InputError(`'${token.text}' is not declared`);
  if (found.kind !== 'variable') return found;
  found.variable.isUsed = true;
  if (enclosing && !declared) (enclosing.routine.hoisted ??= new Set()).add(found.variable);
  return found;
}

function checkNode(syntax: ExpressionSyntax, scope: Scope): Expression {
  const { language } = scope;
  const { text } = syntax.token;
  const check = (operand: ExpressionSyntax): Expression => checkExpression(operand, scope);
  switch (syntax.kind) {
    case 'number':
      return readNumber(text, language);
    case 'name':
      return readName(syntax.token, scope);
    case 'prefix':
    case 'postfix':
      return applyUnary(syntax.kind, text, check(syntax.operand), language);
    case 'member':
      return accessMember(check(syntax.operand), text, language);
    case 'index':
      return accessIndex(check(syntax.left), check(syntax.right), language);
    case 'binary':
      return applyBinary(text, check(syntax.left), check(syntax.right), language);
    case 'assignment':
      return applyAssignment(text, check(syntax.left), check(syntax.right), language);
    case 'conditional':
      return applyConditional(syntax.operands.map(check), language);
    case 'call':
      return checkCall(syntax.token, syntax.operands.map(check), scope);
    case 'method':
      return checkMethod(syntax.token, check(syntax.object), syntax.operands.map(check), scope);
    case 'construct': {
      const type = resolveType(syntax.type, scope, () => syntax.operands.length);
      return applyConstructor(type, syntax.operands.map(check), language);
    }
    case 'cast': {
      const [value, type] = [check(syntax.operand), resolveType(syntax.type, scope)];
      scope.stage.terms.spend(vectorCount(type), syntax.token);
      return cast(value, type);
    }
    default:
      throw new InputError(`a ${syntax.kind === 'list' ? 'list in braces' : 'string'} cannot stand here`);
  }
}

export function checkExpression(syntax: ExpressionSyntax, scope: Scope): Expression {
  return deeper(scope.stage, syntax.token, () => checkNode(syntax, scope));
}

export function checkAs(type: Type, syntax: ExpressionSyntax, scope: Scope): Expression {
  return blame(syntax.token, () => convert(checkExpression(syntax, scope), type, scope.language));
}

export function checkConstant(syntax: ExpressionSyntax, scope: Scope): number {
  const value = checkExpression(syntax, scope);
  return blame(syntax.token, () => {
    const [number = NaN] = (isScalar(value.type) && evaluate(value)) || [];
    if (!Number.isInteger(number)) throw new InputError('this must be a constant whole number');
    return number;
  });
}

/** `inferLength` fills in empty brackets. */
export function resolveType(syntax: TypeSyntax, scope: Scope, inferLength?: (element: Type) => number): Type {
  return blame(syntax.token, () => {
    const named = scope.types.find(syntax.token) ?? builtInType(syntax.token.text, scope.language, syntax.parameters);
    return syntax.lengths.reduceRight<Type>((element, written) => {
      if (element.kind === 'void') throw new InputError('an array cannot be of void');
      const length = written ? checkConstant(written, scope) : inferLength?.(element);
      if (!length || length < 0) throw new InputError('an array needs a length of 1 or more');
      return withinLimits({ kind: 'array', element, length });
    }, named);
  });
}

function flattenList(syntax: ExpressionSyntax, scope: Scope): Expression[] {
  if (syntax.kind === 'list') return syntax.operands.flatMap((item) => flattenList(item, scope));
  const value = checkExpression(syntax, scope);
  if (!isValue(value.type)) throw new InputError('a list in braces can hold only numbers');
  return [value];
}

/** GLSL's braces follow the type's own structure. */
function checkStructured(type: Type, syntax: ExpressionSyntax, scope: Scope): Expression {
  if (syntax.kind !== 'list') return checkAs(type, syntax, scope);
  const types = partTypes(type);
  const values = syntax.operands.map((item, index) => checkStructured(types[index] ?? type, item, scope));
  return applyConstructor(type, values, scope.language);
}

/** The value behind the `=` of a declaration, which also gives an array with empty brackets its length. */
export function checkInitial(declared: TypeSyntax, syntax: ExpressionSyntax, scope: Scope): Expression {
  return blame(syntax.token, () => {
    if (syntax.kind !== 'list') {
      const value = checkExpression(syntax, scope);
      const type = resolveType(declared, scope, () => partTypes(value.type).length);
      return convert(value, type, scope.language);
    }
    if (scope.language === 'glsl')
      return checkStructured(
        resolveType(declared, scope, () => syntax.operands.length),
        syntax,
        scope,
      );
    const values = flattenList(syntax, scope);
    const given = totalScalars(values);
    const type = resolveType(declared, scope, (element) => Math.ceil(given / scalarCount(element)));
    if (given !== scalarCount(type)) throw wrongCount(type, given, scope.language);
    return regroup(values, type);
  });
}
