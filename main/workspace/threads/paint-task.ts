import { crc32 } from 'node:zlib';
import { viewBin } from '../../../core/formats/bin/view-bin.ts';
import { withoutCopies } from '../../../core/geometry/copies.ts';
import { hasAlpha, type Image } from '../../../core/images/image.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import { mapsOf, type MapRef, type Material, type Slot } from '../../../core/model/material.ts';
import type { Model } from '../../../core/model/model.ts';
import type { Painter } from '../../../core/paint/painter.ts';
import type { Painting } from '../../../core/paint/painting.ts';
import type { ImageHandle, LoadedMaterial, Painted, Progress } from '../../../core/protocol.ts';
import type { MaskSettings } from '../../../core/recipe/paint-settings.ts';
import { MapImages } from '../../../pipeline/export/map-images.ts';
import { DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { encodePng } from '../../../pipeline/images/encode-png.ts';
import { geometryOf } from '../../../pipeline/open/geometry.ts';
import { painterOf } from '../../../pipeline/paint/paint-model.ts';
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
  /** Those that this thread has said that it lacks, and by the same keys the files of the images that are embedded. */
  blobs: Blobs;
  files: Blobs;
  /** The blobs that the caller has already, and that need not be sent. */
  known: string[];
  /** Either the paint, or in red all that one selector takes. */
  wants: { settings: MaskSettings; mostSide?: number } | { reach: string };
}

export interface ShownPainting extends Pick<Painting, 'unmatched' | 'warnings'> {
  painted: Painted;
  blobs: Blobs;
}

/** The images that the window has decoded already. */
class HeldImages extends MapImages {
  private readonly held = new Map<string, Image>();

  hold(slot: Slot, map: MapRef, image: Image): void {
    this.held.set(this.keyOf(slot, map), image);
  }

  override async decode(slot: Slot, map: MapRef): Promise<Image> {
    return this.held.get(this.keyOf(slot, map)) ?? super.decode(slot, map);
  }
}

let held = new Map<string, Uint8Array>();
let heldFiles = new Map<string, Uint8Array>();
let last: { name: string; model: Model; painter: Painter } | undefined;

/** The thread keeps its subject between calls. It asks for the blobs that it `lacks`, which are all after a restart. */
export async function paint(
  { subject, blobs, files, known, wants }: PaintTask,
  _: TaskControl<Progress>,
): Promise<ShownPainting | { lacks: string[] }> {
  const maps = subject.materials.flatMap(mapsOf).flatMap(([, { image }]) => image?.key ?? []);
  const keys = new Set([subject.geometry, ...maps]);
  heldFiles = new Map([...heldFiles, ...files].filter(([key]) => keys.has(key)));
  held = new Map([...held, ...blobs].filter(([key]) => keys.has(key)));
  const lacks = [...keys].filter((key) => !held.has(key));
  if (lacks.length > 0) return { lacks };
  const name = JSON.stringify(subject);
  if (last?.name !== name) last = { name, ...(await prepare(subject)) };
  const { model, painter } = last;
  const painting = await ('reach' in wants ? painter.reach(wants.reach) : painter.paint(wants.settings, wants));
  const shown = shownPainting(painting, model);
  return { ...shown, blobs: shown.blobs.filter(([key]) => !known.includes(key)) };
}

async function prepare(subject: Subject): Promise<{ model: Model; painter: Painter }> {
  const images = new HeldImages(new DiskFiles());
  const materials: Material[] = [];
  for (const material of subject.materials) {
    const maps: Material['maps'] = {};
    for (const [slot, { image: handle, ...loaded }] of mapsOf(material)) {
      const [pixels, file] = [held, heldFiles].map((each) => each.get(handle?.key ?? ''));
      const image = handle && pixels && { width: handle.width, height: handle.height, pixels };
      // The baker of dirt reads a map's holes from its file, which a baked map does not have yet.
      const embedded = image && loaded.isBaked ? await encodePng(image) : file;
      // The scene has said why a map has no image, and draws without it too.
      const map = (maps[slot] = { ...loaded, embedded, found: image ? (loaded.found ?? loaded.asked) : null });
      if (image) images.hold(slot, map, image);
    }
    materials.push({ ...material, maps });
  }
  const model = { ...viewBin(held.get(subject.geometry) ?? new Uint8Array()), materials };
  return { model, painter: painterOf(subject.isFlat ? withoutCopies(model) : model, images) };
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
