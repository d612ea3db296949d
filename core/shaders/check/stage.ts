import { countOf, InputError } from '../../diagnostic.ts';
import { LIMITS } from '../../limits.ts';
import { getOrInsert } from '../../memoize.ts';
import type { CompileRequest } from '../compile-request.ts';
import { errorAt, placeOf } from '../preprocessor/tokens.ts';
import { unsupported, type Problems } from '../problems.ts';
import type { StageName } from '../program.ts';
import { Allowance } from '../runaway.ts';
import type {
  DeclarationSyntax,
  ExpressionSyntax,
  FunctionSyntax,
  Qualifiers,
  VariableSyntax,
} from '../syntax/tree.ts';
import { call, local, perform, reference } from '../typed/build.ts';
import type { Expression, Statement, Variable } from '../typed/tree.ts';
import { hasSampler } from '../typed/types.ts';
import { checkFunction, declaredSignatures, parameterOf } from './functions.ts';
import { glslBuiltIns, NATIVES } from './glsl-built-ins.ts';
import { Names, Scope, type StageContext } from './scope.ts';
import { declareUniform } from './uniforms.ts';
import { checkDeclared, declareType, defineGlobal, variableType } from './variables.ts';

/** An entry point, with all that it reaches. */
export interface CheckedStage {
  scope: Scope;
  entry: FunctionSyntax;
  /** Declares the entry point's arguments, which the inputs are then copied to. */
  prepare: Statement[];
  run: Statement;
}

const OTHER_STAGES: [RegExp, string][] = [
  [/^(?:vertices|quads|isolines|\w+_spacing)$/, 'tessellation shaders'],
  [/^(?:points|lines|triangles|\w+_adjacency|\w+_strip|max_vertices)$/, 'geometry shaders'],
  [/^local_size_/, 'compute shaders'],
];

function refuseOtherStages({ layout }: Qualifiers): void {
  const refused = OTHER_STAGES.find(([pattern]) => [...layout.keys()].some((word) => pattern.test(word)));
  if (refused) throw unsupported(refused[1]);
}

function declare(syntax: DeclarationSyntax, scope: Scope, overloads: Map<string, FunctionSyntax[]>): void {
  const { stage } = scope;
  const { token } = syntax;
  // A GLSL file may declare a built-in again, which changes nothing that matters here.
  if (stage.language === 'glsl' && token.file && token.text.startsWith('gl_')) return;
  if (syntax.kind === 'defaults') refuseOtherStages(syntax.qualifiers);
  else if (syntax.kind === 'variable')
    scope.values.declareLazily(stage, token, (use) => defineGlobal(syntax, use, scope));
  else if (syntax.kind !== 'function') declareType(syntax, scope);
  else {
    const all = getOrInsert(overloads, token.text, () => []);
    if (all.push(syntax) === 1) stage.functions.declareLazily(stage, token, () => declaredSignatures(all, scope));
  }
}

function isUniformParameter(syntax: VariableSyntax, scope: Scope): boolean {
  if (syntax.qualifiers.words.has('uniform')) return true;
  const type = variableType(syntax, scope);
  return type.kind === 'state' || hasSampler(type);
}

/** A uniform parameter that `compile` gives a value is a variable that starts with it. */
function defineGiven(syntax: VariableSyntax, initial: ExpressionSyntax, global: Scope): Expression {
  const qualifiers = { ...syntax.qualifiers, words: new Set(['static']) };
  return defineGlobal({ ...syntax, qualifiers, initial }, initial.token, global);
}

function checkEntry(entry: FunctionSyntax, given: ExpressionSyntax[], global: Scope): CheckedStage {
  const { stage } = global;
  const scope = global.inner();
  const uniforms = entry.parameters.filter((syntax) => isUniformParameter(syntax, global));
  const varying = entry.parameters.filter((syntax) => !uniforms.includes(syntax));
  const spare = given.at(uniforms.length);
  if (spare) throw errorAt(spare.token, `'${entry.token.text}' has ${countOf(uniforms.length, 'uniform parameter')}`);
  uniforms.forEach((syntax, index) => {
    const value = given.at(index);
    scope.values.declareLazily(stage, syntax.token, (use) =>
      value ? defineGiven(syntax, value, global) : declareUniform(syntax, checkDeclared(syntax, global), use, global),
    );
  });
  const parameters = varying.map((syntax) => parameterOf(syntax, global));
  const routine = checkFunction(entry, parameters, scope);
  if (routine.name === 'main') routine.name = `${stage.name}Main`;
  const passed = parameters.map(({ name, type, place, direction, isUsed }, index) => {
    const variable: Variable = { ...local(name, type), place };
    const gate = { variable, syntax: varying[index] };
    if (direction === 'inout' || (!direction && isUsed)) stage.inputs.push(gate);
    if (direction) stage.outputs.push(gate);
    return variable;
  });
  const prepare = passed.map((variable): Statement => ({ kind: 'declare', variable }));
  const value = call(routine, passed.map(reference));
  if (routine.result.kind === 'void') return { scope: global, entry, prepare, run: perform(value) };
  const variable = { ...local('result', routine.result, value), place: placeOf(entry.token) };
  stage.outputs.push({ variable, syntax: entry.result });
  return { scope: global, entry, prepare, run: { kind: 'declare', variable } };
}

/** The scope of a file's globals, none of which is checked before it is used. */
export function declareGlobals(
  settings: Pick<StageContext, 'name' | 'language' | 'conventions' | 'problems' | 'fixedUvs'>,
  declarations: DeclarationSyntax[],
): Scope {
  const { name, language, problems } = settings;
  const overloads = new Map<string, FunctionSyntax[]>();
  const terms = new Allowance(LIMITS.shaderTerms);
  const stage: StageContext = { ...settings, functions: new Names(), inputs: [], outputs: [], depth: 0, terms };
  const scope = new Scope(stage);
  if (language === 'glsl') {
    for (const variable of Object.values(NATIVES[name]))
      scope.values.declare(variable.name, () => reference({ ...variable }));
    for (const syntax of glslBuiltIns(name)) declare(syntax, scope, overloads);
  }
  for (const syntax of declarations) problems.attempt(syntax.token, () => declare(syntax, scope, overloads));
  return scope;
}

export function checkStage(
  name: StageName,
  { conventions, ...stages }: CompileRequest,
  declarations: DeclarationSyntax[],
  problems: Problems,
): CheckedStage | undefined {
  const { source, language, entry: entryName = 'main', given = [], fixedUvs } = stages[name];
  const scope = declareGlobals({ name, language, conventions, problems, fixedUvs }, declarations);
  const entry = declarations
    .filter((syntax) => syntax.kind === 'function')
    .findLast(({ token, body }) => token.text === entryName && body);
  return problems.attempt(entry?.token ?? { file: source.file }, () => {
    if (!entry) throw new InputError(`there is no function '${entryName}' to be the ${name} shader`);
    return checkEntry(entry, given, scope);
  });
}
