import { decode, encode } from 'fast-png';
import { expect } from 'vitest';

export function makePng(width: number, height: number, colourAt: (x: number, y: number) => number[]) {
  const data = new Uint8Array(4 * width * height).fill(255);
  for (let at = 0; at < width * height; at++) data.set(colourAt(at % width, Math.floor(at / width)), 4 * at);
  return encode({ width, height, data });
}

export const solidPng = (...colour: number[]) => makePng(4, 4, () => colour);

export const BACKGROUND = [64, 64, 64];

export function readPicture(png: Uint8Array) {
  const { width, height, channels, data } = decode(png);
  const pixel = (x: number, y: number) => [
    ...data.subarray(channels * (y * width + x)).subarray(0, Math.min(3, channels)),
  ];
  return {
    width,
    height,
    data,
    pixel,
    /** At shares of the width and the height, from the top left. */
    at: (across = 0.5, down = 0.5) => pixel(Math.floor(across * width), Math.floor(down * height)),
    /** The box around all that is not background, in pixels. */
    covered() {
      const box = { left: width, top: height, right: 0, bottom: 0 };
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          if (pixel(x, y).every((value, channel) => value === BACKGROUND[channel])) continue;
          [box.left, box.top] = [Math.min(box.left, x), Math.min(box.top, y)];
          [box.right, box.bottom] = [Math.max(box.right, x + 1), Math.max(box.bottom, y + 1)];
        }
      }
      return { ...box, width: box.right - box.left, height: box.bottom - box.top };
    },
  };
}

export function expectColour(actual: number[], expected: number[], tolerance = 1) {
  const snapped = actual.map((value, at) => (Math.abs(value - expected[at]) <= tolerance ? expected[at] : value));
  expect(snapped).toEqual(expected);
}
