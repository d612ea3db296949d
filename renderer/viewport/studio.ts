import {
  CompressedCubeTexture,
  DataUtils,
  HalfFloatType,
  LinearMipmapLinearFilter,
  MathUtils,
  Matrix3,
  PMREMGenerator,
  RGBAFormat,
  Vector3,
  type CompressedPixelFormat,
  type Texture,
} from 'three';
import type { Rgb } from '../../core/model/material.ts';

/** Light that is the same all round an axis, by the cosine of the angle from it, in even steps from -1 to 1. */
type Profile = Float64Array;

const SIDES = [128, 64, 32, 16, 8];
const [SHARP_STEPS, BLURRED_STEPS, RINGS, SPOKES] = [512, 96, 48, 10];

function profileOf(steps: number, lightAt: (cosine: number) => number): Profile {
  return new Float64Array(steps + 1).map((_, step) => lightAt((2 * step) / steps - 1));
}

function lookUp(profile: Profile, cosine: number): number {
  const place = ((cosine + 1) / 2) * (profile.length - 1);
  const below = Math.min(place | 0, profile.length - 2);
  return profile[below] + (place - below) * (profile[below + 1] - profile[below]);
}

/** A dark floor, and a ceiling that is brightest overhead. */
const roomAt = (up: number): number =>
  MathUtils.lerp(0.3 + 0.2 * up * up, 0.75 + 0.6 * up, MathUtils.smoothstep(up, -0.04, 0.04));
const softboxAt = (cosine: number): number => 10 * MathUtils.smoothstep(cosine, 0.94, 0.965);
const LAMPS = [new Vector3(1, 0.25, -0.3), new Vector3(-0.6, 0.2, 1), new Vector3(-0.5, 0.9, -0.7)].map((place) =>
  place.normalize(),
);

/** The middle of each face, and the ways right and down on it. three.js mirrors a cube's x. */
const FACES = [
  [-1, 0, 0, 0, 0, -1, 0, -1, 0],
  [1, 0, 0, 0, 0, 1, 0, -1, 0],
  [0, 1, 0, -1, 0, 0, 0, 0, 1],
  [0, -1, 0, -1, 0, 0, 0, 0, -1],
  [0, 0, 1, -1, 0, 0, 0, -1, 0],
  [0, 0, -1, 1, 0, 0, 0, -1, 0],
].map((axes) => new Matrix3().fromArray(axes));

/** The profile as a surface of this roughness mirrors it, by the GGX lobe that `PMREMGenerator` uses. */
function prefiltered(profile: Profile, roughness: number): Profile {
  if (roughness === 0) return profile;
  const turns = Float64Array.from({ length: SPOKES }, (_, spoke) => Math.cos((Math.PI * (spoke + 0.5)) / SPOKES));
  return profileOf(BLURRED_STEPS, (cosine) => {
    let sum = 0;
    let weights = 0;
    for (let ring = 0.5; ring < RINGS; ring++) {
      const spread = (roughness ** 4 * ring) / (RINGS - ring);
      const facing = Math.max(0, (1 - spread) / (1 + spread));
      const across = Math.sqrt((1 - cosine * cosine) * (1 - facing * facing));
      for (let spoke = 0; spoke < SPOKES; spoke++)
        sum += facing * lookUp(profile, cosine * facing + across * turns[spoke]);
      weights += facing * SPOKES;
    }
    return sum / weights;
  });
}

/** Adds a profile's light, about its axis, to the texels of one face. */
function shine(lights: Float32Array, side: number, face: Matrix3, profile: Profile, axis: Vector3): void {
  const { x: middle, y: right, z: down } = axis.clone().applyMatrix3(face.clone().transpose());
  for (let at = 0; at < lights.length; at++) {
    const s = (2 * (at % side) + 1) / side - 1;
    const t = (2 * Math.floor(at / side) + 1) / side - 1;
    lights[at] += lookUp(profile, (middle + s * right + t * down) / Math.sqrt(1 + s * s + t * t));
  }
}

function levelsOfStudio(): Float32Array[][] {
  const sharp = [roomAt, softboxAt].map((lightAt) => profileOf(SHARP_STEPS, lightAt));
  return SIDES.map((side, level) => {
    const roughness = PMREMGenerator.lodToRoughness(level, SIDES.length - 1);
    const [room, softbox] = sharp.map((profile) => prefiltered(profile, roughness));
    return FACES.map((face) => {
      const lights = new Float32Array(side * side);
      shine(lights, side, face, room, new Vector3(0, 1, 0));
      for (const lamp of LAMPS) shine(lights, side, face, softbox, lamp);
      return lights;
    });
  });
}

let levels: Float32Array[][] | undefined;

/**
 * What the grey skybox lights with: a floor, a ceiling and three lamps in one linear colour. Each is round, so it is
 * prefiltered along one angle, where `PMREMGenerator` would take seconds without a GPU.
 */
export function createStudio(colour: Rgb): Texture {
  const all = (levels ??= levelsOfStudio());
  const faces = FACES.map((_, face) => ({
    width: SIDES[0],
    height: SIDES[0],
    mipmaps: SIDES.map((side, level) => {
      const [lights, data] = [all[level][face], new Uint16Array(4 * side * side)];
      for (let at = 0; at < lights.length; at++)
        for (let channel = 0; channel < 3; channel++)
          data[4 * at + channel] = DataUtils.toHalfFloat(Math.min(lights[at] * colour[channel], 65504));
      return { data, width: side, height: side };
    }),
  }));
  // This is the kind of cube that brings its own mipmaps, compressed or not.
  const cube = new CompressedCubeTexture(faces, RGBAFormat as unknown as CompressedPixelFormat, HalfFloatType);
  return Object.assign(cube, { isPMREMTexture: true, minFilter: LinearMipmapLinearFilter, needsUpdate: true });
}
