import type { Asset } from '../asset/asset.ts';
import type { MappedModel } from '../asset/build-model.ts';
import { InputError, warning, type Diagnostic, type Place } from '../diagnostic.ts';
import type { FileSource } from '../files/file-source.ts';
import { findCompanion, type Companion } from './companions.ts';
import { meshFormatByContent, mayBeLuaOrBinaryMesh } from './lua-mesh/recognise.ts';
import type { GltfAsset } from './gltf/read-gltf.ts';
import { blameFile } from './scene-reader.ts';
import type { Contents, ReadContext, ReadOptions } from './reader.ts';
import { orUndefined } from '../or-undefined.ts';
import { formatNamed, MODEL_EXTENSIONS, modelFormatOf, type ModelFormat } from './model-formats.ts';
import { LIMITS } from '../limits.ts';
import { notFound, type AssetFinder, type Finding } from '../maps/asset-finder.ts';
import type { Model } from '../model/model.ts';

export interface FlatModel extends MappedModel {
  /** What it lacks of the asset. */
  diagnostics: Diagnostic[];
}

export interface SourceModel {
  format: string;
  /** Absent for a format that holds one flat mesh. */
  asset?: Asset | GltfAsset;
  /** Makes the flat model, once. Its maps have not been looked for yet. */
  flatten: () => FlatModel;
  diagnostics: Diagnostic[];
  mapPlaces: Map<string, Place>;
}

export interface Surroundings {
  finder: AssetFinder;
  inflate: ReadContext['inflate'];
  /** Filled as the reader asks, so that it tells what was missing even when the model cannot be read. */
  companions: Companion[];
}

const MOST_WARNINGS = 100;

/** Reads a model file of any format. */
export async function readModel(
  file: string,
  options: ReadOptions,
  { finder, inflate, companions }: Surroundings,
): Promise<SourceModel> {
  const { files } = finder.scope;
  const { format, read } = await identify(file, files, options.isDense);
  const diagnostics: Diagnostic[] = [];
  const mapPlaces = new Map<string, Place>();
  const warned = new Set<string>();
  const find = (asked: string, names: string[]): Finding => {
    const finding = findCompanion({ asked, names }, finder, options.links);
    companions.push({ asked, names, found: finding.found });
    return finding;
  };
  const contents = await read({
    ...options,
    ...finder.scope,
    inflate,
    report: (diagnostic) => diagnostics.push(diagnostic),
    warn: (message, rule) => {
      if (!warned.has(message)) diagnostics.push({ ...warning(message, { file }), ...(rule && { rule }) });
      warned.add(message);
    },
    noteMap: (asked, place) => mapPlaces.set(asked, mapPlaces.get(asked) ?? place),
    findCompanion: find,
    readCompanion: (asked, names, limit = LIMITS.textBytes) => {
      const { found, doubt } = find(asked, names);
      return found === undefined
        ? { missing: notFound(asked, doubt) }
        : { file: found, bytes: files.read(found, limit) };
    },
  });
  return {
    format: format.name,
    ...('parts' in contents ? alreadyFlat(contents) : { asset: contents, flatten: await flattener(contents, file) }),
    diagnostics: firstOf(diagnostics, file),
    mapPlaces,
  };
}

export function alreadyFlat(model: Model): Pick<SourceModel, 'flatten'> {
  return { flatten: () => ({ model, places: new Map(), materialNumbers: [], diagnostics: [] }) };
}

async function flattener(asset: Asset | GltfAsset, file: string): Promise<SourceModel['flatten']> {
  const { buildMappedModel } = await import('../asset/build-model.ts');
  const { omissions = [], refusal } = 'gltf' in asset ? asset : {};
  function flatten(): FlatModel {
    if (refusal) throw new InputError(refusal);
    const messages = new Set(omissions);
    try {
      const mapped = buildMappedModel(asset, (message) => messages.add(message));
      const warnings = [...messages].map((message) => warning(message, { file }));
      return { ...mapped, diagnostics: firstOf(warnings, file) };
    } catch (error) {
      return blameFile(error);
    }
  }
  let flat: FlatModel | undefined;
  return () => (flat ??= flatten());
}

function firstOf(diagnostics: Diagnostic[], file: string): Diagnostic[] {
  const unlisted = diagnostics.length - MOST_WARNINGS;
  if (unlisted <= 0) return diagnostics;
  return [...diagnostics.slice(0, MOST_WARNINGS), warning(`${unlisted} more warnings are not listed`, { file })];
}

async function identify(
  file: string,
  files: FileSource,
  isDense = false,
): Promise<{ format: ModelFormat; read: (context: ReadContext) => Contents | Promise<Contents> }> {
  const named = modelFormatOf(file);
  if (named && 'loadPieceReader' in named) {
    const limit = isDense ? LIMITS.denseBytes : named.limit;
    const pieces = files.open?.(file, limit) ?? files.read(file, limit);
    return { format: named, read: (await named.loadPieceReader()).bind(null, pieces) };
  }
  // Of a file with an unknown extension that cannot be read, there is only that to say.
  const bytes = named
    ? files.read(file, named.limit)
    : (orUndefined(() => files.read(file, LIMITS.luaBytes)) ?? new Uint8Array());
  const byContent = mayBeLuaOrBinaryMesh(named?.name) ? meshFormatByContent(bytes) : undefined;
  const format = byContent ? formatNamed(byContent) : named;
  if (format && 'loadReader' in format) return { format, read: (await format.loadReader()).bind(null, bytes) };
  const known = MODEL_EXTENSIONS.map((extension) => `.${extension}`).join(', ');
  throw new InputError(`this is not a kind of model that Drydock reads (${known})`);
}
