import { append, type Shader } from '../materials/shader-edits.ts';
import sunlight from './shaders/sunlight.glsl?raw';

/** Gives one of three.js's lit materials the ship shader's filter, in the place of its own, which is hard and grainy. */
export function softenShadows(shader: Shader): void {
  append(shader, 'fragmentShader', {
    shadowmap_pars_fragment: `${sunlight}
#define getShadow(map, size, intensity, bias, radius, coord) sunlightAt(map, coord.xyz, dot(nonPerturbedNormal, directLight.direction))`,
  });
}
