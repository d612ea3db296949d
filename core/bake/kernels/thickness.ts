// Thickness changes slowly, so the texels of a small square share one set of inward rays, a few each. A blur over just
// that square, which stays on its own surface, then gives every texel the mean of the whole set.

import { GOLDEN_COSINE, GOLDEN_SINE } from './directions';
import { surfaceOfFacet } from './facets';
import { tangentOf } from './frame';
import { inwardRayCount, maxDistance, size } from './job';
import { bakes, Kind } from './kinds';
import { crossingAt, followLine } from './line';
import { coverage, writeGrey } from './map';
import { LIFT } from './mapped-triangle';
import { hasHoles, solidityAt } from './materials';
import { perLane, shared } from './memory';
import { cross, dot, minus, plus, scaled, xOf, yOf, zOf } from './simd';
import { continuesTo, Cover, coverOf, placeInMap, Texel, texelAt, TILE_STRIDE, tileHeight, tileWidth } from './tile';

/** The side of the square. It divides the side of a tile. */
const PERIOD: i32 = 1 << max(0, min(3, 24 - clz(size)));
const RAYS_EACH: i32 = max(1, inwardRayCount / (PERIOD * PERIOD));
const RAY_COUNT: i32 = RAYS_EACH * PERIOD * PERIOD;
const STEPS: f32 = 65535;

/** Whether the surface goes on to the next texel on the right, and to the one below. */
const GOES_RIGHT: i32 = 1;
const GOES_DOWN: i32 = 2;

const texelTotal = bakes(Kind.Thickness) ? size * size : 0;
const lengths = shared(texelTotal, 2);
const links = shared(texelTotal, 1);
/** The running sums along one line of the map. */
const sums = perLane(texelTotal ? size + 1 : 0, 4);

/** As a share of the maximum distance. */
function lengthOfRay(origin: v128, direction: v128): f32 {
  for (let from: f32 = 0; followLine(origin, direction, from, maxDistance, true);) {
    const distance = crossingAt(0).distance;
    const surface = surfaceOfFacet(crossingAt(0).facet);
    if (!hasHoles(surface) || solidityAt(surface, plus(origin, scaled(direction, distance)), 0) > 0) {
      return distance / maxDistance;
    }
    from = distance + LIFT;
  }
  return 1;
}

function castInwards(texel: Texel, local: v128): f32 {
  const tangent = tangentOf(texel.normal);
  const sideways = plus(scaled(tangent, xOf(local)), scaled(cross(texel.normal, tangent), yOf(local)));
  let direction = minus(sideways, scaled(texel.normal, zOf(local)));
  // On a smooth mesh a few would leave through the texel's own face.
  const rise = dot(direction, texel.face);
  if (rise > 0) direction = minus(direction, scaled(texel.face, 2 * rise));
  return lengthOfRay(minus(texel.origin, scaled(texel.face, 2 * LIFT)), direction);
}

/** What lies in the next tile is not known here, and is taken to be the same surface. */
function goesOn(texel: i32, next: i32, isInTile: bool): bool {
  return !isInTile || (continuesTo(texel, next) && dot(texelAt(texel).normal, texelAt(next).normal) > 0.5);
}

/** For the tile in hand, one direction at a time, since rays that go one way visit the same nodes. */
export function castThickness(): void {
  let cosine: f32 = 1;
  let sine: f32 = 0;
  for (let ray = 0; ray < RAY_COUNT; ray++) {
    const share = (f32(ray) + 0.5) / f32(RAY_COUNT);
    const local = f32x4(sqrt(share) * cosine, sqrt(share) * sine, sqrt<f32>(1 - share), 0);
    const turned = cosine * f32(GOLDEN_COSINE) - sine * f32(GOLDEN_SINE);
    sine = sine * f32(GOLDEN_COSINE) + cosine * f32(GOLDEN_SINE);
    cosine = turned;
    // Each row and each column of the square gets steep and shallow rays alike, for the charts that are narrower.
    const firstColumn = ray % PERIOD;
    for (let row = (ray / PERIOD + 3 * firstColumn) % PERIOD; row < tileHeight; row += PERIOD) {
      for (let column = firstColumn; column < tileWidth; column += PERIOD) {
        const texel = row * TILE_STRIDE + column;
        if (coverOf(texel) === Cover.None) continue;
        const at = placeInMap(texel);
        const length = i32((castInwards(texelAt(texel), local) * STEPS) / f32(RAYS_EACH));
        store<u16>(lengths + at * 2, i32(load<u16>(lengths + at * 2)) + length);
        if (PERIOD === 1) continue;
        const goesRight = goesOn(texel, texel + 1, column + 1 < tileWidth);
        const goesDown = goesOn(texel, texel + TILE_STRIDE, row + 1 < tileHeight);
        store<u8>(links + at, i32(goesRight) * GOES_RIGHT + i32(goesDown) * GOES_DOWN);
      }
    }
  }
}

/** Near an end, the window stops moving and stays whole. */
function blurRun(first: i32, stride: i32, count: i32, behind: i32): void {
  const width = min(PERIOD, count);
  for (let index = 0; index < count; index++) {
    const start = sums + max(0, min(index - behind, count - width)) * 4;
    store<u16>(lengths + (first + index * stride) * 2, (load<i32>(start + width * 4) - load<i32>(start)) / width);
  }
}

function blurLine(first: i32, stride: i32, link: i32, behind: i32): void {
  for (let place = 0, count = 0, sum = 0; place < size; place++) {
    const at = first + place * stride;
    if (!load<u8>(coverage + at)) continue;
    sum += load<u16>(lengths + at * 2);
    store<i32>(sums + ++count * 4, sum);
    if (place + 1 < size && load<u8>(links + at) & link && load<u8>(coverage + at + stride)) continue;
    blurRun(at - (count - 1) * stride, stride, count, behind);
    count = sum = 0;
  }
}

let step = 0;

/** Called on one thread, once the tiles are baked, until it returns false. */
export function finishThickness(): bool {
  const round = step / size;
  const line = step++ % size;
  // A window with an even side is off centre, so the second blur leans the other way.
  const behind = PERIOD / 2 - (round >> 1);
  if (round < 4 && PERIOD > 1) {
    if (round & 1) blurLine(line, size, GOES_DOWN, behind);
    else blurLine(line * size, 1, GOES_RIGHT, behind);
  }
  if (round !== 4) return round < 4;
  for (let at = line * size; at < (line + 1) * size; at++) {
    if (load<u8>(coverage + at)) writeGrey(Kind.Thickness, at, f32(load<u16>(lengths + at * 2)) / STEPS);
  }
  return true;
}
