import { expect, test } from 'vitest';
import { glslPixel, hlsl, hlslPixel, programOf } from './sources.ts';

const divisorsOf = (body: string, globals = '') =>
  programOf({
    vertex: hlsl(`float2 size; struct Out { float4 p : POSITION; float2 uv : TEXCOORD0; }; ${globals}
      Out main(float4 corner : POSITION) { Out o = { corner, 0, 0 }; ${body}; return o; }`),
  }).positionDivisors;

test.each([
  ['o.p.xy /= size'],
  ['o.p.xy = (corner.xy - 0.5) / size * 2 - 1'],
  ['o.p = float4(2 * corner.x / size.x, corner.y, 0, 1)'],
  ['o.p.xy = corner.xy * (2 / size)'],
  ['float2 step = rcp(size); o.p.xy *= step'],
  ['o.p.xy = over(corner.xy, size)', 'float2 over(float2 a, float2 b) { return a / b; }'],
  ['shrink(o.p.xy)', 'void shrink(inout float2 a) { a /= size; }'],
  ['o = shrunk(o)', 'Out shrunk(Out a) { a.p.y /= size.y; return a; }'],
])('the position is divided by a size in %s', (body, globals = '') => {
  expect(divisorsOf(body, globals)).toContain('size');
});

test.each([
  'o.p.xy -= 0.5 / size',
  'o.p.xy += corner.w / size',
  'o.p.xy += (1 / size) * corner.w',
  'o.uv = corner.xy / size',
])('the position is not divided in %s', (body) => expect(divisorsOf(body)).toBeUndefined());

test('a divisor is known by each name that it has on its way', () => {
  const globals = 'float4 packed : SCREEN; float2 over(float2 a, float2 extent) { return a / extent; }';
  expect(divisorsOf('o.p.xy = over(corner.xy, packed.zw)', globals)).toEqual(['extent', 'packed', 'SCREEN']);
});

const shading = (body: string) =>
  programOf({
    fragment: hlslPixel(
      'sampler s; float4 key; float n; static const int TAPS = 4; bool same(float a, float b) { return a == b; }',
      `float4 c = tex2D(s, h); ${body}; return c;`,
    ),
  });

test.each([
  ['if (c.g == 1) c = 0', true],
  ['if (1 == c.g) c = 0', true],
  ['if (all(c == key)) c = 0', true],
  ['if (any(c.rgb != key.rgb)) c = 0', true],
  ['float green = c.g; if (round(green * 255) == 255) c = 0', true],
  ['if (same(c.r, key.r)) c = 0', true],
  ['if (c.a == 0) c = 0', undefined],
  ['if (key.x == 0) c = 0', undefined],
  ['if (c.g > 0.5) c = 0', undefined],
])('whether %s compares colours: %s', (body, compares) => expect(shading(body).comparesColours).toBe(compares));

test('GLSL compares colours too', () => {
  const fragment = glslPixel('uniform sampler2D s;', 'o = vec4(equal(texture(s, vec2(h)), vec4(1)));');
  expect(programOf({ fragment }).comparesColours).toBe(true);
});

test.each([
  ['for (int i = 0; i < 4; i++) c += i', undefined],
  ['for (int i = TAPS; i > -TAPS; i -= 2) c += i', undefined],
  ['for (int i = 0; i < n; i++) c += i', true],
  ['for (float i = -n; i < 4; i++) c += i', true],
  ['for (float i = 0; i < 4; i += n) c += i', true],
  ['while (c.r < 9) c += 1', true],
])('whether %s is an open loop: %s', (body, isOpen) => expect(shading(body).hasOpenLoop).toBe(isOpen));

test.each(['tex2D(s, h + n)', 'tex2Dlod(s, float4(h, h + n, 0, 0))'])('a uniform is a coordinate in %s', (lookup) => {
  const { uniforms } = shading(`c = key * ${lookup}`);
  expect(Object.fromEntries(uniforms.map(({ name, isCoordinate }) => [name, isCoordinate]))).toMatchObject({
    key: undefined,
    n: true,
  });
});
