// What livery.glsl does to a point, done to every texel of an image. The images of one call have one size.
import { wordsOf, type Image } from '../../images/image.ts';
import { LINEAR_STEPS, SRGB } from '../../images/srgb.ts';
import { srgbToLinear, typedToLinear } from '../../model/colour.ts';
import type { PaintJob } from '../../model/livery.ts';

const ALPHA = 0xff000000 | 0;
const KNOWN_BITS = 14;
const SCATTER = 0x9e3779b1 | 0;

/** Whether any texel has red, green and blue. */
export function channelsIn({ pixels }: Image): boolean[] {
  const texels = wordsOf(pixels);
  let all = 0;
  for (let at = 0; at < texels.length; at++) all |= texels[at];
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
  const [primaryR, primaryG, primaryB] = typedToLinear(job.primary).map((value) => value - 1);
  const [secondaryR, secondaryG, secondaryB] = typedToLinear(job.secondary).map((value) => value - 1);
  const [soilR, soilG, soilB] = typedToLinear(job.dirtColor);
  const soiling = job.dirt / 255;
  const pixels = new Uint8Array(base.pixels.length);
  const [colours, shares, painted] = [base.pixels, mask.pixels, pixels].map(wordsOf);
  // Under a made mask the paint is grey, so few pairs of a colour and a share occur, unless dirt varies them.
  const repeats = isCoverage && job.dirt === 0;
  // Each entry holds a pair, and what that becomes.
  const known = new Int32Array(4 << KNOWN_BITS);

  let brightest = 0;
  for (let at = 0; at < painted.length; at++) {
    const colour = colours[at];
    // With this, no pair is taken for an empty entry.
    const share = shares[at] | ALPHA;
    const entry = repeats ? (Math.imul(colour ^ Math.imul(share, SCATTER), SCATTER) >>> (32 - KNOWN_BITS)) << 2 : 0;
    if (repeats && known[entry] === colour && known[entry + 1] === share) {
      painted[at] = known[entry + 2];
      continue;
    }
    let red = reds[colour & 255];
    let green = greens[(colour >> 8) & 255];
    let blue = blues[(colour >> 16) & 255];
    if ((share & 0xffff) !== 0) {
      const primary = (share & 255) * (1 / 255);
      const secondary = ((share >> 8) & 255) * (1 / 255);
      if (isCoverage) {
        const covered = primary + secondary;
        const part = primary / covered;
        red += (red < covered ? red : covered) * (secondaryR + part * (primaryR - secondaryR));
        green += (green < covered ? green : covered) * (secondaryG + part * (primaryG - secondaryG));
        blue += (blue < covered ? blue : covered) * (secondaryB + part * (primaryB - secondaryB));
      } else {
        red *= (1 + primary * primaryR) * (1 + secondary * secondaryR);
        green *= (1 + primary * primaryG) * (1 + secondary * secondaryG);
        blue *= (1 + primary * primaryB) * (1 + secondary * secondaryB);
      }
    }
    const soil = ((share >> 16) & 255) * soiling;
    red += soil * (soilR - red);
    green += soil * (soilG - green);
    blue += soil * (soilB - blue);

    let scale = LINEAR_STEPS;
    if (red > 1 || green > 1 || blue > 1) {
      const most = Math.max(red, green, blue);
      brightest = Math.max(brightest, most);
      scale /= most;
    }
    const bytes =
      SRGB[(scale * red + 0.5) | 0] | (SRGB[(scale * green + 0.5) | 0] << 8) | (SRGB[(scale * blue + 0.5) | 0] << 16);
    painted[at] = bytes | (colour & ALPHA);
    if (!repeats) continue;
    known[entry] = colour;
    known[entry + 1] = share;
    known[entry + 2] = painted[at];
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
