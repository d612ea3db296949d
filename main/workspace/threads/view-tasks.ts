import { withPaint } from '../../../core/content.ts';
import type { FileSource } from '../../../core/files/file-source.ts';
import { viewBin } from '../../../core/formats/bin/view-bin.ts';
import { locateTJunctions } from '../../../core/geometry/t-junctions.ts';
import { hasAlpha } from '../../../core/images/image.ts';
import { shrink } from '../../../core/images/shrink.ts';
import { mapsOf, type Slot } from '../../../core/model/material.ts';
import type { Model } from '../../../core/model/model.ts';
import { summarise } from '../../../core/checks/summary.ts';
import type { ImageHandle, LoadedModel, LoadedMaterial } from '../../../core/protocol.ts';
import type { MaskSettings } from '../../../core/recipe/paint-settings.ts';
import { MapImages } from '../../../pipeline/export/map-images.ts';
import { imageRequestFor, loadImage } from '../../../pipeline/images/load-image.ts';
import { geometryOf, type Geometry } from '../../../pipeline/open/geometry.ts';
import { openModel, withGlass, type ModelRequest } from '../../../pipeline/open/open-model.ts';
import { shownPainting } from './shown-painting.ts';
import { attempt, type Outcome } from './task.ts';
import { onInputError } from '../../../core/installation-error.ts';

// Work for the inspecting views and the folder's thumbnails, loaded by a worker when first asked for.

export interface Preview extends Geometry, Pick<LoadedModel, 'summary' | 'materials'> {
  images: [key: string, pixels: Uint8Array][];
}

const PREVIEW_MAP_SIDE = 128;
/** The others do not show at the size of a thumbnail. */
const PREVIEW_SLOTS: Slot[] = ['diffuse', 'misc', 'emissive', 'opacity', 'metalrough', 'roughness', 'metalness'];

export function junctionsOf(geometry: Uint8Array): { bytes: Uint8Array } {
  return { bytes: new Uint8Array(locateTJunctions(viewBin(geometry)).buffer) };
}

interface PreviewTask {
  request: ModelRequest;
  mask: Pick<MaskSettings, 'regions' | 'whiten'>;
  /** Makes the keys of its maps unique. */
  name: string;
}

/** A model with small copies of its maps. It has its regions, but nothing that needs a bake. */
export function previewOf({ request, mask, name }: PreviewTask): Promise<Outcome<Preview>> {
  return attempt(request.path, async (files) => {
    const model = { ...(await withGlass((await openModel(request, files)).model, files)), clips: undefined };
    const plain = await shrunk(model, name, files);
    if (mask.regions.length === 0 && !mask.whiten) return plain;
    const { painterOf } = await import('../../../pipeline/paint/paint-model.ts');
    const painting = await painterOf(model, new MapImages(files)).paint(mask, { mostSide: PREVIEW_MAP_SIDE });
    const { painted, blobs } = shownPainting(painting, model);
    const materials = withPaint(plain.materials, painted);
    const [geometry, bytes] = blobs.find(([key]) => key === painted.geometry) ?? [plain.geometry, plain.bytes];
    const images = [...plain.images, ...blobs.filter(([key]) => key !== geometry)];
    return { ...plain, geometry, bytes, materials, images };
  });
}

async function shrunk(model: Model, name: string, files: FileSource): Promise<Preview> {
  const images: Preview['images'] = [];
  const handles = new Map<unknown, ImageHandle | undefined>();
  const materials: LoadedMaterial[] = [];
  for (const material of model.materials) {
    const maps: LoadedMaterial['maps'] = {};
    for (const [slot, map] of mapsOf(material).filter(([each]) => PREVIEW_SLOTS.includes(each))) {
      const { embedded, ...rest } = map;
      const [request, source] = [imageRequestFor(slot, map), embedded ?? map.found];
      const image =
        request && !handles.has(source) && (await loadImage(request, files).catch(onInputError(() => undefined)));
      if (image) {
        const { pixels, ...size } = shrink(
          image.pixels,
          { ...image, channels: 4 },
          Math.ceil(Math.max(image.width, image.height) / PREVIEW_MAP_SIDE),
        );
        const key = `${name}-${images.length}`;
        images.push([key, new Uint8Array(pixels)]);
        handles.set(source, { key, ...size, channels: 4, hasAlpha: hasAlpha(image) });
      }
      maps[slot] = { ...rest, image: handles.get(source), isChosen: false };
    }
    materials.push({ ...material, maps });
  }
  return { ...geometryOf(model), images, materials, summary: summarise(model) };
}
