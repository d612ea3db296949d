import { DataUtils, type CubeTexture, type DataTexture } from 'three';
import { srgbToLinear } from '../../core/model/colour.ts';

const SAMPLES_ACROSS = 48;

/** The direction through a point of each face, where s runs right and t down from -1 to 1. */
const FACE_DIRECTIONS: ((s: number, t: number) => number[])[] = [
  (s, t) => [1, -t, -s],
  (s, t) => [-1, -t, s],
  (s, t) => [s, 1, t],
  (s, t) => [s, -1, -t],
  (s, t) => [s, -t, 1],
  (s, t) => [-s, -t, -1],
];

/** The light on a matt surface that faces +X, -X, +Y, -Y, +Z and -Z: six linear colours, end to end. */
export function skyLightOf(cube: CubeTexture<DataTexture>): number[] {
  const sums = Array.from({ length: 18 }, () => 0);
  const weights = Array.from({ length: 6 }, () => 0);
  cube.images.forEach(({ image: { data, width } }, face) => {
    const toLinear = (value: number): number =>
      data instanceof Uint16Array ? DataUtils.fromHalfFloat(value) : srgbToLinear(value / 255);
    for (let sample = 0; sample < SAMPLES_ACROSS ** 2; sample++) {
      const [x, y] = [sample % SAMPLES_ACROSS, Math.floor(sample / SAMPLES_ACROSS)].map(
        (step) => (step + 0.5) / SAMPLES_ACROSS,
      );
      const texel = 4 * (Math.floor(y * width) * width + Math.floor(x * width));
      const colour = [0, 1, 2].map((channel) => toLinear(data?.[texel + channel] ?? 0));
      const direction = FACE_DIRECTIONS[face](2 * x - 1, 2 * y - 1);
      direction.forEach((along, axis) => {
        // The cosine to the axis, times the solid angle of the sample.
        const weight = Math.abs(along) / Math.hypot(...direction) ** 4;
        const side = 2 * axis + (along < 0 ? 1 : 0);
        weights[side] += weight;
        colour.forEach((value, channel) => (sums[3 * side + channel] += weight * value));
      });
    }
  });
  return sums.map((sum, at) => sum / weights[Math.floor(at / 3)]);
}
