import type { Asset, AssetMesh, AssetNode, Surface } from '../../core/asset/asset.ts';
import { buildModel } from '../../core/asset/build-model.ts';
import { createMaterial } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { tempFolder } from '../support/files.ts';
import { exported } from '../support/glb.ts';

export const floats = (...values: number[]) => Float32Array.from(values);

/** Nine numbers a triangle. */
export function surfaceOf(corners: number[], more: Partial<Surface> = {}): Surface {
  const indices = Uint32Array.from({ length: corners.length / 3 }, (_, at) => at);
  return { material: 0, indices, positions: floats(...corners), uvSets: [], ...more };
}

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
export const meshOf = (corners = TRIANGLE, more?: Partial<Surface>): AssetMesh => ({
  surfaces: [surfaceOf(corners, more)],
});

export const placedAt = (x: number, y: number, z: number, scale = [1, 1, 1]) => [x, y, z, 0, 0, 0, 1, ...scale];

export function assetOf(nodes: Partial<AssetNode>[], more: Partial<Asset> = {}): Asset {
  return {
    nodes: nodes.map((node, at) => ({ name: `n${at}`, parent: -1, ...node })),
    materials: ['first', 'second'].map((name) => createMaterial(name, { usesVertexColours: true })),
    ...more,
  };
}

export const built = (nodes: Partial<AssetNode>[], more?: Partial<Asset>) => buildModel(assetOf(nodes, more), () => {});

export async function glbOf(model: Model, settings?: Parameters<typeof exported>[2]) {
  const { bytes, warnings } = await exported(model, `${tempFolder()}/a.glb`, settings);
  const file = Buffer.from(bytes);
  return { bytes, warnings, json: JSON.parse(file.toString('utf8', 20, 20 + file.readUInt32LE(12))) };
}
