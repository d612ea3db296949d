import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OPENGL } from '../../core/shaders/conventions.ts';
import { COMMON, GLSL, HLSL } from '../../core/shaders/intrinsics/mathematics.ts';
import { GLSL_TEXTURES, HLSL_TEXTURES } from '../../core/shaders/intrinsics/textures.ts';
import { GLSL_CASES, GLSL_PAPER_CASES, HLSL_CASES, HLSL_PAPER_CASES } from './cases.ts';
import { near, NOT_DRAWN, useGpu } from './gpu.ts';
import { compile, glsl, glslPixel, hlsl, hlslPixel, messages, programOf } from './sources.ts';

const gpu = useGpu();

const draw = (request, values) => gpu.draw(programOf(request), values);

describe.each([
  ['HLSL', hlslPixel, [...HLSL_CASES, ...HLSL_PAPER_CASES]],
  ['GLSL', glslPixel, [...GLSL_CASES, ...GLSL_PAPER_CASES]],
])('%s', (_, pixel, cases) => {
  test.each(cases)('%s, on paper', async (_name, globals, body, expected) => {
    expect(await draw({ fragment: pixel(globals, body) })).toEqual(near(expected));
  });
});

test.each([
  ['hlsl', { ...COMMON, ...HLSL, ...HLSL_TEXTURES }],
  ['glsl', { ...COMMON, ...GLSL, ...GLSL_TEXTURES }],
])('every intrinsic of %s links, on scalars and on vectors', async (language, table) => {
  const generic = {
    T: ['float', 'vec3'],
    N: ['uint', 'ivec3'],
    I: ['int', 'ivec3'],
    U: ['uint', 'uvec3'],
    B: ['bool', 'bvec3'],
    M: ['mat2', 'mat2x3'],
  };
  const inHlsl = (type) =>
    type
      .replace(/^([biu]?)vec/, (_, letter) => ({ b: 'bool', i: 'int', u: 'uint' })[letter] ?? 'float')
      .replace(/^mat(\d)(?:x(\d))?/, (_, rows, columns = rows) => `float${rows}x${columns}`)
      .replace('state', 'SamplerState');
  const samplers = new Set<string>();
  const calls = Object.keys(table).flatMap((key) => {
    const [, result, names, list] = /^(\w+) (.+)\((.*)\)$/.exec(key);
    return names.split('|').flatMap((name) =>
      [0, 1].map((size) => {
        const types = list
          .replaceAll('out ', '')
          .split(', ')
          .map((type) => generic[type]?.[size] ?? type);
        const locals = types.map((type, at) =>
          type.startsWith('sampler') ? '' : `${language === 'hlsl' ? inHlsl(type) : type} a${at};`,
        );
        const given = types.map((type, at) =>
          type.startsWith('sampler') && samplers.add(type) ? `the_${type}` : `a${at}`,
        );
        const call = name.startsWith('.') ? `${given.shift()}${name}(${given.join()})` : `${name}(${given.join()})`;
        return `{ ${locals.join(' ')} ${result === 'void' ? call : `h += float(${call})`}; }`;
      }),
    );
  });
  const globals = [...samplers]
    .map(
      (type) =>
        `uniform ${language === 'hlsl' ? type.replace('2DRect', 'RECT').replace('Array', 'ARRAY') : type} the_${type};`,
    )
    .join('');
  const stage = {
    hlsl: hlslPixel(globals, `${calls.join('\n')} return h;`),
    glsl: glslPixel(globals, calls.join('\n')),
  }[language];
  await expect(gpu.link(programOf({ fragment: stage }))).resolves.toEqual([]);
  const text = stage.text
    .replace(/^.*\b(?:dd[xy]|dFd[xy]|fwidth|clip).*$/gm, '')
    .replace('gl_FragCoord.x', '0')
    .replace('SV_Target', 'POSITION');
  await expect(gpu.link(programOf({ vertex: { ...stage, text } }))).resolves.toEqual([]);
});

describe('linking', () => {
  const SHIFT = [1, 0, 0, 10, 0, 1, 0, 20, 0, 0, 1, 30, 0, 0, 0, 1];

  test('HLSL joins by semantic, whatever the names, the order and the sizes', async () => {
    const text = `
      struct In { float3 p : position; float2 uv : TEXCOORD; float2 second : TEXCOORD1; float3 b : BINORMAL; float4 w : BLENDWEIGHT; };
      struct Out { float4 gl_Position : SV_Position; float2x2 m : TEXCOORD3; float2 bent : ONORMAL; };
      Out vs(In input, out int n : COUNT, uniform float gain) {
        Out o = { float4(input.p, 1), input.uv, input.second * gain, input.b.y, input.w.x };
        n = 7;
        return o;
      }
      void ps(int count : COUNT0, float4 row : TEXCOORD4, float b : ONORMAL, out float4 other : COLOR1, out float4 c : COLOR) {
        other = 9;
        c = float4(row.y, row.w, b, count);
      }`;
    const request = { vertex: hlsl(text, { entry: 'vs' }), fragment: hlsl(text, { entry: 'ps' }) };
    expect(await draw(request, { gain: [2] })).toEqual(near([12, 1, -1, 7]));
    expect(messages(request)).toEqual([]);
  });

  test('a matrix means the same in both languages', async () => {
    const values = { m: SHIFT, part: SHIFT.slice(0, 12) };
    const inHlsl = hlslPixel(
      'float4x4 m; float3x4 part;',
      'return float4(mul(m, float4(1, 2, 3, 1)).xy, mul(part, (float4)1).z, m._14);',
    );
    const inGlsl = glslPixel(
      'uniform mat4 m; uniform mat4x3 part;',
      'o = vec4((m * vec4(1, 2, 3, 1)).xy, (part * vec4(1)).z, m[3][0]);',
    );
    for (const fragment of [inHlsl, inGlsl]) expect(await draw({ fragment }, values)).toEqual(near([11, 22, 31, 10]));
  });

  test('GLSL joins by location where both sides have one, and else by name', async () => {
    const vertex = glsl(`#version 420
      layout(location = 0) in vec3 i_point; in vec4 i_vertexColor; in vec2 aTexCoord; in vec3 vertexNormal;
      layout(location = 1) out float a; layout(location = 2) out float b; flat out int n;
      out Block { vec2 uv[2]; } block;
      out gl_PerVertex { vec4 gl_Position; };
      void main() { gl_Position = vec4(i_point, 1); a = i_vertexColor.g; b = 5; n = int(vertexNormal.z); block.uv[1] = aTexCoord; }`);
    const fragment = glsl(`#version 420
      layout(location = 1) in float b; flat in int n; in Block { vec2 uv[2]; };
      layout(location = 1) out vec4 second; layout(location = 0) out vec4 first;
      void main() { second = vec4(9); first = vec4(b, n, uv[1]); }`);
    expect(await draw({ vertex, fragment })).toEqual(near([0.2, 1, 0.25, 0.75]));
  });

  test('the fixed-function built-ins work, and join an HLSL stage', async () => {
    const vertex = glsl(`void main() {
      gl_Position = ftransform();
      gl_TexCoord[1] = gl_TextureMatrix[0] * gl_MultiTexCoord0;
      for (int i = 0; i < 2; i++) gl_FrontColor += gl_Color * gl_LightSource[i].diffuse;
    }`);
    const values = {
      gl_ModelViewProjectionMatrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
      gl_TextureMatrix: SHIFT,
      'gl_LightSource[0].diffuse': [1, 1, 1, 1],
      'gl_LightSource[1].diffuse': [2, 9, 0, 0],
    };
    for (const fragment of [
      glsl('void main() { gl_FragData[0] = vec4(gl_TexCoord[1].st, gl_Color.rg); }'),
      hlsl('float4 main(float2 uv : TEXCOORD1, float4 c : COLOR) : COLOR { return float4(uv, c.rg); }'),
    ])
      expect(await draw({ vertex, fragment }, values)).toEqual(near([10.25, 20.75, 0.3, 1]));
  });

  test('an input that nothing writes has a default and a warning', async () => {
    const fragment = hlsl('float4 main(float4 t : TEXCOORD5, float unused : TEXCOORD6) : COLOR { return t; }');
    expect(await draw({ fragment })).toEqual([0, 0, 0, 1]);
    expect(messages({ fragment })).toEqual([
      'fragment:1:20: the vertex shader does not write TEXCOORD5, so it is (0, 0, 0, 1)',
    ]);
  });

  test("Direct3D's conventions turn v, pixel rows and clip depth", async () => {
    const conventions = { ...OPENGL, hasVDown: true, hasZeroToOneDepth: true };
    const vertex = hlsl(
      'float z; float4 main(float2 p : POSITION, inout float2 uv : TEXCOORD0) : POSITION { return float4(p, z, 1); }',
    );
    const fragment = hlsl(
      'float4 main(float2 uv : TEXCOORD0, float4 p : SV_Position, float2 at : VPOS) : COLOR { return float4(uv.y, p.z, at.y, ddy(p.y)); }',
    );
    const request = { vertex, fragment, conventions };
    expect(await draw(request, { z: [0.125], viewportSize: [8, 8, 0, 0] })).toEqual(near([0.25, 0.125, 7, 1]));
    expect(await draw(request, { z: [-0.125] })).toEqual(NOT_DRAWN);
  });
});

test('whatever is accepted after a mutation links, and the rest is refused with a place', async () => {
  const split = (text) => text.match(/[\w.]+|\n|\S[=+&|<>^-]?/g);
  const samples = [
    ...[...HLSL_CASES, ...HLSL_PAPER_CASES].map(([, globals, body]) => hlslPixel(globals, body)),
    ...[...GLSL_CASES, ...GLSL_PAPER_CASES].map(([, globals, body]) => glslPixel(globals, body)),
  ];
  const words = [...new Set(samples.flatMap(({ text }) => split(text)))];
  const count = Number(process.env.MUTATIONS ?? 1500);
  const mutations = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...samples), fc.nat(), fc.nat(), fc.nat(3))), count);
  let accepted = 0;
  for (const [sample, at, other, kind] of mutations) {
    const tokens = split(sample.text);
    const replacements = [[], [words[other % words.length]], [tokens[other % tokens.length]]];
    tokens.splice(at % tokens.length, kind === 3 ? 0 : 1, ...replacements[kind === 3 ? 1 : kind]);
    const { program, diagnostics } = compile({ fragment: { ...sample, text: tokens.join(' ') } });
    if (program) await gpu.link(program);
    else expect(diagnostics.find(({ severity }) => severity === 'error').file).toBe('fragment');
    accepted += Number(Boolean(program));
  }
  expect(accepted).toBeGreaterThan(count / 50);
}, 600_000);
