import { inflateSync } from 'node:zlib';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { findCompanion, type Companion, type Links } from '../../core/formats/companions.ts';
import { AssetFinder } from '../../core/maps/asset-finder.ts';
import { findMaps, type DeclaredMaps } from '../../core/maps/find-maps.ts';
import type { MapChoice } from '../../core/maps/map-choice.ts';
import { createMapRef, mapsOf, SLOTS, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import type { Recipe } from '../../core/recipe/recipe.ts';
import { modelFormatOf } from '../../core/formats/model-formats.ts';
import { readModel } from '../../core/formats/read-model.ts';
import type { Input } from './input.ts';

/** An input, with what its recipe says about its files. */
export interface ModelRequest extends Input {
  choices: MapChoice[];
  links?: Links;
}

export function requestOf({ input, recipe }: { input: Input; recipe: Recipe }): ModelRequest {
  return { ...input, choices: recipe.maps, links: recipe.links };
}

/** What a model asks for. It is small, so the search can be repeated without the model. */
export interface Wants {
  declared: DeclaredMaps;
  companions: Companion[];
}

export interface Search {
  materials: Material[];
  diagnostics: Diagnostic[];
  root: string;
  /** What answered to each companion, and to each map. */
  found: (string | null)[];
}

export interface OpenedModel {
  format: string;
  isFinished: boolean;
  /** With its maps looked for. */
  model: Model;
  /** Those of the search among them. */
  diagnostics: Diagnostic[];
  wants: Wants;
  search: Search;
}

const inflate = (packed: Uint8Array, size: number): Uint8Array =>
  inflateSync(packed, { maxOutputLength: size + 1, chunkSize: 1 << 16 });

/** Reads a model and finds its maps. `companions` tells what it asked for even when it throws an InputError. */
export async function openModel(
  request: ModelRequest,
  files: FileSource,
  companions: Companion[] = [],
): Promise<OpenedModel> {
  const { origin, path, root, folder, links, choices } = request;
  const { model, mapPlaces, diagnostics, format, isFinished } =
    origin === 'shape'
      ? (await import('./shapes.ts')).buildShape(path)
      : await readModel(path, { finder: new AssetFinder(files, path, root, folder), inflate, links, companions });
  // Finding the set that a bake would use takes a pass over the model, so it is done only when it can matter.
  const choosesUvSet = model.mesh.uvSets.length > 1 && choices.some((choice) => choice.slot === 'ao');
  const declared = {
    file: path,
    materials: model.materials,
    places: mapPlaces,
    guessedSlots: modelFormatOf(path)?.guessedSlots ?? SLOTS,
    occlusionUvSet: (choosesUvSet && (await import('../../core/bake/uv-layout.ts')).firstUniqueUvSet(model)) || 0,
  };
  const search = searchMaps(request, { declared, companions }, files);
  return {
    format,
    isFinished,
    model: { ...model, materials: search.materials },
    diagnostics: [...diagnostics, ...search.diagnostics],
    wants: { declared, companions },
    search,
  };
}

/** What opening the model would find now. */
export function searchAgain(request: ModelRequest, { declared, companions }: Wants, files: FileSource): Search {
  const finder = new AssetFinder(files, request.path, request.root, request.folder);
  const foundNow = companions.map((companion) => ({
    ...companion,
    found: findCompanion(companion, finder, request.links).found,
  }));
  return searchMaps(request, { declared, companions: foundNow }, files);
}

function searchMaps(request: ModelRequest, { declared, companions }: Wants, files: FileSource): Search {
  const { origin, path, root, folder, choices } = request;
  // A shape lies in no folder, so its search starts beside the first image chosen for it.
  const finder = new AssetFinder(files, origin === 'shape' ? (choices.at(0)?.file ?? '/shape') : path, root, folder);
  const { materials, diagnostics } = findMaps(declared, choices, finder, files);
  const found = [...companions, ...materials.flatMap(mapsOf).map(([, map]) => map)].map((each) => each.found ?? null);
  return { materials, diagnostics, root: finder.root, found };
}

/** Makes tangents where a normal map needs them, or everywhere for an effect, unless the file came with its own. */
export async function ensureTangents(
  { model, isFinished }: Pick<OpenedModel, 'model' | 'isFinished'>,
  areForEffect = false,
): Promise<Model> {
  const isNeeded = areForEffect || model.materials.some((material) => material.maps.normal);
  if (!isNeeded || (isFinished && model.mesh.tangents)) return model;
  const { withTangents } = await import('../../core/geometry/tangents.ts');
  if (!areForEffect) return withTangents(model);
  const bumped = model.materials.map((each) => ({ ...each, maps: { normal: createMapRef(''), ...each.maps } }));
  return { ...(await withTangents({ ...model, materials: bumped })), materials: model.materials };
}
