// A chart that is too thin to hold a texel's centre would be given its neighbour's value by the margin.
// Instead, it takes the free texels that it passes through.

import { MappedTriangle } from './mapped-triangle';
import { perLane } from './memory';
import { areJoined, Cover, coverOf, setCover, Texel, texelAt, TILE_STRIDE, tileHeight, tileWidth } from './tile';

const candidate = changetype<Texel>(perLane(1, offsetof<Texel>()));

/** Whether the margin would fill the texel from the candidate's own surface anyway. */
function hasKin(texel: i32): bool {
  for (let row = -1; row <= 1; row++) {
    for (let column = -1; column <= 1; column++) {
      const other = texel + row * TILE_STRIDE + column;
      if (coverOf(other) === Cover.Centre && areJoined(candidate, texelAt(other))) return true;
    }
  }
  return false;
}

function claim(triangle: MappedTriangle, b: f64, c: f64): void {
  const column = nearest(triangle.x + b * triangle.bx + c * triangle.cx);
  const row = nearest(triangle.y + b * triangle.by + c * triangle.cy);
  if (column < 0 || row < 0 || column >= tileWidth || row >= tileHeight) return;
  const texel = i32(row) * TILE_STRIDE + i32(column);
  if (coverOf(texel) !== Cover.None || !triangle.hasSurface()) return;
  triangle.sample(candidate, f32(b), f32(c));
  if (hasKin(texel)) return;
  setCover(texel, Cover.Sliver);
  memory.copy(changetype<usize>(texelAt(texel)), changetype<usize>(candidate), offsetof<Texel>());
}

/** Walks from the middle of a thin triangle towards each corner, in steps of less than a texel. */
export function coverSliver(triangle: MappedTriangle): void {
  const extent = max(abs(triangle.bx) + abs(triangle.cx), abs(triangle.by) + abs(triangle.cy));
  if (abs(triangle.area) > 2 * extent) return;
  const third: f64 = 1.0 / 3;
  claim(triangle, third, third);
  const steps = floor(extent) + 1;
  for (let step: f64 = 1; step < steps; step++) {
    const towards = step / steps;
    const rest = (1 - towards) * third;
    claim(triangle, rest, rest);
    claim(triangle, rest + towards, rest);
    claim(triangle, rest, rest + towards);
  }
}
