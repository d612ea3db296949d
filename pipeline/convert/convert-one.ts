import { hasMask, NO_MASK } from '../../core/checks/idle-colours.ts';
import { unmetSettings } from '../../core/checks/unmet-settings.ts';
import { countOf, hasErrors, toDiagnostic, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { levelCountOf } from '../../core/formats/gltf/levels.ts';
import type { Level } from '../../core/model/levels.ts';
import { withEachMap, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { makesMask } from '../../core/recipe/paint-settings.ts';
import type { Recipe } from '../../core/recipe/recipe.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { bakesMaps, wantsLevels } from '../../core/recipe/simplify-settings.ts';
import type { BakeOptions } from '../bake/bake-model.ts';
import type { BakeControl } from '../bake/baker.ts';
import { exportGltf, exportModel } from '../export/export-model.ts';
import type { ExportRequest, Painted } from '../export/export-request.ts';
import { DiskFiles, stampOf, statOf, type Dependencies, type Listings } from '../files/disk-files.ts';
import { LockedError } from '../files/locks.ts';
import { ForeignFileError } from '../files/write-output.ts';
import type { Input } from '../open/input.ts';
import type { OpenedModel, Search } from '../open/open-model.ts';
import type { BakeStep } from './bake-step.ts';
import { describeLevels, levelsOf } from './describe-levels.ts';
import { openToExport } from './open-to-export.ts';

/** One export, of the window or of a command. What it writes depends on the files and on this alone. */
export interface ConvertJob extends Pick<ExportRequest, 'isNamed' | 'meantFor' | 'force' | 'batchReads'> {
  input: Input;
  recipe: Recipe;
  /** Those of its settings that flags gave. */
  given?: Partial<RecipeSettings>;
  /** Flags gave it colours or a livery. */
  isColoured?: boolean;
  output: string;
  /** How to bake, if the recipe asks for that. */
  bake?: BakeOptions;
  recordsFolders?: boolean;
  /** Problems with the recipe or with the output's name. After an error, nothing is converted. */
  remarks?: Diagnostic[];
}

export interface Conversion {
  input: Input;
  output: string;
  /** Empty when it failed. */
  written: string[];
  embeddedMaps?: number;
  /** With `triangles` or `lods`, from level 0 on. */
  levels?: Level[];
  /** It has no mask, so no livery changes the output. */
  isPlain?: boolean;
  diagnostics: Diagnostic[];
  /** What was done, in whole sentences. */
  notes: string[];
  /** The files in the way, when `force` would have let it through. */
  foreignFiles?: string[];
  /** It failed on a file that another program had open, and is worth another try. */
  isLocked?: boolean;
  /** With what was written, or was in the way. */
  dependencies: Dependencies;
  /** Absent when the model could not be opened. */
  search?: Pick<OpenedModel, 'wants'> & Pick<Search, 'found'>;
}

export type JobControl = Pick<BakeControl, 'signal' | 'onProgress'>;

export function emptyConversion({ input, output, remarks = [] }: ConvertJob): Conversion {
  return { input, output, written: [], diagnostics: [...remarks], notes: [], dependencies: new Map() };
}

/** Rejects only when it is aborted. Any other failure is among the diagnostics. */
export async function convertOne(job: ConvertJob, control: JobControl, listings?: Listings): Promise<Conversion> {
  const files = new DiskFiles(listings, job);
  const conversion = { ...emptyConversion(job), dependencies: files.dependencies };
  if (hasErrors(conversion.diagnostics)) return conversion;
  try {
    await convertInto(conversion, job, control, files);
  } catch (error) {
    control.signal?.throwIfAborted();
    conversion.diagnostics.push(toDiagnostic(error, job.input.path));
    if (error instanceof LockedError) files.noteLock(error);
    conversion.isLocked = files.lock !== undefined;
    if (error instanceof ForeignFileError) conversion.foreignFiles = error.files;
  }
  for (const path of conversion.written.concat(conversion.foreignFiles ?? []))
    files.dependencies.set(path, stampOf(statOf(path)));
  return conversion;
}

async function convertInto(
  conversion: Conversion,
  job: ConvertJob,
  control: JobControl,
  files: DiskFiles,
): Promise<void> {
  const { input, output, bake, isNamed, meantFor, force, batchReads } = job;
  const { settings } = job.recipe;
  const { diagnostics, notes } = conversion;
  const warn = (message: string): unknown => diagnostics.push(warning(message, { file: input.path }));
  const { opened, gltf, flatModel } = await openToExport(job, extensionOf(output), files);
  const { declared, companions } = opened.wants;
  const { found } = opened.search;
  const unmet = unmetSettings({ variant: settings.variant }, opened, input.path, job.given);
  diagnostics.push(...unmet, ...opened.diagnostics);
  if (hasErrors(unmet)) return;
  if (!gltf) lossesOfBin(opened, settings).forEach(warn);
  conversion.isPlain = !hasMask(settings, opened.search.materials);
  if (conversion.isPlain && job.isColoured) warn(NO_MASK);
  conversion.search = {
    found,
    wants: { companions, declared: { ...declared, materials: declared.materials.map(withoutImages) } },
  };
  // A map that the output only names is never read, but a build expects it among the dependencies.
  for (const path of found) if (path !== null) files.exists(path);

  const how = { ...bake, ...control };
  let step: BakeStep | undefined;
  if (bakesMaps(settings)) {
    const { bakeForExport } = await import('./bake-step.ts');
    step = await bakeForExport({ path: input.path, model: await flatModel(), gltf, output }, settings, files, how);
  }
  const { bake: baked, images = [], gltf: source = gltf } = step ?? {};
  step?.warnings.forEach(warn);

  let flat = baked?.model;
  const model = async (): Promise<Model> => (flat ??= await flatModel());
  let painted: Painted | undefined;
  if (makesMask(settings)) {
    const { paintForExport } = await import('./paint-step.ts');
    painted = await paintForExport({ model: await model(), output, baked: images }, settings, files, how);
    painted.warnings.forEach(warn);
  }

  control.signal?.throwIfAborted();
  const reads = [...files.dependencies.keys()];
  const request = { output, baked: images, painted, settings, isNamed, meantFor, force, batchReads, reads };
  const { written, embeddedMaps, warnings, ...result } = await (source
    ? exportGltf({ ...request, source, hasNewColours: baked?.isInVertices, bakedModel: baked?.model }, files)
    : exportModel({ ...request, model: await model() }, files));
  const levels = levelsOf(output, step?.level, result.levels);
  Object.assign(conversion, { written, embeddedMaps }, levels && { levels });
  warnings.forEach(warn);
  notes.push(...(step?.notes ?? []), ...describeLevels(levels ?? []), ...result.notes);
  if (embeddedMaps > 0 && !settings.embed && extensionOf(output) === 'bin') {
    notes.push(
      `The .bin holds ${countOf(embeddedMaps, 'map')} that the model had inside, or that it would not find from its own folder.`,
    );
  }
}

function lossesOfBin({ variants, asset }: Pick<OpenedModel, 'variants' | 'asset'>, settings: RecipeSettings): string[] {
  const held = variants?.includes(settings.variant) ? `the variant "${settings.variant}"` : 'the default materials';
  const hasLevels = levelCountOf(asset) > 1;
  return [
    ...(variants ? [`a .bin holds only ${held}: only a GLB keeps every variant`] : []),
    ...(hasLevels && !wantsLevels(settings) ? ['the .bin holds only its first level of detail'] : []),
  ];
}

/** A conversion is remembered, and crosses threads. */
function withoutImages(material: Material): Material {
  return withEachMap(material, (map) => ({ ...map, embedded: map.embedded && new Uint8Array() }));
}
