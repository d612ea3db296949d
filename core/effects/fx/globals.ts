import { checkExpression, checkInitial } from '../../shaders/check/expressions.ts';
import type { Scope } from '../../shaders/check/scope.ts';
import { declareGlobals } from '../../shaders/check/stage.ts';
import { OPENGL } from '../../shaders/conventions.ts';
import { Problems } from '../../shaders/problems.ts';
import type { DeclarationSyntax, ExpressionSyntax, VariableSyntax } from '../../shaders/syntax/tree.ts';
import { evaluate } from '../../shaders/typed/evaluate.ts';
import type { Expression } from '../../shaders/typed/tree.ts';

type Annotated = { annotations?: VariableSyntax[] } | undefined;

const scopeOf = (declarations: DeclarationSyntax[]): Scope =>
  declareGlobals({ name: 'vertex', language: 'hlsl', conventions: OPENGL, problems: new Problems() }, declarations);

/** A file's global variables as they are before anything sets them, which is how states and annotations see them. */
export class Globals {
  readonly variables: Map<string, VariableSyntax>;
  private readonly scope: Scope;
  private readonly liveScope: Scope;

  constructor(declarations: DeclarationSyntax[]) {
    const variables = declarations.filter((syntax) => syntax.kind === 'variable');
    this.variables = new Map(variables.map((variable) => [variable.token.text, variable]));
    const frozen = declarations.map((syntax) =>
      syntax.kind === 'variable'
        ? { ...syntax, qualifiers: { ...syntax.qualifiers, words: new Set(['static', 'const']) } }
        : syntax,
    );
    [this.scope, this.liveScope] = [scopeOf(frozen), scopeOf(declarations)];
  }

  /** Undefined for what is not a constant. */
  numbers(syntax: ExpressionSyntax): number[] | undefined {
    if (syntax.kind === 'list') return syntax.operands.flatMap((item) => this.numbers(item) ?? 0);
    return this.constant(() => checkExpression(syntax, this.scope));
  }

  /** With its uniforms as uniforms. It throws for what makes no sense. */
  check(syntax: ExpressionSyntax): Expression {
    return checkExpression(syntax, this.liveScope);
  }

  initialOf(variable?: VariableSyntax): number[] | undefined {
    const initial = variable?.initial;
    return initial && this.constant(() => checkInitial(variable.type, initial, this.scope));
  }

  private constant(check: () => Expression): number[] | undefined {
    return new Problems().attempt({ file: '' }, () => evaluate(check()));
  }
}

/** The first of the annotations with these lower-case names that there is. */
export function annotationOf(owner: Annotated, ...names: string[]): VariableSyntax | undefined {
  return names.flatMap((name) => owner?.annotations?.filter(({ token }) => token.text.toLowerCase() === name) ?? [])[0];
}

export function noteOf(owner: Annotated, ...names: string[]): string | undefined {
  const value = annotationOf(owner, ...names)?.initial;
  return value?.kind === 'string' ? value.text : undefined;
}
