import { describe, expect, test } from 'vitest';
import { REPOSITORY } from '../support/cli.ts';
import { useDrawing } from '../support/drawing.ts';
import { BACKGROUND, expectColour, makePng } from '../support/pictures.ts';
import { EFFECT, FRAGMENT, luaEffect, PROJECT, VERTEX } from './lua-project.ts';

const draw = useDrawing();
/** Red at the top, and blue at the bottom. */
const HALVES = makePng(8, 8, (_, y) => (y < 4 ? [255, 0, 0] : [0, 0, 255]));

describe('Lua effects', () => {
  test.each([
    ['d3d', [160, 32, 32]],
    ['gl', [32, 96, 32]],
  ])('a material blends its colour over the background on %s', async (platform, colour) => {
    const material = 'return { effect = "Effects/a.effect", color = { 1, 0.5, 1, 0.5 } }';
    const files = { ...PROJECT, [EFFECT]: luaEffect('alpha = true'), 'MyGame_/Content/a.material': material };
    const picture = await draw('shape:sphere', { files, effect: 'MyGame_/Content/a.material', choices: { platform } });
    expectColour(picture.at(), colour);
    expect(picture.covered()).toEqual((await draw('shape:sphere')).covered());
  });

  test('a screen pass reads the target of an earlier one', async () => {
    const files = {
      ...PROJECT,
      'Engine/Content/screen.shader':
        'void main(float3 p : POSITION, inout float2 uv : TEXCOORD, out float4 o : SV_POSITION) { o = float4(p, 1); }',
      'Engine/Content/swap.shader':
        'sampler2D g_sceneTexture; float4 main(float2 uv : TEXCOORD) : SV_TARGET { return float4(tex2D(g_sceneTexture, uv).bgr, 1); }',
      [EFFECT]: `return { passes = { { vertex = "${VERTEX}", fragment = "${FRAGMENT}", target = "scene" },
        { vertex = "screen.shader", fragment = "swap.shader", draws = "screen" } } }`,
    };
    const picture = await draw('shape:sphere', { files, effect: EFFECT });
    expect([picture.at(), picture.at(0, 0)]).toEqual([
      [0, 0, 255],
      [0, 0, 0],
    ]);
  });
});

describe('pairs', () => {
  const glsl = 'uniform sampler2D map; varying vec2 st; void main() { gl_FragColor = texture2D(map, st); }';
  const hlsl = 'sampler2D map; float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(map, uv); }';
  const place = (product: string) =>
    `float4x4 WorldViewProj; float4 place(float4 p : POSITION, inout float2 uv : TEXCOORD0) : POSITION { return ${product}; }`;
  const body = (product: string, uv: string) =>
    `varying vec2 st; void main() { st = ${uv}; gl_Position = ${product}; }`;

  test.each([
    ['a.vert', body('ftransform()', 'gl_MultiTexCoord0.xy'), 'A.FRAG', glsl],
    ['a.vs.glsl', body('projectionMatrix * modelViewMatrix * vec4(position, 1.0)', 'uv'), 'a.fs.glsl', glsl],
    [
      'a.vsh',
      `uniform mat4 uMVP; attribute vec4 aPos; attribute vec2 aUv; ${body('aPos * uMVP', 'aUv')}`,
      'b.fsh',
      glsl,
    ],
    ['a_vs.hlsl', place('mul(p, WorldViewProj)'), 'a_ps.hlsl', hlsl],
    ['a.vs', place('mul(WorldViewProj, p)'), 'a.fs', hlsl],
  ])('%s draws the plane in its place, with the map upright', async (vertex, vertexText, fragment, fragmentText) => {
    const view = { camera: 'iso', ortho: false, maps: { diffuse: HALVES } } as const;
    const files = { [vertex]: vertexText, [fragment]: fragmentText };
    const picture = await draw('shape:plane', { ...view, files, effect: fragment });
    expect(picture.covered()).toEqual((await draw('shape:plane', view)).covered());
    expect([picture.at(0.5, 0.35), picture.at(0.5, 0.65)]).toEqual([
      [255, 0, 0],
      [0, 0, 255],
    ]);
  });

  test.each([true, false])("three.js's own names for matrices suit a large model (ortho: %s)", async (ortho) => {
    const files = {
      'a.obj': 'v -100 -100 0\nv 100 -100 0\nv 0 100 0\nf 1 2 3\n',
      'a.vert': body('projectionMatrix * modelViewMatrix * vec4(position, 1.0)', 'uv'),
      'a.frag': 'void main() { gl_FragColor = vec4(1.0); }',
    };
    const picture = await draw('a.obj', { files, ortho, effect: 'a.frag' });
    expect(picture.covered()).toEqual((await draw('a.obj', { files, ortho, view: 'ambient' })).covered());
  });

  test("OpenGL's own light is in eye space", async () => {
    const files = {
      'a.vert': 'void main() { gl_Position = ftransform(); }',
      'a.frag': 'void main() { gl_FragColor = vec4(normalize(gl_LightSource[0].position.xyz), 1.0); }',
    };
    const light = { lightDirection: 90, lightAltitude: 30, camera: 'right' } as const;
    expectColour((await draw('shape:sphere', { files, effect: 'a.vert', ...light })).at(), [0, 128, 221]);
  });

  test('a missing partner is named', async () => {
    await expect(draw('shape:cube', { files: { 'a.frag': glsl }, effect: 'a.frag' })).rejects.toThrow(
      /such as a\.vert/,
    );
  });
});

describe('the gallery', () => {
  const effectNamed = (name: string) => `${REPOSITORY}/assets/effects/${name}.effect`;

  test.each(['color-switcher', 'transparency', 'toon-outline'])('%s is alike on both platforms', async (name) => {
    const options = { effect: effectNamed(name), maps: { diffuse: HALVES }, time: 1 };
    const [d3d, gl] = [
      await draw('shape:sphere', options),
      await draw('shape:sphere', { ...options, choices: { platform: 'gl' } }),
    ];
    expect(d3d.at(0.4, 0.3)).not.toEqual(BACKGROUND);
    expectColour([...d3d.data], [...gl.data], 2);
  });

  test('a model with no map gets a plain colour, and no checks', async () => {
    const white = { g_litColor: [1, 1, 1], g_shadeColor: [1, 1, 1] };
    const picture = await draw('shape:plane', { effect: effectNamed('toon-outline'), set: white });
    for (const across of [0.3, 0.35, 0.4]) expectColour(picture.at(across), [204, 89, 64]);
  });

  test('the outline is as wide as it is set', async () => {
    const options = { effect: effectNamed('toon-outline'), pixels: [200, 200] as [number, number] };
    const [bare, inked] = [
      await draw('shape:sphere', { ...options, set: { g_outlineWidth: [0] } }),
      await draw('shape:sphere', { ...options, set: { g_outlineWidth: [2], g_inkColor: [0, 1, 0] } }),
    ];
    expect(inked.covered().width - bare.covered().width).toBe(8);
    expect(inked.pixel(inked.covered().left + 2, 100)).toEqual([0, 255, 0]);
  });
});
