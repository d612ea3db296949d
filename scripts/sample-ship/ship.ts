import { corvetteParts } from './design/corvette.ts';
import { buildMesh, type Mesh } from './modelling/mesh.ts';
import { makeCharts } from './unwrap/charts.ts';
import { packCharts } from './unwrap/pack.ts';

export const SHIP_NAME = 'corvette';

/** Texels along each side of the maps. Larger maps would not reload within 100 ms of a save. */
export const MAP_SIZE = 1024;

/** Models the ship and gives it unique UVs. */
export function buildShip(): Mesh[] {
  const meshes = corvetteParts().map(buildMesh);
  packCharts(makeCharts(meshes.flatMap((mesh) => mesh.triangles)), MAP_SIZE);
  return meshes;
}
