import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { buildShip, MAP_SIZE } from '../../scripts/sample-ship/ship.ts';
import { rasterise } from '../../scripts/sample-ship/unwrap/rasterise.ts';
import { writeAse } from '../../scripts/sample-ship/write-ase.ts';

const STEM = 'assets/models/corvette/corvette';

describe('the sample ship', () => {
  const meshes = buildShip();
  const triangles = meshes.flatMap((mesh) => mesh.triangles);

  it('is committed as the script makes it', async () => {
    const committed = (await readFile(`${STEM}.ase`, 'utf8')).replaceAll('\r\n', '\n');
    // Not toBe: a diff of megabytes would bury the advice.
    expect(committed === writeAse('corvette', meshes), 'run `npm run assets`').toBe(true);
    expect(committed.length).toBeLessThan(3_500_000);
  });

  it('has UVs inside the map, none mirrored or collapsed', () => {
    const coordinates = triangles.flatMap(({ uvs }) => uvs.flatMap((uv) => uv.toArray()));
    expect(coordinates.filter((value) => value <= 0 || value >= 1)).toEqual([]);
    const texelAreas = triangles.map(
      ({ uvs: [a, b, c] }) => (b.clone().sub(a).cross(c.clone().sub(a)) / 2) * MAP_SIZE ** 2,
    );
    expect(Math.min(...texelAreas)).toBeGreaterThan(0.1);
  });

  it('covers most of the map, and no texel twice', () => {
    const owners = new Uint8Array(MAP_SIZE ** 2);
    for (const { uvs } of triangles) {
      const corners = uvs.map((uv) => uv.clone().multiplyScalar(MAP_SIZE));
      // Shrunk a hair, so that a texel centred on a shared edge is not counted for both sides.
      rasterise(corners, -1e-6, (x, y) => owners[y * MAP_SIZE + x]++);
    }
    expect(owners.filter((count) => count > 1).length).toBe(0);
    expect(owners.filter((count) => count === 1).length / owners.length).toBeGreaterThan(0.6);
  });

  it.each(['', '_misc', '_n', '_s', '_e'])('has an opaque corvette%s.png', async (suffix) => {
    expect(await sharp(`${STEM}${suffix}.png`).metadata()).toMatchObject({
      width: MAP_SIZE,
      height: MAP_SIZE,
      hasAlpha: false,
    });
  });
});
