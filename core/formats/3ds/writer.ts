import { orUndefined } from '../../or-undefined.ts';
import type { Chunk } from './chunk.ts';

/** A 3DS file does not name its program, but these two leave marks. */
export type Writer = 'max' | 'blender' | 'other';

const SCENE_HEADER = 0xb00a;
/** Max has no use for this third shininess. Blender keeps metalness there. */
export const METALNESS = 0xa042;

export function writerOf(materials: Chunk[], keyframer: Chunk | undefined): Writer {
  const header = keyframer?.first(SCENE_HEADER);
  const scene = orUndefined(() => header && [header.word(), header.text()][1]);
  if (scene === 'MAXSCENE') return 'max';
  return scene === 'Blender' || materials.some((material) => material.first(METALNESS)) ? 'blender' : 'other';
}
