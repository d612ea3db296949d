import { describe, expect, test } from 'vitest';
import { assemblyToHlsl } from '../../core/shaders/assembly/translate.ts';
import { openAgal, passOf } from '../support/agal.ts';
import { near, NOT_DRAWN, useGpu } from './gpu.ts';
import { glsl, hlsl, hlslPixel, programOf } from './sources.ts';

// What Direct3D 9 gives where GLSL ES promises nothing.

const gpu = useGpu();
const MOST = 3.402823466e38;

describe('HLSL', () => {
  /** `z` is 0 and `n` is -4, and no compiler can know it. */
  const draw = (body, globals = '') =>
    gpu.draw(programOf({ fragment: hlslPixel(globals, `float z = floor(h), n = -8 * h; ${body}`) }));

  test.each([
    ['pow(n, h), pow(z, z), pow(z, h), pow(z, n)', [2, 1, 0, MOST]],
    ['pow(float4(n, z, z, h), float4(3, z, h, z))', [64, 1, 0, 1]],
    ['sqrt(n), rsqrt(n), rsqrt(z), rcp(z)', [2, 0.5, MOST, MOST]],
    ['log2(n), log(n), log10(25 * n), log2(z)', [2, Math.log(4), 2, -MOST]],
    ['log(float2(n, 2 * h)), exp(z * log(z)), z * log10(z)', [Math.log(4), 0, 1, 0]],
    ['normalize(float3(z, z, z)), normalize(z)', [0, 0, 0, 0]],
    ['z / z, z * (h / z), h / z > 1e37, n / z < -1e37', [0, 0, 1, 1]],
    ['float2(z, h) / float2(z, n), (float2x2(z, h, z, z) / float2x2(z, n, z, z))[0]', [0, -0.125, 0, -0.125]],
    ['fmod(h, z), h % z, fmod(float2(n, n), float2(z, 3))', [0, 0, 0, -1]],
    ['atan2(z, z), atan2(z, n), asin(n), acos(-n)', [0, Math.PI, -Math.PI / 2, 0]],
    ['smoothstep(h, h, float3(z, h, 1)), smoothstep(1, z, 0.25)', [0, 0, 1, 0.84375]],
    ['clamp(float2(n, 9), h, z), clamp((int2)n, 3, (int)z)', [0, 0, 0, 0]],
    ['lit(h, z, z).z, lit(z, h, 2).z, lit(h, n, 2).z, lit(h, z, n).z', [0, 0, 0, 0]],
    ['7u / (uint)z == ~0u, 7u % (uint)z == ~0u, int2(7, -7) / int2(z, 2)', [1, 1, -1, -3]],
    ['int2(7, -7) % int2(z, n), 1 << (int)(66 * h), 8 >> 34', [-1, -3, 2, 2]],
    ['(uint2)n, float2(5, 6)[(int)n], float2(5, 6)[(int)-n]', [0, 0, 5, 6]],
  ])('%s', async (lanes, expected) => {
    expect(await draw(`return float4(${lanes});`)).toEqual(near(expected));
  });

  test('a constant is worked out as the shader would', async () => {
    const globals = 'float4 given = float4(pow(-2, 3), sqrt(-4), log2(-4), normalize(float2(0, 0)).x);';
    expect(await draw('return given;', globals)).toEqual(near([8, 2, 2, 0]));
  });

  test('a division may assign', async () => {
    const body = 'float a[2] = { z, 2 }; int i = 0, k = 9; a[i++] /= z; k /= (int)n; return float4(a[0], a[1], i, k);';
    expect(await draw(body)).toEqual(near([0, 2, 1, -2]));
  });

  test('both sides of &&, || and ?: take effect', async () => {
    const body = `float4 r = 0; bool a = h < 0 && ++r.x > 0, b = h > 0 || count(r.y);
      float c = h > 0 ? (r.z += 2) : (r.w += 3); return r + 10 * float4(a, b, c, 0);`;
    expect(await draw(body, 'bool count(inout float n) { n++; return false; }')).toEqual(near([1, 11, 22, 3]));
    expect(await draw('return h > 0 ? 1 : cut();', 'float cut() { clip(-1); return 0; }')).toEqual(NOT_DRAWN);
  });

  test('a texture is read in every pixel, whichever side the pixel picks', () => {
    const { fragment } = programOf({ fragment: hlslPixel('sampler s;', 'return h < 1 ? tex2D(s, h * h) : 0;') });
    expect(fragment.text).toContain('choose(h < 1.0, texture(s, ');
  });

  test('what is never set is 0', async () => {
    const globals = `static float never; struct S { float2 m[2]; };
      void leave(out float v) {} float some(float h) { if (h < 0) return 5; }`;
    const body = 'S s; float v = 7; leave(v); return float4(s.m[1].y, v, never, some(h));';
    expect(await draw(body, globals)).toEqual([0, 0, 0, 0]);
  });
});

// A browser may fill these in by itself, but an exported shader must not need that.
test('every variable, output and index is given a value in the text', () => {
  const { vertex } = programOf({
    vertex: hlsl(`static float never; float4 rows[3];
      float4 main(float4 p : POSITION, out float2 uv : TEXCOORD0) : POSITION {
        float3 part; for (int i; i < 2; i++) part.x += never;
        return rows[p.x] + part.y + i; }`),
  });
  for (const text of ['float never = 0.0;', 'vec3 part = vec3(0.0);', '  uv = vec2(0.0);', 'clamp(int(p.x), 0, 2)'])
    expect(vertex.text).toContain(text);
  expect(vertex.text).not.toMatch(/^ *(?:float|int|vec\d) \w+;/m);
  expect(agalProgram('ifl va0.x, vc4.x\nmov v0, va0\neif\nmov oc, v0').vertex.text).toContain('v0 = vec4(0.0);');
});

test("a varying's unwritten part is 0", async () => {
  const vertex = glsl('varying vec4 v; void main() { gl_Position = gl_Vertex; if (gl_Normal.z > 0.0) v.y = 3.0; }');
  const fragment = glsl('varying vec4 v; void main() { gl_FragColor = v; }');
  expect(await gpu.draw(programOf({ vertex, fragment }))).toEqual(near([0, 3, 0, 0]));
});

test.each([
  ['rcp oT0.x, c0.x|rsq oT0.y, c0.x|log oT0.z, c0.x|logp oT0.w, c0.y', [MOST, MOST, -MOST, 2]],
  ['rsq r0, c0.x|mul oT0, r0, c0.x', [0, 0, 0, 0]],
  ['lit oT0, c0.zxxx', [1, 0.5, 0, 1]],
])('vs.1.1: %s', async (code, expected) => {
  const text = `vs.1.1|dcl_position v0|mov oPos, v0|${code}`.replaceAll('|', '\n');
  const vertex = hlsl(assemblyToHlsl({ file: 'a.fx', line: 1, text }).hlsl.text);
  const fragment = hlsl('float4 main(nointerpolation float4 value : TEXCOORD0) : COLOR { return value; }');
  const pixel = await gpu.draw(programOf({ vertex, fragment }), { vertexConstants: [0, -4, 0.5, 0] });
  expect(pixel).toEqual(near(expected));
});

function agalProgram(code) {
  const { effect, problems } = openAgal(`m44 op, va0, vc0\n${code}`);
  if (!effect) throw new Error(problems.join('\n'));
  return passOf(effect).program;
}

test.each([
  ['rcp oc, fc0', [MOST, -0.25, 2, MOST]],
  ['rsq oc, fc0', [MOST, 0.5, Math.SQRT2, MOST]],
  ['sqt oc, fc0', [0, 2, Math.SQRT1_2, 0]],
  ['log oc, fc0', [-MOST, 2, -1, -MOST]],
  ['pow oc, ft0, fc0.xzxz', [1, 2, 1, 0]],
  ['div oc, ft0, fc0.xzzx', [0, -8, 1, 0]],
  ['nrm ft0.xyz, fc0.x\nmov oc, ft0', [0, 0, 0, 0]],
])('AGAL: %s', async (code, expected) => {
  const { fragment } = agalProgram(`mov ft0, fc0\n${code}`);
  const uniforms = [{ name: 'fc0', type: 'float', rows: 1, columns: 4, initial: [0, -4, 0.5, 0] }];
  expect(await gpu.draw({ vertex: programOf({}).vertex, fragment, uniforms })).toEqual(near(expected));
});

test('passes that place a vertex alike agree on its depth', () => {
  const programs = [programOf({}), programOf({ vertex: glsl('void main() { gl_Position = ftransform(); }') })];
  for (const { vertex } of [...programs, agalProgram('mov oc, fc0')])
    expect(vertex.text).toContain('\ninvariant gl_Position;\n');
});
