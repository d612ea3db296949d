import { partsByTile } from '../../core/bake/shells.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { sortedByMaterial } from '../../core/geometry/copies.ts';
import { groupBy } from '../../core/group-by.ts';
import { hasTileToken, pathOfTile, tileInName } from '../../core/maps/udim.ts';
import { mapsOf, type MapRef } from '../../core/model/material.ts';
import type { Model, Part } from '../../core/model/model.ts';
import { joinRuns } from '../../core/model/parts.ts';
import type { Search } from './open-model.ts';

const FIRST_TILE = 1001;

/**
 * Makes a material for each UDIM tile out of one that has a map for each, or out of every one if `isForced`. They keep
 * its name. Gives undefined if there is none.
 */
export function splitByTile(model: Model, search: Search, files: FileSource, isForced = false): Model | undefined {
  const materials = [...model.materials];
  const parts = [...groupBy(model.parts, ({ material }) => material)].flatMap(([index, own]): Part[] => {
    const maps = mapsOf(search.materials[index]).map(([, map]) => map);
    const named = maps.find(({ asked }) => hasTileToken(asked) || tileInName(asked));
    const uvSet = named?.uv ?? 0;
    if (uvSet >= model.mesh.uvSets.length) return own;
    const tiles = [...partsByTile({ ...model, parts: own }, uvSet)].sort(([a], [b]) => a - b);
    // A number alone may mean anything, so there must be an image for every tile.
    const isOneOfTiles = ({ found }: MapRef): boolean =>
      found !== null &&
      tiles.some(([tile]) => tile === tileInName(found)) &&
      tiles.every(([tile]) => tile > 0 && files.exists(pathOfTile(found, tile)));
    const isTiled = search.tiled.includes(index) || (tiles.length > 1 && (isForced || maps.some(isOneOfTiles)));
    if (!isTiled) return own;
    return tiles.flatMap(([tile, runs], at) => {
      const material = at === 0 ? index : materials.length;
      materials[material] = { ...model.materials[index], tile: tile || FIRST_TILE };
      return runs.map((run) => ({ ...run, material }));
    });
  });
  if (!materials.some(({ tile }) => tile)) return undefined;

  const sorted = sortedByMaterial(model.mesh, parts);
  return { ...model, mesh: sorted.mesh, parts: joinRuns(sorted.parts), materials };
}
