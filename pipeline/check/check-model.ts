import { judgeCosts, judgeSize } from '../../core/checks/budget-findings.ts';
import type { Costs } from '../../core/checks/budgets.ts';
import { findFaults } from '../../core/checks/model-faults.ts';
import { factsOf, shippedMapsOf } from '../../core/checks/shipped-maps.ts';
import type { ImageFacts, SurveyedMaterial } from '../../core/checks/shipped-maps.ts';
import { summarise } from '../../core/checks/summary.ts';
import { textureBytesOf, textureCostsOf } from '../../core/checks/texture-costs.ts';
import { unmetSettings } from '../../core/checks/unmet-settings.ts';
import { asWarning, hasErrors, warning } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { drawCallsOf } from '../../core/geometry/draw-calls.ts';
import { fixTJunctions } from '../../core/geometry/t-junctions.ts';
import type { Image } from '../../core/images/image.ts';
import { memoize } from '../../core/memoize.ts';
import { mapsOf, withEachMap, type MapRef, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { withCoat, type Painting } from '../../core/paint/painting.ts';
import type { Recipe } from '../../core/recipe/recipe.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import type { Finding } from '../../core/rules.ts';
import { imageRequestFor } from '../images/load-image.ts';
import type { Input } from '../open/input.ts';
import { hasOwnEffect, openMeshEffects } from '../open/open-effect.ts';
import { openModel, requestOf, withGlass } from '../open/open-model.ts';
import type { ImageSurveyor, SurveyedImage } from './check-images.ts';
import { underRule, type Problem } from './problems.ts';

/** It throws for a model that cannot be read. */
export async function checkModel(
  input: Input,
  recipe: Recipe,
  files: FileSource,
  surveyor: ImageSurveyor,
): Promise<Problem[]> {
  const [{ path: file, root, folder }, { settings }] = [input, recipe];
  const opened = await openModel({ ...requestOf({ input, recipe }), skipsTangents: true }, files);
  const { model, format, diagnostics, search } = opened;
  const problems = [
    ...underRule('unmatched-setting', unmetSettings({ variant: settings.variant }, opened, file)),
    ...diagnostics.flatMap((each) =>
      underRule(search.diagnostics.includes(each) ? 'missing-map' : 'lossy-import', [each]),
    ),
  ];
  if (hasOwnEffect(format)) {
    const names = model.materials.map(({ name }) => name);
    const own = await openMeshEffects(names, { file, root, folder, files, choices: {} });
    problems.push(...underRule('effect-warning', own.diagnostics.map(asWarning)));
  }

  const images = new Map<unknown, SurveyedImage>();
  for (const [slot, map] of model.materials.flatMap(mapsOf)) {
    const request = imageRequestFor(slot, map);
    if (request && !images.has(sourceOf(map))) images.set(sourceOf(map), await surveyor.survey(request));
  }
  const unreadable = [...images.values()].flatMap(({ error }) => error ?? []);
  problems.push(...underRule('unreadable-image', unreadable));
  const imageOf = (map: MapRef): { facts?: ImageFacts; thumbnail?: Image; error?: unknown } =>
    images.get(sourceOf(map)) ?? {};

  const painting =
    settings.regions.length > 0 && !hasErrors(problems) ? await paint(model, settings, files) : undefined;
  const drawn = painting?.model ?? model;
  const materials = surveyedMaterials(drawn.materials, (map) => imageOf(map).facts, painting);
  const { triangles: own } = summarise(model);
  const triangles = shippedTrianglesOf(model, own, settings);
  const maps = shippedMapsOf(materials, settings, settings.triangles !== 'none' && settings.triangles < own);
  const drawCalls = settings.maxDrawCalls === 'none' ? undefined : drawCallsOf(await withGlass(drawn, files));
  const costs: Partial<Costs> = { triangles: own, drawCalls, textureBytes: textureCostsOf(materials).textureBytes };

  const at = (path: string, findings: Finding[]): Problem[] => findings.map((each) => ({ ...each, file: path }));
  const thumbnailFor = (map: MapRef): Image | undefined => imageOf(map).thumbnail;
  return [
    ...problems,
    ...maps.flatMap((map) => at(map.source.file ?? file, judgeSize(map, settings))),
    ...at(file, findFaults(model, { thumbnailFor, fixTJunctions: settings.fixTJunctions })),
    ...underRule('idle-region', painting?.warnings.map((message) => warning(message, { file })) ?? []),
    ...at(file, judgeCosts(costs, { triangles, drawCalls, textureBytes: textureBytesOf(maps) }, settings)),
  ];
}

const sourceOf = ({ embedded, found }: MapRef): unknown => embedded ?? found;

function shippedTrianglesOf(model: Model, own: number, settings: RecipeSettings): number | undefined {
  const { triangles: target, maxTriangles, fixTJunctions: isFixed } = settings;
  if (maxTriangles === 'none') return undefined;
  if (target !== 'none' && target < own) return target;
  return isFixed ? summarise(fixTJunctions(model).model).triangles : own;
}

/** Dirt has no bearing on which regions match, and would take a bake. */
async function paint(model: Model, settings: RecipeSettings, files: FileSource): Promise<Painting> {
  const { paintModel } = await import('../paint/paint-model.ts');
  const { MapImages } = await import('../export/map-images.ts');
  return paintModel(model, { ...settings, autoDirt: false }, new MapImages(files));
}

function surveyedMaterials(
  materials: Material[],
  factsFor: (map: MapRef) => ImageFacts | undefined,
  painting?: Painting,
): SurveyedMaterial[] {
  const painted = memoize((image: Image) => ({ image: factsOf(image, 'a map of its team colours') }));
  return materials.map((material, at) => {
    const surveyed: SurveyedMaterial = withEachMap(material, (map) => ({ ...map, image: factsFor(map) }));
    return withCoat(surveyed, painting?.coats[at], painted);
  });
}
