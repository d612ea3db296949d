import { InputError } from '../../diagnostic.ts';
import { errorAt, placeOf } from '../preprocessor/tokens.ts';
import type { CaseSyntax, ExpressionSyntax, StatementSyntax } from '../syntax/tree.ts';
import { formula, isPure, literal, perform, reference } from '../typed/build.ts';
import { evaluate } from '../typed/evaluate.ts';
import type { Expression, Statement } from '../typed/tree.ts';
import { BOOL, FLOAT, INT, numeric } from '../typed/types.ts';
import { convert } from './convert.ts';
import { checkAs, checkConstant, checkExpression } from './expressions.ts';
import { deeper, type Scope } from './scope.ts';
import { declareLocal, declareType } from './variables.ts';

type Of<Kind> = StatementSyntax & { kind: Kind };

/** A fault in a condition should not hide those in the body. */
function checkCondition(syntax: ExpressionSyntax, scope: Scope): Expression {
  return scope.stage.problems.attempt(syntax.token, () => checkAs(BOOL, syntax, scope)) ?? literal(BOOL, 0);
}

function checkEffects(syntax: ExpressionSyntax, scope: Scope): Statement[] {
  if (syntax.kind === 'binary' && syntax.token.text === ',')
    return deeper(scope.stage, syntax.token, () =>
      [syntax.left, syntax.right].flatMap((side) => checkEffects(side, scope)),
    );
  const value = checkExpression(syntax, scope);
  return isPure(value) ? [] : [perform(value)];
}

/** A step that its game would have set may be 0, and would hang the GPU. It then takes the counter past any bound. */
function neverStalling(step: Expression): Expression {
  if (step.kind !== 'assignment' || step.type !== FLOAT || !['+=', '-='].includes(step.operator)) return step;
  const [counter, amount] = step.operands;
  if (evaluate(amount)) return step;
  return { ...step, operands: [counter, formula('stride', FLOAT, 'return $0 == 0.0 ? 1e30 : $0;', [amount])] };
}

function checkLoop(syntax: Of<'for' | 'while' | 'do'>, outer: Scope): Statement {
  const scope = outer.inner();
  const start = checkStatements(syntax.start, scope);
  const condition = syntax.condition && checkCondition(syntax.condition, scope);
  const written = syntax.step && checkExpression(syntax.step, scope);
  const isBounded = condition?.kind === 'binary' && /^[<>]=?$/.test(condition.operator);
  const step = written && isBounded && scope.language === 'hlsl' ? neverStalling(written) : written;
  scope.canBreak = scope.canContinue = true;
  const body = checkStatements(syntax.body, scope.inner());
  for (const statement of scope.language === 'hlsl' ? start : [])
    if (statement.kind === 'declare')
      scope.enclosing?.lingering.set(statement.variable.name, reference(statement.variable));
  return { kind: syntax.kind, start, condition, step, body };
}

function checkSwitch(syntax: Of<'switch'>, outer: Scope): Statement {
  const given = checkExpression(syntax.value, outer);
  const value = given.type === numeric('uint') ? given : convert(given, INT, outer.language);
  const scope = outer.inner();
  scope.canBreak = true;
  const seen = new Set<number | undefined>();
  const checkCase = ({ token, label, body }: CaseSyntax): { label?: Expression; body: Statement[] } => {
    const number = label && checkConstant(label, scope) | 0;
    if (seen.has(number)) throw errorAt(token, 'this switch already has that case');
    seen.add(number);
    return {
      label: number === undefined ? undefined : literal(value.type, number),
      body: checkStatements(body, scope),
    };
  };
  const cases = syntax.cases.map(checkCase);
  const last = cases.at(-1);
  if (!last) return perform(value);
  if (last.body.at(-1)?.kind !== 'break') last.body.push({ kind: 'break' });
  return { kind: 'switch', value, cases };
}

function checkReturn({ value }: Of<'return'>, scope: Scope): Statement[] {
  const result = scope.enclosing?.routine.result;
  if (scope.enclosing) scope.enclosing.hasReturn = true;
  if (result && result.kind !== 'void') {
    if (!value) throw new InputError('this function must return a value');
    return [{ kind: 'return', value: checkAs(result, value, scope) }];
  }
  const effect = value && checkExpression(value, scope);
  if (effect && effect.type.kind !== 'void') throw new InputError('a void function cannot return a value');
  return [...(effect ? [perform(effect)] : []), { kind: 'return' }];
}

function checkStatement(syntax: StatementSyntax, scope: Scope): Statement[] {
  switch (syntax.kind) {
    case 'variable':
      return declareLocal(syntax, scope);
    case 'struct':
    case 'typedef':
      declareType(syntax, scope);
      return [];
    case 'function':
    case 'defaults':
      return [];
    case 'expression':
      return checkEffects(syntax.value, scope);
    case 'block':
      return [{ kind: 'block', body: checkStatements(syntax.body, scope.inner()) }];
    case 'if': {
      const condition = checkCondition(syntax.condition, scope);
      const [body, otherwise] = [syntax.body, syntax.otherwise].map((branch) => checkStatements(branch, scope.inner()));
      return [{ kind: 'if', condition, body, otherwise }];
    }
    case 'for':
    case 'while':
    case 'do':
      return [checkLoop(syntax, scope)];
    case 'switch':
      return [checkSwitch(syntax, scope)];
    case 'return':
      return checkReturn(syntax, scope);
    default: {
      const isAllowed = {
        break: scope.canBreak,
        continue: scope.canContinue,
        discard: scope.stage.name === 'fragment',
      };
      const where = syntax.kind === 'discard' ? 'a fragment shader' : 'a loop';
      if (!isAllowed[syntax.kind]) throw new InputError(`'${syntax.kind}' can stand only in ${where}`);
      return [{ kind: syntax.kind }];
    }
  }
}

/** `sampler s; s = other;` becomes `sampler s = other;`, since a local sampler is only another name for its value. */
function withSamplersGiven(list: StatementSyntax[]): StatementSyntax[] {
  const joined: StatementSyntax[] = [];
  for (const syntax of list) {
    const last = joined.at(-1);
    const isWaiting = last?.kind === 'variable' && !last.initial && /^(sampler|texture)/i.test(last.type.token.text);
    const value = syntax.kind === 'expression' && syntax.value.token.text === '=' ? syntax.value : undefined;
    if (
      isWaiting &&
      value?.kind === 'assignment' &&
      value.left.kind === 'name' &&
      value.left.token.text === last.token.text
    )
      joined[joined.length - 1] = { ...last, initial: value.right };
    else joined.push(syntax);
  }
  return joined;
}

export function checkStatements(list: StatementSyntax[], scope: Scope): Statement[] {
  const { stage } = scope;
  return withSamplersGiven(list).flatMap((syntax) => {
    const { token } = syntax;
    const statements = stage.problems.attempt(token, () => deeper(stage, token, () => checkStatement(syntax, scope)));
    for (const statement of statements ?? []) statement.place = placeOf(token);
    return statements ?? [];
  });
}
