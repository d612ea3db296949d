import { crc32 } from 'node:zlib';
import { viewBin } from '../../../core/formats/bin/view-bin.ts';
import { withoutCopies } from '../../../core/geometry/copies.ts';
import { widenGrey } from '../../../core/images/grey.ts';
import { hasAlpha, type Image } from '../../../core/images/image.ts';
import { mapValues } from '../../../core/map-values.ts';
import { getOrInsert, memoize } from '../../../core/memoize.ts';
import { mapsOf, type MapRef, type Material, type Slot } from '../../../core/model/material.ts';
import type { Model } from '../../../core/model/model.ts';
import type { Painting } from '../../../core/paint/painting.ts';
import type { ImageHandle, LoadedMaterial, Painted, Progress } from '../../../core/protocol.ts';
import type { MaskSettings } from '../../../core/recipe/paint-settings.ts';
import { MapImages } from '../../../pipeline/export/map-images.ts';
import { DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { geometryOf } from '../../../pipeline/open/geometry.ts';
import { Painter } from '../../../pipeline/paint/paint-model.ts';
import type { TaskControl } from '../../../pipeline/threads/serve-tasks.ts';
import type { Blobs } from '../session/state-store.ts';

/** What is on show, by the keys of its blobs. So the paint fits the picture, even while a file on the disk is broken. */
export interface Subject {
  geometry: string;
  materials: LoadedMaterial[];
  /** As for a `.bin`, each place of a mesh is painted by itself. */
  isFlat: boolean;
}

export interface PaintTask {
  subject: Subject;
  /** Those that this thread has said that it lacks. */
  blobs: Blobs;
  /** The blobs that the caller has already, and that need not be sent. */
  known: string[];
  /** Either the paint, or in red all that one selector takes. */
  wants: { settings: MaskSettings; mostSide?: number } | { reach: string; mostSide: number };
}

export interface ShownPainting extends Pick<Painting, 'unmatched' | 'warnings'> {
  painted: Painted;
  blobs: Blobs;
}

/** The images that the window has decoded already. A map's `found` is the key of its pixels. */
class HeldImages extends MapImages {
  constructor(private readonly images: Map<string | null, () => Image>) {
    super(new DiskFiles());
  }

  override async decode(slot: Slot, map: MapRef): Promise<Image> {
    return this.images.get(map.found)?.() ?? super.decode(slot, map);
  }
}

let held = new Map<string, Uint8Array>();
let last: { name: string; model: Model; painter: Painter } | undefined;

/** The thread keeps its subject between calls. It asks for the blobs that it `lacks`, which are all after a restart. */
export async function paint(
  { subject, blobs, known, wants }: PaintTask,
  _control: TaskControl<Progress>,
): Promise<ShownPainting | { lacks: string[] }> {
  const keys = new Set([subject.geometry, ...handlesOf(subject).map(({ key }) => key)]);
  held = new Map([...held, ...blobs].filter(([key]) => keys.has(key)));
  const lacks = [...keys].filter((key) => !held.has(key));
  if (lacks.length > 0) return { lacks };
  const name = JSON.stringify(subject);
  if (last?.name !== name) last = { name, ...prepare(subject) };
  const { model, painter } = last;
  const painting = await ('reach' in wants ? painter.reach(wants.reach) : painter.paint(wants.settings, wants));
  const shown = shownPainting(painting, model);
  return { ...shown, blobs: shown.blobs.filter(([key]) => !known.includes(key)) };
}

const handlesOf = ({ materials }: Subject): ImageHandle[] =>
  materials.flatMap(mapsOf).flatMap(([, { image }]) => image ?? []);

function prepare(subject: Subject): { model: Model; painter: Painter } {
  const bytesOf = (key: string): Uint8Array => held.get(key) ?? new Uint8Array();
  const imageOf = memoize(({ key, width, height, channels }: ImageHandle): Image => {
    return { width, height, pixels: channels === 4 ? bytesOf(key) : widenGrey(bytesOf(key)) };
  });
  const images = new Map(handlesOf(subject).map((handle) => [handle.key, () => imageOf(handle)]));
  const materials = subject.materials.map((material): Material => ({
    ...material,
    maps: mapValues(material.maps, ({ image, ...map }) => ({ ...map, found: image?.key ?? null })),
  }));
  const model = { ...viewBin(bytesOf(subject.geometry)), materials };
  return { model, painter: new Painter(subject.isFlat ? withoutCopies(model) : model, new HeldImages(images)) };
}

/** Keys go by content, so what a click leaves as it was is not sent to the GPU again. */
function shownPainting({ model, sources, coats, unmatched, warnings }: Painting, given: Model): ShownPainting {
  const [blobs, handles] = [new Map<string, Uint8Array>(), new Map<Image, ImageHandle>()];
  const handleOf = (image: Image): ImageHandle =>
    getOrInsert(handles, image, ({ width, height, pixels }) => {
      const key = `coat-${crc32(pixels)}-${width}-${height}`;
      blobs.set(key, pixels);
      return { key, width, height, channels: 4, hasAlpha: hasAlpha(image) };
    });
  const loaded = sources.map((_, at) => {
    const coat = coats.at(at);
    return coat ? { ...coat, mask: handleOf(coat.mask), base: coat.base && handleOf(coat.base) } : null;
  });
  const reshaped = model.mesh === given.mesh && model.parts === given.parts ? undefined : geometryOf(model);
  if (reshaped) blobs.set(reshaped.geometry, reshaped.bytes);
  return { painted: { geometry: reshaped?.geometry, sources, coats: loaded }, blobs: [...blobs], unmatched, warnings };
}
