import type { FileSource } from '../../../core/files/file-source.ts';
import type { AddedMaterial } from '../../../core/formats/gltf/write/primitives.ts';
import { wantsShrinking } from '../../../core/recipe/export-settings.ts';
import { changesTextures } from '../../../core/recipe/texture-settings.ts';
import { GLB_STAMP, withMark } from '../../files/marks.ts';
import { NOT_PACKED, type Exported, type ExportRequest } from '../export-request.ts';
import { liveryOf } from '../../../core/formats/gltf/livery-extension.ts';
import { addClips } from '../../../core/formats/gltf/write/clips.ts';
import { addHierarchy } from '../../../core/formats/gltf/write/hierarchy.ts';
import { MapImages } from '../map-images.ts';
import { materialWriter } from './materials.ts';
import { addMeshes } from '../../../core/formats/gltf/write/meshes.ts';
import { Output } from '../../../core/formats/gltf/write/output.ts';
import { wantsLevels } from '../../../core/recipe/simplify-settings.ts';

export async function exportGlb({ model, settings, painted }: ExportRequest, files: FileSource): Promise<Exported> {
  if (changesTextures(settings))
    await (await import('../../textures/require-maps.ts')).requireMaps(model.materials, files);
  const output = new Output();
  if (settings.optimizeTextures) output.warnings.add(NOT_PACKED);

  const nodes = addHierarchy(output, model);
  const images = new MapImages(files, painted?.pngs);
  const writeMaterial = materialWriter(output, model, images, settings);
  const materials: AddedMaterial[] = [];
  for (const [index, source] of model.materials.entries()) {
    const { json, ...needs } = await writeMaterial(index, source);
    output.lists.materials.push(json);
    materials.push(needs);
  }
  addClips(output, model, nodes, addMeshes(output, model, nodes, materials));
  const plain = output.toBytes({ ...GLB_STAMP, copyright: model.copyright }, model.extras);
  const { lists, warnings } = output;
  if (lists.materials.some(liveryOf) || wantsLevels(settings) || wantsShrinking(settings))
    return (await import('./finish-export.ts')).amendWritten(plain, settings, images, warnings);
  return { bytes: withMark('glb', plain), embeddedMaps: lists.images.length, warnings: [...warnings], notes: [] };
}
