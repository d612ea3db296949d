import { hasErrors } from '../diagnostic.ts';
import { checkStage, type CheckedStage } from './check/stage.ts';
import type { Compiled, CompileRequest } from './compile-request.ts';
import { finishVertex } from './conventions.ts';
import { link, type LinkedStage } from './link/link.ts';
import { preprocess } from './preprocess.ts';
import { Problems } from './problems.ts';
import type { DeclaredUniform, GeneratedShader, Program, StageName } from './program.ts';
import { parse } from './syntax/parse.ts';
import { UniformTable } from './write/uniform-table.ts';
import type { Usage } from './write/usage.ts';
import { Writer } from './write/writer.ts';

/** A step with errors is the stage's last, since the next would only report their echoes. */
function readStage(name: StageName, request: CompileRequest, problems: Problems): CheckedStage | undefined {
  const { source, attached, language, defines, declarations: parsed } = request[name];
  if (parsed) return checkStage(name, request[name], parsed, request.conventions, problems);
  const { tokens, diagnostics } = preprocess(source, {
    defines: language === 'glsl' ? { __VERSION__: '110', GL_OES_standard_derivatives: '1', ...defines } : defines,
    include: request.include,
    attached,
  });
  for (const diagnostic of diagnostics) problems.add(diagnostic);
  if (hasErrors(diagnostics)) return undefined;
  const syntaxProblems = new Problems();
  const declarations = parse(tokens, source.file, language, syntaxProblems);
  for (const diagnostic of syntaxProblems.diagnostics) problems.add(diagnostic);
  if (syntaxProblems.hasErrors) return undefined;
  return checkStage(name, request[name], declarations, request.conventions, problems);
}

function writeProgram(vertex: CheckedStage, fragment: CheckedStage, request: CompileRequest): Program<DeclaredUniform> {
  const linked = link(vertex, fragment, request.fragment);
  const uniforms = new UniformTable(new Set(linked.attributes));
  const write = ({ gates, body }: LinkedStage, attributes: string[], ending: string[]): [GeneratedShader, Usage] => {
    const writer = new Writer(uniforms, [...linked.sharedNames, ...uniforms.names], new Set(attributes));
    const shader = writer.shader(gates, body, ending);
    uniforms.finishStage();
    return [shader, writer.usage];
  };
  const [vertexShader, { matrixLeads, negated }] = write(
    linked.vertex,
    linked.attributes,
    finishVertex(request.conventions),
  );
  for (const uniform of uniforms.all) uniform.isInVertex = true;
  const [fragmentShader, later] = write(linked.fragment, [], []);
  for (const uniform of uniforms.all)
    if (negated.has(uniform.sourceName) || later.negated.has(uniform.sourceName)) uniform.isNegated = true;
  return {
    vertex: vertexShader,
    fragment: fragmentShader,
    uniforms: uniforms.all,
    attributes: linked.attributes,
    // Each product of HLSL is written the other way round.
    usesRowVectors: request.vertex.language === 'hlsl' ? matrixLeads > 0 : matrixLeads < 0,
  };
}

/** Two stages in HLSL, Cg or GLSL to a program that links in WebGL2. Of faults in the sources, only a Runaway is thrown. */
export function compileProgram(request: CompileRequest): Compiled {
  const problems = new Problems();
  const vertex = readStage('vertex', request, problems);
  const fragment = readStage('fragment', request, problems);
  const program =
    vertex && fragment && !problems.hasErrors
      ? problems.attempt(vertex.entry.token, () => writeProgram(vertex, fragment, request))
      : undefined;
  return { program, diagnostics: problems.diagnostics };
}
