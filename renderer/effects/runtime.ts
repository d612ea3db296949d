import { DataTexture, type RawShaderMaterial, type Texture } from 'three';
import type { Effect } from '../../core/effects/effect.ts';
import { createPassMaterial, type EffectInputs } from './effect-material.ts';

// The start of every module that `drydock effect export` writes.

/** A material for each pass of a technique, in the order to draw them. A texture that is not given is white. */
export function createEffectMaterials(
  effect: Effect,
  inputs: EffectInputs & { technique?: string },
): RawShaderMaterial[] {
  const { passes } = effect.techniques.find(({ name }) => name === inputs.technique) ?? effect.techniques[0];
  const white: Texture = Object.assign(new DataTexture(Uint8Array.of(255, 255, 255, 255), 1, 1), { needsUpdate: true });
  const textures = (inputs.textures ??= {});
  for (const each of effect.parameters)
    if (each.kind === 'texture' && each.sameImageAs) textures[each.name] ??= textures[each.sameImageAs];
  return passes.map((pass) => {
    for (const { type, parameter } of pass.program.uniforms) if (type === 'sampler2D') textures[parameter] ??= white;
    const material = createPassMaterial(effect, pass, inputs);
    return Object.assign(material, {
      transparent: pass.state.blend !== undefined,
      userData: { draws: pass.draws, target: pass.target, clear: pass.clear },
    });
  });
}
