import { InputError, warning, type Diagnostic, type Place } from '../diagnostic.ts';
import type { FileSource } from '../files/file-source.ts';
import { findCompanion, type Companion, type Links } from './companions.ts';
import { meshFormatByContent, mayBeLuaOrBinaryMesh } from './lua-mesh/recognise.ts';
import type { ReadContext } from './reader.ts';
import { orUndefined } from '../or-undefined.ts';
import { formatNamed, MODEL_EXTENSIONS, modelFormatOf, type ModelFormat } from './model-formats.ts';
import { LIMITS } from '../limits.ts';
import { notFound, type AssetFinder } from '../maps/asset-finder.ts';
import type { Model } from '../model/model.ts';

export interface SourceModel {
  format: string;
  isFinished: boolean;
  /** Its maps have not been looked for yet. */
  model: Model;
  diagnostics: Diagnostic[];
  mapPlaces: Map<string, Place>;
}

export interface Surroundings {
  finder: AssetFinder;
  inflate: ReadContext['inflate'];
  links?: Links;
  /** Filled as the reader asks, so that it tells what was missing even when the model cannot be read. */
  companions: Companion[];
}

const MOST_WARNINGS = 100;

/** Reads a model file of any format. */
export async function readModel(
  file: string,
  { finder, inflate, links, companions }: Surroundings,
): Promise<SourceModel> {
  const { files } = finder.scope;
  const { format, read } = await identify(file, files);
  const diagnostics: Diagnostic[] = [];
  const mapPlaces = new Map<string, Place>();
  const warned = new Set<string>();
  const model = await read({
    ...finder.scope,
    inflate,
    report: (diagnostic) => diagnostics.push(diagnostic),
    warn: (message) => {
      if (!warned.has(message)) diagnostics.push(warning(message, { file }));
      warned.add(message);
    },
    noteMap: (asked, place) => mapPlaces.set(asked, mapPlaces.get(asked) ?? place),
    readCompanion: (asked, names, limit = LIMITS.textBytes) => {
      const { found, doubt } = findCompanion({ asked, names }, finder, links);
      companions.push({ asked, names, found });
      return found === undefined
        ? { missing: notFound(asked, doubt) }
        : { file: found, bytes: files.read(found, limit) };
    },
  });
  const unlisted = diagnostics.splice(MOST_WARNINGS).length;
  if (unlisted > 0) diagnostics.push(warning(`${unlisted} more warnings are not listed`, { file }));
  return { format: format.name, isFinished: format.guessedSlots !== undefined, model, diagnostics, mapPlaces };
}

async function identify(
  file: string,
  files: FileSource,
): Promise<{ format: ModelFormat; read: (context: ReadContext) => Model | Promise<Model> }> {
  const named = modelFormatOf(file);
  if (named && 'loadPieceReader' in named) {
    const pieces = files.open?.(file, named.limit) ?? files.read(file, named.limit);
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
