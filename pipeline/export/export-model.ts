import { countOf } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { extensionOf, stemOf } from '../../core/files/paths.ts';
import { inEngineSpace } from '../../core/geometry/engine-space.ts';
import { orderForVertexCache } from '../../core/geometry/vertex-cache.ts';
import { createMapRef, mapsOf, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { exportBin } from './bin.ts';
import type { ExportRequest, ExportResult } from './export-request.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import { writeOutputs } from '../files/write-output.ts';

/** Writes a `.bin` and the maps made for it, or a GLB. Everything is made before anything is written. */
export async function exportModel(
  request: ExportRequest,
  files: FileSource & Pick<DiskFiles, 'lock'>,
): Promise<ExportResult> {
  const { output, isNamed, settings, reads = [], batchReads, force } = request;
  const notes: string[] = [];
  let model: Model = { ...request.model, materials: withOcclusion(request) };
  if (settings.fixTJunctions) {
    const fixed = (await import('../../core/geometry/t-junctions.ts')).fixTJunctions(model);
    const added = (fixed.model.mesh.indices.length - model.mesh.indices.length) / 3;
    model = fixed.model;
    notes.push(added > 0 ? `Fixed the T-junctions with ${countOf(added, 'more triangle')}.` : 'Found no T-junctions.');
    if (fixed.hasLeftovers)
      notes.splice(
        -1,
        1,
        `Added ${countOf(added, 'triangle')}, but T-junctions remain where the instances of a mesh meet.`,
      );
  }
  model = await orderForVertexCache(inEngineSpace(model, settings));

  const exporter = extensionOf(output) === 'glb' ? (await import('./glb/glb.ts')).exportGlb : exportBin;
  const { bytes, beside, ...result } = await exporter({ ...request, model }, files);
  const maps = request.model.materials.flatMap(mapsOf).flatMap(([, { found }]) => found ?? []);
  if (files.lock) throw files.lock;
  // The model goes last: whatever watches it then finds its maps already there.
  const outputs = [...[...beside].map(([path, data]) => ({ path, data })), { path: output, data: bytes, isNamed }];
  await writeOutputs(outputs, { reads: [...reads, ...maps], batchReads, force });
  for (const { name, leftOut } of request.model.materials)
    if (leftOut) result.warnings.push(`these parts of "${name}" are left out: ${leftOut.join(', ')}`);
  return { ...result, written: [output, ...beside.keys()], notes: [...notes, ...result.notes] };
}

function withOcclusion({ model, output, occlusion }: ExportRequest): Material[] {
  return model.materials.map((material, index) => {
    const baked = occlusion.find((map) => (map.material ?? index) === index);
    if (!baked) return material;
    // `ship.ao.png`, or `ship.ao.2.png` for material 2 alone. Neither can be taken for an artist's `hull_ao`.
    const name = `${stemOf(output)}.ao${baked.material === undefined ? '' : `.${baked.material}`}.png`;
    const ao = createMapRef(name, { uv: baked.uvSet, found: output, embedded: baked.png });
    return { ...material, maps: { ...material.maps, ao } };
  });
}
