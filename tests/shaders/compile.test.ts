import { describe, expect, test } from 'vitest';
import { compile, glsl, glslPixel, hlsl, hlslPixel, messages, programOf } from './sources.ts';

describe('uniforms', () => {
  test('are described as the author wrote them, and only if they are reached', () => {
    const fragment = hlsl(`
      float unused; float3x4 bones[2] : Palette;
      struct Light { float3 colour; float range; }; Light light = { 1, 2, 3, 4 };
      float gain < string UIName = "Gain"; float2 UIRange = { 0, -2 }; > = 0.5;
      sampler sky : register(s2) = sampler_state { Texture = <skyMap>; AddressU = Clamp; };
      float never() { return unused; }
      float4 main(uniform sampler2D map : TEXUNIT3, uniform float idle) : COLOR {
        return tex2D(map, gain) + texCUBE(sky, light.colour) + bones[1][0];
      }`);
    expect(programOf({ fragment }).uniforms).toMatchObject([
      { sourceName: 'bones', type: 'float', rows: 3, columns: 4, count: 2, listsRows: true, semantic: 'PALETTE' },
      { name: 'light_colour', sourceName: 'light.colour', rows: 1, columns: 3, initial: [1, 2, 3] },
      {
        name: 'gain',
        initial: [0.5],
        annotations: { UIName: 'Gain', UIRange: [0, -2] },
        place: { line: 4, column: 13 },
      },
      { type: 'samplerCube', unit: 2, annotations: { Texture: 'skyMap', AddressU: 'Clamp' } },
      { name: 'map', type: 'sampler2D', unit: 3 },
    ]);
  });

  test('of blocks go by their bare names, and the stages share those that agree', () => {
    const vertex = glsl(
      'uniform Frame { float time; vec3 eye; } frame; void main() { gl_Position = vec4(frame.eye, frame.time); }',
    );
    const fragment = glslPixel(
      'layout(std140, binding = 0) uniform F { float time; vec4 eye; }; layout(binding = 4) uniform sampler2D s;',
      'o = eye * time + texture(s, gl_Fog.color.xy);',
    );
    const listed = programOf({ vertex, fragment }).uniforms.map(({ name, sourceName, unit }) => [
      name,
      sourceName,
      unit,
    ]);
    expect(listed.toSorted(([a], [b]) => a.localeCompare(b))).toEqual([
      ['eye', 'eye', undefined],
      ['eye_2', 'eye', undefined],
      ['glFog_color', 'gl_Fog.color', undefined],
      ['s', 's', 4],
      ['time', 'time', undefined],
    ]);
  });
});

test("generated code keeps the author's names, and each line knows its origin", () => {
  const files = { 'tint.h': 'float3 tint;\nfloat3 shade(float3 color) {\n  return saturate(color * tint - 1);\n}' };
  const fragment = hlsl('#include "tint.h"\nfloat4 main(float2 uv : TEXCOORD) : COLOR { return shade(uv.x).xyzz; }');
  const { text, origins } = programOf({ fragment, files }).fragment;
  const lines = text.split('\n');
  expect(lines).toContain('vec3 shade(vec3 color) {');
  expect(origins).toHaveLength(lines.length);
  expect(origins[lines.indexOf('  return clamp(color * tint - 1.0, 0.0, 1.0);')]).toEqual({
    file: 'tint.h',
    line: 3,
    column: 3,
  });
});

describe('errors', () => {
  test('come several at a time, through includes and macros, with no echoes', () => {
    const files = { 'lib.h': '#define TWICE(x) (x * too)\nfloat3 f(float2 a) {\n  return a;\n}' };
    const fragment = hlsl(
      '#include "lib.h"\nfloat4 main() : COLOR {\n  float a = TWICE(1);\n  a.y = 1;\n  return f(a).xyzz + g();\n}',
    );
    expect(messages({ fragment, files })).toEqual([
      "fragment:3:13: 'too' is not declared (in the macro TWICE)",
      "fragment:4:5: float has no 'y'",
      'lib.h:3:10: cannot convert float2 to float3',
      "fragment:5:22: there is no function 'g'",
    ]);
  });

  test('of syntax do too', () => {
    expect(messages({ fragment: glsl('void main() {\n  float a = 1.0\n  a++;\n  a = (2 + );\n}\nvec3 @;') })).toEqual([
      "fragment:2:16: expected ';' after '1.0'",
      "fragment:4:12: expected a value, not ')'",
      "fragment:6:6: expected a name, not '@'",
    ]);
  });

  test.each([
    [glsl('void main() { gl_Position = vec4(position, 1.0); }'), "'position' is not declared"],
    [glsl('void main() { vec3 v = vec4(1.0); }'), 'cannot convert vec4 to vec3'],
    [glsl('uniform float u; void main() { u = 1.0; }'), "'u' cannot be changed"],
    [glsl('void main() { float a[2]; a[2] = 1.0; }'), 'float[2] has no item 2'],
    [glsl('void main() { bool go = true; while (go) { for (;;) break; } }'), 'this loop never ends'],
    [glsl('void main() { float café; }'), 'the character U+00E9 can stand only in a comment'],
    [glsl('void main() { discard; }'), 'only in a fragment shader'],
    [glsl('layout(triangles) in; void main() {}'), 'WebGL2 has no geometry shaders'],
    [glsl('void main() { dvec2 d; }'), 'WebGL2 has no doubles'],
    [glsl('uniform image2D i; void main() { imageLoad(i, ivec2(0)); }'), 'WebGL2 has no image load and store'],
    [glsl('uniform sampler2D s[2]; uniform int i; void main() { texture(s[i], vec2(0)); }'), 'only with a constant'],
    [hlsl('void main(inout TriangleStream<float4> s) {}'), 'WebGL2 has no geometry shaders'],
    [hlsl('float f(float a) { return f(a); } float4 main() : POSITION { return f(1); }'), 'WebGL2 has no recursion'],
    [hlsl('float4 main() : POSITION { return ddx(1.0); }'), 'only in a fragment shader'],
    [
      hlsl('sampler s; float4 main() : POSITION { return tex2D(s, 0) + texCUBE(s, 0); }'),
      "'texCUBE' does not take (sampler2D, int)",
    ],
    [hlsl('float4 main() : COLOR { return 1; }'), 'must write POSITION'],
    [hlsl('float4 other() : POSITION { return 1; }'), "there is no function 'main'"],
  ])('refuse %j', (vertex, message) => {
    expect(messages({ vertex })).toEqual([expect.stringContaining(message)]);
    expect(compile({ vertex }).program).toBeUndefined();
  });

  const chain = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1, at)).join('\n');
  const first = 'float f0() { return 1; }';
  test.each([
    ['brackets', '', `return ${'('.repeat(50_000)}1;`],
    ['blocks', '', '{'.repeat(50_000)],
    ['a long sum', '', `return h${' + h'.repeat(50_000)};`],
    ['signs', '', `return ${'- '.repeat(50_000)}h;`],
    ['macro arguments', '#define F(x) x\n', `return ${'F('.repeat(2000)}1${')'.repeat(2000)};`],
    ['calls', first + chain(5000, (n, before) => `float f${n}() { return f${before}(); }`), 'return f5000();'],
    [
      'calls, bottom up',
      first + chain(300, (n, before) => `float f${n}() { return f${before}(); }`),
      `${chain(300, (n) => `h += f${n}();`)} return h;`,
    ],
    [
      'calls that double',
      first + chain(30, (n, before) => `float f${n}() { return f${before}() + f${before}(); }`),
      'return f30();',
    ],
    [
      'constants',
      `static float c0 = 1; ${chain(5000, (n, before) => `static float c${n} = c${before};`)}`,
      'return c5000;',
    ],
    ['a huge array', '', 'float a[1000000000]; return a[0];'],
  ])('name the limit for %s', (_, globals, body) => {
    expect(messages({ fragment: hlslPixel(globals, body) })[0]).toContain('over the limit');
  });
});
