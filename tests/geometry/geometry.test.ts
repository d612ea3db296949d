import { expect, test } from 'vitest';
import { orderForVertexCache } from '../../core/geometry/vertex-cache.ts';
import { summarise } from '../../core/checks/summary.ts';
import { buildShape } from '../../pipeline/open/shapes.ts';
import { ensureTangents } from '../../pipeline/open/open-model.ts';
import { aseMap, SQUARE, squareAse } from '../support/ase.ts';
import { openInMemory } from '../support/files.ts';
import { byCorner, cornerNormals, triangleSet } from '../support/models.ts';

async function tangentsOf(ase: string) {
  const model = await ensureTangents(await openInMemory({ '/art/a.ase': ase }));
  return model.mesh.tangents && byCorner(model, model.mesh.tangents, 4)[0];
}

test('tangents run along u, with the sign of mirrored UVs, and only where a normal map needs them', async () => {
  const bump = aseMap('MAP_BUMP', 'n.png');
  expect(await tangentsOf(squareAse(bump))).toEqual([1, 0, 0, 1]);
  expect(await tangentsOf(squareAse(bump, { uvs: SQUARE.uvs!.map(([u, v]) => [1 - u, v]) }))).toEqual([-1, 0, 0, -1]);
  expect(await tangentsOf(squareAse())).toBeUndefined();
});

/** Vertices shaded for each triangle, with a first-in, first-out cache of 16. */
function missesPerTriangle(indices: Uint32Array) {
  const loaded: number[] = [];
  for (const index of indices) if (!loaded.slice(-16).includes(index)) loaded.push(index);
  return loaded.length / (indices.length / 3);
}

test('ordering for the vertex cache keeps every triangle and shades fewer vertices', async () => {
  const model = buildShape('shape:sphere');
  const ordered = await orderForVertexCache(model);
  expect(triangleSet(ordered)).toEqual(triangleSet(model));
  expect(missesPerTriangle(model.mesh.indices)).toBeGreaterThan(1);
  expect(missesPerTriangle(ordered.mesh.indices)).toBeLessThan(0.75);
});

test('the sphere has radius 1, and the plane faces +Z', () => {
  expect(summarise(buildShape('shape:sphere')).bounds).toEqual({ min: [-1, -1, -1], max: [1, 1, 1] });
  expect(cornerNormals(buildShape('shape:plane'))[0]).toEqual([0, 0, 1]);
});
