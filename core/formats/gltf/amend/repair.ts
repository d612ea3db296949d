// What Khronos's validator rejects, though a reader can tell what was meant. What cannot be told was refused on reading.
import type { Gltf } from '../gltf.ts';
import { repairClips } from './repair-clips.ts';
import { repairEmptyMeshes } from './repair-empty-meshes.ts';
import { repairJson } from './repair-json.ts';
import { repairNodes } from './repair-nodes.ts';
import { repairPrimitives } from './repair-primitives.ts';
import { repairSkins } from './repair-skins.ts';
import { repairStorage } from './repair-storage.ts';
import { repairStructure } from './repair-structure.ts';
import { repairTangentSpaces } from './repair-tangent-spaces.ts';
import { repairVariants } from './repair-variants.ts';

const STEPS = [
  repairEmptyMeshes,
  repairStructure,
  repairVariants,
  repairTangentSpaces,
  repairPrimitives,
  repairSkins,
  repairClips,
  repairNodes,
  repairStorage,
  repairJson,
];

/**
 * Gives each kind of fault that was found, as a phrase that follows "it had". A file is not understood if it requires
 * an unknown extension, which may bend the rules for its data.
 */
export function repair(gltf: Gltf, { isUnderstood = true } = {}): string[] {
  const faults = new Set<string>();
  for (const step of isUnderstood ? STEPS : [repairStructure]) step(gltf, (fault) => void faults.add(fault));
  return [...faults];
}
