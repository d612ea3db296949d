// Noise that is a function of the place on the model, so that it runs across UV seams.

import { smoothstep } from '../../arithmetic.ts';
import type { Mesh, Vec3 } from '../../model/model.ts';
import { fillGutters, visitPoints, type Raster } from './raster.ts';

const OCTAVES = 5;
/** How much of its strength each octave hands on to the next. */
const ROUGHNESS = 0.8;

function hashed(x: number, y: number, z: number): number {
  let hash = Math.imul(x, 0x8da6b343) ^ Math.imul(y, 0xd8163841) ^ Math.imul(z, 0xcb1ab31f);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return Math.imul(hash ^ (hash >>> 13), 0x297a2d39) / 2 ** 31;
}

const mix = (from: number, to: number, share: number): number => from + share * (to - from);

/** Value noise from -1 to 1, with cells of side 1. */
function valueAt(x: number, y: number, z: number): number {
  const i = Math.floor(x);
  const j = Math.floor(y);
  const k = Math.floor(z);
  const across = smoothstep(x - i);
  const up = smoothstep(y - j);
  const near = mix(
    mix(hashed(i, j, k), hashed(i + 1, j, k), across),
    mix(hashed(i, j + 1, k), hashed(i + 1, j + 1, k), across),
    up,
  );
  const far = mix(
    mix(hashed(i, j, k + 1), hashed(i + 1, j, k + 1), across),
    mix(hashed(i, j + 1, k + 1), hashed(i + 1, j + 1, k + 1), across),
    up,
  );
  return mix(near, far, smoothstep(z - k));
}

/** Each octave is turned and doubled, so that no grid lines up with a wall. */
function noiseAt(x: number, y: number, z: number): number {
  let sum = 0;
  for (let octave = 0, strength = 1; octave < OCTAVES; octave++, strength *= ROUGHNESS) {
    const turnedX = 1.6 * y + 1.2 * z + 17.3;
    const turnedY = -1.6 * x + 0.72 * y - 0.96 * z;
    z = -1.2 * x - 0.96 * y + 1.28 * z;
    x = turnedX;
    y = turnedY;
    sum += strength * valueAt(x, y, z);
  }
  return sum;
}

/** A byte for each texel. The largest patches are about `side` across. */
export function noiseOn(mesh: Mesh, raster: Raster, [left, bottom, back]: Vec3, side: number): Uint8Array {
  const noise = new Uint8Array(raster.size ** 2);
  const scale = 1 / (2 * side || 1);
  visitPoints(mesh, raster, (texel, x, y, z) => {
    const value = noiseAt(scale * (x - left), scale * (y - bottom), scale * (z - back));
    noise[texel] = Math.min(Math.max(128 + 80 * value, 0), 255);
  });
  fillGutters(noise, raster);
  return noise;
}
