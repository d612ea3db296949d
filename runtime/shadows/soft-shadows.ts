import sunlight from './shaders/sunlight.glsl?raw';

const SHADOW_FUNCTIONS = '#include <shadowmap_pars_fragment>';

/** Gives one of three.js's lit materials the ship shader's filter, in the place of its own, which is hard and grainy. */
export function softenShadows(shader: { fragmentShader: string }): void {
  shader.fragmentShader = shader.fragmentShader.replace(
    SHADOW_FUNCTIONS,
    `${SHADOW_FUNCTIONS}
${sunlight}
#define getShadow(map, size, intensity, bias, radius, coord) sunlightAt(map, coord.xyz, dot(nonPerturbedNormal, directLight.direction))`,
  );
}
