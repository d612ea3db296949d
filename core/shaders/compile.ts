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

const GLSL_DEFINES = { __VERSION__: '110', GL_OES_standard_derivatives: '1' };

/** A step with errors is the stage's last, since the next would only report their echoes. */
function readStage(name: StageName, request: CompileRequest, problems: Problems): CheckedStage | undefined {
  const { source, attached, language, defines, declarations: parsed } = request[name];
  if (parsed) return checkStage(name, request, parsed, problems);
  const own = new Problems();
  const options = {
    defines: { ...(language === 'glsl' && GLSL_DEFINES), ...defines },
    include: request.include,
    attached,
  };
  const tokens = preprocess(source, options, own);
  const declarations = own.hasErrors ? [] : parse(tokens, source.file, language, own);
  for (const diagnostic of own.diagnostics) problems.add(diagnostic);
  return own.hasErrors ? undefined : checkStage(name, request, declarations, problems);
}

function writeProgram(vertex: CheckedStage, fragment: CheckedStage, request: CompileRequest): Program<DeclaredUniform> {
  const linked = link(vertex, fragment, request);
  const uniforms = new UniformTable(new Set(linked.attributes));
  const write = ({ gates, body }: LinkedStage, attributes: string[], ending: string[]): [GeneratedShader, Usage] => {
    const writer = new Writer(uniforms, [...linked.sharedNames, ...uniforms.names], new Set(attributes));
    const shader = writer.shader(gates, body, ending);
    uniforms.finishStage();
    return [shader, writer.usage];
  };
  const [vertexShader, first] = write(linked.vertex, linked.attributes, finishVertex(request.conventions));
  for (const uniform of uniforms.all) uniform.isInVertex = true;
  const [fragmentShader, later] = write(linked.fragment, [], []);
  for (const usage of [first, later]) {
    const [coordinates, steps] = [usage.coordinates(), usage.steps()];
    for (const uniform of uniforms.all) {
      if (usage.negated.has(uniform.sourceName)) uniform.isNegated = true;
      if (coordinates.has(uniform.sourceName)) uniform.isCoordinate = true;
      if (steps.has(uniform.sourceName)) uniform.isStep = true;
    }
  }
  return {
    vertex: vertexShader,
    fragment: fragmentShader,
    uniforms: uniforms.all,
    attributes: linked.attributes,
    // Each product of HLSL is written the other way round.
    usesRowVectors: request.vertex.language === 'hlsl' ? first.matrixLeads > 0 : first.matrixLeads < 0,
    positionDivisors: first.positionDivisors(),
    comparesColours: later.comparesColours() || undefined,
    passesColour: linked.passesColour || undefined,
    hasOpenLoop: first.hasOpenLoop() || later.hasOpenLoop() || undefined,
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
