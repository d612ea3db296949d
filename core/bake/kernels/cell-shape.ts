// Where the cell in hand lies and which way it faces, in the world and in its own frame.

import { memberAt, texelCount } from './cells';
import { CURVED_SET, FLAT_SET, halfSpaceAddresses, halfSpaceBase } from './directions';
import { directionSet, setFrame, toFrame } from './frame';
import { corrects } from './job';
import { copyMask } from './mask';
import { perLane } from './memory';
import { allX, allY, allZ, dot, least, lengthOf, minus, most, plus, scaled, splat, withW } from './simd';
import { Texel, texelAt } from './tile';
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
/** Whether the texels' faces cut into their skies, and serve as their horizons: see sky.ts. */
export let areSkiesTrimmed = false;
let meanNormal = splat(0);

/** A third of a degree. */
const FLAT_ALIGNMENT: f32 = 0.99998;

/** The texels of the cell in hand, once `enterFrame` has placed them. */
export const texelViewers = reserveViewers(MAX_VIEWERS);
const localNormals = perLane(MAX_VIEWERS, 16);
const skies = perLane(MAX_VIEWERS, 4);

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
  areSkiesTrimmed = corrects !== 0 && (!isFlat || isAnyFaceTilted());
}

function isAnyFaceTilted(): bool {
  for (let index = 0; index < texelCount; index++) {
    if (dot(texelAt(memberAt(index)).face, meanNormal) <= FLAT_ALIGNMENT) return true;
  }
  return false;
}

/** The mask of the directions on the side of a normal in the cell's frame. */
export function halfSpaceOf(normal: v128): usize {
  const addresses = halfSpaceAddresses(halfSpaceBase(directionSet), allX(normal), allY(normal), allZ(normal));
  return usize(i32x4.extract_lane(addresses, 0));
}

/** The mask of the directions that count for a texel of the cell. */
export function skyOf(index: i32): usize {
  return load<usize>(skies + index * 4);
}

export function setSky(index: i32, sky: usize): void {
  store<usize>(skies + index * 4, sky);
}

/** In the cell's frame. Only a curved cell has them. */
export function localNormalOf(index: i32): v128 {
  return v128.load(localNormals + index * 16);
}

function orient(index: i32, texel: Texel): void {
  if (isFlat) setSky(index, FLAT_SET.every);
  else {
    v128.store(localNormals + index * 16, toFrame(texel.normal));
    setSky(index, halfSpaceOf(localNormalOf(index)));
  }
  if (areSkiesTrimmed) texelViewers.setHorizon(index, toFrame(texel.face));
  else if (!isFlat) texelViewers.setHorizon(index, localNormalOf(index));
}

/** Places the texels in the frame of a round, each with its whole sky open. */
export function enterFrame(round: i32): void {
  texelViewers.count = texelCount;
  texelViewers.hasHorizons = !isFlat || areSkiesTrimmed;
  setFrame(isFlat ? FLAT_SET : CURVED_SET, meanNormal, round);
  let low = splat(f32.MAX_VALUE);
  let high = splat(-f32.MAX_VALUE);
  for (let index = 0; index < texelCount; index++) {
    const texel = texelAt(memberAt(index));
    const origin = toFrame(minus(texel.origin, centre));
    texelViewers.setPosition(index, origin);
    inline.always(orient(index, texel));
    copyMask(texelViewers.openings(index), skyOf(index));
    low = least(low, origin);
    high = most(high, origin);
  }
  localLow = low;
  localHigh = high;
}
