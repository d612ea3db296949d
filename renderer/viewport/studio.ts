import {
  CompressedCubeTexture,
  DataUtils,
  HalfFloatType,
  LinearMipmapLinearFilter,
  MathUtils,
  PMREMGenerator,
  RGBAFormat,
  Vector3,
  type CompressedPixelFormat,
  type Texture,
} from 'three';
import type { Rgb } from '../../core/model/material.ts';

/** Light that is the same all round an axis, by the cosine of the angle from it. */
type Profile = (cosine: number) => number;

const SIDES = [128, 64, 32, 16, 8];
const [TABLE_STEPS, RINGS, SPOKES] = [96, 64, 12];

/** A dark floor, and a ceiling that is brightest overhead. */
const ROOM: Profile = (up) =>
  MathUtils.lerp(0.3 + 0.2 * up * up, 0.75 + 0.6 * up, MathUtils.smoothstep(up, -0.04, 0.04));
const SOFTBOX: Profile = (cosine) => 10 * MathUtils.smoothstep(cosine, 0.94, 0.965);
const LAMPS = [new Vector3(1, 0.25, -0.3), new Vector3(-0.6, 0.2, 1), new Vector3(-0.5, 0.9, -0.7)].map((place) =>
  place.normalize(),
);

/** The direction through a point of each face, where s runs right and t down. three.js mirrors a cube's x. */
const FACES: ((way: Vector3, s: number, t: number) => Vector3)[] = [
  (way, s, t) => way.set(-1, -t, -s),
  (way, s, t) => way.set(1, -t, s),
  (way, s, t) => way.set(-s, 1, t),
  (way, s, t) => way.set(-s, -1, -t),
  (way, s, t) => way.set(-s, -t, 1),
  (way, s, t) => way.set(s, -t, -1),
];

/** The profile as a surface of this roughness mirrors it, by the GGX lobe that `PMREMGenerator` uses. */
function prefiltered(profile: Profile, roughness: number): Profile {
  if (roughness === 0) return profile;
  const turns = Float64Array.from({ length: SPOKES }, (_, spoke) => Math.cos((Math.PI * (spoke + 0.5)) / SPOKES));
  const table = Float64Array.from({ length: TABLE_STEPS + 2 }, (_, step) => {
    const cosine = Math.min(1, (2 * step) / TABLE_STEPS - 1);
    let [sum, weights] = [0, 0];
    for (let ring = 0.5; ring < RINGS; ring++) {
      const spread = (roughness ** 4 * ring) / (RINGS - ring);
      const facing = Math.max(0, (1 - spread) / (1 + spread));
      const across = Math.sqrt((1 - cosine * cosine) * (1 - facing * facing));
      for (const turn of turns) sum += facing * profile(cosine * facing + across * turn);
      weights += facing * SPOKES;
    }
    return sum / weights;
  });
  return (cosine) => {
    const place = Math.max(0, ((cosine + 1) / 2) * TABLE_STEPS);
    return MathUtils.lerp(table[Math.floor(place)], table[Math.floor(place) + 1], place % 1);
  };
}

function levelsOfStudio(): Float32Array[][] {
  const way = new Vector3();
  return SIDES.map((side, level) => {
    const roughness = PMREMGenerator.lodToRoughness(level, SIDES.length - 1);
    const [room, softbox] = [prefiltered(ROOM, roughness), prefiltered(SOFTBOX, roughness)];
    return FACES.map((aim) => {
      const lights = new Float32Array(side * side);
      for (let at = 0; at < lights.length; at++) {
        aim(way, (2 * (at % side) + 1) / side - 1, (2 * Math.floor(at / side) + 1) / side - 1).normalize();
        lights[at] = room(way.y);
        for (const lamp of LAMPS) lights[at] += softbox(way.dot(lamp));
      }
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
