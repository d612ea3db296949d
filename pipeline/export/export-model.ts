import { countOf, InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { inEngineSpace } from '../../core/geometry/engine-space.ts';
import { orderForVertexCache } from '../../core/geometry/vertex-cache.ts';
import { createMapRef, mapsOf, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import type { ExportSettings } from '../../core/recipe/export-settings.ts';
import { exportBin } from './bin.ts';
import { occlusionName } from './map-names.ts';
import { isSameFile, writeOutputs } from '../files/write-output.ts';

export interface ExportRequest {
  /** With its maps found and its tangents made. */
  model: Model;
  /** Its extension gives the format. */
  output: string;
  occlusion: { png: Uint8Array; uvSet: number; material?: number }[];
  settings: ExportSettings & { flipGreen?: boolean };
  /** Overrules the setting. Without either, only the maps that a `.bin` could not find again go inside it. */
  embed?: boolean;
  /** Maps in this folder will not last, and are always embedded. */
  scratchFolder?: string;
}

export interface ExportResult {
  /** The output, then the maps beside it. */
  written: string[];
  embeddedMaps: number;
  /** What the output lacks. */
  warnings: string[];
  /** What the repair and the packing did, in whole sentences. */
  notes: string[];
}

/** What an exporter makes of a model. */
export interface Exported extends Omit<ExportResult, 'written'> {
  bytes: Uint8Array;
  beside: Map<string, Uint8Array>;
}

/** Writes a `.bin` and the maps made for it, or a GLB. Everything is made before anything is written. */
export async function exportModel(request: ExportRequest, files: FileSource): Promise<ExportResult> {
  const { output, settings } = request;
  const notes: string[] = [];
  let model: Model = { ...request.model, materials: withOcclusion(request) };
  if (settings.fixTJunctions) {
    model = (await import('../../core/geometry/t-junctions.ts')).fixTJunctions(model);
    const added = (model.mesh.indices.length - request.model.mesh.indices.length) / 3;
    notes.push(added > 0 ? `Fixed the T-junctions with ${countOf(added, 'more triangle')}.` : 'Found no T-junctions.');
  }
  if (settings.flipGreen && model.mesh.tangents) {
    // Both formats have green up. With the bitangents turned round, the maps can stay as they are.
    const tangents = model.mesh.tangents.map((value, at) => (at % 4 === 3 ? 0 - value : value));
    model = { ...model, mesh: { ...model.mesh, tangents } };
  }
  model = await orderForVertexCache(inEngineSpace(model, settings));

  const exporter = extensionOf(output) === 'glb' ? (await import('./glb/glb.ts')).exportGlb : exportBin;
  const { bytes, beside, ...result } = await exporter({ ...request, model }, files);
  for (const path of beside.keys()) refuseToOverwriteMaps(path, request.model.materials);
  // The model goes last: whatever watches it then finds its maps already there.
  await writeOutputs([...beside, [output, bytes]]);
  return { ...result, written: [output, ...beside.keys()], notes: [...notes, ...result.notes] };
}

function withOcclusion({ model, output, occlusion }: ExportRequest): Material[] {
  return model.materials.map((material, index) => {
    const baked = occlusion.find((map) => (map.material ?? index) === index);
    if (!baked) return material;
    const ao = createMapRef(occlusionName(output, baked.material), {
      uv: baked.uvSet,
      found: output,
      embedded: baked.png,
    });
    return { ...material, maps: { ...material.maps, ao } };
  });
}

function refuseToOverwriteMaps(path: string, materials: Material[]): void {
  const [slot] = materials.flatMap(mapsOf).find(([, { found }]) => found && isSameFile(found, path)) ?? [];
  if (slot) throw new InputError(`a map made for the output would overwrite the model's ${slot} map`, { file: path });
}
