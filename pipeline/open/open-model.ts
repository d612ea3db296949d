import type { Diagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { isShape } from '../../core/model/shapes.ts';
import { modelFormatOf } from '../importers/model-formats.ts';
import { findCompanion, type Companion, type Links } from '../../core/formats/companions.ts';
import { readModel, type SourceModel } from '../importers/read-model.ts';
import { AssetFinder } from '../../core/maps/asset-finder.ts';
import { findMaps, type DeclaredMaps } from '../../core/maps/find-maps.ts';
import type { MapChoice } from '../../core/maps/map-choice.ts';
import { mapsOf, SLOTS, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';

export interface ModelRequest {
  /** Absolute, or a `shape:`. */
  path: string;
  /** From `--root`, or a browser's drop. No search leaves it. */
  root?: string;
  /** The folder that the user opened. It is searched last, and fences nothing. */
  folder?: string;
  choices: MapChoice[];
  links?: Links;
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
  search: Search;
}

/** The files that a model asked for and what answered. It is small, and can be repeated without the model. */
export interface Search {
  request: ModelRequest;
  declared: DeclaredMaps;
  companions: Companion[];
  /** For each companion and each map. */
  found: (string | null)[];
}

export async function readSource(
  { path, root, folder, links }: ModelRequest,
  files: FileSource,
  companions: Companion[] = [],
): Promise<SourceModel> {
  if (isShape(path)) return (await import('../importers/shapes.ts')).buildShape(path);
  return readModel(path, { finder: new AssetFinder(files, path, root, folder), links, companions });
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
  { path, root, folder, choices }: ModelRequest,
  declared: DeclaredMaps,
  files: FileSource,
): FoundMaps {
  // A shape lies in no folder, so its search starts beside the first image chosen for it.
  const finder = new AssetFinder(files, isShape(path) ? (choices.at(0)?.file ?? '/shape') : path, root, folder);
  return { ...findMaps(declared, choices, finder, files), root: finder.root };
}

/** Reads a model and finds its maps. Throws an InputError. */
export async function openModel(request: ModelRequest, files: FileSource): Promise<OpenedModel> {
  const source = await readSource(request, files);
  const { companions } = source;
  const declared = await declareMaps(request, source);
  const { materials, diagnostics } = locateMaps(request, declared, files);
  const found = [...companions.map((companion) => companion.found ?? null), ...foundMapsOf(materials)];
  return {
    ...source,
    model: { ...source.model, materials },
    diagnostics: [...source.diagnostics, ...diagnostics],
    search: { request, declared: { ...declared, materials: declared.materials.map(withoutImages) }, companions, found },
  };
}

export function locateCompanions(
  { path, root, folder, links }: ModelRequest,
  companions: Companion[],
  files: FileSource,
): (string | null)[] {
  const finder = new AssetFinder(files, path, root, folder);
  return companions.map((companion) => findCompanion(companion, finder, links).found ?? null);
}

export function findsTheSame({ request, declared, companions, found }: Search, files: FileSource): boolean {
  const foundNow = [
    ...locateCompanions(request, companions, files),
    ...foundMapsOf(locateMaps(request, declared, files).materials),
  ];
  return JSON.stringify(foundNow) === JSON.stringify(found);
}

function foundMapsOf(materials: Material[]): (string | null)[] {
  return materials.flatMap(mapsOf).map(([, { found }]) => found);
}

function withoutImages(material: Material): Material {
  const maps = mapsOf(material).map(([slot, map]) => [slot, { ...map, embedded: map.embedded && new Uint8Array() }]);
  return { ...material, maps: Object.fromEntries(maps) as Material['maps'] };
}

/** Makes tangents where a normal map needs them, unless the file came with its own. */
export async function ensureTangents(model: Model, keepStored: boolean): Promise<Model> {
  if ((keepStored && model.mesh.tangents) || !model.materials.some((material) => material.maps.normal)) return model;
  return (await import('../../core/geometry/tangents.ts')).withTangents(model);
}
