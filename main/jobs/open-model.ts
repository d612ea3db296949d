import type { Diagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { isShape } from '../../core/model/shapes.ts';
import { modelFormatOf } from '../../core/formats/model-formats.ts';
import { readModel, type SourceModel } from '../../core/formats/read-model.ts';
import { AssetFinder } from '../../core/maps/asset-finder.ts';
import { findMaps, type DeclaredMaps } from '../../core/maps/find-maps.ts';
import type { MapChoice } from '../../core/maps/map-choice.ts';
import { SLOTS, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { READERS } from '../importers/readers.ts';

export interface ModelRequest {
  /** Absolute, or a `shape:`. */
  path: string;
  /** The folder that the user opened, or named with `--root`. */
  root?: string;
  choices: MapChoice[];
}

export interface FoundMaps {
  materials: Material[];
  diagnostics: Diagnostic[];
  root: string;
}

export interface OpenedModel {
  format: string;
  isFinished: boolean;
  /** With its maps looked for. */
  model: Model;
  diagnostics: Diagnostic[];
}

export async function readSource({ path, root }: ModelRequest, files: FileSource): Promise<SourceModel> {
  if (isShape(path)) return (await import('../importers/shapes.ts')).buildShape(path);
  return readModel(path, files, new AssetFinder(files, path, root), READERS);
}

export async function declareMaps(request: ModelRequest, source: SourceModel): Promise<DeclaredMaps> {
  const { model, mapPlaces } = source;
  // Finding the set that a bake would use takes a pass over the model, so it is done only when it can matter.
  const matters = model.mesh.uvSets.length > 1 && request.choices.some((choice) => choice.slot === 'ao');
  const unique = matters ? (await import('../../core/bake/uv-layout.ts')).firstUniqueUvSet(model) : 0;
  return {
    file: request.path,
    materials: model.materials,
    places: mapPlaces,
    guessedSlots: modelFormatOf(request.path)?.guessedSlots ?? SLOTS,
    occlusionUvSet: unique ?? 0,
  };
}

export function locateMaps(
  { path, root, choices }: ModelRequest,
  declared: DeclaredMaps,
  files: FileSource,
): FoundMaps {
  // A shape lies in no folder, so its search starts beside the first image chosen for it.
  const finder = new AssetFinder(files, isShape(path) ? (choices.at(0)?.file ?? '/shape') : path, root);
  return { ...findMaps(declared, choices, finder, files), root: finder.root };
}

/** Reads a model and finds its maps. Throws an InputError. */
export async function openModel(request: ModelRequest, files: FileSource): Promise<OpenedModel> {
  const source = await readSource(request, files);
  const { materials, diagnostics } = locateMaps(request, await declareMaps(request, source), files);
  return { ...source, model: { ...source.model, materials }, diagnostics: [...source.diagnostics, ...diagnostics] };
}

/** Makes tangents where a normal map needs them, unless the file came with its own. */
export async function ensureTangents(model: Model, keepStored: boolean): Promise<Model> {
  if ((keepStored && model.mesh.tangents) || !model.materials.some((material) => material.maps.normal)) return model;
  return (await import('../../core/geometry/tangents.ts')).withTangents(model);
}
