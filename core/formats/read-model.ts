import { InputError, warning, type Diagnostic, type Place } from '../diagnostic.ts';
import type { FileSource } from '../files/file-source.ts';
import { courseFormatOf, mayBeCourseMesh } from './lua-mesh/recognise.ts';
import { formatNamed, MODEL_EXTENSIONS, modelFormatOf, type ModelFormat, type ModelReaders } from './model-formats.ts';
import { LIMITS } from '../limits.ts';
import type { AssetFinder } from '../maps/asset-finder.ts';
import type { Model } from '../model/model.ts';

export interface SourceModel {
  format: string;
  isFinished: boolean;
  /** Its maps have not been looked for yet. */
  model: Model;
  diagnostics: Diagnostic[];
  mapPlaces: Map<string, Place>;
  companions: Companion[];
}

/** A file that the model named, such as a material library, and what answered to it. */
export interface Companion {
  asked: string;
  extension: string;
  found?: string;
}

export function findCompanion(finder: AssetFinder, asked: string, extension: string): string | undefined {
  return finder.find(asked, (name) => [[name.toLowerCase().endsWith(`.${extension}`) ? name : `${name}.${extension}`]])
    .found;
}

const MOST_WARNINGS = 100;

/** Reads a model file of any format. */
export async function readModel(
  file: string,
  files: FileSource,
  finder: AssetFinder,
  readers: ModelReaders,
): Promise<SourceModel> {
  const { format, bytes } = identify(file, files);
  const read = await readers[format.name]();
  const diagnostics: Diagnostic[] = [];
  const mapPlaces = new Map<string, Place>();
  const companions: Companion[] = [];
  const warned = new Set<string>();
  const model = await read(bytes, {
    file,
    files,
    root: finder.givenRoot,
    report: (diagnostic) => diagnostics.push(diagnostic),
    warn: (message) => {
      if (!warned.has(message)) diagnostics.push(warning(message, { file }));
      warned.add(message);
    },
    noteMap: (asked, place) => mapPlaces.set(asked, mapPlaces.get(asked) ?? place),
    readCompanion: (asked, extension, limit = LIMITS.textBytes) => {
      const found = findCompanion(finder, asked, extension);
      companions.push({ asked, extension, found });
      return found === undefined ? undefined : { file: found, bytes: files.read(found, limit) };
    },
  });
  const unlisted = diagnostics.splice(MOST_WARNINGS).length;
  if (unlisted > 0)
    diagnostics.push({ severity: 'warning', message: `${unlisted} more warnings are not listed`, file });
  return {
    format: format.name,
    isFinished: format.guessedSlots !== undefined,
    model,
    diagnostics,
    mapPlaces,
    companions,
  };
}

function identify(file: string, files: FileSource): { format: ModelFormat; bytes: Uint8Array } {
  const named = modelFormatOf(file);
  const bytes = named ? files.read(file, named.limit) : readIfSmall(file, files);
  const byContent = mayBeCourseMesh(named?.name) ? courseFormatOf(bytes) : undefined;
  const format = byContent ? formatNamed(byContent) : named;
  if (format) return { format, bytes };
  const known = MODEL_EXTENSIONS.map((extension) => `.${extension}`).join(', ');
  throw new InputError(`this is not a kind of model that Drydock reads (${known})`);
}

/** Of a file with an unknown extension, that is all there is to say when it cannot be read. */
function readIfSmall(file: string, files: FileSource): Uint8Array {
  try {
    return files.read(file, LIMITS.luaBytes);
  } catch {
    return new Uint8Array();
  }
}
