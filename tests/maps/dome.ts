import { encode } from 'fast-png';

const SIDE = 32;

/** The normals of a hill in the middle of the image. With green up, its upper half is the greener. */
export function domePng(green: 'up' | 'down'): Uint8Array {
  const data = new Uint8Array(3 * SIDE * SIDE);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [right, up] = [(at % SIDE) - 15.5, 15.5 - Math.floor(at / SIDE)].map((offset) => offset / 8);
    const slope = 2 * Math.exp(-(right ** 2 + up ** 2));
    const normal = [slope * right, slope * up, 1];
    data.set(
      normal.map((value) => Math.round(127.5 + (127.5 * value) / Math.hypot(...normal))),
      3 * at,
    );
    if (green === 'down') data[3 * at + 1] ^= 255;
  }
  return encode({ width: SIDE, height: SIDE, channels: 3, data });
}
