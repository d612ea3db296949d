// Where the cell in hand lies and which way it faces, in the world and in its own frame.

import { memberAt, texelCount } from './cells';
import { CURVED_SET, FLAT_SET, halfSpaceAddresses, halfSpaceBase } from './directions';
import { setFrame, toFrame } from './frame';
import { copyMask } from './mask';
import { allX, allY, allZ, dot, least, lengthOf, minus, most, plus, scaled, splat, withW } from './simd';
import { texelAt } from './tile';
import { MAX_VIEWERS, reserveViewers } from './viewers';

export let worldLow = splat(0);
export let worldHigh = splat(0);
/** The origin of the frame. */
export let centre = splat(0);
export let localLow = splat(0);
export let localHigh = splat(0);
/** From the centre to the farthest texel. */
export let radius: f32 = 0;
/** The cosine from the mean normal to the normal that is farthest from it. */
export let alignment: f32 = 0;
export let isFlat = false;
let meanNormal = splat(0);

/** A third of a degree. */
const FLAT_ALIGNMENT: f32 = 0.99998;

/** The texels of the cell in hand, once `enterFrame` has placed them. Those of a flat cell have no normals. */
export const texelViewers = reserveViewers(MAX_VIEWERS);

/** The mask of the directions that no near facet closes for a texel of the cell. */
export function nearOpeningsOf(index: i32): usize {
  return texelViewers.openings(index);
}

export function measureShape(): void {
  let low = splat(f32.MAX_VALUE);
  let high = splat(-f32.MAX_VALUE);
  const firstNormal = texelAt(memberAt(0)).normal;
  // Summing differences keeps the mean of equal normals exact.
  let deviation = splat(0);
  for (let index = 0; index < texelCount; index++) {
    const texel = texelAt(memberAt(index));
    low = least(low, texel.origin);
    high = most(high, texel.origin);
    deviation = plus(deviation, minus(texel.normal, firstNormal));
  }
  worldLow = low;
  worldHigh = high;
  centre = withW(scaled(plus(low, high), 0.5), 0);
  const mean = plus(firstNormal, scaled(deviation, 1 / f32(texelCount)));
  meanNormal = scaled(mean, 1 / max<f32>(lengthOf(mean), 1e-9));

  let lowestCosine: f32 = 1;
  let farthest: f32 = 0;
  for (let index = 0; index < texelCount; index++) {
    const texel = texelAt(memberAt(index));
    const offset = minus(texel.origin, centre);
    const cosine = dot(texel.normal, meanNormal);
    if (cosine < lowestCosine) lowestCosine = cosine;
    if (dot(offset, offset) > farthest) farthest = dot(offset, offset);
  }
  alignment = lowestCosine;
  radius = sqrt(farthest);
  isFlat = alignment > FLAT_ALIGNMENT;
}

/** The mask of the directions above the horizon of a texel of the cell. */
export function skyOf(index: i32): usize {
  if (isFlat) return FLAT_SET.every;
  const normal = texelViewers.normal(index);
  return usize(
    i32x4.extract_lane(halfSpaceAddresses(halfSpaceBase(CURVED_SET), allX(normal), allY(normal), allZ(normal)), 0),
  );
}

/** Places the texels in the frame of a pass, each with its whole sky open. */
export function enterFrame(pass: i32): void {
  texelViewers.count = texelCount;
  texelViewers.hasHorizons = !isFlat;
  setFrame(isFlat ? FLAT_SET : CURVED_SET, meanNormal, pass);
  let low = splat(f32.MAX_VALUE);
  let high = splat(-f32.MAX_VALUE);
  for (let index = 0; index < texelCount; index++) {
    const texel = texelAt(memberAt(index));
    const origin = toFrame(minus(texel.origin, centre));
    texelViewers.setPosition(index, origin);
    if (!isFlat) texelViewers.setNormal(index, toFrame(texel.normal));
    copyMask(texelViewers.openings(index), skyOf(index));
    low = least(low, origin);
    high = most(high, origin);
  }
  localLow = low;
  localHigh = high;
}
