import { reach } from '../../reach.ts';
import { NATIVES } from '../check/glsl-built-ins.ts';
import { DataFlow } from '../typed/data-flow.ts';
import type { Expression, Routine, Statement, Variable } from '../typed/tree.ts';
import { isMatrix, isScalar } from '../typed/types.ts';

type Loop = Statement & { kind: 'for' | 'while' | 'do' };

const isVector = ({ type }: Expression): boolean => type.kind === 'numeric' && !isScalar(type) && !isMatrix(type);
/** One that the shader builds or transposes on the spot says nothing of how its matrices are given. */
const isGivenMatrix = ({ type, kind }: Expression): boolean =>
  isMatrix(type) && kind !== 'construct' && kind !== 'formula';

/** It is taken to point where its first operand does. */
const keepsDirection = ({ kind }: Expression): boolean => ['swizzle', 'index', 'construct', 'binary'].includes(kind);

/** It applies one of these operators or intrinsics. */
const isOperation = (term: Expression, ...names: string[]): boolean =>
  ('operator' in term && names.includes(term.operator)) || (term.kind === 'formula' && names.includes(term.name));
const isLookup = ({ kind, operands }: Expression): boolean =>
  kind === 'formula' && operands.at(0)?.type.kind === 'sampler';
const isClipPosition = (term: Expression): boolean =>
  term.kind === 'variable' && term.variable.name === NATIVES.vertex.position.name;

const variablesAmong = (terms: Expression[]): Variable[] =>
  terms.flatMap((term) => (term.kind === 'variable' ? term.variable : []));

const uniformsAmong = (terms: Expression[]): Set<string | undefined> =>
  new Set(variablesAmong(terms).map(({ uniform }) => uniform?.declared.sourceName));

/** The uniform that a direction starts from, as in `normalize(light.xyz)` or `light * 2`. */
function leadingUniform(term: Expression): string | undefined {
  if (term.kind === 'variable') return term.variable.uniform?.declared.sourceName;
  return keepsDirection(term) || isOperation(term, 'normalize') ? leadingUniform(term.operands[0]) : undefined;
}

/** How the written code of a stage uses its uniforms, which settles what their names leave open. */
export class Usage {
  /** How many more of its products are `M * v` than `v * M`. */
  matrixLeads = 0;
  /** By name in the source. */
  readonly negated = new Set<string | undefined>();
  private readonly reflected = new Set<Expression>();
  private readonly terms: Expression[] = [];
  private readonly returns: [Expression, Routine][] = [];
  private readonly loops: Loop[] = [];
  private known?: DataFlow;

  /** A term comes before its operands. */
  note(term: Expression): void {
    const [left, right] = term.operands;
    this.terms.push(term);
    if (isOperation(term, 'reflect') || (this.reflected.has(term) && keepsDirection(term))) this.reflected.add(left);
    if (term.kind === 'prefix' && term.operator === '-' && !this.reflected.has(term))
      this.negated.add(leadingUniform(left));
    if ('operator' in term && term.operator.startsWith('*'))
      this.matrixLeads +=
        Number(isGivenMatrix(left) && isVector(right)) - Number(isVector(left) && isGivenMatrix(right));
  }

  noteStatement(statement: Statement, routine: Routine | undefined): void {
    if ('start' in statement) this.loops.push(statement);
    if (statement.kind === 'return' && statement.value && routine) this.returns.push([statement.value, routine]);
  }

  /** The uniforms that stand among the arguments of a texture lookup, by name in the source. */
  coordinates(): Set<string | undefined> {
    return uniformsAmong(reach(this.terms.filter(isLookup), ({ operands }) => operands));
  }

  /** The uniforms that go into the step of a loop, by name in the source. */
  steps(): Set<string | undefined> {
    const steps = this.loops.flatMap(({ step }) => step ?? []);
    return uniformsAmong(steps.length > 0 ? this.flow.before(steps) : []);
  }

  /** Of each variable that the position is divided by, as in `p / size` or `p * (2 / size)`: its name and semantic. */
  positionDivisors(): string[] | undefined {
    const isDivision = (term: Expression): boolean => isOperation(term, '/', '/=', 'rcp');
    if (!this.terms.some(isDivision)) return undefined;
    const { flow, terms } = this;
    const positions = flow.after(terms.filter((term) => isOperation(term, 'position')));
    const placing = flow.before(terms.filter(isClipPosition));
    const factors = placing
      .filter((term) => isOperation(term, '*', '*=') && positions.has(term))
      .flatMap(({ operands }) => operands.filter((operand) => !positions.has(operand)));
    const divisions = [...placing.filter(({ operands }) => positions.has(operands[0])), ...flow.before(factors)];
    const divisors = flow.before(divisions.filter(isDivision).flatMap(({ operands }) => operands.slice(-1)));
    const names = variablesAmong(divisors).flatMap(({ name, uniform }) =>
      [name, uniform?.declared.semantic ?? []].flat(),
    );
    return names.length > 0 ? [...new Set(names)] : undefined;
  }

  /** It tests the colour of a texel for equality. Its alpha alone does not count. */
  comparesColours(): boolean {
    const compared = this.terms.filter((term) => isOperation(term, '==', '!=', 'equal', 'notEqual'));
    if (compared.length === 0) return false;
    const colours = this.flow.after(this.terms.filter(isLookup));
    return compared.some((term) => colours.has(term));
  }

  /** It has a loop that does not count up or down to a bound, or whose count depends on a uniform. */
  hasOpenLoop(): boolean {
    const bounds = this.loops.flatMap(({ condition, step }) =>
      step && condition && isOperation(condition, '<', '<=', '>', '>=') ? condition : [],
    );
    if (bounds.length < this.loops.length) return true;
    return bounds.length > 0 && variablesAmong(this.flow.before(bounds)).some(({ uniform }) => uniform);
  }

  /** Most stages need none. It is asked for only once all is written. */
  private get flow(): DataFlow {
    return (this.known ??= new DataFlow(this.terms, this.returns));
  }
}
