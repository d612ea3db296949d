import { halfValues, toHalf } from './half.ts';
import { isHalfImage, type Bitmap } from './image.ts';

/** Six larger faces would take a GPU's memory for nothing that a screen can show. */
const LARGEST_FACE = 2048;

export function isPanorama({ width, height }: Bitmap): boolean {
  return Math.abs(width / height - 2) <= 0.25;
}

/** The faces +X, -X, +Y, -Y, +Z and -Z of an equirectangular picture whose middle looks along -Z, with +X to its right. */
export function panoramaToCube(panorama: Bitmap): Bitmap[] {
  const side = Math.min(LARGEST_FACE, Math.ceil(panorama.width / 4));
  const faces = Array.from(
    { length: 6 },
    () => new (isHalfImage(panorama) ? Uint16Array : Uint8Array)(4 * side * side),
  );
  const [right, left, top, bottom, back, front] = faces;
  const sample = samplerOf(panorama);
  const places = Float64Array.from({ length: side }, (_, at) => (2 * at + 1) / side - 1);
  // OpenGL lays a face out as seen from outside the cube, so its columns run against the panorama's.
  const turns = places.map((s) => -Math.atan(s) / (2 * Math.PI));
  for (let y = 0, to = 0; y < side; y++) {
    for (let x = 0; x < side; x++, to += 4) {
      const s = places[x];
      const t = places[y];
      const down = 0.5 + Math.atan(t / Math.sqrt(1 + s * s)) / Math.PI;
      sample(turns[x], down, back, to);
      sample(turns[x] + 0.25, down, left, to);
      sample(turns[x] + 0.5, down, front, to);
      sample(turns[x] + 0.75, down, right, to);
      const fromPole = Math.atan(Math.sqrt(s * s + t * t)) / Math.PI;
      const around = Math.atan2(s, t) / (2 * Math.PI);
      sample(1 - around, fromPole, top, to);
      sample(0.5 + around, 1 - fromPole, bottom, to);
    }
  }
  return faces.map((pixels) => ({ width: side, height: side, pixels }) as Bitmap);
}

/** Blends the four texels about a place, given in shares of the width, which wraps, and of the height. */
function samplerOf(panorama: Bitmap): (across: number, down: number, face: Bitmap['pixels'], to: number) => void {
  const { width, height, pixels } = panorama;
  const isHalf = isHalfImage(panorama);
  const values = isHalf ? halfValues() : Float32Array.from({ length: 256 }, (_, byte) => byte);
  return (across, down, face, to) => {
    const x = (across + 1) * width - 0.5;
    const y = Math.min(Math.max(down * height - 0.5, 0), height - 1);
    const u = x - (x | 0);
    const v = y - (y | 0);
    const left = 4 * ((x | 0) % width);
    const right = 4 * (((x | 0) + 1) % width);
    const above = 4 * width * (y | 0);
    const below = v > 0 ? above + 4 * width : above;
    for (let channel = 0; channel < 4; channel++) {
      const upper = (1 - u) * values[pixels[above + left + channel]] + u * values[pixels[above + right + channel]];
      const lower = (1 - u) * values[pixels[below + left + channel]] + u * values[pixels[below + right + channel]];
      const value = upper + v * (lower - upper);
      face[to + channel] = isHalf ? toHalf(value) : value + 0.5;
    }
  };
}
