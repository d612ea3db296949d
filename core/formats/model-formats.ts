import type { ModelReader, PieceReader } from './reader.ts';
import { LIMITS, type Limit } from '../limits.ts';
import type { Slot } from '../model/material.ts';

/** Loaded on demand, so that a command pays only for the format in hand. */
type Reader = { loadReader: () => Promise<ModelReader> } | { loadPieceReader: () => Promise<PieceReader> };

type FormatRules = Reader & {
  limit: Limit;
  /**
   * For a finished format, whose files say exactly which maps the engine gets: the only slots that may
   * still be filled from the folder.
   */
  guessedSlots?: readonly Slot[];
  /** Its GLB is made by amending the file itself. */
  isGltf?: boolean;
};

const { textBytes: TEXT, binaryBytes: BINARY, luaBytes: LUA } = LIMITS;

const loadGltf = async (): Promise<ModelReader> => (await import('./gltf/read-gltf.ts')).readGltf;
const loadOgre = async (): Promise<ModelReader> => (await import('./ogre/read-ogre.ts')).readOgre;

/** By extension. A new format needs a folder with its reader, and a row here. */
const FORMATS = {
  ase: { limit: TEXT, loadPieceReader: async () => (await import('./ase/read-ase.ts')).readAse },
  obj: { limit: TEXT, loadPieceReader: async () => (await import('./obj/read-obj.ts')).readObj },
  bin: {
    limit: BINARY,
    loadReader: async () => (await import('./bin/read-bin.ts')).readBin,
    guessedSlots: [],
  },
  gltf: { limit: TEXT, loadReader: loadGltf, guessedSlots: ['misc'], isGltf: true },
  glb: { limit: BINARY, loadReader: loadGltf, guessedSlots: ['misc'], isGltf: true },
  mesh: { limit: BINARY, loadReader: loadOgre },
  'mesh.xml': { limit: TEXT, loadReader: loadOgre },
  fbx: { limit: BINARY, loadReader: async () => (await import('./fbx/read-fbx.ts')).readFbx },
  dae: { limit: TEXT, loadReader: async () => (await import('./collada/read-collada.ts')).readCollada },
  '3ds': { limit: BINARY, loadReader: async () => (await import('./3ds/read-3ds.ts')).read3ds },
  stl: { limit: BINARY, loadReader: async () => (await import('./stl/read-stl.ts')).readStl },
  ply: { limit: BINARY, loadReader: async () => (await import('./ply/read-ply.ts')).readPly },
  lua: {
    limit: LUA,
    loadReader: async () => (await import('./lua-mesh/read-lua-mesh.ts')).readLuaMesh,
  },
  bmesh: {
    limit: BINARY,
    loadReader: async () => (await import('./lua-mesh/read-binary-mesh.ts')).readBinaryMesh,
  },
} satisfies Record<string, FormatRules>;

type FormatName = keyof typeof FORMATS;

export type ModelFormat = FormatRules & { name: FormatName };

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
