import { LIMITS, type Limit } from '../limits.ts';
import type { Slot } from '../model/material.ts';
import type { ModelReader } from './reader.ts';

interface FormatRules {
  limit: Limit;
  /**
   * For a finished format, whose files say exactly which maps and tangents the engine gets: the only slots that may
   * still be filled from the folder.
   */
  guessedSlots?: readonly Slot[];
}

/** By extension. The readers are kept apart, so that the page can import this. */
const FORMATS = {
  ase: { limit: LIMITS.textBytes },
  obj: { limit: LIMITS.textBytes },
  bin: { limit: LIMITS.binaryBytes, guessedSlots: [] },
  gltf: { limit: LIMITS.textBytes, guessedSlots: ['misc'] },
  glb: { limit: LIMITS.binaryBytes, guessedSlots: ['misc'] },
  mesh: { limit: LIMITS.binaryBytes },
  'mesh.xml': { limit: LIMITS.textBytes },
  fbx: { limit: LIMITS.binaryBytes },
  dae: { limit: LIMITS.textBytes },
  '3ds': { limit: LIMITS.binaryBytes },
  stl: { limit: LIMITS.binaryBytes },
  ply: { limit: LIMITS.binaryBytes },
  lua: { limit: LIMITS.luaBytes },
  bmesh: { limit: LIMITS.binaryBytes },
} satisfies Record<string, FormatRules>;

type FormatName = keyof typeof FORMATS;

export type ModelFormat = FormatRules & { name: FormatName };

export type ModelReaders = Record<FormatName, () => Promise<ModelReader>>;

export const MODEL_EXTENSIONS = Object.keys(FORMATS) as FormatName[];

/** An extension may have a dot in it. */
export function modelFormatOf(path: string): ModelFormat | undefined {
  const folded = path.toLowerCase();
  const name = MODEL_EXTENSIONS.find((extension) => folded.endsWith(`.${extension}`));
  return name && formatNamed(name);
}

export function formatNamed(name: FormatName): ModelFormat {
  return { name, ...FORMATS[name] };
}
