import type { FileSource } from '../../../core/files/file-source.ts';
import type { Exported, ExportRequest } from '../export-request.ts';
import { addClips } from './clips.ts';
import { addHierarchy } from './hierarchy.ts';
import { addMaterials } from './materials.ts';
import { addMeshes } from './meshes.ts';
import { Output } from './output.ts';

export async function exportGlb({ model, settings }: ExportRequest, files: FileSource): Promise<Exported> {
  const output = new Output();
  if (settings.optimizeTextures)
    output.warnings.add('the maps are not packed, because glTF gives each its own channels');

  const nodes = addHierarchy(output, model);
  addMeshes(output, model, nodes, await addMaterials(output, model, files));
  addClips(output, model, nodes);
  return {
    bytes: output.toBytes(),
    beside: new Map(),
    embeddedMaps: output.lists.images.length,
    warnings: [...output.warnings],
    notes: [],
  };
}
