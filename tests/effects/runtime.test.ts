import { Mesh, PerspectiveCamera, Texture, type Vector4 } from 'three';
import { expect, test } from 'vitest';
import { parametersOf } from '../../core/effects/dependencies.ts';
import { readEffects } from '../../core/effects/dialects.ts';
import { createEffectMaterials } from '../../runtime/effects/runtime.ts';
import { memoryFiles } from '../support/files.ts';

const FX = `float4 tint, other; texture skin;
  sampler smooth = sampler_state { Texture = <skin>; };
  sampler rough = sampler_state { Texture = <skin>; MagFilter = Point; };
  float4 both(float2 uv : TEXCOORD0) : COLOR { return other * tex2D(smooth, uv) + tex2D(rough, uv); }
  technique t { pass { PixelShader = compile ps_2_0 both(); } }
  technique u { pass { PixelShaderConstant[0] = (2 * tint); PixelShader = asm { ps.1.1 mov r0, c0 }; } }`;

const [effect] = (await readEffects({ file: '/a.fx', files: memoryFiles({ '/a.fx': FX }), choices: {} })).effects;

test('an exported material takes up a texture that is given later, for each sampler that reads it', () => {
  const inputs = { textures: {} };
  const [material] = createEffectMaterials(effect, inputs);
  const marble = new Texture();
  inputs.textures = { skin: marble };
  const renderer = { getCurrentViewport: (viewport: Vector4) => viewport };
  const mesh = new Mesh();
  Reflect.apply(material.onBeforeRender, material, [renderer, null, new PerspectiveCamera(), mesh.geometry, mesh]);
  expect(Object.values(material.uniforms).filter(({ value }) => value === marble)).toHaveLength(2);
});

test('a pass works out only the parameters that it reads, itself or through a formula', () => {
  const names = parametersOf(effect.techniques[1].passes[0], effect).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['tint', 'pixelConstants']));
  expect(names).not.toContain('other');
});
