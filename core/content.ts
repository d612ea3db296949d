import { createMapRef, mapsOf, withBakedMap } from './model/material.ts';
import { withCoat } from './paint/painting.ts';
import type {
  Baked,
  BakedSheet,
  ImageHandle,
  LoadedEffect,
  LoadedMap,
  LoadedMaterial,
  Painted,
  PictureRequest,
  WorkspaceState,
} from './protocol.ts';

/** The part of a state that is drawn. */
export type Content = Pick<
  WorkspaceState,
  'model' | 'objects' | 'skybox' | 'baked' | 'painted' | 'shownMap' | 'high' | 'optimized' | 'junctions'
>;

/** What the headless page is given to draw. */
export interface CaptureJob {
  state: WorkspaceState;
  request: PictureRequest;
  /** The next job's blobs, which are fetched while this one is drawn. */
  nextKeys?: string[];
}

interface Drawable {
  geometry?: string;
  materials: LoadedMaterial[];
  effect?: LoadedEffect;
}

/** What each object is drawn from. The bake and the paint are the open model's alone. */
export function drawablesOf({ model, objects = [], baked, painted }: Content): Drawable[] {
  if (!model) return [];
  const materials = withPaint(withBake(model.materials, baked), painted);
  return [
    { geometry: painted?.geometry ?? baked?.geometry ?? model.geometry, materials, effect: objects.at(0)?.effect },
    ...objects.slice(1).map((other) => ({
      geometry: other.model?.geometry,
      materials: other.model?.materials ?? [],
      effect: other.effect,
    })),
  ];
}

export function blobKeysOf(content: Content): Set<string> {
  // A click picks from what lies under the paint.
  const unpainted = drawablesOf({ ...content, painted: undefined });
  const drawables: Drawable[] = [
    unpainted,
    drawablesOf(content),
    content.optimized?.levels ?? [],
    content.high ?? [],
  ].flat();
  const baked =
    content.baked?.sheets.flatMap(({ images, missed }) => [content.shownMap && images[content.shownMap], missed]) ?? [];
  const handles = drawables.flatMap(({ materials, effect }) => [
    effect,
    ...[...materials.flatMap(mapsOf).map(([, map]) => map), ...(effect?.textures ?? [])].map(({ image }) => image),
  ]);
  const keys = [
    ...drawables.map(({ geometry }) => geometry),
    ...[...handles, ...baked, ...(content.skybox ?? []), content.junctions].map((handle) => handle?.key),
  ];
  return new Set(keys.filter((key) => key !== undefined));
}

/** The materials as they will be exported: each baked map that has a slot takes the place of the material's own. */
export function withBake(materials: LoadedMaterial[], baked: Baked | undefined): LoadedMaterial[] {
  const coloured = new Set(baked?.coloured);
  return materials.map((own, index) => {
    const material = coloured.has(index) ? { ...own, usesVertexColours: true } : own;
    const sheet = sheetFor(baked, index);
    if (!baked || !sheet) return material;
    return baked.slotted.reduce((before, slot) => {
      const map = { ...createMapRef('Baked', { uv: sheet.uvSet }), image: sheet.images[slot], isChosen: false };
      const awaitsStrength = slot === 'ao' && !sheet.hasAuthored;
      return map.image ? withBakedMap(before, slot, { ...map, awaitsStrength }) : before;
    }, material);
  });
}

/** With the copies of those that the paint has split. */
export function withPaint(materials: LoadedMaterial[], painted: Painted | undefined): LoadedMaterial[] {
  if (!painted) return materials;
  const mapOf = (image: ImageHandle): Partial<LoadedMap> => ({ asked: 'Made in Paint', image, isChosen: false });
  return painted.sources.map((source, index) => withCoat(materials[source], painted.coats.at(index), mapOf));
}

/** The number of the model's own material, for one that is drawn. */
export const sourceOf = ({ painted }: Content, material: number): number => painted?.sources.at(material) ?? material;

export function sheetFor(baked: Baked | undefined, material: number): BakedSheet | undefined {
  return baked?.sheets.find((each) => (each.material ?? material) === material);
}

export function paintedKeysOf({ geometry, coats }: Painted): string[] {
  return [geometry, ...coats.flatMap((coat) => [coat?.mask.key, coat?.base?.key])].filter((key) => key !== undefined);
}
