import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readBinaryEffect, writeBinaryEffect } from '../../core/effects/binary/layouts.ts';
import { readLuaOrBinaryEffect } from '../../core/effects/binary/read-effect.ts';
import { isLuaOrBinaryEffect } from '../../core/effects/binary/recognise.ts';
import { memoryFiles, type Contents } from '../support/files.ts';
import '../support/seeded.ts';
import { bytesOf, EFFECT, FRAGMENT, luaEffect, PROJECT, VERTEX } from './lua-project.ts';

interface Options {
  name?: string;
  others?: Contents;
  choices?: Record<string, string>;
  root?: string;
}

function read(content: string | Uint8Array, { name = EFFECT, others, choices = {}, root }: Options = {}) {
  const all = Object.entries({ ...PROJECT, ...others }).map(([path, text]) => [`/studio/game/${path}`, text] as const);
  const bytes = typeof content === 'string' ? bytesOf(content) : content;
  expect(isLuaOrBinaryEffect(bytes)).toBe(true);
  const files = memoryFiles(Object.fromEntries(all));
  const { effects, diagnostics } = readLuaOrBinaryEffect(bytes, { file: `/studio/game/${name}`, files, choices, root });
  const [effect] = effects;
  const choice = (wanted: string) => effect.choices.find((each) => each.name === wanted);
  return { effect, diagnostics, choice, state: effect?.techniques[0].passes[0].state };
}

const built = (state: number) => bytesOf(state, `data/${VERTEX}`, 0, `data/${FRAGMENT}`, 0);

describe('layouts', () => {
  const path = fc.stringMatching(/^data\/[A-Za-z_ é/]{1,100}\.[a-z]{1,7}$/, { size: 'large' });

  test('each reads back, with fields that cover the file', () => {
    fc.assert(
      fc.property(fc.nat(31), path, path, (state, vertex, fragment) => {
        const [v, f] = [vertex, fragment].map((text) => [...bytesOf(text, 0)]);
        const forms = [
          [state, ...v, ...f],
          [state, v.length, ...v, f.length, ...f],
          [state, v.length, ...v, ...f],
          [state, v.length, 0, ...v, ...f],
          [v.length, 0, state, ...v, ...f],
          [state, v.length, 0, f.length, 0, ...v, ...f],
          [...v, ...f, state],
        ];
        for (const form of forms) {
          const effect = readBinaryEffect(Uint8Array.from(form));
          expect(effect).toMatchObject({ state, vertex, fragment });
          expect(effect?.fields.reduce((sum, { length }) => sum + length, 0)).toBe(form.length);
        }
        expect(readBinaryEffect(Uint8Array.from([...v, ...f]))).toMatchObject({ vertex, fragment });
      }),
    );
  });

  test('the "d" of data/ is not taken for a length of 100', () => {
    const vertex = `${'a'.repeat(93)}.v`;
    const { bytes } = writeBinaryEffect(6, vertex, 'b.f');
    expect(readBinaryEffect(Uint8Array.from(bytes))?.vertex).toBe(`data/${vertex}`);
  });

  test('a file that is cut short, or is noise, fits none', () => {
    const whole = built(6);
    for (let length = 0; length < whole.length; length++)
      expect(readBinaryEffect(whole.subarray(0, length))).toBeUndefined();
    fc.assert(fc.property(fc.uint8Array({ maxLength: 200 }), (bytes) => readBinaryEffect(bytes) === undefined));
  });
});

describe('states', () => {
  test.each([
    ['renderState = { IsDepthTestingEnabled = true, IsDepthWritingEnabled = true }', 'four-bit', 0x06],
    [
      'flags = { alpha_transparency = true, depth_testing = true, ShouldBothTriangleSidesBeDrawn = true }',
      'four-bit',
      0x0b,
    ],
    ['AlphaTransparency = false, DepthBuffering = true, DrawBothTriangleSides = true', 'three-bit', 0x06],
    ['RenderState = "DepthBuffering"', 'three-bit', 0x02],
    ['renderState = { 1, 1, 0 }', 'three-bit', 0x03],
    ['alpha = true, z_write = false, cull_back = true', '2015', 0x0b],
    ['', 'four-bit', 0],
  ])('%s is %s', (states, scheme, byte) => {
    const { effect, choice, diagnostics } = read(luaEffect(states));
    expect(diagnostics).toEqual([]);
    expect(choice('scheme')).toMatchObject({ taken: scheme, reason: expect.any(String) as string });
    expect(effect.binary?.bytes).toEqual([...built(byte)]);
  });

  test.each([
    ['four-bit', { depthTest: 'less', writesDepth: true, cull: 'back' }],
    ['three-bit', { depthTest: 'less', writesDepth: true, cull: 'none' }],
    ['2015', { depthTest: 'less', writesDepth: true, cull: 'none' }],
  ])('0x06 in the %s scheme', (scheme, state) => {
    expect(read(built(6), { choices: { scheme } }).state).toMatchObject(state);
  });

  test('a state of 0 has no depth test, until the user turns it on', () => {
    expect(read(built(0)).state).toMatchObject({ depthTest: 'always', writesDepth: false, cull: 'back' });
    expect(read(built(0), { choices: { depth: 'on' } }).state).toMatchObject({ depthTest: 'less', writesDepth: true });
  });

  test('a flag that is misspelt, or that the scheme lacks, is reported', () => {
    expect(read(luaEffect('DepthTseting = true')).diagnostics).toMatchObject([
      { line: 2, message: '"DepthTseting" is not a render state that Drydock knows' },
    ]);
    const { diagnostics } = read(luaEffect('z_test = true, z_write = false'), { choices: { scheme: 'three-bit' } });
    expect(diagnostics[0].message).toBe('the three-bit scheme has no bit of its own for depth write');
  });
});

describe('finding shaders', () => {
  const filesOf = ({ effect }: ReturnType<typeof read>) =>
    effect.sources.map(({ file }) => file.replace('/studio/game/', ''));
  const data = { name: 'out/MyGame_/data/Effects/a.beffect' };

  test.each([
    String.raw`return { vfShaders = { "shaders\vertex\STANDARD.shader", "data\\${FRAGMENT}" } }`,
    `\uFEFF-- é\r\nreturn { Effect = { shaders = { path_vertexShader = [[${VERTEX}]]; FragmentShaderLocation = '${FRAGMENT}' } } }`,
  ])('spelling %#', (text) => expect(filesOf(read(text)).sort()).toEqual([EFFECT, ...Object.keys(PROJECT)].sort()));

  test('a compiled shader gives way to its source, even under another extension', () => {
    const renamed = bytesOf(6, 'data/Shaders/Vertex/standard.bshader', 0, FRAGMENT, 0);
    const others = { 'out/MyGame_/data/Shaders/Vertex/standard.bshader': bytesOf('DXBC', 0, 1) };
    expect(filesOf(read(renamed, { ...data, others })).sort()).toEqual(Object.keys(PROJECT).sort());
    expect(() => read(renamed, { ...data, others, root: '/studio/game/out' })).toThrow(
      /compiled Direct3D shader \(DXBC\)/,
    );
  });

  test('a built OpenGL shader is shown, and its source gives the other branch', () => {
    const others = {
      [`out/MyGame_/data/${VERTEX}`]:
        '#version 420\nin vec3 i_position; void main() { gl_Position = vec4(i_position, 1); }',
    };
    expect(read(built(6), { ...data, others }).choice('platform')).toMatchObject({
      taken: 'gl',
      options: ['d3d', 'gl'],
    });
  });

  test('the branch that exists is taken, and a broken one is not passed over', () => {
    const path = 'MyGame_/Content/Shaders/Fragment/Tinted.shader';
    const onlyGl = '#ifdef EAE6320_PLATFORM_GL\nvoid main() { gl_FragColor = vec4(1.0); }\n#endif';
    expect(read(luaEffect(), { others: { [path]: onlyGl } }).choice('platform')).toMatchObject({ options: ['gl'] });
    const broken = PROJECT[path].replace('g_color * float4', 'g_colour * float4');
    expect(read(luaEffect(), { others: { [path]: broken } }).diagnostics).toMatchObject([
      { file: `/studio/game/${path}`, line: 4 },
      { severity: 'warning' },
    ]);
  });

  test('a file that is no shader is never read out', () => {
    const others = {
      'keys.inc': '#define KEY "hunter2"\nKEY',
      'notes.txt': 'hunter2 main()',
      'Engine/Content/a.shader': '#include "../../keys.inc"\n#include <notes.txt>',
    };
    const { diagnostics } = read(`return { vertex = "a.shader", fragment = "${FRAGMENT}" }`, { others });
    expect(diagnostics.map(({ message }) => message).join()).toMatch(
      /keys.inc" is not the text.*notes.txt" is not the text/,
    );
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
    expect(() => read('return { vertex = "notes.txt", fragment = "notes.txt" }', { others })).toThrow(/was not found/);
  });

  test('nothing outside the root is found', () => {
    const text = `return { vertex = "../../../Engine/Content/${VERTEX}", fragment = "${FRAGMENT}" }`;
    expect(read(text).diagnostics).toEqual([]);
    expect(() => read(text, { root: '/studio/game/MyGame_' })).toThrow(/was not found/);
  });
});

test.each([
  'path_effect = "effects/A.effect", color = { 0.5, 0.25, 1 }, path_texture = "Textures/wood.tga"',
  'effect = "data/Effects/a.beffect", uniforms = {{ handleName = "g_color", values = { 0.5, 0.25, 1, 1 } }}, maps = { "wood.png" }',
])('material %# gives its colour and texture', (fields) => {
  const others = {
    [EFFECT]: luaEffect(),
    'MyGame_/Content/Textures/Wood.png': '',
    'MyGame_/Content/Materials/Wood.png': '',
    'MyGame_/Content/Shaders/Fragment/Tinted.shader':
      'float4 g_color; sampler2D g_albedo; float4 main() : COLOR { return g_color * tex2D(g_albedo, float2(0, 0)); }',
  };
  const { effect } = read(`return { ${fields} }`, { name: 'MyGame_/Content/Materials/a.material', others });
  const named = Object.fromEntries(effect.parameters.map((parameter) => [parameter.name, parameter]));
  expect(named).toMatchObject({
    g_color: { source: [0.5, 0.25, 1, 1] },
    g_albedo: { file: { found: expect.stringMatching(/Wood\.png$/) as string } },
  });
});
