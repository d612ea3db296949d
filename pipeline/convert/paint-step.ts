import type { FileSource } from '../../core/files/file-source.ts';
import type { Image } from '../../core/images/image.ts';
import type { MapRef } from '../../core/model/material.ts';
import { withCoat } from '../../core/paint/painting.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { withBakedMaps } from '../export/export-model.ts';
import { paintMapName, type ExportRequest, type Painted } from '../export/export-request.ts';
import { MapImages } from '../export/map-images.ts';
import { encodePng } from '../images/encode-png.ts';
import type { DirtControl } from '../paint/bake-dirt.ts';
import { paintModel } from '../paint/paint-model.ts';

/** Makes the recipe's masks, over the baked maps, and puts them into the materials as PNGs. */
export async function paintForExport(
  request: Pick<ExportRequest, 'model' | 'output' | 'baked'>,
  settings: RecipeSettings,
  files: FileSource,
  control: DirtControl,
): Promise<Painted> {
  const { output } = request;
  const before = withBakedMaps(request);
  const painting = await paintModel(before, settings, new MapImages(files), control);
  const { model, coats } = painting;
  const images = [...new Set(coats.flatMap((coat) => (coat ? [coat.mask, coat.base ?? []].flat() : [])))];
  const pngs = await Promise.all(images.map(encodePng));
  const fileOf = (image: Image): Partial<MapRef> => {
    const at = images.indexOf(image);
    return { asked: paintMapName(output, at), found: output, embedded: pngs[at] };
  };
  const materials = model.materials.map((material, index) => withCoat(material, coats[index], fileOf));
  return {
    ...painting,
    model: { ...model, materials },
    before,
    pngs: new Map(pngs.map((png, at) => [png, images[at]])),
  };
}
