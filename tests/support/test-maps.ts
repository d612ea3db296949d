import { decode } from 'fast-png';
import sharp from 'sharp';
import { makePng } from './pictures.ts';

/** From 0 to 1, and the same in every run. */
export const noise = (x: number, y: number, lane = 0) =>
  Math.abs(Math.sin(12.9898 * x + 78.233 * y + 37.719 * lane) * 43758.5453) % 1;

/** Soft colours with a little grain, as a painted or scanned map has. */
export const photoAt = (x: number, y: number) =>
  [0, 1, 2].map((lane) => 120 + 90 * Math.sin(x / (23 + 5 * lane) + y / 31 + lane) + 6 * noise(x, y));
export const photo = (width = 96, height = width) => makePng(width, height, photoAt);

/** Each texel leans its own way. */
export const roughNormals = (side = 96) =>
  makePng(side, side, (x, y) => {
    const [u, v] = [0, 1].map((lane) => 1.3 * (noise(x, y, lane) - 0.5));
    return [u, v, Math.sqrt(1 - u * u - v * v)].map((value) => 128 + 127.5 * value);
  });

/** A PNG is read by another library than the one that wrote it, where that gives RGBA. */
export async function texelsOf(file: Uint8Array) {
  const png = file[1] === 0x50 ? decode(file) : undefined;
  const { data, info } =
    png?.channels === 4 && png.depth === 8
      ? { data: png.data, info: png }
      : await sharp(file).toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const all = Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 4)]);
  return { width: info.width, height: info.height, all, at: (x: number, y: number) => all[y * info.width + x] };
}

export const lengthOf = ([x, y, z]: number[]) => Math.hypot(x - 127.5, y - 127.5, z - 127.5) / 127.5;
export const meanOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
