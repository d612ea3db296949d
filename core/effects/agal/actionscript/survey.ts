import { Allowance } from '../../../shaders/runaway.ts';
import { EFFECT_LIMITS } from '../../limits.ts';
import { evaluate, type Scope } from './expressions.ts';
import type { Outline, Routine, Statement } from './statements.ts';
import type { Token } from './tokens.ts';
import { concatenate, saidOf, term, textAt, type Value } from './values.ts';

/** A call to something outside the file. */
export interface Call {
  /** A dotted path. */
  name: string;
  values: Value[];
  at: number;
}

const DEEPEST_CALL = 8;
/** Starling's way to write a `tex`, which takes a result, coordinates and the number of a sampler. */
const STARLING_TEX = /(^|\.)(tex|createAGALTexOperation)$/;

function isMissingTest(condition: readonly Token[]): boolean {
  return /^![\w.]*(program|shader)|(program|shader)\w{0,80}===?null$/i.test(condition.map(({ text }) => text).join(''));
}

const snapshot = (value: Value): Value => (value.kind === 'list' ? { kind: 'list', items: [...value.items] } : value);

/**
 * Reads a file from top to bottom for the constants in it, and runs nothing. At each condition that the file does not
 * settle it takes the side that it was told to, so two surveys between them see most of a program's variants.
 */
export class Survey implements Scope {
  readonly calls: Call[] = [];
  /** What variables were left holding, and what functions gave, by their names. */
  readonly results: { name: string; value: Value }[] = [];
  readonly fields = new Map<string, Value>();
  private locals = this.fields;
  private readonly routines: Map<string, Routine>;
  private readonly entered = new Set<Routine>();
  private readonly stack: Routine[] = [];
  private readonly steps = new Allowance(EFFECT_LIMITS.actionScriptSteps);

  constructor(
    { fields, routines }: Outline,
    private readonly side: boolean,
  ) {
    const readable = routines.filter(({ accessor }) => accessor !== 'set');
    this.routines = new Map(readable.map((routine) => [routine.name, routine]));
    // Twice, since a constant may be made of ones that are declared after it.
    for (const statements of [fields, fields.filter(({ kind }) => kind === 'declare')]) this.read(statements, []);
    for (const routine of readable) if (!this.entered.has(routine)) this.enter(routine, []);
    for (const [name, value] of this.fields) this.results.push({ name, value });
  }

  get(name: string): Value {
    const value = this.locals.get(name) ?? this.fields.get(name);
    const getter = this.routines.get(name);
    if (!value) return getter?.accessor ? this.enter(getter, []) : term(name);
    if (value.kind !== 'term') return value;
    const isArithmetic = /[a-z]/i.test(value.said) && /[-+*/]/.test(value.said);
    return { ...value, said: isArithmetic ? value.said : name, isField: value.isField || !this.locals.has(name) };
  }

  set(name: string, value: Value): void {
    (this.locals.has(name) ? this.locals : this.fields).set(name, value);
  }

  call(name: string, values: Value[], at: number): Value {
    if (STARLING_TEX.test(name) && values.length > 3) {
      const [result, coordinates, sampler] = values;
      const parts = ['tex ', result, ', ', coordinates, ', fs', sampler, ' <2d,linear,ignoresampler>\n'];
      return concatenate(
        parts.map((part) => (typeof part === 'string' ? textAt(part, at) : part)),
        at,
      );
    }
    const routine = this.routines.get(name);
    if (routine) return this.enter(routine, values);
    this.calls.push({ name, values: values.map(snapshot), at });
    if (!name.endsWith('.assemble') || values.length < 2) return term(`${name}(${values.map(saidOf).join(', ')})`);
    // The source stands for its bytecode, so that `upload` shows which programs belong together.
    this.fields.set(name.replace(/assemble$/, 'agalcode'), values[1]);
    return values[1];
  }

  decide(condition: Value): boolean {
    return condition.kind === 'term' && !condition.isField && typeof condition.value === 'boolean'
      ? condition.value
      : this.side;
  }

  spend(amount: number): void {
    this.steps.spend(amount + 1);
  }

  private declare(tokens: Token[], given?: Value): void {
    const equals = tokens.findIndex(({ text }) => text === '=');
    const name = tokens[0].text;
    this.locals.set(name, given ?? (equals < 0 ? term(name) : evaluate(tokens.slice(equals + 1), this)));
  }

  /** It reads on past a `return`, which may be only a guard. */
  private read(statements: readonly Statement[], returned: Value[]): void {
    for (const statement of statements) {
      if (statement.kind === 'branch') {
        const { condition, either, or } = statement;
        // `if (!program)` guards the building of one, and is no variant of it.
        const isGuard = or.length === 0 && this.side && isMissingTest(condition);
        this.read(isGuard || this.decide(evaluate(condition, this)) ? either : or, returned);
      } else if (statement.kind === 'declare') this.declare(statement.tokens);
      else {
        const value = evaluate(statement.tokens, this);
        if (statement.kind === 'return') returned.push(value);
      }
    }
  }

  private enter(routine: Routine, values: Value[]): Value {
    const { name, parameters, body } = routine;
    if (this.stack.includes(routine) || this.stack.length === DEEPEST_CALL) return term(name);
    const outer = this.locals;
    const returned: Value[] = [];
    this.entered.add(routine);
    this.stack.push(routine);
    this.locals = new Map();
    parameters.forEach((tokens, at) => this.declare(tokens, values.at(at)));
    this.read(body, returned);
    this.stack.pop();
    const left = this.stack.length === 0 ? [...this.locals, ...this.fields] : [...this.locals];
    this.spend(left.length);
    for (const [held, value] of [...returned.map((each) => [name, each] as const), ...left]) {
      if (value.kind !== 'term') this.results.push({ name: held, value });
    }
    this.locals = outer;
    return returned.find(({ kind }) => kind !== 'term') ?? returned.at(-1) ?? term(name);
  }
}
