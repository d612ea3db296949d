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
  occlusion?: { png: Uint8Array; uvSet: number };
  /** Puts every map inside the file. Without it, only those that the `.bin` could not find again go in. */
  embed: boolean;
  /** Maps in this folder will not last, and are always embedded. */
  scratchFolder?: string;
}

export interface ExportResult {
  written: string[];
  embeddedMaps: number;
}

export function occlusionPathFor(output: string): string {
  return join(dirname(output), `${stemOf(output)}.ao.png`);
}

/** Writes the `.bin` and its AO map. Everything is made before anything is written. */
export async function exportBin(request: ExportRequest, files: FileSource): Promise<ExportResult> {
  const { model, output, occlusion, embed } = request;
  const occlusionPath = occlusionPathFor(output);
  const embedded = new Map<string | Uint8Array, Uint8Array>();
  const materials: Material[] = [];
  for (const material of model.materials) {
    const maps: Material['maps'] = {};
    for (const [slot, map] of mapsOf(material)) {
      if (occlusion && slot === 'ao') continue;
      if (occlusion && !embed && map.found && isSameFile(map.found, occlusionPath)) {
        throw new InputError(`the AO map would overwrite the model's ${slot} map`, { file: occlusionPath });
      }
      maps[slot] = await storedMap(map, request, files, embedded);
    }
    if (occlusion) {
      maps.ao = createMapRef(basename(occlusionPath), {
        uv: occlusion.uvSet,
        embedded: embed ? occlusion.png : undefined,
      });
    }
    materials.push({ ...material, maps });
  }
  const bytes = writeBin(await orderForVertexCache({ ...model, materials }));

  // The .bin goes last: whatever watches it then finds its map already there.
  if (occlusion && !embed) await writeOutput(occlusionPath, occlusion.png);
  await writeOutput(output, bytes);
  return { written: occlusion && !embed ? [output, occlusionPath] : [output], embeddedMaps: embedded.size };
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
