import { errorAt } from '../../shaders/preprocessor/tokens.ts';
import type { DeclaredUniform, Program } from '../../shaders/program.ts';
import { Allowance } from '../../shaders/runaway.ts';
import type { ExpressionSyntax } from '../../shaders/syntax/tree.ts';
import { NameBinder } from '../bind-by-name.ts';
import { sizeOf } from '../binding/controls.ts';
import { sceneValueNamed } from '../binding/value-names.ts';
import { sumOf, type Formula, type Parameter, type Pass } from '../effect.ts';
import { EFFECT_LIMITS } from '../limits.ts';
import type { Globals } from './globals.ts';
import { hostParameter, withoutPrefix, type NumberHabits } from './numbers.ts';

const NO_CODE = { vertex: { text: '', origins: [] }, fragment: { text: '', origins: [] }, attributes: [] };
const MOST_LEVELS = 5;
/** How often `mul` repeats each of its operands' numbers, at each level of a formula. */
const REPEATS = 4;
const ARITHMETIC = ['+', '-', '*', '/'] as const;

const isMatrix = ({ rows, columns, count }: DeclaredUniform): boolean => rows === 4 && columns === 4 && !count;
const transformIn = (parameter?: Parameter): string =>
  parameter?.kind === 'numbers' && 'transform' in parameter.source ? parameter.source.transform : '';
const projects = (parameter?: Parameter): boolean => /projection/i.test(transformIn(parameter));

/** Gives each number of a file its parameter, whether a shader reads it or a state does. */
export class Binding {
  readonly binder = new NameBinder();
  private readonly terms = new Allowance(EFFECT_LIMITS.stateTerms);

  constructor(
    private readonly globals: Globals,
    private readonly habits: NumberHabits,
  ) {}

  /** With `mustProject`, a matrix of unknown meaning is taken to place the model, if no other does. */
  bind(program: Program<DeclaredUniform>, settled: Record<string, Parameter>, mustProject: boolean): Pass['program'] {
    const known = new Map(Object.entries(settled));
    for (const uniform of program.uniforms) {
      const parameter = known.get(uniform.sourceName) ?? hostParameter(uniform, this.habits, this.globals);
      if (parameter) known.set(uniform.sourceName, parameter);
    }
    const unknown = program.uniforms.find((uniform) => isMatrix(uniform) && !known.has(uniform.sourceName));
    const takeFor = (semantic: string, uniform: DeclaredUniform): void => {
      const guess = hostParameter({ ...uniform, semantic }, this.habits, this.globals);
      if (guess) known.set(uniform.sourceName, guess);
    };
    if (mustProject && unknown && ![...known.values()].some(projects)) takeFor('WORLDVIEWPROJECTION', unknown);
    // A game in two dimensions has no camera apart from its projection.
    const placing = mustProject ? program.uniforms.filter(({ isInVertex }) => isInVertex) : [];
    if (!placing.some(({ sourceName }) => /view/i.test(transformIn(known.get(sourceName)))))
      for (const uniform of placing.filter(({ sourceName }) => transformIn(known.get(sourceName)) === 'projection'))
        takeFor('VIEWPROJECTION', uniform);
    const uniforms = program.uniforms.map((uniform) => {
      const { semantic = '', sourceName, columns } = uniform;
      const bare = withoutPrefix(sourceName);
      const isPlainer = !sceneValueNamed(semantic, columns) && sceneValueNamed(bare, columns);
      return isPlainer ? { ...uniform, semantic: bare } : uniform;
    });
    return this.binder.bind({ ...program, uniforms }, Object.fromEntries(known));
  }

  /** A state's value. A matrix is listed row by row. */
  lanesOf(syntax: ExpressionSyntax, level = 0): Formula[] {
    if (level > MOST_LEVELS)
      throw errorAt(syntax.token, 'a state with so deep an expression is not supported', 'unsupported');
    const lanes = this.workOut(syntax, (operand) => this.lanesOf(operand, level + 1));
    this.terms.spend(lanes.length * REPEATS ** level, syntax.token);
    return lanes;
  }

  private workOut(syntax: ExpressionSyntax, inner: (operand: ExpressionSyntax) => Formula[]): Formula[] {
    if (syntax.kind === 'list') return syntax.operands.flatMap(inner);
    const checked = this.globals.check(syntax);
    const declared = checked.kind === 'variable' ? checked.variable.uniform?.declared : undefined;
    if (declared) return this.lanesOfUniform({ ...declared, name: declared.sourceName, type: 'float' });
    const { text } = syntax.token;
    const operator = ARITHMETIC.find((each) => each === text);
    if (syntax.kind === 'construct') return syntax.operands.flatMap(inner);
    if (syntax.kind === 'prefix' && text === '-') return inner(syntax.operand).map((lane) => ['-', 0, lane]);
    if (syntax.kind === 'member' && checked.kind === 'swizzle') {
      const whole = inner(syntax.operand);
      return checked.lanes.map((lane) => whole[lane]);
    }
    if (syntax.kind === 'binary' && operator) {
      const [a, b] = [inner(syntax.left), inner(syntax.right)];
      return (a.length > b.length ? a : b).map((_, lane) => [operator, a[lane % a.length], b[lane % b.length]]);
    }
    const [a = [], b = []] = syntax.kind === 'call' ? syntax.operands.map(inner) : [];
    if (text === 'normalize' && a.length <= 4)
      return a.map((lane) => ['/', lane, ['sqrt', sumOf(a.map((each) => ['*', each, each]))]]);
    if (text === 'transpose' && a.length === 16) return a.map((_, at) => a[4 * (at % 4) + (at >> 2)]);
    if (text === 'mul' && b.length === 16 && a.length % 4 === 0)
      return a.map((_, at) => sumOf([0, 1, 2, 3].map((k) => ['*', a[at - (at % 4) + k], b[4 * k + (at % 4)]])));
    const numbers = this.globals.numbers(syntax);
    if (!numbers) throw errorAt(syntax.token, `'${text}' is not supported in the value of a state`, 'unsupported');
    return numbers;
  }

  private lanesOfUniform(uniform: DeclaredUniform): Formula[] {
    const [{ parameter }] = this.bind({ ...NO_CODE, uniforms: [uniform] }, {}, false).uniforms;
    const bound = this.binder.parameters.find(({ name }) => name === parameter);
    const { columns } = uniform;
    const stride = bound?.kind === 'numbers' && 'transform' in bound.source ? 4 : columns;
    return Array.from({ length: sizeOf(uniform) }, (_, at) => ({
      parameter,
      lane: stride * Math.floor(at / columns) + (at % columns),
    }));
  }
}
