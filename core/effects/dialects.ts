import { InputError } from '../diagnostic.ts';
import type { FileSource } from '../files/file-source.ts';
import type { EffectContext, EffectFile, EffectReader } from './effect.ts';
import { EFFECT_LIMITS } from './limits.ts';
import { forListing } from './problems.ts';

/** A file uses only those of later layers. */
export const LAYERS = { material: 0, effect: 1, programs: 2, shader: 3, unknown: 4 };

/** Its code is loaded on demand, so that a command pays only for the dialect in hand. */
export interface Dialect {
  /** Lower case. One may have a dot in it. */
  extensions: string[];
  /** Tells whether a file is in this dialect. Extensions are shared, and an effect may have any. */
  recogniser: () => Promise<(bytes: Uint8Array, path: string) => boolean>;
  reader: () => Promise<EffectReader>;
  /** Of a file that it has recognised. Without this, that is an effect. */
  layerOf?: (path: string, files: FileSource) => number | Promise<number>;
}

/** A new dialect is a folder beside this file, and a row here. */
const DIALECTS: Dialect[] = [
  {
    extensions: ['agal'],
    recogniser: async () => (await import('./agal/recognise.ts')).isAgal,
    reader: async () => (await import('./agal/read-agal.ts')).readAgal,
  },
  {
    extensions: ['as'],
    recogniser: async () => (await import('./agal/recognise.ts')).isActionScriptWithAgal,
    reader: async () => (await import('./agal/actionscript/read-actionscript.ts')).readActionScript,
  },
  {
    extensions: ['material', 'program'],
    recogniser: async () => (await import('./ogre/recognise.ts')).isOgreScript,
    reader: async () => (await import('./ogre/read-script.ts')).readOgreScript,
    layerOf: (path) => (/\.program$/i.test(path) ? LAYERS.programs : LAYERS.material),
  },
  {
    extensions: 'effect beffect bef efx fxt tef txteffect bineffect lua material mat txtmaterial'.split(' '),
    recogniser: async () => (await import('./binary/recognise.ts')).isLuaOrBinaryEffect,
    reader: async () => (await import('./binary/read-effect.ts')).readLuaOrBinaryEffect,
    async layerOf(path, files) {
      const kind = (await import('../lua/lua-kind.ts')).kindOfLuaFile(files.read(path, EFFECT_LIMITS.fileBytes));
      return kind === 'material' ? LAYERS.material : LAYERS.effect;
    },
  },
  {
    extensions: 'vert frag vs fs vsh fsh vert.glsl frag.glsl vs.glsl fs.glsl vs.hlsl ps.hlsl'.split(' '),
    recogniser: async () => (await import('./pair/stage-names.ts')).isStageFile,
    reader: async () => (await import('./pair/read-pair.ts')).readShaderPair,
    layerOf: () => LAYERS.shader,
  },
  {
    extensions: ['fx', 'cgfx', 'hlsl', 'cg'],
    recogniser: async () => (await import('./fx/recognise.ts')).isFx,
    reader: async () => (await import('./fx/read-fx.ts')).readFx,
    layerOf: (path) => (/\.(hlsl|cg)$/i.test(path) ? LAYERS.shader : LAYERS.effect),
  },
];

const claimantsOf = (path: string): Dialect[] =>
  DIALECTS.filter(({ extensions }) => extensions.some((extension) => path.toLowerCase().endsWith(`.${extension}`)));

export const hasEffectExtension = (path: string): boolean => claimantsOf(path).length > 0;

/** Those that claim the extension are asked first. */
export async function findDialect(path: string, files: FileSource): Promise<Dialect | undefined> {
  const bytes = files.read(path, EFFECT_LIMITS.fileBytes);
  for (const dialect of new Set([...claimantsOf(path), ...DIALECTS]))
    if ((await dialect.recogniser())(bytes, path)) return dialect;
  return undefined;
}

/** A file that fits no dialect goes to the one that claims its extension, which says what is wrong with it. */
export async function readEffects(context: EffectContext): Promise<EffectFile> {
  const { file, files } = context;
  const dialect = (await findDialect(file, files)) ?? claimantsOf(file).at(0);
  if (!dialect) throw new InputError('this is not a kind of effect that Drydock reads', { file });
  const read = (await dialect.reader())(files.read(file, EFFECT_LIMITS.fileBytes), context);
  return { ...read, diagnostics: forListing(read.diagnostics, file) };
}
