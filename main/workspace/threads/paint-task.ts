import { viewBin } from '../../../core/formats/bin/view-bin.ts';
import { withoutCopies } from '../../../core/geometry/copies.ts';
import type { Image } from '../../../core/images/image.ts';
import { mapsOf, type MapRef, type Material, type Slot } from '../../../core/model/material.ts';
import type { Model } from '../../../core/model/model.ts';
import type { DirtBake } from '../../../core/paint/dirt/dirt-bake.ts';
import type { Painter } from '../../../core/paint/painter.ts';
import type { Painting } from '../../../core/paint/painting.ts';
import type { LoadedMaterial, Progress } from '../../../core/protocol.ts';
import { DIRT_BAKE_SETTINGS, type DirtBakeSettings, type MaskSettings } from '../../../core/recipe/paint-settings.ts';
import { MapImages } from '../../../pipeline/export/map-images.ts';
import { DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { encodePng } from '../../../pipeline/images/encode-png.ts';
import { painterOf, paintOnDirt } from '../../../pipeline/paint/paint-model.ts';
import type { TaskControl } from '../../../pipeline/threads/serve-tasks.ts';
import type { Blobs } from '../session/state-store.ts';
import { shownPainting, type ShownPainting } from './shown-painting.ts';

/** What is on show, by the keys of its blobs. So the paint fits the picture, even while a file on the disk is broken. */
export interface Subject {
  geometry: string;
  materials: LoadedMaterial[];
  /** As for a `.bin`, each place of a mesh is painted by itself. */
  isFlat: boolean;
}

export type PaintSettings = MaskSettings & DirtBakeSettings;

export interface PaintTask {
  subject: Subject;
  /** Those that this thread has said that it lacks, and by the same keys the files of the images that are embedded. */
  blobs: Blobs;
  files: Blobs;
  /** The blobs that the caller has already, and that need not be sent. */
  known: string[];
  /** Either the paint, or in red all that one selector takes. */
  wants: { settings: PaintSettings; mostSide?: number; isWatched?: boolean } | { reach: string };
}

/** While the dirt bakes, the paint without it comes first. */
export type PaintNews = Progress | ShownPainting;

interface Prepared {
  name: string;
  model: Model;
  images: MapImages;
  painter: Painter;
  /** Without the artist's misc maps, whose red is no part of a region. */
  bare: Painter;
  onDirt?: { bake: DirtBake; paint: ReturnType<typeof paintOnDirt> };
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
let last: Prepared | undefined;
/** It outlasts a repainting of the maps. */
let dirt: { name: string; bake: DirtBake } | undefined;

/** The thread keeps its subject between calls. It asks for the blobs that it `lacks`, which are all after a restart. */
export async function paint(
  { subject, blobs, files, known, wants }: PaintTask,
  { signal, tell }: TaskControl<PaintNews>,
): Promise<ShownPainting | { lacks: string[] }> {
  const maps = subject.materials.flatMap(mapsOf).flatMap(([, { image }]) => image?.key ?? []);
  const keys = new Set([subject.geometry, ...maps]);
  heldFiles = new Map([...heldFiles, ...files].filter(([key]) => keys.has(key)));
  held = new Map([...held, ...blobs].filter(([key]) => keys.has(key)));
  const lacks = [...keys].filter((key) => !held.has(key));
  if (lacks.length > 0) return { lacks };
  if (last?.name !== JSON.stringify(subject)) last = await prepare(subject);
  const { model, images, painter } = last;
  const shown = (painting: Painting): ShownPainting => shownPainting(painting, model, known);
  if ('reach' in wants) return shown(await last.bare.reach(wants.reach));

  const { settings, mostSide, isWatched } = wants;
  const name = dirtNameOf(subject, settings);
  if (!settings.autoDirt || (mostSide && dirt?.name !== name)) return shown(await painter.paint(settings, wants));
  if (dirt?.name !== name) {
    if (isWatched) tell(shown(await painter.paint(settings)));
    const onProgress = (share?: number): void => tell({ label: 'Baking dirt', share });
    onProgress();
    const { bakeDirt } = await import('../../../pipeline/paint/bake-dirt.ts');
    dirt = {
      name,
      bake: await bakeDirt(painter.model, settings, images.files, { signal, onProgress, isCached: true }),
    };
  }
  const { bake } = dirt;
  if (last.onDirt?.bake !== bake)
    last.onDirt = {
      bake,
      paint: paintOnDirt({ ...bake, model: { ...bake.model, materials: model.materials } }, images),
    };
  return shown(await last.onDirt.paint(settings, wants));
}

/** Of a diffuse map, only the holes and the layout matter to the bake. */
function dirtNameOf({ geometry, isFlat, materials }: Subject, settings: PaintSettings): string {
  const maps = materials.map(({ alphaMode, maps: { diffuse, misc, ...others } }) => [
    alphaMode,
    [diffuse, misc].map((map) => map && { ...map, image: map.image?.holes }),
    others,
  ]);
  return JSON.stringify([geometry, isFlat, maps, DIRT_BAKE_SETTINGS.map((name) => settings[name])]);
}

async function prepare(subject: Subject): Promise<Prepared> {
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
  const painter = painterOf(subject.isFlat ? withoutCopies(model) : model, images);
  const unmasked = materials.map((each) => ({ ...each, maps: { ...each.maps, misc: undefined } }));
  const bare = materials.some(({ maps }) => maps.misc)
    ? painterOf({ ...painter.model, materials: unmasked }, images)
    : painter;
  return { name: JSON.stringify(subject), model, images, painter, bare };
}
