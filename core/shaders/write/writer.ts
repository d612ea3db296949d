import { InputError } from '../../diagnostic.ts';
import { getOrInsert } from '../../memoize.ts';
import type { GeneratedShader } from '../program.ts';
import { zero } from '../typed/build.ts';
import type { Expression, Routine, Statement, Variable } from '../typed/tree.ts';
import { glslName } from '../typed/type-names.ts';
import { hasSampler, type Member, type Struct, type Type } from '../typed/types.ts';
import { Budget } from './budget.ts';
import { LEVELS, writeExpression } from './expressions.ts';
import { Namer } from './names.ts';
import { braced, writeStatements, type Line } from './statements.ts';
import { samplerType, type UniformTable } from './uniform-table.ts';
import { Usage } from './usage.ts';

const HEADER = ['float', 'int', 'sampler2D', 'sampler3D', 'samplerCube'].map((type) => `precision highp ${type};`);

const plain = (texts: string[]): Line[] => texts.map((text) => ({ text }));

/** Writes one stage as GLSL ES 3.00. Each declaration is written when something first needs it. */
export class Writer {
  private readonly structLines: Line[] = [];
  private readonly uniformLines: Line[] = [];
  private readonly globalLines: Line[] = [];
  private readonly functions: Line[][] = [];
  /** GLSL ES gives a global only a constant value, so `main` begins by computing the others. */
  private readonly setUp: Line[] = [];
  private readonly names = new Map<Variable | Routine | Struct | Member | string, string>();
  private readonly constants = new Set<Variable>();
  readonly namer: Namer;
  readonly budget = new Budget();
  readonly usage = new Usage();
  current: { routine?: Routine; firstScope: number; avoided?: Set<string> };

  constructor(
    private readonly uniforms: UniformTable,
    taken: string[],
    /** Only `main` reads these, so the locals of other functions may hide them. */
    private readonly attributes: Set<string>,
  ) {
    this.namer = new Namer(taken);
    this.current = { firstScope: 1, avoided: attributes };
  }

  /** `gates` declares the stage's inputs and outputs, and `ending` closes `main`. */
  shader(gates: string[], body: Statement[], ending: string[]): GeneratedShader {
    const lines = this.namer.scoped(() => writeStatements(body, this));
    const main = braced('void main()', [...this.setUp, ...lines, ...plain(ending)]);
    const declarations = [this.structLines, this.uniformLines, plain(gates), this.globalLines];
    const all = [plain(['#version 300 es', ...HEADER]), ...declarations, ...this.functions, main]
      .filter((section) => section.length > 0)
      .flatMap((section) => [...section, { text: '' }]);
    return {
      text: all.map(({ text }) => text).join('\n'),
      origins: all.map(({ place }) => (place?.file ? place : null)),
    };
  }

  /** In brackets if it binds less tightly than `lowest`. */
  expression(expression: Expression, lowest = LEVELS.sequence): string {
    this.usage.note(expression);
    const [text, level] = this.budget.at(undefined, () => writeExpression(expression, this));
    return level < lowest ? `(${text})` : text;
  }

  type(type: Type): string {
    if (type.kind === 'numeric') return glslName(type);
    if (type.kind === 'sampler') return samplerType(type);
    if (type.kind === 'array') return `${this.item(type.element)}[${type.length}]`;
    if (type.kind === 'struct') return this.named(type, () => this.struct(type));
    return type.kind === 'void' ? 'void' : 'int';
  }

  /** The type of an array's items. GLSL ES 3.00 has no arrays of arrays, so an inner one is wrapped in a struct. */
  item(type: Type): string {
    const name = this.type(type);
    if (type.kind !== 'array') return name;
    return this.named(name, () => this.addStruct(`${name}row`, [this.declarator(type, 'items')]));
  }

  constructed(type: Type): string {
    if (hasSampler(type))
      throw new InputError(
        'a struct or an array that holds samplers cannot be used as a whole here',
        this.budget.place,
      );
    return this.type(type);
  }

  member(owner: Type, member: Member): string {
    this.type(owner);
    return this.names.get(member) ?? '';
  }

  variable(variable: Variable): string {
    if (variable.storage === 'fixed') return variable.name;
    return this.named(variable, () =>
      this.budget.at(variable.place, () => (variable.uniform ? this.uniform(variable) : this.global(variable))),
    );
  }

  declareLocal(variable: Variable): string {
    const value = this.expression(variable.initial ?? zero(variable.type), LEVELS.assignment);
    if (this.current.routine?.hoisted?.has(variable)) return `${this.variable(variable)} = ${value};`;
    return `${this.constness(variable)}${this.local(variable)} = ${value};`;
  }

  /** GLSL leaves what is never set undefined. */
  private zeroed(target: string, { type, place }: Variable): Line {
    return { text: `${target} = ${this.expression(zero(type))};`, place };
  }

  routine(routine: Routine): string {
    this.budget.call(routine, () => this.define(routine));
    return this.names.get(routine) ?? '';
  }

  private define(routine: Routine): void {
    const caller = this.current;
    const name = this.named(routine, () => this.globalName(routine.name));
    const result = this.type(routine.result);
    this.current = { routine, firstScope: this.namer.depth };
    this.namer.scoped(() => {
      const parameters = routine.parameters.map((each) => `${each.direction ?? ''} ${this.local(each)}`.trimStart());
      const hoisted = [...(routine.hoisted ?? [])].map((each) => this.zeroed(this.local(each), each));
      const outputs = routine.parameters.filter(({ direction }) => direction === 'out');
      const body = [
        ...outputs.map((each) => this.zeroed(this.variable(each), each)),
        ...hoisted,
        ...writeStatements(routine.body, this),
      ];
      this.functions.push(braced(`${result} ${name}(${parameters.join(', ')})`, body, routine.place));
    });
    this.current = caller;
  }

  /** A function of the compiler's own, written once however often it is asked for. */
  helper(wanted: string, result: string, parameters: string, statements: string[]): string {
    return this.named([result, parameters, ...statements].join('\n'), () => {
      const name = this.globalName(wanted);
      this.functions.push(braced(`${result} ${name}(${parameters})`, plain(statements)));
      return name;
    });
  }

  private globalName(wanted: string): string {
    return this.namer.global(wanted, this.attributes);
  }

  private named(key: Variable | Routine | Struct | string, declare: () => string): string {
    return getOrInsert(this.names, key, declare);
  }

  private declarator(type: Type, name: string): string {
    return type.kind === 'array' ? `${this.item(type.element)} ${name}[${type.length}]` : `${this.type(type)} ${name}`;
  }

  private local(variable: Variable): string {
    this.type(variable.type);
    return this.declarator(
      variable.type,
      this.named(variable, () => this.namer.local(variable.name, this.current.firstScope, this.current.avoided)),
    );
  }

  private struct(struct: Struct): string {
    const memberNamer = new Namer();
    const members = struct.members.map((member) => {
      const name = memberNamer.global(member.name);
      this.names.set(member, name);
      return this.declarator(member.type, name);
    });
    return this.addStruct(struct.name, members);
  }

  private addStruct(wanted: string, members: string[]): string {
    const name = this.globalName(wanted);
    const body = members.map((member) => ({ text: `${member};` }));
    for (const line of braced(`struct ${name}`, body, undefined, ';')) this.structLines.push(line);
    return name;
  }

  private isConstant(expression: Expression): boolean {
    if (expression.kind === 'variable') return this.constants.has(expression.variable);
    if (expression.kind === 'formula' || expression.kind === 'call' || expression.kind === 'assignment') return false;
    if (expression.kind === 'binary' && expression.operator === ',') return false;
    return expression.operands.every((operand) => this.isConstant(operand));
  }

  private constness(variable: Variable): string {
    if (!variable.value || !variable.initial || !this.isConstant(variable.initial)) return '';
    this.constants.add(variable);
    return 'const ';
  }

  private global(variable: Variable): string {
    const { type, initial = zero(type), place } = variable;
    const value = this.expression(initial, LEVELS.assignment);
    const name = this.globalName(variable.name);
    const isInline = this.isConstant(initial);
    const text = `${this.constness(variable)}${this.declarator(type, name)}${isInline ? ` = ${value}` : ''};`;
    this.globalLines.push({ text, place });
    if (!isInline) this.setUp.push({ text: `${name} = ${value};`, place });
    return name;
  }

  /** HLSL may assign to a uniform, and then works on a copy of it. */
  private uniform(variable: Variable): string {
    const { type, place } = variable;
    const name = this.uniforms.add(variable, this.namer);
    this.uniformLines.push({ text: `uniform ${this.declarator(type, name)};`, place });
    if (!variable.isWritten) return name;
    const copy = this.globalName(`${name}_copy`);
    this.globalLines.push({ text: `${this.declarator(type, copy)};`, place });
    this.setUp.push({ text: `${copy} = ${name};`, place });
    return copy;
  }
}
