import { unmetSettings } from '../../core/checks/unmet-settings.ts';
import { InputError, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { basename, dirname, join, stemOf } from '../../core/files/paths.ts';
import { groupBy } from '../../core/group-by.ts';
import { covers, targetOf, type MapChoice } from '../../core/maps/map-choice.ts';
import { maskNamesOf } from '../../core/maps/mask-names.ts';
import { memoize } from '../../core/memoize.ts';
import type { Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { engineShaders } from '../../core/paint/output/engine-shaders.ts';
import { makesMask } from '../../core/recipe/paint-settings.ts';
import { withSettings, type Recipe } from '../../core/recipe/recipe.ts';
import { HOW_TO_MASK } from '../../core/recipe/region-flags.ts';
import { MapImages } from '../export/map-images.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { withMark } from '../files/marks.ts';
import { writeOutputs, type Guard, type Output } from '../files/write-output.ts';
import { encodePng } from '../images/encode-png.ts';
import type { Input } from '../open/input.ts';
import { modelFor, openModel, requestOf } from '../open/open-model.ts';
import type { DirtControl } from '../paint/bake-dirt.ts';
import { maskSheetsOf, type MaskSheet } from '../paint/mask-sheets.ts';
import { paintModel } from '../paint/paint-model.ts';

/** One writing of a model's masks as files, of the window or of a command. */
export interface MaskJob extends Pick<Guard, 'force' | 'reads'> {
  input: Input;
  recipe: Recipe;
  /** A folder, which also gets the shaders for other engines, or a PNG. */
  output: string;
  isFolder: boolean;
}

export interface WrittenMasks {
  written: string[];
  diagnostics: Diagnostic[];
  /** What is worth knowing, in whole sentences. */
  notes: string[];
  /** What makes them the model's misc maps. Absent unless all of them fit it. */
  choices?: MapChoice[];
}

/** Writes all the files or none. `diagnostics` is filled even when it throws. */
export async function exportMasks(
  job: MaskJob,
  control: DirtControl,
  diagnostics: Diagnostic[] = [],
): Promise<WrittenMasks> {
  const { input, recipe, force, reads = [] } = job;
  const { settings } = recipe;
  const files = new DiskFiles();
  // Regions read a baked colour map, and dirt lies on a bake's UVs. No other bake changes a mask.
  const bakes = settings.ao && makesMask(settings) && (settings.kinds.includes('diffuse') || settings.autoDirt);
  const opened = await openModel(requestOf({ input, recipe: withSettings(recipe, { ao: bakes }) }), files);
  diagnostics.push(...unmetSettings({ variant: settings.variant }, opened, input.path), ...opened.diagnostics);
  const [model, images] = [await modelFor('glb', opened, files), new MapImages(files)];
  const painting = await paintModel(
    bakes ? await withBake(model, job, files, control) : model,
    settings,
    images,
    control,
  );
  diagnostics.push(...painting.warnings.map((message) => warning(message, { file: input.path })));

  const names = maskNamesOf(input.path, painting.model.materials);
  const sheets = await maskSheetsOf(model, painting, names, images);
  if (sheets.length === 0) throw new InputError(`it has no mask to write: ${HOW_TO_MASK}`, { file: input.path });
  const [outputs, notes] = [[] as Output[], [] as string[]];
  // Materials on one atlas share their images.
  const encode = memoize(encodePng);
  for (const sheet of sheets) {
    const { mask, base } = pathsOf(sheet, sheets.length > 1, job);
    outputs.push({ path: mask, data: withMark('mask', await encode(sheet.mask)), isNamed: mask === job.output });
    if (sheet.base) outputs.push({ path: base, data: withMark('image', await encode(sheet.base)) });
    notes.push(...sheet.notes);
    if (sheet.fitsModel && hasSetMisc(opened.wants.declared.materials, sheet.material, recipe))
      notes.push(
        `The model or its recipe names a misc map, so ${basename(mask)} takes its place only if you choose it.`,
      );
  }
  if (job.isFolder) outputs.push(...shadersFor(sheets, job));
  const found = opened.search.found.filter((path) => path !== null);
  control.signal?.throwIfAborted();
  await writeOutputs(outputs, { reads: [...reads, ...files.dependencies.keys(), ...found], force });
  const choices = sheets.map((sheet) => ({
    ...targetOf(model.materials, sheet.material, 'misc'),
    file: pathsOf(sheet, sheets.length > 1, job).mask,
  }));
  const fitsModel = sheets.every((sheet) => sheet.fitsModel);
  return { written: outputs.map(({ path }) => path), diagnostics, notes, ...(fitsModel && { choices }) };
}

async function withBake(
  source: Model,
  { recipe: { settings }, output }: MaskJob,
  files: DiskFiles,
  control: DirtControl,
): Promise<Model> {
  const bake = await (await import('../bake/bake-model.ts')).bakeModel(source, settings, files, control);
  const baked = await (await import('../bake/encode-maps.ts')).encodeMaps(bake, settings.strength);
  return (await import('../export/export-model.ts')).withBakedMaps({ model: bake.model, output, baked });
}

function hasSetMisc(declared: Material[], at: number, { maps }: Recipe): boolean {
  return declared[at].maps.misc !== undefined || maps.some((choice) => covers(choice, targetOf(declared, at, 'misc')));
}

/** One set serves all the materials that read their masks alike. */
function shadersFor(sheets: MaskSheet[], { input, output, recipe }: MaskJob): Output[] {
  const groups = groupBy(sheets, ({ use }) => JSON.stringify(use));
  return [...groups.values()].flatMap(([{ name, use }]) =>
    engineShaders(groups.size > 1 ? name.stem : stemOf(input.path).replace(/^shape:/, ''), recipe.settings, use).map(
      (shader) => ({ path: join(output, shader.name), data: withMark('code', shader.text) }),
    ),
  );
}

/** Only a mask that fits the model as it is gets a name that Drydock finds. No base colour is ever taken for a map. */
function pathsOf({ name, fitsModel }: MaskSheet, isOneOfMany: boolean, job: MaskJob): { mask: string; base: string } {
  const { output, isFolder } = job;
  if (isFolder) {
    const stem = join(output, name.stem);
    return { mask: `${stem}${fitsModel ? '_misc' : '.mask'}.png`, base: `${stem}.neutral.png` };
  }
  const stem = join(dirname(output), [stemOf(output), isOneOfMany ? name.label : []].flat().join('.'));
  return { mask: isOneOfMany ? `${stem}.png` : output, base: `${stem}.neutral.png` };
}
