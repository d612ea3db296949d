import { Document, Logger, WebIO } from '@gltf-transform/core';
import type { FileSource } from '../../../core/files/file-source.ts';
import { version } from '../../../package.json';
import type { Exported, ExportRequest } from '../../jobs/export-model.ts';
import { addClips } from './clips.ts';
import { addHierarchy } from './hierarchy.ts';
import { addMaterials, EXTENSIONS } from './materials.ts';
import { addMeshes } from './meshes.ts';
import type { Output } from './output.ts';

export async function exportGlb({ model, settings }: ExportRequest, files: FileSource): Promise<Exported> {
  const logger = new Logger(Logger.Verbosity.SILENT);
  const document = new Document().setLogger(logger);
  document.getRoot().getAsset().generator = `Drydock ${version}`;
  const output: Output = { document, buffer: document.createBuffer(), warnings: new Set() };
  if (settings.optimizeTextures)
    output.warnings.add('the maps are not packed, because glTF gives each its own channels');

  const nodes = addHierarchy(output, model);
  addMeshes(output, model, nodes, await addMaterials(output, model, files));
  addClips(output, model, nodes);
  return {
    bytes: await new WebIO().setLogger(logger).registerExtensions(EXTENSIONS).writeBinary(document),
    beside: new Map(),
    embeddedMaps: document.getRoot().listTextures().length,
    warnings: [...output.warnings],
    notes: [],
  };
}
