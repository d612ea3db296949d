// What livery.glsl does to a point, done to every texel of an image. The images of one call have one size.
import type { Image } from '../../images/image.ts';
import { linearToSrgb, srgbToLinear, typedToLinear } from '../../model/colour.ts';
import type { PaintJob } from '../../model/livery.ts';

/** Of linear light. Near black, where sRGB is finest, a step is a fifth of a byte. */
const STEPS = 16_383;
const TO_SRGB = Uint8Array.from({ length: STEPS + 1 }, (_, step) => Math.round(255 * linearToSrgb(step / STEPS)));
const ALPHA = 0xff000000 | 0;

const viewOf = ({ buffer, byteOffset, length }: Uint8Array): DataView => new DataView(buffer, byteOffset, length);

/** Whether any texel has red, green and blue. */
export function channelsIn({ pixels }: Image): boolean[] {
  const texels = viewOf(pixels);
  let all = 0;
  for (let at = 0; at < pixels.length; at += 4) all |= texels.getInt32(at, true);
  return [0, 8, 16].map((shift) => ((all >> shift) & 255) > 0);
}

/**
 * The sRGB image `base` times the linear `factor`, in a paint job. An image holds nothing above white, so a brighter
 * texel keeps its hue and is dimmed. `isDimmed` says whether any was.
 */
export function paintTexels(
  base: Image,
  factor: number[],
  mask: Image,
  isCoverage: boolean,
  job: PaintJob,
): Image & { isDimmed: boolean } {
  const [reds, greens, blues] = [0, 1, 2].map((lane) =>
    Float64Array.from({ length: 256 }, (_, byte) => Math.max(factor[lane], 0) * srgbToLinear(byte / 255)),
  );
  const [firstR, firstG, firstB] = typedToLinear(job.primary).map((value) => value - 1);
  const [secondR, secondG, secondB] = typedToLinear(job.secondary).map((value) => value - 1);
  const [soilR, soilG, soilB] = typedToLinear(job.dirtColor);
  const soiling = job.dirt / 255;
  const pixels = new Uint8Array(base.pixels.length);
  const [colours, shares, painted] = [base.pixels, mask.pixels, pixels].map(viewOf);

  let brightest = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    const colour = colours.getInt32(at, true);
    const share = shares.getInt32(at, true);
    let red = reds[colour & 255];
    let green = greens[(colour >> 8) & 255];
    let blue = blues[(colour >> 16) & 255];
    if ((share & 0xffff) !== 0) {
      const first = (share & 255) * (1 / 255);
      const second = ((share >> 8) & 255) * (1 / 255);
      if (isCoverage) {
        const covered = first + second;
        const part = first / covered;
        red += (red < covered ? red : covered) * (secondR + part * (firstR - secondR));
        green += (green < covered ? green : covered) * (secondG + part * (firstG - secondG));
        blue += (blue < covered ? blue : covered) * (secondB + part * (firstB - secondB));
      } else {
        red *= (1 + first * firstR) * (1 + second * secondR);
        green *= (1 + first * firstG) * (1 + second * secondG);
        blue *= (1 + first * firstB) * (1 + second * secondB);
      }
    }
    const soil = ((share >> 16) & 255) * soiling;
    red += soil * (soilR - red);
    green += soil * (soilG - green);
    blue += soil * (soilB - blue);

    let scale = STEPS;
    if (red > 1 || green > 1 || blue > 1) {
      const most = Math.max(red, green, blue);
      brightest = Math.max(brightest, most);
      scale /= most;
    }
    const bytes =
      TO_SRGB[(scale * red + 0.5) | 0] |
      (TO_SRGB[(scale * green + 0.5) | 0] << 8) |
      (TO_SRGB[(scale * blue + 0.5) | 0] << 16);
    painted.setInt32(at, bytes | (colour & ALPHA), true);
  }
  return { width: base.width, height: base.height, pixels, isDimmed: brightest > 1.01 };
}

/** A channel of data under dirt: its value times `factor` where it is clean, and `soiled` where dirt covers it. */
export interface Soiling {
  lane: number;
  factor?: number;
  soiled: 0 | 1;
}

export function soilTexels(image: Image, mask: Image, dirt: number, soilings: Soiling[]): Image {
  const pixels = new Uint8Array(image.pixels);
  const shares = mask.pixels;
  for (const { lane, factor = 1, soiled } of soilings) {
    const mixes = new Uint8ClampedArray(256 * 256).map((_, pair) => {
      const clean = factor * (pair >> 8);
      return clean + (255 * soiled - clean) * (dirt * ((pair & 255) / 255));
    });
    for (let at = 0; at < pixels.length; at += 4) pixels[at + lane] = mixes[(pixels[at + lane] << 8) | shares[at + 2]];
  }
  return { width: image.width, height: image.height, pixels };
}
