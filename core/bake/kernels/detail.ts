// Bakes the maps that describe the surface itself for the tile in hand, and moves its texels onto the high model.
//
// Every texel is sampled at its centre. One that differs from a neighbour is sampled up to eight times more.

import { dropBeam } from './beam';
import { curvatureAt } from './curvature';
import { facetAt } from './facets';
import { hasHigh, kinds, tileSide } from './job';
import { bakes, isShaded, Kind } from './kinds';
import { Coverage, coverage, FLAT, writeDirection, writeGrey, writeTriple } from './map';
import { LIFT } from './mapped-triangle';
import { perLane, shared } from './memory';
import { expectAround, reach } from './project';
import { toTangentSpace } from './receivers';
import { Sample, takeSample, takeSampleBeside } from './sample';
import { choose, dot, lanesOf, minus, most, plus, scaled, splat, times, withW, wOf } from './simd';
import { partAt } from './source';
import { continuesTo, Cover, coverOf, placeInMap, Texel, texelAt, TILE_STRIDE, tileHeight, tileWidth } from './tile';

/** A point's place in the low model's box is the point times the first vector, plus the second. */
export const boxMapping = shared(2, 16);

/** The cosines between neighbouring normals below which a texel gets four more samples, and eight. */
const ROUGH: f32 = 0.98;
const SHARP: f32 = 0.87;
/** The step between the roots of neighbouring colours that asks for eight. */
const CONTRAST: f32 = 0.04;
/** The texels of a block share a beam, which reaches this many texels from the middle one. */
const BLOCK_SIDE: i32 = 5;
const BEAM_TEXELS: f32 = 2.4;
const MOST_SAMPLES: i32 = 8;
/** Eight rooks on a board of eight: a hex digit for the column of each, and for its row. The first four are even too. */
const ROOK_COLUMNS: u32 = 0x14370562;
const ROOK_ROWS: u32 = 0x13465720;

/** The others are taken at the centre. */
const isAntialiased = (kinds & ~((1 << Kind.Ao) | (1 << Kind.Bent) | (1 << Kind.Thickness))) !== 0;

const samples = perLane(TILE_STRIDE * tileSide, offsetof<Sample>());
const extra = changetype<Sample>(perLane(1, offsetof<Sample>()));
const mean = changetype<Sample>(perLane(1, offsetof<Sample>()));
let meanId = splat(0);
let meanCurvature: f32 = 0;

// How many samples the texel in hand needs. Colour has its own count, so that it changes no other map.
let shapeCount = 0;
let colourCount = 0;

function sampleAt(texel: i32): Sample {
  return changetype<Sample>(samples + texel * offsetof<Sample>());
}

function compare(own: Sample, other: Sample, texel: Texel): void {
  if (other.part === 0) return;
  const cosine = dot(own.normal, other.normal);
  const isStep = abs(own.height - other.height) > 2 * wOf(texel.origin);
  if (cosine < SHARP || own.part !== other.part || isStep) shapeCount = MOST_SAMPLES;
  else if (cosine < ROUGH) shapeCount = max(shapeCount, 4);
  if (!bakes(Kind.Diffuse)) return;
  const contrast = f32x4.abs(minus(f32x4.sqrt(own.colour), f32x4.sqrt(other.colour)));
  if (lanesOf(f32x4.gt(contrast, splat(CONTRAST)))) colourCount = MOST_SAMPLES;
}

function compareTowards(texel: i32, right: i32, down: i32, isInTile: bool): void {
  const next = texel + right + down * TILE_STRIDE;
  if (!isInTile) {
    if (takeSampleBeside(extra, texel, f32(right), f32(down))) compare(sampleAt(texel), extra, texelAt(texel));
  } else if (inline.always(continuesTo(texel, next))) {
    inline.always(compare(sampleAt(texel), sampleAt(next), texelAt(texel)));
  }
}

function offsetOfRook(digits: u32, rook: i32): f32 {
  return (f32((digits >> (4 * rook)) & 7) - 3.5) / 8;
}

/** Leaves the means of the samples that meet the surface in `mean`, where there are any. */
function antialias(texel: i32): void {
  let point = splat(0);
  let normal = splat(0);
  let id = splat(0);
  let colour = splat(0);
  let height: f32 = 0;
  let curvature: f32 = 0;
  let shapes: f32 = 0;
  let colours: f32 = 0;
  for (let rook = 0; rook < max(shapeCount, colourCount); rook++) {
    if (!takeSampleBeside(extra, texel, offsetOfRook(ROOK_COLUMNS, rook), offsetOfRook(ROOK_ROWS, rook))) continue;
    colour = plus(colour, extra.colour);
    colours++;
    if (rook >= shapeCount) continue;
    point = plus(point, extra.point);
    normal = plus(normal, extra.normal);
    id = plus(id, partAt(extra.part).id);
    height += extra.height;
    if (bakes(Kind.Curvature)) curvature += curvatureAt(extra.triangle, extra.point, extra.normal);
    shapes++;
  }
  if (colours > 0) mean.colour = scaled(colour, 1 / colours);
  if (dot(normal, normal) < 1e-6) return;
  mean.point = scaled(point, 1 / shapes);
  mean.normal = scaled(normal, 1 / sqrt(dot(normal, normal)));
  mean.height = height / shapes;
  meanCurvature = curvature / shapes;
  meanId = scaled(id, 1 / shapes);
}

/** The power 5/12 comes from a cube root, by Newton's method. */
function toSrgb(linear: v128): v128 {
  const value = most(linear, splat(0.0031308));
  let root = f32x4.sqrt(f32x4.sqrt(value));
  root = times(root, f32x4.sqrt(f32x4.sqrt(root)));
  for (let step = 0; step < 3; step++)
    root = scaled(plus(plus(root, root), f32x4.div(value, times(root, root))), 1.0 / 3);
  const curved = minus(scaled(times(root, f32x4.sqrt(f32x4.sqrt(root))), 1.055), splat(0.055));
  return choose(f32x4.lt(linear, value), scaled(linear, 12.92), curved);
}

/** A texel that missed describes the low surface. It has no colour, and the margin gives it its neighbours'. */
function writeTexel(texel: Texel, at: i32): void {
  const isFound = mean.part !== 0;
  store<u8>(coverage + at, isFound ? Coverage.Baked : Coverage.Missed);
  if (bakes(Kind.Normal)) {
    const normal = hasHigh && isFound ? toTangentSpace(mean.normal, texel.triangle, texel.b, texel.c) : FLAT;
    inline.always(writeDirection(Kind.Normal, at, normal));
  }
  if (bakes(Kind.ObjectNormal)) writeDirection(Kind.ObjectNormal, at, mean.normal);
  if (bakes(Kind.Height))
    writeGrey(Kind.Height, at, hasHigh ? 0.5 + mean.height / (2 * max<f32>(load<f32>(reach), 1e-20)) : 0.5);
  if (bakes(Kind.Curvature)) {
    writeGrey(Kind.Curvature, at, isFound ? 0.5 + 0.5 * meanCurvature : 0.5);
  }
  if (bakes(Kind.Position)) {
    writeTriple(Kind.Position, at, plus(times(mean.point, v128.load(boxMapping)), v128.load(boxMapping, 16)));
  }
  if (bakes(Kind.Id) && isFound) writeTriple(Kind.Id, at, meanId);
  if (bakes(Kind.Diffuse) && isFound) writeTriple(Kind.Diffuse, at, toSrgb(mean.colour));
}

function finishTexel(column: i32, row: i32): void {
  const texel = row * TILE_STRIDE + column;
  const own = sampleAt(texel);
  mean.part = own.part;
  mean.height = own.height;
  mean.colour = own.colour;
  mean.point = own.part ? own.point : minus(texelAt(texel).origin, scaled(texelAt(texel).face, LIFT));
  mean.normal = own.part ? own.normal : texelAt(texel).normal;
  if (own.part && isAntialiased) {
    meanId = partAt(own.part).id;
    if (bakes(Kind.Curvature)) meanCurvature = curvatureAt(own.triangle, own.point, own.normal);
    shapeCount = colourCount = 0;
    inline.always(compareTowards(texel, -1, 0, column > 0));
    inline.always(compareTowards(texel, 1, 0, column + 1 < tileWidth));
    inline.always(compareTowards(texel, 0, -1, row > 0));
    inline.always(compareTowards(texel, 0, 1, row + 1 < tileHeight));
    if (shapeCount | colourCount) antialias(texel);
  }
  inline.always(writeTexel(texelAt(texel), placeInMap(texel)));
}

function moveOntoHigh(texel: Texel, sample: Sample): void {
  const plane = facetAt(sample.facet).plane;
  texel.face = withW(plane, 0);
  texel.normal = dot(plane, sample.normal) > 0 ? sample.normal : texel.face;
  // A steep slope draws its texels apart.
  texel.origin = withW(plus(sample.point, scaled(plane, LIFT)), 1.5 * wOf(texel.origin));
}

function sampleBlock(left: i32, top: i32): void {
  const right = min(left + BLOCK_SIDE, tileWidth);
  const bottom = min(top + BLOCK_SIDE, tileHeight);
  const middle = ((top + bottom) >> 1) * TILE_STRIDE + ((left + right) >> 1);
  if (hasHigh && coverOf(middle) !== Cover.None) {
    const texel = texelAt(middle);
    expectAround(texel.triangle, texel.b, texel.c, BEAM_TEXELS * wOf(texel.origin));
  }
  for (let row = top; row < bottom; row++) {
    for (let at = row * TILE_STRIDE + left; at < row * TILE_STRIDE + right; at++) {
      if (coverOf(at) !== Cover.None) takeSample(sampleAt(at), texelAt(at).triangle, texelAt(at).b, texelAt(at).c);
    }
  }
  dropBeam();
}

export function detailTile(): void {
  for (let top = 0; top < tileHeight; top += BLOCK_SIDE) {
    for (let left = 0; left < tileWidth; left += BLOCK_SIDE) sampleBlock(left, top);
  }
  for (let row = 0; row < tileHeight; row++) {
    for (let column = 0; column < tileWidth; column++) {
      if (coverOf(row * TILE_STRIDE + column) !== Cover.None) finishTexel(column, row);
    }
  }
  if (!hasHigh || !(isShaded || bakes(Kind.Thickness))) return;
  for (let row = 0; row < tileHeight; row++) {
    for (let at = row * TILE_STRIDE; at < row * TILE_STRIDE + tileWidth; at++) {
      if (coverOf(at) !== Cover.None && sampleAt(at).part) moveOntoHigh(texelAt(at), sampleAt(at));
    }
  }
}
