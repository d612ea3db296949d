import { DataTexture, type RawShaderMaterial, type Texture } from 'three';
import { parametersOf } from '../../core/effects/dependencies.ts';
import { valueAt } from '../../core/effects/drivers.ts';
import { techniqueOf, type Effect, type TextureParameter } from '../../core/effects/effect.ts';
import { samplerTypesOf } from '../../core/effects/texture-files.ts';
import type { Driver, ExportedTuning } from '../../core/effects/tuning.ts';
import { createPassMaterial, type EffectInputs } from './effect-material.ts';
import { followPoses } from './posing.ts';
import { TexelRows } from './texel-rows.ts';

// The start of every module that `drydock effect export` writes.

/** A material for each pass of a technique, in the order to draw them. A texture that is not given is white. */
export function createEffectMaterials(
  effect: Effect,
  inputs: EffectInputs & ExportedTuning,
  tuning: ExportedTuning = {},
): RawShaderMaterial[] {
  const technique = techniqueOf(effect, inputs.technique ?? tuning.technique);
  // Another technique may have passes of the same names.
  const passesOff = inputs.passesOff ?? (technique === techniqueOf(effect, tuning.technique) ? tuning.passesOff : []);
  const passes = technique.passes.filter(({ name }) => !passesOff?.includes(name));
  const white: Texture = Object.assign(new DataTexture(Uint8Array.of(255, 255, 255, 255), 1, 1), { needsUpdate: true });
  const types = samplerTypesOf(effect);
  const flat = [...types].flatMap(([name, type]) => (type === 'sampler2D' ? name : []));
  const rows = new Map(Object.entries(new TexelRows(flat).texturesIn(tuning.values)));
  const given = (name: string): Texture | undefined =>
    inputs.textures && Object.hasOwn(inputs.textures, name) ? inputs.textures[name] : undefined;
  const textureFor = ({ name, sameImageAs = name }: TextureParameter): Texture | undefined =>
    given(name) ?? given(sameImageAs) ?? (types.get(name) === 'sampler2D' ? (rows.get(name) ?? white) : undefined);
  // A host may fill this in later.
  inputs.textures ??= {};
  return passes.map((pass) => {
    const read = parametersOf(pass, effect).filter((parameter) => parameter.kind === 'texture');
    const material = createPassMaterial(effect, pass, () => ({
      ...inputs,
      values: overruled(tuning.values, inputs),
      textures: Object.fromEntries(read.map((parameter) => [parameter.name, textureFor(parameter)])),
    }));
    return Object.assign(followPoses(material), {
      transparent: pass.state.blend !== undefined,
      userData: { draws: pass.draws, target: pass.target, clear: pass.clear },
    });
  });
}

/** The numbers that a host leaves out, such as a colour's alpha, stay as tuned. */
function overruled(
  tuned: Record<string, Driver> = {},
  { values = {}, time = 0, scene }: EffectInputs,
): Record<string, Driver> {
  const now = scene?.time?.[0] ?? time;
  const merged = Object.entries(tuned).map(([name, driver]): [string, number[]] => {
    const given = Object.hasOwn(values, name) ? valueAt(values[name], now) : [];
    return [name, [...given, ...valueAt(driver, now).slice(given.length)]];
  });
  return { ...values, ...Object.fromEntries(merged) };
}
