/** Name, globals, body, and the pixel worked out on paper. `h` is 0.5. */
export const HLSL_CASES = [
  [
    'truncation and splatting',
    '',
    'float3 a = float4(1, 2, 3, 4) * h; float2 b = h; return float4(a + b.xyy, (float)a);',
    [1, 1.5, 2, 0.5],
  ],
  ['vectors of two sizes', '', 'return float4(float4(1, 2, 3, 4) + float2(h, 1), h.xx);', [1.5, 3, 0.5, 0.5]],
  [
    'ints, floats and bools',
    '',
    'int i = h * 7; bool b = h; return float4(i / 2, i / 2.0, b + b, (int)(-h * 3));',
    [1, 1.5, 2, -1],
  ],
  [
    'compound assignment',
    '',
    'int i = 3; i += 2 * h; float3 v = 2; v *= float4(1, 2, 3, 4); v.zx -= h; return float4(v, i);',
    [1.5, 4, 5.5, 4],
  ],
  [
    'precedence',
    '',
    'float a = 1 - (h - 2); return float4(a, -(-h), 8 / (4 * h), (1 << 2 + 1) | 1);',
    [2.5, 0.5, 4, 9],
  ],
  [
    'lane by lane logic',
    '',
    'float4 v = float4(0, 1, 2, 3) * h; return (v > 0 && v < 1.2) ? v : -1;',
    [-1, 0.5, 1, -1],
  ],
  ['any, all and not', '', 'float2 v = float2(0, h); return float4(any(v), all(v), !v);', [1, 0, 1, 0]],
  [
    'mul on both sides',
    '',
    'float2x3 m = {1, 2, 3, 4, 5, 6}; return float4(mul(m, float3(h, 0, 1)), mul(float2(1, h), m).xz);',
    [3.5, 8, 3, 6],
  ],
  [
    'mul of matrices',
    '',
    'float2x3 a = {1, 2, 3, 4, 5, 6}; float3x2 b = {h, 0, 0, 1, 1, 0}; float2x2 c = mul(a, b); return float4(c[0], c[1]);',
    [3.5, 2, 8, 5],
  ],
  [
    'matrix casts',
    '',
    'float3x3 m = float3x3(float3(1, 2, 3), float3(4, 5, 6), float3(7, 8, h)); float2x2 t = transpose((float2x2)m); return float4(t[0], determinant(t), m[2].z);',
    [1, 4, -3, 0.5],
  ],
  [
    'overloads and defaults',
    'float f(float a, float b = 10) { return a + b; } float f(float2 a) { return 2; } float g(int a) { return 1; } float g(float a) { return 2; }',
    'return float4(f(h), f(h.xx), g(1), g(h));',
    [10.5, 2, 1, 2],
  ],
  [
    'out and inout',
    'void f(inout float2 a, out float b, float c) { c += 1; a *= c; b = c; }',
    'float4 v = 2; f(v.xy, v.w, v.z * h); return v;',
    [4, 4, 2, 2],
  ],
  [
    'arrays',
    'static const int N = 2; static const float2 k[N + 1] = {{1, 2}, {3, 4}, float2(5, 6)};',
    'float w[] = {7, 8}; int i = h * 4; return float4(k[i], w[i - 1], k[0][i - 1]);',
    [5, 6, 8, 2],
  ],
  [
    'statics',
    'static float a = 2; static float b = 6; float next() { return a += 1; }',
    'next(); return float4(next(), b, h, 0);',
    [4, 6, 0.5, 0],
  ],
  [
    'control flow',
    '',
    'float4 r = 0; [unroll] for (int i = 0, j = 1; i < 5; i++) { if (i == 1) continue; else if (i == 4) break; r.x += i * j; } while (r.y < h * 5) r.y++; do r.z--; while (false); switch ((int)r.y) { case 3: r.w = 7; break; default: r.w = 1; break; } return r;',
    [5, 3, -1, 7],
  ],
  ['intrinsics', '', 'return float4(lerp(2, 4, h), saturate(h * 3), frac(-h / 2), rsqrt(h / 2));', [3, 1, 0.75, 2]],
  [
    'more intrinsics',
    '',
    'float s, c; sincos(h, s, c); return float4(atan2(s, c), log10(200 * h), smoothstep(0, 2, h), step(h, 0.4));',
    [0.5, 2, 0.15625, 0],
  ],
  [
    'geometry',
    '',
    'float3 n = normalize(float3(0, h, 0)); return float4(reflect(float3(1, -1, 0), n).y, cross(n, float3(1, 0, 0)).z, distance(n, float3(3, 5, 0)), dot(n, 4));',
    [1, -1, 5, 4],
  ],
  ['clip', '', 'clip(float2(1, h - 1)); return 1;', [-9, -9, -9, -9]],
  [
    'names that GLSL keeps',
    'float mix(float input) { return input + 1; } struct vec3 { float output; };',
    'vec3 gl_Position; gl_Position.output = mix(h); float a__b = 2, a_b = 3, fract = frac(h); return float4(gl_Position.output, a__b, a_b, fract);',
    [1.5, 2, 3, 0.5],
  ],
];

/** glslang refuses these, or gets them wrong. */
export const HLSL_PAPER_CASES = [
  [
    'a struct of samplers as an argument',
    'struct Map { sampler2D image; float2 at; }; Map map; float4 look(Map m) { m.at.x += 0.75; return tex2D(m.image, m.at); }',
    'return look(map);',
    [1, 0, 0, 1],
  ],
  [
    "Cg's loans from GLSL, and swizzled numbers",
    'PixelShader all[] = { compile ps_2_0 main() };',
    'vec2 v = mix(1.xx, 3.0f.xx, h); return float4(v, mod(-h, 2), fract(h));',
    [2, 2, 1.5, 0.5],
  ],
  [
    '* on matrices',
    '',
    'float2x2 a = float2x2(1, 2, 3, 4), b = h; float2x2 c = a * a + b; return float4(c[0], c[1]);',
    [1.5, 4.5, 9.5, 16.5],
  ],
  [
    'matrix swizzles',
    '',
    'float2x2 m = {1, 2, 3, 4}; m._m01 = h; return float4(m._m00_m11, m._12, m._21);',
    [1, 4, 0.5, 3],
  ],
  [
    'structs',
    'struct A { float2 v; int n; }; struct B { A a; float w[2]; };',
    'B z = (B)0; B b = {1, 2, 3, 4, h}; z.a = b.a; return float4(z.a.v.y, z.a.n, b.w[1], z.w[0]);',
    [2, 3, 0.5, 0],
  ],
  [
    'arrays of arrays',
    'static const float k[2][3] = {{1, 2, 3}, {4, 5, 6}};',
    'int i = h * 2; float m[2][2]; m[i][0] = 9; return float4(k[i][2], k[0][i], m[1][0], k[1][0]);',
    [6, 2, 9, 4],
  ],
  [
    '% and fmod truncate',
    '',
    'int i = -14 * h; return float4(-7 * h % 2, fmod(-7 * h, 2), i % 4, 7 % -(4 * h));',
    [-1.5, -1.5, -3, 1],
  ],
  ['lit', '', 'return lit(h, h, 2);', [1, 0.5, 0.25, 1]],
  ['smoothstep backwards', '', 'return smoothstep(2, 0, h);', [0.84375, 0.84375, 0.84375, 0.84375]],
  ['half and fixed', '', 'half2 a = 1.5h; fixed b = .5f; return half4(a, b, 1e1);', [1.5, 1.5, 0.5, 10]],
  [
    'assignment to a uniform',
    'float2 u = {1, 2}; void twice() { u *= 2; }',
    'float2 old = u; twice(); return float4(old, u);',
    [1, 2, 2, 4],
  ],
  [
    'initial values',
    'float2x2 m = {1, 2, 3, 4}; float3 d = normalize(float3(0, 3, 4)); cbuffer C : register(b0) { int n = 7 / 2; bool yes = true; }',
    'return float4(m[0][1], d.z, n, yes);',
    [2, 0.8, 3, 1],
  ],
  [
    'computed statics',
    'float u = 3; static float a = u * 2; static const float b = a + 1; float count() { static float n = 5; return n++; }',
    'count(); return float4(a, b, count(), 0);',
    [6, 7, 6, 0],
  ],
  [
    'a loop variable that lives on',
    '',
    'float s = 0; for (int i = 0; i < 3; i++) s += i; float t = i; for (i = 0; i < 2; i++) s += 10; for (int i = 5; i < 6; i++) s += i; return float4(s, t, 0, 0);',
    [28, 3, 0, 0],
  ],
  [
    'out arguments of another type',
    'float f(out float4 a, inout float b) { a = float4(1, 2, 3, 4); b += 1.5; return 9; }',
    'float2 v; int n = 1; float r = f(v, n); return float4(v, n, r);',
    [1, 2, 2, 9],
  ],
  [
    'writing across rows',
    '',
    'float2x2 m = 1; m._m00_m11 = float2(h, 4); m._21_22 *= 2; return (float4)m;',
    [0.5, 1, 2, 8],
  ],
  [
    'intrinsics on matrices',
    '',
    'float2x2 m = {-1, 2, -3, h}; return (float4)lerp(abs(m), 0, h);',
    [0.5, 1, 1.5, 0.25],
  ],
  [
    'mul cuts down',
    '',
    'float3x3 m = {1, 2, 3, 4, 5, 6, 7, 8, 9}; return float4(mul(m, float4(1, 0, h, 9)), mul(h.xx, 4).x);',
    [2.5, 7, 11.5, 2],
  ],
  [
    'struct casts and choices',
    'struct A { float2 v; float w; }; struct B { float x; float2 y; }; A make(inout int n) { A a = {1, 2, 3}; n++; return a; }',
    'int n = 0; B b = (B)make(n); B c = h > 1 ? (B)7 : b; return float4(c.x, c.y, n);',
    [1, 2, 3, 1],
  ],
  [
    'a plain sampler takes its shape from its use',
    'texture t; sampler a = sampler_state { Texture = <t>; }; sampler b, c; float4 look(sampler s) { return texCUBE(s, float3(0, -1, 0)); }',
    'return float4(tex2D(a, float2(0.75, 0.25)).xy, look(b).z, tex3D(c, 0.75).z);',
    [1, 0, 3, 1],
  ],
  [
    'kinds of tex2D',
    'sampler2D s;',
    'return float4(tex2Dproj(s, float4(3, 1, 0, 4)).xy, tex2Dlod(s, float4(0.25, 0.75, 0, 0)).y, tex1D(s, 0.75).x);',
    [1, 0, 1, 1],
  ],
  [
    'texture objects',
    'Texture2D<float2> t; Texture2DArray a; SamplerState s { Filter = POINT; }; float2 f(Texture2D<float2> x, SamplerState y) { return x.Sample(y, float2(0.75, 0.25)); }',
    'uint w, n; t.GetDimensions(w, n); return float4(f(t, s), a.Sample(s, float3(0, 0, 1)).z + t.Load(int3(0, 1, 0)).y, w);',
    [1, 0, 2, 2],
  ],
  [
    'a SamplerState as a sampler, and a sampler that is named before it is given',
    'Texture2D t; SamplerState s { Texture = (t); }; sampler2D other;',
    'sampler2D late; late = other; return float4(tex2D(s, float2(0.75, 0.25)).xy, t.Sample(s, 0.75).y, tex2D(late, 0.75).x);',
    [1, 0, 1, 1],
  ],
  [
    'offsets and channels of a texture object',
    'Texture2D t; SamplerState s;',
    'return float4(t.Load(int3(0, 0, 0), int2(1, 0)).xy, t.GatherGreen(s, 0.5).xw);',
    [1, 0, 1, 0],
  ],
  [
    'a constructor that is assigned to',
    '',
    'float2 a; int b; float c; float4(a.yx, b, c) = float4(1, 2, 6, 4) * h; return float4(a, b, c);',
    [1, 0.5, 3, 2],
  ],
  [
    'effects syntax and Cg profiles',
    'float k : Gain < string UIName = "Gain"; > = 2; arbfp1 float f() { return 1; } float f() { return 3; } technique T < int a = 1; > { pass P { PixelShader = compile ps_2_0 main(); } }',
    'return float4(k, f(), 0, 0);',
    [2, 3, 0, 0],
  ],
];

export const GLSL_CASES = [
  [
    'ints become floats',
    'float f(float a) { return a / 2; }',
    'vec2 v = ivec2(1, 2); o = vec4(h + 10, f(3), pow(2, 3), max(v, 0).y + 1 / 2);',
    [10.5, 1.5, 8, 2],
  ],
  [
    'matrices',
    '',
    'mat3x2 m = mat3x2(1, 2, 3, 4, 5, 6); o = vec4(m * vec3(h, 0, 1), (vec2(1, h) * m).xz);',
    [5.5, 7, 2, 8],
  ],
  [
    'matrix products',
    '',
    'mat2 m = mat2(mat3(h * 4)); m *= mat2(1, 2, 3, 4); vec2 v = vec2(1, 0); v *= m; o = vec4(v, inverse(m)[0]);',
    [2, 6, -1, 0.5],
  ],
  [
    'mod rounds down',
    '',
    'o = vec4(mod(-7 * h, 2), mix(2, 4, h), atan(h, h), clamp(7, 0, int(h * 8)));',
    [0.5, 3, Math.PI / 4, 4],
  ],
  [
    'arrays and structs',
    'struct S { vec2 v; float w[2]; }; const float k[] = float[](1, 2, 3);',
    'S s = {{1, 2}, {3, h}}; S t = S(vec2(1, 2), float[2](3, 0.5)); o = vec4(s.w[1], k.length(), s == t, k[int(h * 2)]);',
    [0.5, 3, 1, 2],
  ],
  ['bits', '', 'uint u = 0xF0u >> int(h * 8); o = vec4(u & 6, ~int(u), u % 4u, true ^^ h > 1);', [6, -16, 3, 1]],
  [
    'prototypes and shadowing',
    'float f(float); float x = 1;',
    'float x = x + h; { float x = x * 2; o = vec4(x, f(x), 0, 1); } } float f(float a) { return a + x;',
    [3, 4, 0, 1],
  ],
];

export const GLSL_PAPER_CASES = [
  [
    'initial values',
    'uniform mat3x2 m = mat3x2(1, 2, 3, 4, 5, 6); uniform float w[2] = float[](7, 8);',
    'o = vec4(m[1], m[2][0], w[1]);',
    [3, 4, 5, 8],
  ],
  [
    'old texture functions',
    'uniform sampler2D s; uniform sampler1D line; uniform sampler2DRect r; uniform sampler2DShadow d;',
    'o = vec4(texture2DProj(s, vec3(3, 1, 4)).x, texture1D(line, 0.75).x, texture2DRect(r, vec2(0.5, 1.5)).y, shadow2D(d, vec3(0.25, 0.25, h)).r);',
    [1, 1, 1, 0],
  ],
  [
    'offsets and gathers',
    'uniform sampler2D s[2];',
    'o = textureGather(s[0], vec2(h)) + textureOffset(s[1], vec2(0.25), ivec2(0, 1));',
    [0, 2, 1, 1],
  ],
];
