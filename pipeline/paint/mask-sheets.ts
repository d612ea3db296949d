import { areAlike, type Layout } from '../../core/images/align.ts';
import type { Image } from '../../core/images/image.ts';
import { filledWith } from '../../core/images/resample.ts';
import type { MaskName } from '../../core/maps/mask-names.ts';
import { createMapRef, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import type { MaskUse } from '../../core/paint/output/engine-shaders.ts';
import type { Coat, Painting } from '../../core/paint/painting.ts';
import type { MapImages } from '../export/map-images.ts';

/** What is written of one material's paint. */
export interface MaskSheet extends Pick<Coat, 'mask' | 'base'> {
  name: MaskName;
  /** The number of the model's own material. */
  material: number;
  use: MaskUse;
  /** Beside the model, it would be read as it is meant. */
  fitsModel: boolean;
  notes: string[];
}

/** Of a mask that is all one value, so that there is something to paint on. */
const BLANK_SIDE = 1024;

const isOneTexel = ({ width, height }: Image): boolean => width * height === 1;

/** A sheet for each material that has a mask: its coat, or else its own misc map. `names` are by material of the painting. */
export async function maskSheetsOf(
  model: Model,
  painting: Painting,
  names: MaskName[],
  images: MapImages,
  isSimplified = false,
): Promise<MaskSheet[]> {
  const { sources, coats } = painting;
  const shown = new Set(painting.model.parts.map(({ material }) => material));
  const sheets: MaskSheet[] = [];
  for (const [at, material] of painting.model.materials.entries()) {
    const coat = shown.has(at) ? (coats.at(at) ?? (await ownCoatOf(material, images))) : undefined;
    if (!coat) continue;
    // A baked colour map may have taken the place of the model's own.
    const [found, drawn] = [model.materials[sources[at]], material].map(
      ({ maps }): Layout => maps.diffuse ?? createMapRef(''),
    );
    const hasUvs = model.mesh.uvSets.length > found.uv;
    const isFlat = isOneTexel(coat.mask);
    const isSplit = sources.indexOf(sources[at]) !== sources.lastIndexOf(sources[at]);
    const misfit =
      (isSimplified && !isFlat && 'lies on the UVs of the simplified model') ||
      (isSplit && 'is for only some of its triangles, which an export gives a material of their own') ||
      (!isFlat &&
        coat.layout.uv >= model.mesh.uvSets.length &&
        `lies on UV set ${coat.layout.uv}, which only an export has`) ||
      (!isFlat && !areAlike(coat.layout, found) && 'does not lie as its diffuse map does') ||
      (names[at].hasNamesake && 'cannot be told by its name from that of another material');

    const [subject, notes] = [`The mask of "${material.name}"`, [] as string[]];
    if (misfit)
      notes.push(`${subject} ${misfit}. Use it with the exported model: in Drydock, choose it there as the misc map.`);
    if (isFlat && hasUvs) notes.push(`${subject} is all one colour. It is ${BLANK_SIDE} texels a side, to paint on.`);
    if (isFlat && !hasUvs) notes.push(`${subject} is one texel, since the model has no UVs to paint on.`);
    const mask = isFlat && hasUvs ? filledWith(coat.mask.pixels, BLANK_SIDE, BLANK_SIDE) : coat.mask;
    const baseUv = (coats.at(at)?.base ? coat.layout : drawn).uv;
    const use = { isCoverage: coat.isCoverage, maskUv: coat.layout.uv, baseUv };
    sheets.push({ mask, base: coat.base, name: names[at], material: sources[at], use, fitsModel: !misfit, notes });
  }
  return sheets;
}

/** A file that Drydock painted holds its neutral base colour where no other tool shows it. */
async function ownCoatOf({ maps: { misc, diffuse } }: Material, images: MapImages): Promise<Coat | undefined> {
  if (!misc?.found) return undefined;
  const isCoverage = misc.isCoverage === true;
  const base = isCoverage && diffuse?.found ? await images.read('diffuse', diffuse) : undefined;
  return { layout: misc, mask: await images.read('misc', misc), base, isCoverage };
}
