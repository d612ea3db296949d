import { inflateSync } from 'node:zlib';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { findCompanion, type Companion } from '../../core/formats/companions.ts';
import type { ReadOptions } from '../../core/formats/reader.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import { AssetFinder } from '../../core/maps/asset-finder.ts';
import { findMaps, type DeclaredMaps } from '../../core/maps/find-maps.ts';
import type { MapChoice } from '../../core/maps/map-choice.ts';
import { tileInName } from '../../core/maps/udim.ts';
import {
  createMapRef,
  mapsOf,
  mayBlend,
  BASE_SLOTS,
  tangentLayoutOf,
  type Material,
} from '../../core/model/material.ts';
import type { Model, Part } from '../../core/model/model.ts';
import type { Recipe } from '../../core/recipe/recipe.ts';
import { modelFormatOf } from '../../core/formats/model-formats.ts';
import type { GltfAsset } from '../../core/formats/gltf/read-gltf.ts';
import { alreadyFlat, readModel, type FlatModel, type SourceModel } from '../../core/formats/read-model.ts';
import { isUntouchedMask } from '../files/marks.ts';
import type { Input } from './input.ts';

/** An input, with what its recipe says about its files. */
export interface ModelRequest extends Input, ReadOptions {
  choices: MapChoice[];
  /** The mask is made anew, so one that Drydock wrote and nobody has changed is not found. */
  remakesMask?: boolean;
  /** For a bake: a material for each UDIM tile. */
  splitsTiles?: boolean;
}

export function requestOf({ input, recipe }: { input: Input; recipe: Recipe }): ModelRequest {
  const { variant, ao, udim, eachPlace, regions, autoDirt } = recipe.settings;
  const forBake = { ...(ao && udim && { splitsTiles: true }), ...(ao && eachPlace && { separatesMeshes: true }) };
  const remakesMask = regions.length > 0 || autoDirt;
  return { ...input, choices: recipe.maps, remakesMask, links: recipe.links, variant, ...forBake };
}

/** What a model asks for. It is small, so the search can be repeated without the model. */
export interface Wants {
  declared: DeclaredMaps;
  companions: Companion[];
  /** The materials that only another variant shows. A map that was chosen for one waits for that. */
  spareNames?: string[];
}

export interface Search {
  materials: Material[];
  diagnostics: Diagnostic[];
  root: string;
  /** What answered to each companion, and to each map. */
  found: (string | null)[];
  /** The materials that have a map for each UDIM tile, and are still to be split. */
  tiled: number[];
}

/** A file that has been read, and whose maps have been looked for. */
interface Source extends Pick<SourceModel, 'format' | 'asset'> {
  /** With the materials of the search. */
  flatten: () => FlatModel;
  /** What the search made of each material that it was given. */
  searched: Map<Material, Material>;
  /** Those of the search among them. */
  diagnostics: Diagnostic[];
  wants: Wants;
  search: Search;
  /** Absent where there are none. */
  variants?: string[];
}

export type OpenedModel = Source & { model: Model };
export type GltfSource = Source & { asset: GltfAsset };

const inflate = (packed: Uint8Array, size: number): Uint8Array =>
  inflateSync(packed, { maxOutputLength: size + 1, chunkSize: 1 << 16 });

/** Reads a model and finds its maps. `companions` tells what it asked for even when it throws an InputError. */
export async function openModel(
  request: ModelRequest,
  files: FileSource,
  companions: Companion[] = [],
): Promise<OpenedModel> {
  const { model, ...flat } = await readFlat(request, files, companions);
  let source = await withMaps(flat, model.materials, request, files, companions);
  // A glTF has no tiles, and its reader separates its meshes, so that a GLB can be amended to match.
  if (!modelFormatOf(request.path)?.isGltf) {
    const { search } = source;
    const { splitsTiles, separatesMeshes } = request;
    const mayHaveTiles =
      splitsTiles ?? (search.tiled.length > 0 || search.found.some((path) => tileInName(path ?? '')));
    const split =
      (mayHaveTiles && (await import('./split-tiles.ts')).splitByTile(model, search, files, splitsTiles)) || model;
    const shaped = separatesMeshes ? withoutCopies(split) : split;
    if (shaped !== model)
      source = await withMaps({ ...flat, ...alreadyFlat(shaped) }, shaped.materials, request, files, companions);
  }
  return { ...source, model: source.flatten().model };
}

/** For a model that is only traced, such as a sculpt. It may be a larger file, and its maps are dropped unless wanted. */
export async function openSurface(
  request: ModelRequest,
  files: FileSource,
  wantsMaps: (materials: Material[]) => boolean,
): Promise<Pick<OpenedModel, 'model' | 'diagnostics'> & { search?: Search }> {
  const companions: Companion[] = [];
  const { model, ...flat } = await readFlat({ ...request, skipsTangents: true, isDense: true }, files, companions);
  if (!wantsMaps(model.materials))
    return { ...flat, model: { ...model, materials: model.materials.map((each) => ({ ...each, maps: {} })) } };
  const source = await withMaps(flat, model.materials, request, files, companions);
  return { ...source, model: source.flatten().model };
}

/** For a glTF that goes into a GLB, which needs no flat model unless a step asks for one, and lacks nothing that it does. */
export async function openGltf(request: ModelRequest, files: FileSource): Promise<GltfSource> {
  const companions: Companion[] = [];
  const read = await readSource(request, files, companions);
  const asset = read.asset as GltfAsset;
  const { shownMaterials, spareMaterials } = asset;
  const search = async (materials: Material[]): Promise<GltfSource> => ({
    ...(await withMaps(read, materials, request, files, companions)),
    asset,
  });
  // A map that was chosen in any variant is shipped, and so is a misc map that is found for it.
  if (request.choices.length === 0) {
    const source = await search(shownMaterials);
    if (spareMaterials.length === 0 || !source.search.materials.some(({ maps }) => maps.misc)) return source;
  }
  return search([...shownMaterials, ...spareMaterials]);
}

async function readFlat(
  request: ModelRequest,
  files: FileSource,
  companions: Companion[],
): Promise<SourceModel & { model: Model }> {
  const read = await readSource(request, files, companions);
  const { model, diagnostics } = read.flatten();
  return { ...read, model, diagnostics: [...read.diagnostics, ...diagnostics] };
}

async function readSource(request: ModelRequest, files: FileSource, companions: Companion[]): Promise<SourceModel> {
  const { origin, path, root, folder } = request;
  if (origin !== 'shape')
    return readModel(path, request, { finder: new AssetFinder(files, path, root, folder), inflate, companions });
  const model = (await import('./shapes.ts')).buildShape(path);
  return { format: 'shape', ...alreadyFlat(model), diagnostics: [], mapPlaces: new Map() };
}

async function withMaps(
  { mapPlaces, ...read }: SourceModel,
  materials: Material[],
  request: ModelRequest,
  files: FileSource,
  companions: Companion[],
): Promise<Source> {
  const { path, choices } = request;
  // Finding the set that a bake would use takes a pass over the model, so it is done only when it can matter.
  const choosesUvSet = choices.some(({ slot }) => slot === 'ao') && read.flatten().model.mesh.uvSets.length > 1;
  const guessedSlots = modelFormatOf(path)?.guessedSlots ?? BASE_SLOTS;
  const declared = {
    file: path,
    materials,
    places: mapPlaces,
    guessedSlots,
    takesNamedSets:
      request.origin !== 'shape' && guessedSlots.includes('diffuse') && read.flatten().model.mesh.uvSets.length > 0,
    occlusionUvSet:
      (choosesUvSet && (await import('../../core/bake/uv-layout.ts')).firstUniqueUvSet(read.flatten().model)) || 0,
  };
  const { variants = [], spareMaterials = [] } = read.asset && 'gltf' in read.asset ? read.asset : {};
  const names = new Set(materials.map(({ name }) => name));
  const wants = {
    declared,
    companions,
    spareNames: spareMaterials.flatMap(({ name }) => (names.has(name) ? [] : name)),
  };
  const search = searchMaps(request, wants, files);
  const searched = new Map(materials.map((material, index) => [material, search.materials[index]]));
  const flatten = (): FlatModel => {
    const { model, ...flat } = read.flatten();
    // The model's materials are copies of the asset's, and either may have been searched.
    const sources = new Map(flat.materialNumbers.map((number, at) => [number, read.asset?.materials[at]]));
    const found = model.materials.map(
      (each, at) => searched.get(each) ?? searched.get(sources.get(at) ?? each) ?? each,
    );
    return { ...flat, model: { ...model, materials: found } };
  };
  const diagnostics = [...read.diagnostics, ...search.diagnostics];
  return { ...read, flatten, searched, diagnostics, wants, search, ...(variants.length > 0 && { variants }) };
}

/** What opening the model would find now. */
export function searchAgain(request: ModelRequest, wants: Wants, files: FileSource): Search {
  const finder = new AssetFinder(files, request.path, request.root, request.folder);
  const foundNow = wants.companions.map((companion) => ({
    ...companion,
    found: findCompanion(companion, finder, request.links).found,
  }));
  return searchMaps(request, { ...wants, companions: foundNow }, files);
}

function searchMaps(request: ModelRequest, { declared, companions, spareNames }: Wants, files: FileSource): Search {
  const { origin, path, root, folder } = request;
  const choices = request.choices.filter(({ material }) => material === undefined || !spareNames?.includes(material));
  // A shape lies in no folder, so its search starts beside the first image chosen for it.
  const finder = new AssetFinder(files, origin === 'shape' ? (choices.at(0)?.file ?? '/shape') : path, root, folder);
  const isLeftOut = (file: string): boolean => request.remakesMask === true && isUntouchedMask(file, files);
  const { materials, diagnostics, tiled } = findMaps(declared, choices, finder, files, isLeftOut);
  const found = [...companions, ...materials.flatMap(mapsOf).map(([, map]) => map)].map((each) => each.found ?? null);
  return { materials, diagnostics, root: finder.root, found, tiled };
}

/** What is baked and written for a format. A `.bin` is flat, so each place of a mesh has its own occlusion and splits. */
export async function modelFor(format: string, opened: { model: Model }, files: FileSource): Promise<Model> {
  const model = await withGlass(await ensureTangents(opened), files);
  return format === 'bin' ? withoutCopies(model) : model;
}

/** Reads the maps whose pixels decide whether a material blends, if there are any. */
export async function withGlass(model: Model, files: FileSource): Promise<Model> {
  if (!model.materials.some(mayBlend)) return model;
  return { ...model, materials: await (await import('./settle-alpha.ts')).settleAlpha(model.materials, files) };
}

/** Makes tangents where a normal map needs them, or everywhere for an effect, unless the file came with its own. */
export async function ensureTangents({ model }: { model: Model }, areForEffect = false): Promise<Model> {
  const { tangents, indices } = model.mesh;
  const hasTangent = (vertex: number): boolean => [0, 1, 2].some((lane) => tangents?.[4 * vertex + lane]);
  // A part that had no normal map in its file may have only zeros.
  const lacksThem = ({ material, firstTriangle: first, triangleCount: count }: Part): boolean =>
    (areForEffect || tangentLayoutOf(model.materials[material]) !== undefined) &&
    !(tangents && indices.subarray(3 * first, 3 * (first + count)).some(hasTangent));
  if (!model.parts.some(lacksThem)) return model;
  const { withTangents } = await import('../../core/geometry/tangents.ts');
  if (!areForEffect) return withTangents(model);
  const bumped = model.materials.map((each) => ({ ...each, maps: { normal: createMapRef(''), ...each.maps } }));
  return { ...(await withTangents({ ...model, materials: bumped })), materials: model.materials };
}
