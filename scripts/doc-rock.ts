// A boulder to stand for a sculpt in the pictures of the docs.
import { Vector3 } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

export const ROCK_MTL = 'newmtl stone\nKd 0.62 0.58 0.53\n';

const noise = new ImprovedNoise();

function radiusAt({ x, y, z }: Vector3, isSculpted: boolean): number {
  const at = (scale: number): number => noise.noise(x * scale + 3.1, y * scale + 7.7, z * scale + 1.3);
  const crack = (scale: number): number => Math.max(0, 1 - Math.abs(at(scale)) * 9) ** 2;
  const ridges = [3, 7, 15, 31].reduce((sum, scale) => sum + (0.22 / scale) * (0.25 - Math.abs(at(scale))), 0);
  const detail = ridges - 0.045 * crack(2.3);
  return 1 + 0.35 * at(1.1) + (isSculpted ? detail : 0);
}

/** A cube of `cells` squares a side, blown up into a rock. Each side is one UV island. Only a fine one has cracks. */
export function rockObj(cells: number): string {
  const lines = ['mtllib rock.mtl', 'o rock', 'usemtl stone', 's 1'];
  const vertexOf = new Map<string, number>();
  let uvCount = 0;

  function corner(side: number, column: number, row: number): string {
    const [axis, sign] = [side % 3, side < 3 ? 1 : -1];
    const onCube = new Vector3()
      .setComponent(axis, sign * cells)
      .setComponent((axis + 1) % 3, sign * (2 * column - cells))
      .setComponent((axis + 2) % 3, 2 * row - cells);
    const key = onCube.toArray().join();
    if (!vertexOf.has(key)) {
      const { x, y, z } = onCube.normalize().multiplyScalar(radiusAt(onCube, cells > 32));
      lines.push(`v ${x.toFixed(5)} ${(y * 0.8).toFixed(5)} ${z.toFixed(5)}`);
      vertexOf.set(key, vertexOf.size + 1);
    }
    const inIsland = (at: number): number => 0.04 + (0.92 * at) / cells;
    lines.push(
      `vt ${((axis + inIsland(column)) / 3).toFixed(5)} ${((Number(sign < 0) + inIsland(row)) / 2).toFixed(5)}`,
    );
    return `${vertexOf.get(key)}/${++uvCount}`;
  }

  const steps = [...Array(cells + 1).keys()];
  for (let side = 0; side < 6; side++) {
    const grid = steps.map((row) => steps.map((column) => corner(side, column, row)));
    for (let row = 0; row < cells; row++)
      for (let at = 0; at < cells; at++)
        lines.push(`f ${grid[row][at]} ${grid[row][at + 1]} ${grid[row + 1][at + 1]} ${grid[row + 1][at]}`);
  }
  return `${lines.join('\n')}\n`;
}
