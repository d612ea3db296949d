import { extensionOf } from '../files/paths.ts';
import { LIMITS, type Limit } from '../limits.ts';
import type { ModelReader } from './reader.ts';

export interface ModelFormat {
  /** Also its extension. */
  name: string;
  limit: Limit;
  /** Loaded on demand, so that a command pays only for the format in hand. */
  reader: () => Promise<ModelReader>;
  /** The file says exactly which maps and tangents the engine gets, so none are guessed or made again. */
  isFinished?: boolean;
}

export const MODEL_FORMATS: readonly ModelFormat[] = [
  { name: 'ase', limit: LIMITS.textBytes, reader: async () => (await import('./ase/read-ase.ts')).readAse },
  { name: 'obj', limit: LIMITS.textBytes, reader: async () => (await import('./obj/read-obj.ts')).readObj },
  {
    name: 'bin',
    limit: LIMITS.binaryBytes,
    reader: async () => (await import('./bin/read-bin.ts')).readBin,
    isFinished: true,
  },
];

export const MODEL_EXTENSIONS = MODEL_FORMATS.map((format) => format.name);

export function modelFormatOf(path: string): ModelFormat | undefined {
  return MODEL_FORMATS.find((format) => format.name === extensionOf(path));
}
