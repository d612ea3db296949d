import type { Footprint } from './free-space.ts';
import type { Outline } from './outline.ts';

/** A chart this narrow leaves no room in its box that another could use. */
const NARROW = 3;
/** Of a texel. A corner on the line between two touches only one. */
const SLACK = 1e-3;

/**
 * What a chart touches when its box is `width` by `height` texels, after each number of quarter turns to the left.
 * There are two where half a turn makes no difference.
 */
export function footprintsOf(outline: Outline, uvs: Float32Array, width: number, height: number): Footprint[] {
  const texels =
    Math.min(width, height) <= NARROW || outline.isBox ? undefined : rasterise(outline, uvs, width, height);
  if (!texels?.includes(0)) return [boxOf(width, height), boxOf(height, width)];
  return [
    runsOf(texels, width, height, 0, 1, width),
    runsOf(texels, height, width, (height - 1) * width, -width, 1),
    runsOf(texels, width, height, height * width - 1, -1, -width),
    runsOf(texels, height, width, width - 1, width, -1),
  ];
}

function boxOf(width: number, height: number): Footprint {
  const runs: number[] = [];
  for (let row = 0; row < height; row++) runs.push(row, 0, width);
  return { width, height, runs };
}

function runsOf(
  texels: Uint8Array,
  width: number,
  height: number,
  first: number,
  across: number,
  up: number,
): Footprint {
  const runs: number[] = [];
  for (let row = 0; row < height; row++) {
    for (let x = 0, at = first + row * up; x < width; x++, at += across) {
      if (texels[at] === 0) continue;
      const start = x;
      for (; x < width && texels[at] === 1; x++) at += across;
      runs.push(row, start, x);
    }
  }
  return { width, height, runs };
}

/** A byte for each texel, bottom row first: 1 if any triangle touches it. */
function rasterise({ triangles }: Outline, uvs: Float32Array, width: number, height: number): Uint8Array {
  const texels = new Uint8Array(width * height);
  for (const triangle of triangles) {
    const at = 6 * triangle;
    const bottom = height * Math.min(uvs[at + 1], uvs[at + 3], uvs[at + 5]);
    const top = height * Math.max(uvs[at + 1], uvs[at + 3], uvs[at + 5]);
    let row = Math.min(Math.floor(bottom + SLACK), height - 1);
    do {
      let left = 1;
      let right = 0;
      for (let from = at + 4, to = at; to < at + 6; from = to, to += 2) {
        const y = height * uvs[from + 1];
        const rise = height * uvs[to + 1] - y;
        if (Math.max(y, y + rise) < row - SLACK || Math.min(y, y + rise) > row + 1 + SLACK) continue;
        const run = uvs[to] - uvs[from];
        const enters = rise === 0 ? 0 : run * Math.min(Math.max((row - y) / rise, 0), 1);
        const leaves = rise === 0 ? run : run * Math.min(Math.max((row + 1 - y) / rise, 0), 1);
        left = Math.min(left, uvs[from] + Math.min(enters, leaves));
        right = Math.max(right, uvs[from] + Math.max(enters, leaves));
      }
      let x = Math.min(Math.floor(width * left + SLACK), width - 1);
      do texels[row * width + x] = 1;
      while (++x < width * right - SLACK);
    } while (++row < top - SLACK);
  }
  return texels;
}
