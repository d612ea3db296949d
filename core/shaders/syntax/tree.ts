import type { Token } from '../preprocessor/tokens.ts';

export type Language = 'hlsl' | 'glsl';

/** HLSL or GLSL as it was written. Each node's token is its name or operator, and is where a message points. */
export type ExpressionSyntax = { token: Token } & (
  | { kind: 'number' | 'name' }
  | { kind: 'string'; text: string }
  | { kind: 'prefix' | 'postfix' | 'member'; operand: ExpressionSyntax }
  | { kind: 'binary' | 'assignment' | 'index'; left: ExpressionSyntax; right: ExpressionSyntax }
  | { kind: 'conditional' | 'call' | 'list'; operands: ExpressionSyntax[] }
  | { kind: 'method'; object: ExpressionSyntax; operands: ExpressionSyntax[] }
  | { kind: 'construct'; type: TypeSyntax; operands: ExpressionSyntax[] }
  | { kind: 'cast'; type: TypeSyntax; operand: ExpressionSyntax }
);

export interface TypeSyntax {
  token: Token;
  /** What stands between `<` and `>`. */
  parameters: string[];
  /** One for each pair of square brackets, outermost first. */
  lengths: (ExpressionSyntax | undefined)[];
}

export interface Qualifiers {
  words: Set<string>;
  layout: Map<string, ExpressionSyntax | undefined>;
}

/** A variable, a parameter, a member or an annotation. */
export interface VariableSyntax {
  kind: 'variable';
  token: Token;
  /** Rises through the source. */
  order: number;
  type: TypeSyntax;
  qualifiers: Qualifiers;
  /** Upper case. */
  semantic?: string;
  register?: number;
  annotations?: VariableSyntax[];
  /** The body of a `sampler_state`. */
  states?: Record<string, string>;
  initial?: ExpressionSyntax;
  /** The GLSL block that it belongs to, or is an instance of. */
  block?: { name: string; isInstance: boolean };
}

export interface FunctionSyntax {
  kind: 'function';
  token: Token;
  /** What it returns, with its semantic. */
  result: VariableSyntax;
  parameters: VariableSyntax[];
  /** Absent in a prototype. */
  body?: StatementSyntax[];
}

export type DeclarationSyntax =
  | VariableSyntax
  | FunctionSyntax
  | { kind: 'struct'; token: Token; members: VariableSyntax[] }
  | { kind: 'typedef'; token: Token; type: TypeSyntax }
  /** Qualifiers alone, as in `layout(triangles) in;`. */
  | { kind: 'defaults'; token: Token; qualifiers: Qualifiers };

export interface CaseSyntax {
  token: Token;
  /** Absent for `default`. */
  label?: ExpressionSyntax;
  body: StatementSyntax[];
}

export type StatementSyntax =
  | DeclarationSyntax
  | ({ token: Token } & (
      | { kind: 'expression'; value: ExpressionSyntax }
      | { kind: 'block'; body: StatementSyntax[] }
      | { kind: 'if'; condition: ExpressionSyntax; body: StatementSyntax[]; otherwise: StatementSyntax[] }
      | {
          kind: 'for' | 'while' | 'do';
          start: StatementSyntax[];
          condition?: ExpressionSyntax;
          step?: ExpressionSyntax;
          body: StatementSyntax[];
        }
      | { kind: 'switch'; value: ExpressionSyntax; cases: CaseSyntax[] }
      | { kind: 'return'; value?: ExpressionSyntax }
      | { kind: 'break' | 'continue' | 'discard' }
    ));
