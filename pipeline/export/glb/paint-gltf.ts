import type { GLTF } from '@gltf-transform/core';
import { cornerUvsIn } from '../../../core/formats/gltf/corner-uvs.ts';
import { EMISSIVE_STRENGTH } from '../../../core/formats/gltf/extensions.ts';
import { settleGlossy } from '../../../core/formats/gltf/glossy.ts';
import type { Gltf } from '../../../core/formats/gltf/gltf.ts';
import { LIVERY, liveryOf, type PlainValues, type RootLivery } from '../../../core/formats/gltf/livery-extension.ts';
import { addLiveryVariants } from '../../../core/formats/gltf/livery/livery-variants.ts';
import { putOnPaint } from '../../../core/formats/gltf/livery/plain-values.ts';
import { dropLivery } from '../../../core/formats/gltf/livery/unpaint.ts';
import { materialPointersOf } from '../../../core/formats/gltf/references.ts';
import { materialIn, variantNamesOf } from '../../../core/formats/gltf/variants.ts';
import { onInputError } from '../../../core/installation-error.ts';
import { memoize } from '../../../core/memoize.ts';
import type { PaintJob } from '../../../core/model/livery.ts';
import type { RecipeSettings } from '../../../core/recipe/settings.ts';
import { liveriesOf } from '../export-request.ts';
import type { MapImages } from '../map-images.ts';
import { MaterialPainter, NO_PAINT } from './paint-material.ts';
import { PaintedImages } from './painted-images.ts';
import { signLiveries } from './sign-liveries.ts';

/**
 * Paints each material that has a mask, and adds a variant for each kept livery, over what the variant `shown` has.
 * The materials must be plain, and their images inside.
 */
export async function paintGltf(
  gltf: Gltf,
  shown: number,
  settings: RecipeSettings,
  maps: MapImages,
  warnings: Set<string>,
): Promise<void> {
  const { json } = gltf;
  const { materials = [] } = json;
  // Its image was missing or damaged.
  for (const material of materials) if (!liveryOf(material)?.maskTexture) delete material.extensions?.[LIVERY];
  if (!materials.some(liveryOf)) return dropLivery(gltf);

  const bare = bareVariantsOf(gltf, shown);
  if (bare.length > 0)
    warnings.add(
      `no paint reaches ${bare.join(', ')}: a mask is made for the materials on show, which --variant chooses`,
    );

  const { livery, liveries } = liveriesOf(settings);
  gltf.declare(LIVERY);
  const root: RootLivery = { livery, liveries: liveries.length > 0 ? liveries : undefined };
  json.extensions = { ...json.extensions, [LIVERY]: root };
  const [job, kept] = settings.paint ? [livery, liveries] : [NO_PAINT, []];
  const onShow = new Set(gltf.primitives.map((primitive) => materialIn(shown, primitive, json)));
  const images = new PaintedImages(gltf, maps, warnings);
  const animated = materialPointersOf(json);
  const inLiveries = new Map<number, number[]>();

  for (const [index, material] of materials.slice().entries()) {
    const own = liveryOf(material);
    if (!own) continue;
    settleGlossy(material);
    const name = material.name ?? `Material ${index + 1}`;
    const canvas = {
      material: index,
      cornerUvs: memoize((set: number) => cornerUvsIn(gltf, index, set)),
      aligned: new Map(),
    };
    const painter = new MaterialPainter(material, own, canvas, images, warnings);
    const paint = (each: PaintJob, title: string): Promise<PlainValues> =>
      painter.paint(each, title).catch(
        onInputError(({ message }) => {
          warnings.add(`the material "${name}" is not painted: ${message}`);
          return {};
        }),
      );
    const values = await paint(job, name);
    const numbers: number[] = [];
    for (const each of onShow.has(index) ? kept : []) {
      const title = `${name} (${each.name})`;
      const others = await paint(each, title);
      const isSame = JSON.stringify(others) === JSON.stringify(values);
      numbers.push(isSame ? index : materials.push({ ...structuredClone(material), name: title }) - 1);
      if (!isSame) putOnPaint(materials[materials.length - 1], others);
    }
    if (numbers.length > 0) inLiveries.set(index, numbers);
    putOnPaint(material, values);
    if (settings.paint && animated.has(index))
      warnings.add(`a clip moves the material "${name}": paint is in its textures now, and its liveries stand still`);
  }
  await images.finish();

  if (inLiveries.size > 0) {
    const wanted = kept.map(({ name }) => name);
    for (const [at, name] of addLiveryVariants(gltf, wanted, inLiveries, shown).entries())
      if (name !== wanted[at])
        warnings.add(`the livery "${wanted[at]}" is the variant "${name}": the file has a variant of its name`);
  }
  if (materials.some(({ extensions }) => extensions?.[EMISSIVE_STRENGTH])) gltf.declare(EMISSIVE_STRENGTH);
  signLiveries(gltf);
}

/** Those that put a material without a mask where the variant `shown` has one. */
function bareVariantsOf({ json, primitives }: Gltf, shown: number): string[] {
  const hasMask = (variant: number, primitive: GLTF.IMeshPrimitive): boolean =>
    liveryOf(json.materials?.[materialIn(variant, primitive, json) ?? -1] ?? {}) !== undefined;
  const masked = primitives.filter((primitive) => hasMask(shown, primitive));
  return ['the default materials', ...variantNamesOf(json).map((name) => `the variant "${name}"`)].filter((_, at) =>
    masked.some((primitive) => !hasMask(at - 1, primitive)),
  );
}
