import { countOf } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { dirname, extensionOf, join } from '../../core/files/paths.ts';
import { blameFile } from '../../core/formats/scene-reader.ts';
import type { SplitModel } from '../../core/geometry/t-junctions.ts';
import { inEngineSpace } from '../../core/geometry/engine-space.ts';
import { orderForVertexCache } from '../../core/geometry/vertex-cache.ts';
import { BAKED_SLOTS, createMapRef, mapsOf, withBakedMap, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { exportBin } from './bin.ts';
import type { GltfSource } from '../open/open-model.ts';
import { bakedMapFor, bakedMapName, type Exported, type ExportRequest, type ExportResult } from './export-request.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import { writeOutputs } from '../files/write-output.ts';

type Files = FileSource & Pick<DiskFiles, 'lock'>;
type Order = Omit<ExportRequest, 'model'>;

/** Writes a `.bin` and the maps made for it, or a GLB. Everything is made before anything is written. */
export async function exportModel(request: ExportRequest, files: Files): Promise<ExportResult> {
  const { output, settings } = request;
  const made = request.painted?.model ?? withBakedMaps(request);
  const split = settings.fixTJunctions ? await splitEdges(made) : undefined;
  const model = await orderForVertexCache(inEngineSpace(split?.model ?? made, settings));
  const exporter = extensionOf(output) === 'glb' ? (await import('./glb/glb.ts')).exportGlb : exportBin;
  const exported = await exporter({ ...request, model }, files);
  for (const { name, leftOut } of request.model.materials)
    if (leftOut) exported.warnings.push(`these parts of "${name}" are left out: ${leftOut.join(', ')}`);
  return write(exported, request, request.model.materials, split?.note, files);
}

/** Writes a glTF as a GLB. `bakedModel` is the flat model that the baked maps are for. */
export async function exportGltf(
  { source, bakedModel, ...order }: Order & { source: GltfSource; hasNewColours?: boolean; bakedModel?: Model },
  files: Files,
): Promise<ExportResult> {
  const made = order.painted?.model ?? bakedModel;
  const flat = made || order.settings.fixTJunctions ? source.flatten().model : undefined;
  const model = made ?? flat;
  const split = model && order.settings.fixTJunctions ? await splitEdges(model) : undefined;
  const newUvSet = model?.mesh.uvSets.length === flat?.mesh.uvSets.length ? undefined : flat?.mesh.uvSets.length;
  const { amendGlb } = await import('./glb/amend.ts');
  const exported = await amendGlb({ ...order, source, changes: model && { model, newUvSet, split } }, files).catch(
    blameFile,
  );
  return write(exported, order, source.search.materials, split?.note, files);
}

async function splitEdges(model: Model): Promise<SplitModel & { note: string }> {
  const split = (await import('../../core/geometry/t-junctions.ts')).fixTJunctions(model);
  const added = (split.model.mesh.indices.length - model.mesh.indices.length) / 3;
  const fixed = added > 0 ? `Fixed the T-junctions with ${countOf(added, 'more triangle')}.` : 'Found no T-junctions.';
  const unfixed = `Added ${countOf(added, 'triangle')}, but T-junctions remain where the instances of a mesh meet.`;
  return { ...split, note: split.hasLeftovers ? unfixed : fixed };
}

async function write(
  { bytes, beside = new Map<string, Uint8Array>(), notes, ...result }: Exported,
  { output, baked, isNamed, reads = [], batchReads, force }: Order,
  materials: Material[],
  note: string | undefined,
  files: Files,
): Promise<ExportResult> {
  const maps = materials.flatMap(mapsOf).flatMap(([, { found }]) => found ?? []);
  if (files.lock) throw files.lock;
  for (const map of baked) if (!map.slot) beside.set(join(dirname(output), bakedMapName(output, map)), map.png);
  // The model goes last: whatever watches it then finds its maps already there.
  const outputs = [...[...beside].map(([path, data]) => ({ path, data })), { path: output, data: bytes, isNamed }];
  await writeOutputs(outputs, { reads: [...reads, ...maps], batchReads, force });
  return { ...result, written: [output, ...beside.keys()], notes: note ? [note, ...notes] : notes };
}

export function withBakedMaps({ model, output, baked }: Pick<ExportRequest, 'model' | 'output' | 'baked'>): Model {
  const materials = model.materials.map((own, index) =>
    BAKED_SLOTS.reduce((material, slot) => {
      const map = bakedMapFor(baked, slot, index);
      if (!map) return material;
      const ref = createMapRef(bakedMapName(output, map), { uv: map.uvSet, found: output, embedded: map.png });
      return withBakedMap(material, slot, ref);
    }, own),
  );
  return { ...model, materials };
}
