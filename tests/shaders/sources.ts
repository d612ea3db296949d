import { formatPlace, toDiagnostic } from '../../core/diagnostic.ts';
import { compileProgram } from '../../core/shaders/compile.ts';
import { OPENGL } from '../../core/shaders/conventions.ts';
import { Runaway } from '../../core/shaders/runaway.ts';

const PLAIN = {
  vertex: 'float4 main(float4 p : POSITION, inout float2 uv : TEXCOORD0) : POSITION { return p; }',
  fragment: 'float4 main() : COLOR { return 1; }',
};

export const hlsl = (text, more = {}) => ({ text, language: 'hlsl', ...more });
export const glsl = (text, more = {}) => ({ text, language: 'glsl', ...more });

/** A stage that is left out is a plain one. The files are called `vertex` and `fragment`. */
export function compile({ conventions = OPENGL, files = {}, ...stages }) {
  const stage = (file) => {
    const { text, ...rest } = stages[file] ?? hlsl(PLAIN[file]);
    return { source: { file, text }, ...rest };
  };
  const include = (file) => (Object.hasOwn(files, file) ? { file, text: files[file] } : undefined);
  return compileProgram({ vertex: stage('vertex'), fragment: stage('fragment'), conventions, include });
}

export function messages(request) {
  const problems = [];
  try {
    problems.push(...compile(request).diagnostics);
  } catch (error) {
    if (!(error instanceof Runaway)) throw error;
    problems.push(toDiagnostic(error, ''));
  }
  return problems.map((each) => `${formatPlace(each)}: ${each.message}`);
}

export function programOf(request) {
  const { program } = compile(request);
  if (!program) throw new Error(messages(request).join('\n'));
  return program;
}

/** `h` is 0.5, but no compiler can know that, so nothing is folded away. */
export const hlslPixel = (globals, body) =>
  hlsl(`${globals}\nfloat4 main(float4 pixel : SV_Position) : SV_Target { float h = pixel.x; ${body} }`);

export const glslPixel = (globals, body) =>
  glsl(`#version 420\nlayout(location = 0) out vec4 o;\n${globals}\nvoid main() { float h = gl_FragCoord.x; ${body} }`);
