import { errorOf, type Diagnostic } from '../../core/diagnostic.ts';
import type { Effect } from '../../core/effects/effect.ts';
import type { Program } from '../../core/shaders/program.ts';

type Context = WebGLRenderingContext | WebGL2RenderingContext;

/** What this GPU refuses, such as too many varyings, placed on the author's lines. It is asked before anything is drawn. */
export function refusalsOf(gl: Context, effect: Effect, file: string): Diagnostic[] {
  if (gl.isContextLost()) return [];
  // A loop or an iteration repeats one program many times.
  const linked = new Set<string>();
  return effect.techniques
    .flatMap(({ passes }) => passes)
    .flatMap(({ program }) => {
      const key = `${program.vertex.text}\0${program.fragment.text}`;
      const problems = linked.has(key) ? [] : link(gl, program, file);
      if (problems.length === 0) linked.add(key);
      return problems;
    });
}

function link(gl: Context, { vertex, fragment }: Program, file: string): Diagnostic[] {
  const program = gl.createProgram();
  const stages = [vertex, fragment].flatMap((generated) => {
    const shader = gl.createShader(generated === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) return [];
    gl.shaderSource(shader, generated.text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return { shader, origins: generated.origins };
  });
  gl.linkProgram(program);

  const refusal = (message: string): Diagnostic => errorOf(`WebGL refuses this: ${message.trim()}`, { file });
  const problems: Diagnostic[] = [];
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    for (const { shader, origins } of stages) {
      const errors = [...(gl.getShaderInfoLog(shader) ?? '').matchAll(/ERROR: \d+:(\d+): (.*)/g)];
      problems.push(...errors.map(([, line, message]) => ({ ...refusal(message), ...origins.at(Number(line) - 1) })));
    }
    if (problems.length === 0)
      problems.push(refusal(gl.getProgramInfoLog(program)?.replaceAll('\0', '') ?? 'no reason is given'));
  }
  for (const { shader } of stages) gl.deleteShader(shader);
  gl.deleteProgram(program);
  return problems;
}
