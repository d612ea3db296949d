import { engineShaders } from '../../core/paint/output/engine-shaders.ts';
import type { PaintJob } from '../../core/model/livery.ts';

export const JOB: PaintJob = { primary: [255, 51, 0], secondary: [0, 102, 255], dirt: 0.35, dirtColor: [51, 51, 0] };

export function shadersFor(isCoverage: boolean) {
  const [godot, unity, unreal] = engineShaders('ship', JOB, { isCoverage, maskUv: 1, baseUv: 0 }).map(
    ({ text }) => text,
  );
  return { godot, unity, unreal };
}

/** base, mask, primary, secondary, dirtColor and dirt, where `h` is 0.5. */
const INPUTS =
  'float3(0.8, 0.6, 0.25), float3(0.25, 0.25, h), float3(1, 0, 0.2), float3(0, 0.5, 0.6), float3(0.1, 0.2, 0.3), 0.4';

/**
 * Half of the texel is paint, whose colour is 0.5, 0.25, 0.4, and a fifth of the result is dirt.
 * As coverage the clean colour is 0.55, 0.225, 0.1. Multiplied, it is 0.6, 0.39375, 0.18.
 */
const ANSWERS: [isCoverage: boolean, number[]][] = [
  [true, [0.46, 0.22, 0.14, 0.2]],
  [false, [0.5, 0.355, 0.204, 0.2]],
];

/** Each file as its engine would call it: a name, globals, the body of a pixel shader, and the answer on paper. */
export const ENGINE_CASES = ANSWERS.flatMap(([isCoverage, answer]): [string, string, string, number[]][] => {
  const { unity, unreal } = shadersFor(isCoverage);
  const kind = isCoverage ? 'a made mask' : "an artist's mask";
  const call = (type: string) =>
    `${type}3 color; ${type} soil; DrydockLivery_${type}(${INPUTS}, color, soil); return float4(color, soil);`;
  const node = `float3 Custom(float3 base, float3 mask, float3 primary, float3 secondary, float3 dirtColor, float dirt) {\n${unreal}}`;
  return [
    [`Unity's node on ${kind}`, unity, call('float'), answer],
    [`Unity's node at half precision, included twice, on ${kind}`, unity + unity, call('half'), answer],
    [`Unreal's node on ${kind}`, node, `return float4(Custom(${INPUTS}), 0.2);`, answer],
  ];
});
