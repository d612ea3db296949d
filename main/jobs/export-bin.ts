import { basename, dirname, join, relative } from 'pathe';
import { InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { isInside, stemOf } from '../../core/files/paths.ts';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import { orderForVertexCache } from '../../core/geometry/vertex-cache.ts';
import { LIMITS } from '../../core/limits.ts';
import { searchBases } from '../../core/maps/asset-finder.ts';
import { createMapRef, mapsOf, type MapRef, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { isSameFile, writeOutput } from '../files/write-output.ts';
import { loadImage } from './load-image.ts';

export interface ExportRequest {
  /** With its maps found and its tangents made. */
  model: Model;
  output: string;
  occlusion: { png: Uint8Array; uvSet: number; material?: number }[];
  /** Puts every map inside the file. Without it, only those that the `.bin` could not find again go in. */
  embed: boolean;
  /** Maps in this folder will not last, and are always embedded. */
  scratchFolder?: string;
}

export interface ExportResult {
  written: string[];
  embeddedMaps: number;
}

/** `ship.ao.png`, or `ship.ao.2.png` for material 2 alone. Neither can be taken for an artist's `hull_ao`. */
function occlusionPathFor(output: string, material: number | undefined): string {
  return join(dirname(output), `${stemOf(output)}.ao${material === undefined ? '' : `.${material}`}.png`);
}

/** Writes the `.bin` and its AO maps. Everything is made before anything is written. */
export async function exportBin(request: ExportRequest, files: FileSource): Promise<ExportResult> {
  const { model, output, embed } = request;
  const baked = request.occlusion.map((map) => ({ ...map, path: occlusionPathFor(output, map.material) }));
  const beside = embed ? [] : baked;
  const embedded = new Map<string | Uint8Array, Uint8Array>();
  const materials: Material[] = [];
  for (const [index, material] of model.materials.entries()) {
    const maps: Material['maps'] = {};
    const ao = baked.find((map) => (map.material ?? index) === index);
    for (const [slot, map] of mapsOf(material)) {
      if (ao && slot === 'ao') continue;
      const clash = beside.find(({ path }) => map.found && isSameFile(map.found, path));
      if (clash) throw new InputError(`the AO map would overwrite the model's ${slot} map`, { file: clash.path });
      maps[slot] = await storedMap(map, request, files, embedded);
    }
    if (ao) maps.ao = createMapRef(basename(ao.path), { uv: ao.uvSet, embedded: embed ? ao.png : undefined });
    materials.push({ ...material, maps });
  }
  const bytes = writeBin(await orderForVertexCache({ ...model, materials }));

  // The .bin goes last: whatever watches it then finds its maps already there.
  for (const { path, png } of beside) await writeOutput(path, png);
  await writeOutput(output, bytes);
  return { written: [output, ...beside.map(({ path }) => path)], embeddedMaps: embedded.size };
}

async function storedMap(
  map: MapRef,
  { output, embed, scratchFolder }: ExportRequest,
  files: FileSource,
  embedded: Map<string | Uint8Array, Uint8Array>,
): Promise<MapRef> {
  const { found } = map;
  if (!found) return map;
  const fleeting = scratchFolder !== undefined && isInside(scratchFolder, found);
  const reachable = searchBases(output, files.home).some((base) => isInside(base, found));
  if (reachable && !embed && !fleeting && !map.embedded) return { ...map, asked: relative(dirname(output), found) };

  const name = map.embedded ? map.asked : basename(found);
  const key = map.embedded ?? found;
  let bytes = embedded.get(key);
  if (!bytes) {
    bytes = map.embedded ?? files.read(found, LIMITS.binaryBytes);
    // A model may put only a real image into the output, not any file that it names.
    if (!map.embedded) await loadImage({ path: found }, files);
    embedded.set(key, bytes);
  }
  return { ...map, asked: name, embedded: bytes };
}
