import { withOcclusion } from '../../core/maps/with-occlusion.ts';
import { mapsOf } from '../../core/model/material.ts';
import type { LoadedEffect, SceneMaterial, WorkspaceState } from '../../core/protocol.ts';
import type { BlobCache } from '../link/blobs.ts';
import type { Blobs } from './textures.ts';

/** The part of a state that is drawn. */
export type Content = Pick<WorkspaceState, 'scene' | 'objects' | 'skybox' | 'occlusion' | 'packed' | 'junctions'>;

/** Content with all its bytes, so it can be shown again after the workspace has moved on. */
export type FetchedContent = Content & { blobs: Blobs };

interface Role {
  geometry?: string;
  materials: SceneMaterial[];
  effect?: LoadedEffect;
}

/** What each object is drawn from. The bake and the packing are the open model's alone. */
export function castOf({ scene, objects = [], occlusion, packed }: Content, wantsPacked: boolean): Role[] {
  if (!scene) return [];
  const materials = (wantsPacked && packed?.materials) || withOcclusion(scene.materials, occlusion);
  return [
    { geometry: occlusion?.geometry ?? scene.geometry, materials, effect: objects.at(0)?.effect },
    ...objects.slice(1).map((other) => ({
      geometry: other.scene?.geometry,
      materials: other.scene?.materials ?? [],
      effect: other.effect,
    })),
  ];
}

export async function fetchContent(content: Content, cache: BlobCache): Promise<FetchedContent> {
  const roles = [...castOf(content, false), ...castOf(content, true)];
  const handles = roles.flatMap(({ materials, effect }) => [
    effect,
    ...[...materials.flatMap(mapsOf).map(([, map]) => map), ...(effect?.textures ?? [])].map(({ image }) => image),
  ]);
  const named = [
    ...roles.map(({ geometry }) => geometry),
    ...[...handles, ...(content.skybox ?? []), content.junctions].map((handle) => handle?.key),
  ];
  const keys = new Set(named.filter((key) => key !== undefined));
  cache.keepOnly(keys);
  return {
    ...content,
    blobs: new Map(await Promise.all([...keys].map(async (key) => [key, await cache.get(key)] as const))),
  };
}
