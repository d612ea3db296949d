import { createMapRef, mapsOf, withBakedMap } from './model/material.ts';
import type { BakedOcclusion, LoadedEffect, LoadedMaterial, PictureRequest, WorkspaceState } from './protocol.ts';

/** The part of a state that is drawn. */
export type Content = Pick<WorkspaceState, 'model' | 'objects' | 'skybox' | 'occlusion' | 'packed' | 'junctions'>;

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

/** What each object is drawn from. The bake and the packing are the open model's alone. */
export function drawablesOf({ model, objects = [], occlusion, packed }: Content, wantsPacked: boolean): Drawable[] {
  if (!model) return [];
  const materials = (wantsPacked && packed?.materials) || withOcclusion(model.materials, occlusion);
  return [
    { geometry: occlusion?.geometry ?? model.geometry, materials, effect: objects.at(0)?.effect },
    ...objects.slice(1).map((other) => ({
      geometry: other.model?.geometry,
      materials: other.model?.materials ?? [],
      effect: other.effect,
    })),
  ];
}

export function blobKeysOf(content: Content): Set<string> {
  const drawables = [...drawablesOf(content, false), ...drawablesOf(content, true)];
  const handles = drawables.flatMap(({ materials, effect }) => [
    effect,
    ...[...materials.flatMap(mapsOf).map(([, map]) => map), ...(effect?.textures ?? [])].map(({ image }) => image),
  ]);
  const keys = [
    ...drawables.map(({ geometry }) => geometry),
    ...[...handles, ...(content.skybox ?? []), content.junctions].map((handle) => handle?.key),
  ];
  return new Set(keys.filter((key) => key !== undefined));
}

/** The window's bake, which holds the materials' own AO maps too, takes their place. */
export function withOcclusion(materials: LoadedMaterial[], baked: BakedOcclusion | undefined): LoadedMaterial[] {
  return materials.map((material, index) => {
    const map = baked?.maps.find((each) => (each.material ?? index) === index);
    if (!map) return material;
    const ao = { ...createMapRef('Baked', { uv: map.uvSet }), image: map.image, isChosen: false };
    return withBakedMap(material, 'ao', { ...ao, awaitsStrength: !map.hasAuthored });
  });
}
