import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

const perlin = new ImprovedNoise();

/** A number in 0..1 that depends only on the given integers. */
export function hash(a: number, b: number = 0): number {
  let bits = Math.imul(a ^ 0x9e3779b9, 0x85ebca6b) + Math.imul(b + 1, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** Cloud-like noise, mostly within -0.5..0.5, with features about one unit across. */
export function clouds(x: number, y: number, z: number, octaves: number, roughness: number = 0.55): number {
  let sum = 0;
  for (let octave = 0, scale = 1, weight = 1; octave < octaves; octave++, scale *= 2.03, weight *= roughness) {
    sum += weight * perlin.noise(x * scale + 17.3 * octave, y * scale + 5.7, z * scale + 9.1 * octave);
  }
  return sum;
}
