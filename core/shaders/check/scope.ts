import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { StageRequest } from '../compile-request.ts';
import type { Conventions } from '../conventions.ts';
import { errorAt, type Token } from '../preprocessor/tokens.ts';
import { blame, type Problems } from '../problems.ts';
import type { StageName } from '../program.ts';
import type { Allowance } from '../runaway.ts';
import type { Language, VariableSyntax } from '../syntax/tree.ts';
import type { Expression, Routine, Variable } from '../typed/tree.ts';
import type { Type } from '../typed/types.ts';
import type { Signature } from './overloads.ts';

/** A variable through which a stage meets the model, the other stage or the picture. */
export interface Gate {
  variable: Variable;
  syntax: VariableSyntax;
}

/** What is known about the stage that is being checked. */
export interface StageContext {
  name: StageName;
  language: Language;
  conventions: Conventions;
  fixedUvs?: StageRequest['fixedUvs'];
  problems: Problems;
  /** The overloads of each name. A body is checked when it is first called. */
  functions: Names<Signature[]>;
  inputs: Gate[];
  outputs: Gate[];
  /** How deep the checker is, through statements, expressions and calls. */
  depth: number;
  /** A declaration or a cast takes a term for each of its vectors. */
  terms: Allowance;
}

/** The function whose body is being checked. */
export interface Enclosing {
  routine: Routine;
  hasReturn: boolean;
  /** The variables of loops that have ended, which HLSL can still name. */
  lingering: Map<string, Expression>;
}

/** A declaration is checked on its first use, and only once. */
type Lazy<Value> = (use: Token) => Value;

export function lazily<Value>(stage: StageContext, token: Token, make: Lazy<Value>): Lazy<Value> {
  let outcome: Lazy<Value> | undefined;
  return (use) => {
    if (outcome) return outcome(use);
    outcome = () => {
      throw errorAt(use, `'${token.text}' depends on itself, and WebGL2 has no recursion`, 'unsupported');
    };
    try {
      const value = deeper(stage, token, () => make(use));
      outcome = () => value;
    } catch (error) {
      outcome = () => {
        throw error;
      };
    }
    return outcome(use);
  };
}

/** Runs a step one level down, and blames `token` for its faults. */
export function deeper<Result>(stage: StageContext, token: Token, step: () => Result): Result {
  stage.depth++;
  try {
    return blame(token, () => {
      enforceLimit(LIMITS.nesting, stage.depth);
      return step();
    });
  } finally {
    stage.depth--;
  }
}

export class Names<Value> {
  private readonly own = new Map<string, Lazy<Value>>();

  constructor(private readonly outer?: Names<Value>) {}

  declare(name: string, value: Lazy<Value>): void {
    if (this.own.has(name)) throw new InputError(`'${name}' is already declared`);
    this.own.set(name, value);
  }

  declareLazily(stage: StageContext, token: Token, make: Lazy<Value>): void {
    this.declare(token.text, lazily(stage, token, make));
  }

  find(use: Token): Value | undefined {
    return this.own.get(use.text)?.(use) ?? this.outer?.find(use);
  }
}

export class Scope {
  readonly global: Scope;
  readonly values: Names<Expression>;
  readonly types: Names<Type>;
  enclosing?: Enclosing;
  canBreak: boolean;
  canContinue: boolean;

  constructor(
    readonly stage: StageContext,
    outer?: Scope,
  ) {
    this.global = outer?.global ?? this;
    this.values = new Names(outer?.values);
    this.types = new Names(outer?.types);
    this.enclosing = outer?.enclosing;
    this.canBreak = outer?.canBreak ?? false;
    this.canContinue = outer?.canContinue ?? false;
  }

  get language(): Language {
    return this.stage.language;
  }

  inner(): Scope {
    return new Scope(this.stage, this);
  }
}
