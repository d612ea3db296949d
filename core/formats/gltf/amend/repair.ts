// What Khronos's validator rejects, though a reader can tell what was meant. What cannot be told was refused on reading.
import type { Gltf } from '../gltf.ts';
import { repairClips } from './repair-clips.ts';
import { repairJson } from './repair-json.ts';
import { repairNodes } from './repair-nodes.ts';
import { repairPrimitives } from './repair-primitives.ts';
import { repairSkins } from './repair-skins.ts';
import { repairStorage } from './repair-storage.ts';
import { repairTangentSpaces } from './repair-tangent-spaces.ts';

/** Gives each kind of fault that was found, as a phrase that follows "it had". */
export function repair(gltf: Gltf): string[] {
  const faults = new Set<string>();
  for (const step of [
    repairTangentSpaces,
    repairPrimitives,
    repairSkins,
    repairClips,
    repairNodes,
    repairStorage,
    repairJson,
  ])
    step(gltf, (fault) => void faults.add(fault));
  return [...faults];
}
