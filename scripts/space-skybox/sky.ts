import { Color, MathUtils, Vector3 } from 'three';
import { clouds, hash } from '../noise.ts';

const { smoothstep } = MathUtils;

/** A direction given as a place in the viewer's default view, so that the sky is composed around the ship. */
function inDefaultView(right: number, up: number): Vector3 {
  const forwards = new Vector3(-1, -0.6, -1).normalize();
  const rightwards = new Vector3(1, 0, -1).normalize();
  const upwards = rightwards.clone().cross(forwards);
  return forwards.addScaledVector(rightwards, right).addScaledVector(upwards, up).normalize();
}

const GALAXY_CORE = inDefaultView(-0.36, 0.15);
const GALAXY_POLE = GALAXY_CORE.clone().cross(inDefaultView(0.5, 0.42)).normalize();
const PLANET = inDefaultView(0.72, -0.86);
const PLANET_RADIUS = 0.535;
const SUN = inDefaultView(-0.6, 3);

const COLOURS = {
  void: new Color('#05070d'),
  band: new Color('#22365c'),
  teal: new Color('#1f5f70'),
  violet: new Color('#3c2c5c'),
  core: new Color('#c0844e'),
  sea: new Color('#0f2c4e'),
  cloud: new Color('#7f97b0'),
  air: new Color('#3f8fe0'),
  coolStar: new Color('#ffc795'),
  hotStar: new Color('#a9c6ff'),
};

function noiseAt({ x, y, z }: Vector3, scale: number, seed: number, octaves: number, roughness?: number): number {
  return clouds(x * scale + seed, y * scale, z * scale, octaves, roughness);
}

/** The direction pushed about by broad noise, which draws clouds out into wisps. */
function swirled(direction: Vector3, scale: number, strength: number): Vector3 {
  const push = new Vector3(...[11, 23, 37].map((seed) => noiseAt(direction, scale, seed, 2)));
  return push.multiplyScalar(strength).add(direction);
}

function shine(sum: Color, colour: Color, amount: number): void {
  sum.setRGB(sum.r + colour.r * amount, sum.g + colour.g * amount, sum.b + colour.b * amount);
}

/** The galactic band: glowing gas, warm towards the core, behind lanes of dust. */
export function nebula(direction: Vector3): Color {
  const wisp = swirled(direction, 4, 0.035);
  const latitude = wisp.dot(GALAXY_POLE);
  const band = Math.exp(-((latitude / 0.2) ** 2));
  const core = Math.exp(-((wisp.distanceTo(GALAXY_CORE) / 0.26) ** 2) - (latitude / 0.12) ** 2);
  const gas = Math.exp(1.15 * noiseAt(wisp, 6, 0, 7, 0.7));
  const hue = noiseAt(wisp, 1.8, 51, 2);
  const dust = smoothstep(noiseAt(wisp, 9, 71, 6, 0.7) + 0.3 - 5.5 * Math.abs(latitude + 0.02), -0.3, 0.55);

  const light = new Color(0, 0, 0);
  shine(light, COLOURS.band, gas * (0.3 * band + 0.02));
  shine(light, COLOURS.teal, gas * (0.16 * band + 0.018) * smoothstep(hue, -0.1, 0.5));
  shine(light, COLOURS.violet, gas * (0.16 * band + 0.03) * smoothstep(-hue, -0.1, 0.5));
  shine(light, COLOURS.core, 0.26 * gas * core);
  return light.multiplyScalar(1 - 0.92 * dust).add(COLOURS.void);
}

/** Draws an ocean planet and its air over the sky's colour. */
export function drawPlanet(sky: Color, direction: Vector3): void {
  const altitude = direction.angleTo(PLANET) - PLANET_RADIUS;
  if (altitude > 0.15) return;
  const along = direction.dot(PLANET);
  const halfChord = Math.sqrt(Math.max(0, along ** 2 - Math.cos(PLANET_RADIUS) ** 2));
  const normal = direction
    .clone()
    .multiplyScalar(along - halfChord)
    .sub(PLANET)
    .normalize();
  const daylight = smoothstep(normal.dot(SUN), -0.3, 0.9) ** 1.5;
  if (altitude < 0.001) {
    const weather = smoothstep(noiseAt(swirled(normal, 6, 0.045), 11, 3, 6, 0.72), -0.15, 0.95);
    const ground = COLOURS.sea
      .clone()
      .lerp(COLOURS.cloud, weather)
      .multiplyScalar(0.7 * daylight + 0.015);
    sky.lerp(ground, 1 - smoothstep(altitude, -0.001, 0.001));
  }
  const haze =
    0.6 * Math.exp(-Math.abs(altitude) / (altitude > 0 ? 0.003 : 0.008)) + 0.07 * Math.exp(-Math.abs(altitude) / 0.022);
  shine(sky, COLOURS.air, haze * (daylight + 0.02));
}

export interface Star {
  direction: Vector3;
  light: Color;
}

/** Many faint stars and a few bright ones, crowding towards the band. */
export function makeStars(count: number): Star[] {
  return Array.from({ length: count }, (_, index) => {
    const direction = new Vector3().setFromSphericalCoords(
      1,
      Math.acos(2 * hash(index) - 1),
      2 * Math.PI * hash(index, 1),
    );
    if (index % 2 === 0) direction.addScaledVector(GALAXY_POLE, -0.8 * direction.dot(GALAXY_POLE)).normalize();
    const brightness = Math.min(0.012 / hash(index, 2) ** 0.8, 3);
    return {
      direction,
      light: COLOURS.coolStar
        .clone()
        .lerp(COLOURS.hotStar, hash(index, 3) ** 0.6)
        .multiplyScalar(brightness),
    };
  });
}
