import { resolve } from 'pathe';
import { describe, expect, test } from 'vitest';
import { useDrawing } from '../support/drawing.ts';
import { BACKGROUND, expectColour, makePng, solidPng } from '../support/pictures.ts';
import { ogreMesh } from './ogre-mesh.ts';

const draw = useDrawing();
const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];
const IMAGES = {
  'textures/corners.png': makePng(2, 2, (x, y) => [RED, GREEN, BLUE, WHITE][2 * y + x]),
  'textures/faint.png': solidPng(200, 100, 0, 100),
};

const drawPass = (body: string, time = 0, files = {}, top = '') =>
  draw('shape:plane', {
    files: {
      ...IMAGES,
      ...files,
      'scripts/a.material': `${top} material M { technique { pass { lighting off ${body} } } }`,
    },
    effect: 'scripts/a.material',
    time,
  });

test.each([
  ['', 0, RED],
  ['scroll_anim 0 0.25', 2, BLUE],
  ['rotate_anim 0.25', 1, BLUE],
  ['wave_xform scroll_x sawtooth 0 0.5 0 1', 1, GREEN],
  ['colour_op_ex blend_manual src_texture src_manual 0.25 0 0 1', 0, [64, 0, 191]],
])('the top left of a texture with "%s" at %d s', async (line, time, colour) => {
  const picture = await drawPass(`texture_unit { texture corners.png filtering none ${line} }`, time);
  expectColour(picture.at(0.4, 0.4), colour);
});

test('alpha rejection cuts away', async () => {
  const rejecting = (least: number) => drawPass(`alpha_rejection greater ${least} texture_unit { texture faint.png }`);
  expectColour((await rejecting(99)).at(), [200, 100, 0]);
  expectColour((await rejecting(100)).at(), BACKGROUND);
});

test('an assembly program reads its constants by index', async () => {
  const picture = await drawPass(
    'fragment_program_ref F { param_indexed 1 float4 0.5 1 1 1 } texture_unit { texture faint.png }',
    0,
    { 'programs/f.asm': 'ps.1.4\ntexld r0, t0\nmul r0, r0, c1' },
    'fragment_program F asm { source f.asm syntax ps_1_4 }',
  );
  expectColour(picture.at(), [100, 100, 0]);
});

test('a GLSL sampler reads the unit that the script gives it', async () => {
  const picture = await drawPass(
    'fragment_program_ref F { param_named map int 1 } texture_unit { texture corners.png } texture_unit { texture faint.png }',
    0,
    {
      'programs/f.glsl':
        'uniform sampler2D map; void main() { gl_FragColor = vec4(texture2D(map, gl_TexCoord[0].xy).rgb, 1); }',
    },
    'fragment_program F glsl { source f.glsl }',
  );
  expectColour(picture.at(), [200, 100, 0]);
});

test("a shader written with OGRE's macro header needs no copy of it", async () => {
  const shader = `#include <OgreUnifiedShader.h>
    SAMPLER2D(map, 1);
    MAIN_PARAMETERS MAIN_DECLARATION { gl_FragColor = vec4(saturate(texture2D(map, vec2_splat(0.5)).rgb), 1); }`;
  const picture = await drawPass(
    'fragment_program_ref F {} texture_unit {} texture_unit { texture faint.png }',
    0,
    { 'programs/f.frag': shader },
    'fragment_program F glsl glsles hlsl { source f.frag }',
  );
  expectColour(picture.at(), [200, 100, 0]);
});

test('a program for hardware instancing draws one instance', async () => {
  const shader = `float4 main(float4 at : POSITION, float4 a : TEXCOORD1, float4 b : TEXCOORD2, float4 c : TEXCOORD3,
    uniform float4x4 camera) : POSITION { return mul(camera, float4(mul(float3x4(a, b, c), at), 1)); }`;
  const picture = await drawPass(
    'vertex_program_ref V { param_named_auto camera viewproj_matrix }',
    0,
    { 'programs/v.cg': shader },
    'vertex_program V cg { source v.cg }',
  );
  expect(picture.covered()).toEqual((await drawPass('')).covered());
});

test.each([
  ['hardware', 'float2 b', 'a.xw + b', 'a.yw + b', 'a.zw + b'],
  ['software', 'float4 b', 'a.xy', 'a.zw', 'b.xy'],
])('a program for %s instancing finds its matrix in the texture', async (_, second, ...places) => {
  const rows = places.map((place) => `tex2D(matrices, ${place})`).join();
  const shader = `float4 main(float4 at : POSITION, float4 a : TEXCOORD1, ${second} : TEXCOORD2, uniform float4x4 camera,
    uniform sampler2D matrices) : POSITION { return mul(camera, float4(mul(float3x4(${rows}), at), 1)); }`;
  const picture = await drawPass(
    'vertex_program_ref V { param_named_auto camera viewproj_matrix } texture_unit InstancingVTF { binding_type vertex }',
    0,
    { 'programs/v.cg': shader },
    'vertex_program V cg { source v.cg }',
  );
  expect(picture.covered()).toEqual((await drawPass('')).covered());
});

test("the gallery's material swells by a tenth of the radius", async () => {
  const widthAt = async (time: number) =>
    (
      await draw('shape:sphere', {
        effect: resolve('assets/effects/inflate.material'),
        time,
        set: { swell: [0.1] },
        pixels: [200, 100],
      })
    ).covered().width;
  expect((await widthAt(1)) / (await widthAt(3))).toBeCloseTo(1.1, 1);
});

describe("a mesh's own materials", () => {
  test('each submesh is drawn with its program and values, and a plain one with the ship shader', async () => {
    const [own, ship] = [
      await draw('a.mesh.xml', { files: ogreMesh() }),
      await draw('a.mesh.xml', { files: ogreMesh('broken') }),
    ];
    expectColour(own.at(0.25, 0.5), RED);
    expectColour(own.at(0.75, 0.5), BLUE);
    expectColour(own.at(), ship.at());
    expect(ship.at()[1]).toBeGreaterThan(ship.at()[0] + 50);
    // With a broken program, both are white in the ship shader.
    expect(Math.min(...ship.at(0.25, 0.5).slice(0, 3))).toBeGreaterThan(100);
  });

  const drawPlain = (pass: string) =>
    draw('a.mesh.xml', {
      files: {
        'a.mesh.xml': ogreMesh(undefined, ['M'])['a.mesh.xml'],
        'a.material': `material M { technique { pass {\n${pass.replaceAll('; ', '\n')}\n} } }`,
      },
    });

  test.each<[string, (behind: number) => number]>([
    ['scene_blend add', (behind) => behind + 51],
    ['scene_blend src_alpha one', (behind) => behind + 51],
    ['scene_blend modulate', (behind) => 0.2 * behind],
    ['scene_blend alpha_blend; diffuse 0 0 0 0.5', (behind) => (behind + 51) / 2],
    ['lighting off', () => 255],
    ['colour_write off', (behind) => behind],
    ['cull_hardware anticlockwise', (behind) => behind],
    ['depth_func always_fail', (behind) => behind],
    ['alpha_rejection less 128', (behind) => behind],
  ])('one with "%s" is drawn as OGRE would', async (state, expected) => {
    const grey = 'ambient 0 0 0; diffuse 0 0 0; emissive 0.2 0.2 0.2';
    const picture = await drawPlain(`${grey}; ${state}`);
    expectColour(picture.at(), picture.at(0.01, 0.5).slice(0, 3).map(expected));
  });

  test('an effect takes their place', async () => {
    const picture = await draw('a.mesh.xml', { files: ogreMesh(), effect: 'looks/all.material#B' });
    for (const x of [0.25, 0.5, 0.75]) expectColour(picture.at(x, 0.5), BLUE);
  });
});

test('vertex colours can stand for the colours of a material', async () => {
  const picture = await draw('a.ply', {
    files: {
      'a.ply': `ply\nformat ascii 1.0\nelement vertex 3\n${['float x', 'float y', 'float z', 'uchar red', 'uchar green', 'uchar blue'].map((each) => `property ${each}\n`).join('')}element face 1\nproperty list uchar int vertex_indices\nend_header\n-1 -1 0 255 0 0\n1 -1 0 255 0 0\n0 1 0 255 0 0\n3 0 1 2\n`,
      'a.material': 'material M { technique { pass { ambient 0 0 0 diffuse 0 0 0 emissive vertexcolour } } }',
    },
    effect: 'a.material',
  });
  expectColour(picture.at(), RED);
});

test('a planar environment map lies flat before the camera', async () => {
  const picture = await drawPass('texture_unit { texture corners.png filtering none env_map planar }');
  expectColour([...picture.at(0.4, 0.4), ...picture.at(0.6, 0.6)], [...RED, ...WHITE]);
});
