import { InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { swizzled } from '../../core/images/swizzle.ts';
import { onInputError } from '../../core/installation-error.ts';
import { getOrInsert, memoize } from '../../core/memoize.ts';
import type { MapRef, Material } from '../../core/model/material.ts';
import { encodePng } from '../images/encode-png.ts';
import { imageRequestFor, loadImage, type ImageRequest } from '../images/load-image.ts';
import { flippedMapName } from './export-request.ts';

interface FlippedMaterials {
  /** Each flipped map has one of `pngs` embedded. */
  materials: Material[];
  pngs: Uint8Array[];
  warnings: string[];
}

/** Both formats have green up. Mirrored tangents would not do, since some importers make their own. */
export async function flipGreen(sources: Material[], output: string, files: FileSource): Promise<FlippedMaterials> {
  const madeFrom = memoize((_source: unknown) => new Map<string, Promise<Uint8Array>>());
  const pngs: Uint8Array[] = [];
  const warnings = new Set<string>();

  async function inverted(request: ImageRequest, swizzle: string): Promise<Uint8Array> {
    const image = swizzled(await loadImage(request, files), swizzle);
    const pixels = image.pixels.map((value, at) => (at % 4 === 1 ? 255 - value : value));
    const png = await encodePng({ ...image, pixels });
    pngs.push(png);
    return png;
  }

  async function flipped(map: MapRef): Promise<MapRef> {
    const request = imageRequestFor('normal', map);
    if (!request) throw new InputError('it was not found');
    const made = madeFrom(map.embedded ?? request.path);
    const png = await getOrInsert(made, `${map.swizzle} ${request.bumpScale}`, () => inverted(request, map.swizzle));
    return { ...map, asked: flippedMapName(output, pngs.indexOf(png)), embedded: png, swizzle: 'rgba' };
  }

  const materials: Material[] = [];
  for (const material of sources) {
    const map = material.maps.normal;
    const warn = onInputError(
      ({ message }) => void warnings.add(`the green of "${map?.asked}" is not flipped: ${message}`),
    );
    const normal = map && (await flipped(map).catch(warn));
    materials.push(normal ? { ...material, maps: { ...material.maps, normal } } : material);
  }
  return { materials, pngs, warnings: [...warnings] };
}
