import { InputError, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { basename, dirname, join, stemOf } from '../../core/files/paths.ts';
import { groupBy } from '../../core/group-by.ts';
import { covers, targetOf, type MapChoice } from '../../core/maps/map-choice.ts';
import { maskNamesOf } from '../../core/maps/mask-names.ts';
import { memoize } from '../../core/memoize.ts';
import type { Material } from '../../core/model/material.ts';
import { modelNameOf } from '../../core/model/shapes.ts';
import { engineShaders } from '../../core/paint/output/engine-shaders.ts';
import { makesMask } from '../../core/recipe/paint-settings.ts';
import { withSettings, type Recipe } from '../../core/recipe/recipe.ts';
import { bakesMaps } from '../../core/recipe/simplify-settings.ts';
import { HOW_TO_MASK } from '../../core/recipe/region-flags.ts';
import { withBakedMaps } from '../export/export-model.ts';
import { noteOpened, writeImages, type ImageJob, type WrittenImages } from '../export/image-job.ts';
import { MapImages } from '../export/map-images.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { withMark } from '../files/marks.ts';
import type { Output } from '../files/write-output.ts';
import { encodePng } from '../images/encode-png.ts';
import type { DirtControl } from '../paint/bake-dirt.ts';
import { maskSheetsOf, type MaskSheet } from '../paint/mask-sheets.ts';
import { paintModel } from '../paint/paint-model.ts';
import type { BakeStep } from './bake-step.ts';
import { openToExport } from './open-to-export.ts';

export interface WrittenMasks extends WrittenImages {
  /** What makes them the model's misc maps. Absent unless all of them fit it. */
  choices?: MapChoice[];
}

/** Writes all the files or none, with shaders in a folder. `diagnostics` is filled even when it throws. */
export async function exportMasks(
  job: ImageJob,
  control: DirtControl,
  diagnostics: Diagnostic[] = [],
): Promise<WrittenMasks> {
  const { input, recipe, output } = job;
  const { settings } = recipe;
  const files = new DiskFiles();
  // Regions read a baked colour map, and dirt and a simplified model lie on a bake's UVs. No other bake changes a mask.
  const readsBake = makesMask(settings) && (settings.kinds.includes('diffuse') || settings.autoDirt);
  const bakes = settings.ao && (readsBake || settings.triangles !== 'none');
  const exported = withSettings(recipe, { ao: bakes });
  const { opened, gltf, flatModel } = await openToExport({ input, recipe: exported }, 'glb', files);
  noteOpened(job, opened, files, diagnostics);
  const [model, images] = [await flatModel(), new MapImages(files)];
  let step: BakeStep | undefined;
  if (bakesMaps(exported.settings)) {
    const { bakeForExport } = await import('./bake-step.ts');
    step = await bakeForExport({ path: input.path, model, gltf, output }, exported.settings, files, control);
  }
  const baked = step?.bake ? withBakedMaps({ model: step.bake.model, output, baked: step.images }) : model;
  const painting = await paintModel(baked, settings, images, control);
  diagnostics.push(...painting.warnings.map((message) => warning(message, { file: input.path })));

  const names = maskNamesOf(input.path, painting.model.materials);
  const sheets = await maskSheetsOf(model, painting, names, images, step?.isSimplified);
  if (sheets.length === 0) throw new InputError(`it has no mask to write: ${HOW_TO_MASK}`, { file: input.path });
  const [outputs, notes, choices] = [[] as Output[], [] as string[], [] as MapChoice[]];
  // Materials on one atlas share their images.
  const encode = memoize(encodePng);
  for (const sheet of sheets) {
    const { mask, base } = pathsOf(sheet, sheets.length > 1, job);
    outputs.push({ path: mask, data: withMark('mask', await encode(sheet.mask)), isNamed: mask === output });
    if (sheet.base) outputs.push({ path: base, data: withMark('image', await encode(sheet.base)) });
    choices.push({ ...targetOf(model.materials, sheet.material, 'misc'), file: mask });
    notes.push(...sheet.notes);
    if (sheet.fitsModel && hasSetMisc(opened.wants.declared.materials, sheet.material, recipe))
      notes.push(
        `The model or its recipe names a misc map, so ${basename(mask)} takes its place only if you choose it.`,
      );
  }
  if (job.isFolder) outputs.push(...shadersFor(sheets, job));
  control.signal?.throwIfAborted();
  const written = await writeImages(outputs, job, files);
  const fitsModel = sheets.every((sheet) => sheet.fitsModel);
  return { written, diagnostics, notes, ...(fitsModel && { choices }) };
}

function hasSetMisc(declared: Material[], at: number, { maps }: Recipe): boolean {
  return declared[at].maps.misc !== undefined || maps.some((choice) => covers(choice, targetOf(declared, at, 'misc')));
}

/** One set serves all the materials that read their masks alike. */
function shadersFor(sheets: MaskSheet[], { input, output, recipe }: ImageJob): Output[] {
  const groups = groupBy(sheets, ({ use }) => JSON.stringify(use));
  return [...groups.values()].flatMap(([{ name, use }]) =>
    engineShaders(groups.size > 1 ? name.stem : modelNameOf(input.path), recipe.settings, use).map((shader) => ({
      path: join(output, shader.name),
      data: withMark('code', shader.text),
    })),
  );
}

/** Only a mask that fits the model as it is gets a name that Drydock finds. No base colour is ever taken for a map. */
function pathsOf({ name, fitsModel }: MaskSheet, isOneOfMany: boolean, job: ImageJob): { mask: string; base: string } {
  const { output, isFolder } = job;
  if (isFolder) {
    const stem = join(output, name.stem);
    return { mask: `${stem}${fitsModel ? '_misc' : '.mask'}.png`, base: `${stem}.neutral.png` };
  }
  const stem = join(dirname(output), [stemOf(output), isOneOfMany ? name.label : []].flat().join('.'));
  return { mask: isOneOfMany ? `${stem}.png` : output, base: `${stem}.neutral.png` };
}
