import { InputError } from '../diagnostic.ts';
import type { FileSource } from '../files/file-source.ts';
import { LIMITS } from '../limits.ts';
import type { EffectContext, EffectFile, EffectReader } from './effect.ts';

export interface Dialect {
  /** Lower case. One may have a dot in it. */
  extensions: string[];
  /** For extensions that other files share, and for files with any other extension: whether the content is this. */
  fits?: (bytes: Uint8Array, path: string) => Promise<boolean>;
  /** Loaded on demand, so that a command pays only for the dialect in hand. */
  reader: () => Promise<EffectReader>;
}

const DIALECTS: Dialect[] = [
  {
    extensions: ['agal'],
    fits: async (bytes, path) =>
      hasExtension(path, ['agal']) || (await import('./agal/recognise.ts')).looksLikeAgal(bytes),
    reader: async () => (await import('./agal/read-agal.ts')).readAgal,
  },
  {
    extensions: ['as'],
    fits: async (bytes, path) => hasExtension(path, ['as']) && (await import('./agal/recognise.ts')).holdsAgal(bytes),
    reader: async () => (await import('./agal/actionscript/read-actionscript.ts')).readActionScript,
  },
  {
    extensions: ['material', 'program'],
    fits: async (bytes) => (await import('./ogre/recognise.ts')).isOgreScript(bytes),
    reader: async () => (await import('./ogre/read-script.ts')).readOgreScript,
  },
  {
    extensions: 'effect beffect bef efx fxt tef txteffect bineffect lua material mat txtmaterial'.split(' '),
    fits: async (bytes) => (await import('./binary/recognise.ts')).isCourseEffect(bytes),
    reader: async () => (await import('./binary/read-effect.ts')).readCourseEffect,
  },
  {
    extensions: 'vert frag vs fs vsh fsh vert.glsl frag.glsl vs.glsl fs.glsl vs.hlsl ps.hlsl'.split(' '),
    fits: async (bytes, path) => (await import('./pair/stage-names.ts')).isStageFile(bytes, path),
    reader: async () => (await import('./pair/read-pair.ts')).readShaderPair,
  },
  {
    extensions: ['fx', 'cgfx', 'hlsl', 'cg'],
    fits: async (bytes, path) =>
      hasExtension(path, ['fx', 'cgfx'])
        ? !(await import('./binary/recognise.ts')).isCourseEffect(bytes)
        : (await import('./fx/recognise.ts')).looksLikeFx(bytes, path),
    reader: async () => (await import('./fx/read-fx.ts')).readFx,
  },
];

export const EFFECT_EXTENSIONS = DIALECTS.flatMap(({ extensions }) => extensions);

const hasExtension = (path: string, extensions: string[]): boolean =>
  extensions.some((extension) => path.toLowerCase().endsWith(`.${extension}`));

export const hasEffectExtension = (path: string): boolean => hasExtension(path, EFFECT_EXTENSIONS);

/** Those that claim the extension are asked first. */
export async function findDialect(path: string, files: FileSource): Promise<Dialect | undefined> {
  const claimants = DIALECTS.filter(({ extensions }) => hasExtension(path, extensions));
  const bytes = files.read(path, LIMITS.textBytes);
  for (const dialect of new Set([...claimants, ...DIALECTS])) {
    if (await (dialect.fits?.(bytes, path) ?? claimants.includes(dialect))) return dialect;
  }
  return undefined;
}

/** A file that fits no dialect goes to the one that claims its extension, which says what is wrong with it. */
export async function readEffects(context: EffectContext): Promise<EffectFile> {
  const { file, files } = context;
  const dialect = (await findDialect(file, files)) ?? DIALECTS.find(({ extensions }) => hasExtension(file, extensions));
  if (!dialect) throw new InputError('this is not a kind of effect that Drydock reads', { file });
  return (await dialect.reader())(files.read(file, LIMITS.textBytes), context);
}
