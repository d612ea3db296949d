import { withOcclusion } from '../../core/maps/with-occlusion.ts';
import { mapsOf } from '../../core/model/material.ts';
import type { SceneMaterial, WorkspaceState } from '../../core/protocol.ts';
import type { BlobCache } from '../link/blobs.ts';
import type { Blobs } from './textures.ts';

/** The part of a state that is drawn. */
export type Content = Pick<WorkspaceState, 'scene' | 'skybox' | 'occlusion' | 'packed' | 'junctions'>;

/** Content with all its bytes, so it can be shown again after the workspace has moved on. */
export type FetchedContent = Content & { blobs: Blobs };

export function geometryKeyOf({ scene, occlusion }: Content): string | undefined {
  return scene && (occlusion?.geometry ?? scene.geometry);
}

export function materialsOf({ scene, occlusion, packed }: Content, wantsPacked: boolean): SceneMaterial[] {
  return (wantsPacked && packed?.materials) || withOcclusion(scene?.materials ?? [], occlusion);
}

export async function fetchContent(content: Content, cache: BlobCache): Promise<FetchedContent> {
  const maps = [...materialsOf(content, false), ...(content.packed?.materials ?? [])].flatMap(mapsOf);
  const handles = [...maps.map(([, map]) => map.image), ...(content.skybox ?? []), content.junctions];
  const keys = new Set(
    [geometryKeyOf(content), ...handles.map((handle) => handle?.key)].filter((key) => key !== undefined),
  );
  cache.keepOnly(keys);
  return {
    ...content,
    blobs: new Map(await Promise.all([...keys].map(async (key) => [key, await cache.get(key)] as const))),
  };
}
