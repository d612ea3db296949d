import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hasErrors } from '../../core/diagnostic.ts';
import { encode } from '../../core/effects/agal/assembly/bytecode.ts';
import { readPrograms } from '../../core/effects/agal/read-programs.ts';
import { openEffects } from '../../pipeline/open/open-effect.ts';
import { REPOSITORY } from '../support/cli.ts';
import { fuzz, PROGRAM_FAULT } from '../support/damage.ts';
import { memoryFiles, type Contents } from '../support/files.ts';
import { bytesOf, EFFECT, FRAGMENT, luaEffect, PROJECT, VERTEX } from './lua-project.ts';

const sample = (name: string) => readFileSync(`${REPOSITORY}/assets/effects/${name}`);
const samples = (...names: string[]) => Object.fromEntries(names.map((name) => [name, sample(name)]));

const ACTIONSCRIPT = `package { public class Water {
  private static const PLACE:String = "m44 op, va0, vc0\\n" + ["mov v0, va1", "mov v1, va2"].join("\\n");
  private var data:Vector.<Number> = new <Number>[1, 0.5, 0x10 / 64, getTimer()];
  private function get flags():String { return smooth ? "<2d,linear>" : "<2d>"; }
  public function draw(c:Context3D, taps:int = 2):void {
    var code:String = format("tex ft0, v0, fs{0} {1}\\n", 0, flags); // fc0 = tint
    for (var i:int = 0; i < taps; i++) code += "mul ft0, ft0, v1\\n".replace("mul", "add");
    switch (mode) { case 1: code += "mul oc, ft0, fc0"; break; default: code += <![CDATA[mov oc, ft0]]>; }
    if (!program) program.upload(a.assemble("vertex", PLACE), a.assemble("fragment", code));
    c.setProgramConstantsFromVector("fragment", 0, data, 1);
    c.setVertexBufferAt(1, uvs, 0, "float2");
    c.setBlendFactors("one", "one");
  } } }`;

const OLD_FX = `#include <transform>
  float4x4 wvp : WorldViewProjection; float4 tint < string UIName = "Tint"; > = { 1, 0.5, 0, 1 }; int times = 2;
  texture skin < string ResourceName = "skin.png"; >; texture glow : RENDERCOLORTARGET < float2 ViewportRatio = { 1, 1 }; >;
  sampler reader = sampler_state { Texture = <glow>; AddressU = Clamp; };
  float4 show(float2 uv : TEXCOORD0, uniform float gain) : COLOR { return gain * tex2D(reader, uv); }
  technique t < string Script = "RenderColorTarget0=glow; Clear=Color; Pass=a; LoopByCount=times; Pass=b; LoopEnd; Pass=c;"; > {
    pass a {
      Texture[0] = <skin>; VertexShaderConstant[0] = (transpose(wvp)); PixelShaderConstant[0] = (2 * tint);
      VertexShader = asm { vs.1.1
        dcl_position v0
        m4x4 oPos, v0, c0 };
      PixelShader = asm { ps.1.1
        tex t0
        mul_x2 r0, t0_bx2, c0 };
    }
    pass b { VertexShader = NULL; PixelShader = 0; ColorOp[0] = Add; ColorArg1[0] = Texture | Complement; ZFunc = Less; }
    pass c < string Script = "RenderColorTarget0=; Draw=Buffer;"; > { PixelShader = compile ps_2_0 show(0.5); }
  }`;

const OGRE = {
  'a.material': `import * from "a.program"
    abstract material Base { technique { pass one { diffuse $tint \n scene_blend one zero
      texture_unit { anim_texture skin.png 3 1 \n wave_xform rotate sine 0 1 0 1
        colour_op_ex blend_manual src_texture src_manual 0.5 1 0 0 } } } }
    material A : Base { set $tint "1 0 0" \n technique { pass * { fog_override true linear 1 1 1 0.1 0 9 }
      pass { iteration 2 \n vertex_program_ref V { param_named k float 2 } \n fragment_program_ref F {}
        texture_unit { texture sky.png cubic \n env_map cubic_reflection } } } }`,
  'a.program': `shared_params Common { shared_param_named k float 1 }
    vertex_program Cg cg { source v.cg \n entry_point place \n preprocessor_defines K=2
      default_params { param_named_auto wvp worldviewproj_matrix \n shared_params_ref Common } }
    vertex_program V unified { delegate Cg }
    fragment_program F asm { source f.asm \n syntax ps_1_4 \n default_params { param_indexed_auto 0 time_0_x 5 } }`,
  'v.cg': `void place(float4 p : POSITION, out float4 o : POSITION, out float3 uv : TEXCOORD0,
    uniform float4x4 wvp, uniform float k) { o = mul(wvp, p); uv = p.xyz * k * K; }`,
  'f.asm': 'ps.1.4\ndef c1, 0.5, 1, 1, 1\ntexld r0, t0\nmul r0.rgb, r0, c0\n+mov_sat r0.a, 1-c1\n',
};

const PAIR = {
  'a.frag': `#version 330
    #include "light.glsl"
    in vec3 facing; out vec4 colour; uniform sampler2D skin;
    void main() { vec3 sum = vec3(0); for (int i = 0; i < COUNT; i++) sum += SHADE(lights[i]);
      colour = sum.x > 0.5 ? texture(skin, facing.xy) : vec4(sum, 1); }`,
  'a.vert': 'varying vec3 facing;\nvoid main() { facing = gl_NormalMatrix * gl_Normal; gl_Position = ftransform(); }\n',
  'light.glsl': `#if !defined(COUNT) && __VERSION__ >= 300
    #define COUNT (1 << 1)
    #endif
    #define SHADE(light) light.colour * dot(light.way, facing)
    uniform struct Light { vec3 colour, way; } lights[COUNT];`,
};

const EAE6320 = { [EFFECT]: luaEffect('renderState = { "DepthBuffering", alpha = true }'), ...PROJECT };
const [INCLUDE, , TINTED] = Object.keys(PROJECT);

/** The first file is opened, and each that is named is damaged in turn. With no names, it is each of them. */
const EFFECTS: [kind: string, files: Contents, ...damaged: string[]][] = [
  ['a Lua effect', EAE6320, EFFECT, INCLUDE, TINTED],
  [
    'a Lua material',
    { 'a.mat': `return { effect = "${EFFECT}", color = { 1, 0, 0 }, map = "a.png" }`, ...EAE6320 },
    'a.mat',
  ],
  ['a binary effect', { 'a.bef': bytesOf(6, `data/${VERTEX}`, 0, `data/${FRAGMENT}`, 0), ...PROJECT }, 'a.bef'],
  ['a pair', PAIR],
  ['an OGRE script', OGRE],
  ['an OGRE script in HLSL', samples('inflate.material', 'shaders/inflate.hlsl')],
  ['an .fx', samples('slot-machine.fx')],
  ['an .fx with assembly and a script', { 'a.fx': OLD_FX }],
  ['AGAL text', samples('fog.agal')],
  ['AGAL bytecode', { 'a.agal': Uint8Array.from(encode(readPrograms(sample('fog.agal'), '').shaders).bytes) }],
  ['ActionScript', { 'a.as': ACTIONSCRIPT }],
];

function open(files: Contents) {
  const placed = Object.fromEntries(Object.entries(files).map(([name, content]) => [`/game/${name}`, content]));
  return openEffects({ file: Object.keys(placed)[0], files: memoryFiles(placed), root: '/game', choices: {} });
}

const rows = EFFECTS.flatMap(([kind, files, ...damaged]) =>
  (damaged.length > 0 ? damaged : Object.keys(files)).map((name) => [kind, name, files] as const),
);

test.each(rows)('%s with damage to %s gives an effect or says what is wrong, and where', async (_, name, files) => {
  expect(hasErrors((await open(files)).diagnostics)).toBe(false);
  const check = async (bytes: Uint8Array) => {
    const { effects, diagnostics } = await open({ ...files, [name]: bytes });
    expect(effects.length > 0 || hasErrors(diagnostics)).toBe(true);
    for (const { file, message } of diagnostics) {
      expect(message).not.toMatch(PROGRAM_FAULT);
      expect(file).toMatch(/^\/game\//);
    }
    for (const { program } of effects.flatMap(({ techniques }) => techniques.flatMap(({ passes }) => passes)))
      expect(program.vertex.text + program.fragment.text).not.toMatch(/\b(undefined|NaN|Infinity)\b|\[object|\[native/);
  };
  await fuzz(files[name], check, 60);
});
