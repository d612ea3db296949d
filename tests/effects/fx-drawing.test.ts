import { expect, test } from 'vitest';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { BACKGROUND, expectColour, makePng, solidPng } from '../support/pictures.ts';

const drawModel = useDrawing();
const draw = (text: string, { files, ...rest }: Drawing = {}) =>
  drawModel('shape:sphere', { files: { 'a.fx': text, ...files }, effect: 'a.fx', ...rest });

const WHITE = [255, 255, 255];
const VERTEX = 'float4x4 wvp : WorldViewProjection; float4 vs(float4 p : POSITION) : POSITION { return mul(p, wvp); }';

test('a snippet on one line, with no technique, follows time', async () => {
  const snippet = `${VERTEX} float t : time; float4 ps() : COLOR { return float4(t / 5, 1, 0, 1); }`;
  const picture = await draw(snippet, { time: 1 });
  expect([picture.at(), picture.at(0, 0)]).toEqual([[51, 255, 0], BACKGROUND]);
});

test('compile arguments fill uniform parameters, and passes blend', async () => {
  const picture = await draw(
    `${VERTEX} float4 tint; float4 ps(uniform float4 tint, uniform float gain) : COLOR { return gain * tint; }
    technique t {
      pass { VertexShader = compile vs_2_0 vs(); PixelShader = compile ps_2_0 ps(tint, 2); }
      pass { AlphaBlendEnable = true; DestBlend = One; PixelShader = compile ps_2_0 ps(float4(0, 0, 1, 0), 0.6); } }`,
    { set: { tint: [0.1, 0.2, 0, 1] } },
  );
  expect(picture.at()).toEqual([51, 102, 153]);
});

test('texture stages combine a skin with the factor', async () => {
  const picture = await draw(
    `texture entSkin1; technique t { pass { Texture[0] = <entSkin1>; TextureFactor = 0xFF102030;
      ColorOp[0] = Subtract; ColorArg1[0] = Texture | Complement; ColorArg2[0] = TFactor; } }`,
    { files: { 'skin.png': solidPng(55, 105, 155) }, textures: { entSkin1: 'skin.png' } },
  );
  expect(picture.at()).toEqual([200 - 16, 150 - 32, 100 - 48]);
});

test('assembly gets its constants, and places the model as HLSL does', async () => {
  const picture = await draw(
    `float4x4 matWorldView, matProj; float4 paint = { 0.2, 0.4, 0.6, 1 }; technique t { pass {
    VertexShaderConstant[4] = (mul(matWorldView, matProj)); PixelShaderConstant[1] = <paint>;
    VertexShader = asm { vs.1.1
      dcl_position v0
      m4x4 oPos, v0, c4 };
    PixelShader = asm { ps.1.1
      mov r0, c1 }; } }`,
    { ortho: false },
  );
  expect(picture.at()).toEqual([51, 102, 153]);
  expect(picture.covered()).toEqual(
    (await draw(`${VERTEX} float4 ps() : COLOR { return 1; }`, { ortho: false })).covered(),
  );
});

test('a filter runs over the scene', async () => {
  const picture = await draw(`texture TargetMap; sampler s = sampler_state { Texture = <TargetMap>; };
    float4 ps(float2 uv : TEXCOORD0) : COLOR { return float4(1 - tex2D(s, uv).rgb, 1); }
    technique t { pass { PixelShader = compile ps_2_0 ps(); } }`);
  expect(picture.at(0, 0)).toEqual(BACKGROUND.map((value) => 255 - value));
});

test('a script clears and fills two targets, which a later pass reads', async () => {
  const picture = await draw(`${VERTEX} float4 blank = { 0, 0, 0.2, 1 };
    texture a : RenderColorTarget; sampler first = sampler_state { Texture = <a>; };
    texture b : RenderColorTarget; sampler second = sampler_state { Texture = <b>; };
    void fill(out float4 x : COLOR0, out float4 y : COLOR1) { x = float4(1, 0, 0, 1); y = float4(0, 0.4, 0, 1); }
    float4 add(float2 uv : TEXCOORD0) : COLOR { return tex2D(first, uv) + tex2D(second, uv); }
    technique t < string Script = "Pass=fill; Pass=show;"; > {
      pass show < string Script = "RenderColorTarget0=; Draw=Buffer;"; > {
        VertexShader = NULL; PixelShader = compile ps_2_0 add(); }
      pass fill < string Script = "RenderColorTarget0=a; RenderColorTarget1=b;"
          "ClearSetColor=blank; Clear=Color; Draw=Geometry;"; > {
        VertexShader = compile vs_2_0 vs(); PixelShader = compile ps_2_0 fill(); } }`);
  expect([picture.at(), picture.at(0, 0)]).toEqual([
    [255, 102, 0],
    [0, 0, 102],
  ]);
});

const overScreen = (declarations: string, colour: string) =>
  `${declarations} float4 ps(float2 uv : TEXCOORD0) : COLOR { return ${colour}; }
  technique t { pass { PixelShader = compile ps_2_0 ps(); } }`;

test('a pass over the screen is given the normals and the depth of the scene', async () => {
  const normals = await draw(overScreen('sampler NormalBuffer;', 'tex2D(NormalBuffer, uv)'), {
    camera: 'right',
    pixels: [65, 65],
  });
  expectColour(normals.at(), [255, 128, 128]);
  const isNearer = 'tex2D(DepthBuffer, 0.5).r < tex2D(DepthBuffer, uv).r';
  const depth = await draw(overScreen('sampler DepthBuffer;', isNearer));
  expect([depth.at(0.85, 0.5), depth.at(0, 0)]).toEqual([WHITE, WHITE]);
});

test('a point light reaches the model, whatever its size', async () => {
  const picture = await draw(
    `${VERTEX} float LightRange <int UIMin = 0, UIMax = 9;>; float3 LightPosition; float4 ps() : COLOR { return length(LightPosition) < LightRange; }`,
  );
  expect(picture.at()).toEqual(WHITE);
});

test('a centroid input is the same input', async () => {
  const picture = await draw(`float4x4 wvp : WorldViewProjection;
    float4 vs(float4 p : POSITION, out float4 c : TEXCOORD1) : POSITION { c = 0.2; return mul(p, wvp); }
    float4 ps(float4 c : TEXCOORD1_centroid) : COLOR { return c; }`);
  expect(picture.at()).toEqual([51, 51, 51]);
});

const showing = (states: string) =>
  draw(
    `texture entSkin1; technique t { pass { Texture[0] = <entSkin1>; ColorOp[0] = SelectArg1; ColorArg1[0] = Texture; ${states} } }`,
    {
      files: { 'ramp.png': makePng(5, 5, (x, y) => [51 * x, 51 * y, 0]) },
      textures: { entSkin1: 'ramp.png' },
    },
  );

test('projected coordinates are divided', async () => {
  // Whatever the UV, this gives (0.6, 1.4, 2).
  const transform = 'TextureTransform[0] = { 0,0,0,0, 0,0,0,0, 0.6,1.4,2,0, 0,0,0,1 };';
  expectColour((await showing(`${transform} TextureTransformFlags[0] = Count3 | Projected;`)).at(), [51, 153, 0]);
});

test('alpha is blended apart from colour', async () => {
  const picture = await draw(
    `${VERTEX} float4 ps(uniform float4 colour) : COLOR { return colour; }
    texture kept : RENDERCOLORTARGET; sampler s = sampler_state { Texture = <kept>; };
    float4 show(float2 uv : TEXCOORD0) : COLOR { return float4(tex2D(s, uv).ra, 0, 1); }
    technique t {
      pass <string Script = "RenderColorTarget0=kept; Draw=Geometry;";> {
        VertexShader = compile vs_2_0 vs(); PixelShader = compile ps_2_0 ps(0.2); }
      pass <string Script = "RenderColorTarget0=kept; Draw=Geometry;";> { PixelShader = compile ps_2_0 ps(0.4);
        AlphaBlendEnable = true; DestBlend = One; SeparateAlphaBlendEnable = true; SrcBlendAlpha = Zero; DestBlendAlpha = One; }
      pass <string Script = "RenderColorTarget0=; Draw=Buffer;";> {
        AlphaBlendEnable = false; VertexShader = NULL; PixelShader = compile ps_2_0 show(); } }`,
  );
  expectColour(picture.at(), [153, 51, 0]);
});
