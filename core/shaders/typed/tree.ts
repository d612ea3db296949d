import type { Place } from '../../diagnostic.ts';
import type { DeclaredUniform } from '../program.ts';
import type { Member, Type } from './types.ts';

/** The typed tree means what GLSL ES 3.00 means. Every conversion in it is spelled out. */
export interface Variable {
  name: string;
  type: Type;
  /** A `fixed` one keeps its name: it is one of WebGL's own, or one that joins the stages. */
  storage: 'local' | 'global' | 'uniform' | 'fixed';
  place?: Place;
  /** For a parameter. */
  direction?: 'out' | 'inout';
  initial?: Expression;
  /** Its numbers, if they are known and never change. */
  value?: number[];
  isReadOnly?: boolean;
  isUsed?: boolean;
  isWritten?: boolean;
  uniform?: { declared: Omit<DeclaredUniform, 'name' | 'type'>; order: number };
}

export type Expression = { type: Type; operands: Expression[] } & (
  | { kind: 'literal'; value: number }
  | { kind: 'variable'; variable: Variable }
  | { kind: 'prefix' | 'postfix' | 'binary' | 'assignment'; operator: string }
  | { kind: 'conditional' | 'index' }
  /** A `bundle` is a uniform struct or array, made of the separate uniforms that it was taken apart into. */
  | { kind: 'construct' | 'bundle' }
  | { kind: 'member'; member: Member }
  | { kind: 'swizzle'; lanes: number[] }
  | { kind: 'call'; callee: Routine }
  /**
   * GLSL of the compiler's own, as an expression or as statements. `$0` is an operand, `$T` the type of the first,
   * `$R` that of the result and `$B` the bools of its size. `outputs` lists the operands that it assigns to, and
   * `elements` the places in a matrix that it gathers.
   */
  | { kind: 'formula'; name: string; text: string; outputs: number[]; elements?: string[] }
);

export type Statement = { place?: Place } & (
  | { kind: 'declare'; variable: Variable }
  | { kind: 'expression'; value: Expression }
  | { kind: 'block'; body: Statement[] }
  | { kind: 'if'; condition: Expression; body: Statement[]; otherwise: Statement[] }
  | { kind: 'for' | 'while' | 'do'; start: Statement[]; condition?: Expression; step?: Expression; body: Statement[] }
  | { kind: 'switch'; value: Expression; cases: { label?: Expression; body: Statement[] }[] }
  | { kind: 'return'; value?: Expression }
  | { kind: 'break' | 'continue' | 'discard' }
);

export interface Routine {
  name: string;
  result: Type;
  parameters: Variable[];
  body: Statement[];
  place?: Place;
  /** Loop variables that HLSL lets live on behind their loop. They are declared at the top. */
  hoisted?: Set<Variable>;
}
