import { givesColours } from '../../core/checks/idle-colours.ts';
import { errorOf, toDiagnostic, warning, type Diagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { basename, dirname, extensionOf, isInside, join, relative, stemOf } from '../../core/files/paths.ts';
import { groupBy } from '../../core/group-by.ts';
import { foldName } from '../../core/maps/names.ts';
import { modelNameOf } from '../../core/model/shapes.ts';
import { DEFAULT_RECIPE, type Recipe } from '../../core/recipe/recipe.ts';
import { DiskFiles, isFolder, isSameFile, statOf, type Dependencies, type Listings } from '../files/disk-files.ts';
import { isWrittenByDrydock } from '../files/marks.ts';
import { FolderFiles, folderFilesAbove } from '../open/folder-files.ts';
import { inputOf, type Input } from '../open/input.ts';
import { listFiles, looksLikeModel, withoutOutputs } from '../open/list-assets.ts';
import { recipeFor, type ModelFlags } from '../open/open-input.ts';
import type { ConvertJob } from './convert-one.ts';

export interface ConvertRequest extends Pick<ConvertJob, 'force' | 'bake' | 'recordsFolders'> {
  /** Files and folders. Every path is absolute. */
  inputs: string[];
  /** The folder in which to mirror them, or with `isOutputFile` the file for the one input. */
  output: string;
  isOutputFile?: boolean;
  flags: ModelFlags;
  /** By model: those of the window, in place of the saved ones. */
  recipes?: Map<string, Recipe>;
}

export interface Plan {
  jobs: (ConvertJob & { recipeFiles: Dependencies })[];
  /** Drydock's own outputs of other models in the folders, which are not converted again. */
  leftOut: string[];
  listings: Listings;
  /** The folders that were looked through. */
  dependencies: Dependencies;
}

type Naming = Pick<ConvertJob, 'input' | 'output' | 'remarks'>;

/** A job for each model of these files and folders, with its recipe and its output. */
export async function planJobs(request: ConvertRequest): Promise<Plan> {
  const { inputs, output: target, isOutputFile: isNamed, flags, recipes, ...options } = request;
  const listings: Listings = new Map();
  const files = new DiskFiles(listings);
  const folders = new Set(inputs.filter(isFolder));
  const folderFiles = new FolderFiles(files);
  const planned = new Map<string, Plan['jobs'][number]>();
  const seen = new Set<string>();
  for (const path of inputs) {
    const folder = folders.has(path) ? path : undefined;
    const top = folder && folders.size > 1 ? join(target, basename(folder)) : target;
    const listed = folder ? modelsIn(folder, target, files) : [path];
    for (const model of listed) seen.add(model);
    for (const model of (folder ? withoutOutputs(listed, folder) : listed).filter((each) => !planned.has(each))) {
      const [input, own, given] = [inputOf(model, { root: flags.root, folder }), new DiskFiles(), recipes?.get(model)];
      const { recipe, warnings: remarks } = given
        ? { recipe: given, warnings: [] }
        : await recipeFor(input, flags, own, folderFiles).catch((error: unknown) => ({
            recipe: DEFAULT_RECIPE,
            warnings: [toDiagnostic(error, model)],
          }));
      for (const file of folderFilesAbove(model)) {
        const stamp = files.dependencies.get(file);
        if (stamp) own.dependencies.set(file, stamp);
      }
      const place = join(top, folder ? relative(folder, dirname(model)) : '');
      const output = isNamed ? target : outputIn(place, input, flags.settings?.to ?? recipe.settings.to);
      planned.set(model, {
        ...options,
        input,
        recipe,
        given: flags.settings,
        isColoured: givesColours(flags),
        output,
        isNamed,
        remarks,
        recipeFiles: own.dependencies,
      });
    }
  }
  const jobs = [...planned.values()];
  if (!isNamed) keepApart(jobs, files);
  const leftOut = [...seen].filter((model) => !planned.has(model));
  return { jobs, leftOut, listings, dependencies: files.dependencies };
}

export function outputIn(folder: string, { path }: Pick<Input, 'path'>, format: string): string {
  return join(folder, `${modelNameOf(path)}.${format}`);
}

/** The name that a model's output gets when its whole folder is converted in place. */
export function outputBeside(input: Input, format: string): string {
  const [files, folder] = [new DiskFiles(), dirname(input.path)];
  const isRival = (path: string): boolean =>
    path !== input.path &&
    stemKeyOf(path) === stemKeyOf(input.path) &&
    looksLikeModel(path) &&
    !isWrittenByDrydock(path);
  const rivals = files
    .list(folder)
    .map(({ name }) => join(folder, name))
    .filter(isRival);
  const namings = [input, ...rivals.map((path) => inputOf(path))].map((each) => ({
    input: each,
    output: outputIn(folder, each, format),
  }));
  keepApart(namings, files);
  return namings[0].output;
}

function modelsIn(folder: string, target: string, files: FileSource): string[] {
  const [realFolder, realTarget] = [files.realPath(folder), files.realPath(target)];
  const holdsOutputs = isInside(realFolder, realTarget);
  const isOwnOutput = (path: string): boolean =>
    holdsOutputs && isInside(realTarget, files.realPath(path)) && isWrittenByDrydock(path);
  return listFiles(folder, files).filter((path) => looksLikeModel(path) && !isOwnOutput(path));
}

/** An output that would take another's name, or a source's, keeps its input's extension. */
function keepApart(namings: Naming[], files: FileSource): void {
  const remark = (each: Naming, added: Diagnostic): unknown => (each.remarks = [...(each.remarks ?? []), added]);
  const realInputs = new Set(namings.map(({ input }) => files.realPath(input.path)));
  const sourceFolders = new Set([...realInputs].map((input) => dirname(input)));
  const isSource = (real: string): boolean =>
    realInputs.has(real) || (sourceFolders.has(dirname(real)) && !isWrittenByDrydock(real));
  const rivalries = rivalriesIn(namings);
  for (const each of namings) {
    const { origin, path: file } = each.input;
    const hitsSource = statOf(each.output) && isSource(files.realPath(each.output));
    const obstacle = rivalries.get(each) ?? (hitsSource && `${basename(each.output)} is a source file`);
    if (!obstacle || origin === 'shape' || isSameFile(file, each.output)) continue;
    each.output = join(dirname(each.output), `${basename(file)}.${extensionOf(each.output)}`);
    remark(each, warning(`it is written to ${basename(each.output)}, because ${obstacle}`, { file }));
  }
  for (const [each, obstacle] of rivalriesIn(namings))
    remark(each, errorOf(`it is not converted, because ${obstacle}`, { file: each.input.path }));
}

/** As Windows and macOS compare names, and without the extension, since the maps beside an output are named after its stem. */
const stemKeyOf = (path: string): string => foldName(join(dirname(path), stemOf(path)));

function rivalriesIn(namings: Naming[]): Map<Naming, string> {
  const claims = groupBy(namings, ({ output }) => stemKeyOf(output));
  return new Map(
    namings.flatMap((each): [Naming, string][] => {
      const rival = claims.get(stemKeyOf(each.output))?.find((other) => other !== each);
      return rival ? [[each, `${relative(dirname(each.input.path), rival.input.path)} would get the same name`]] : [];
    }),
  );
}
