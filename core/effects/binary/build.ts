import { InputError, warning, type Diagnostic } from '../../diagnostic.ts';
import { readLuaData } from '../../lua/lua-data.ts';
import { kindOfLuaFile } from '../../lua/lua-kind.ts';
import { ContentTrees } from '../content-trees.ts';
import type { Choice, EffectContext } from '../effect.ts';
import type { NamedPath, PassDescription } from './description.ts';
import { pathUnderData, readBinaryEffect, writeBinaryEffect } from './layouts.ts';
import { describeLuaEffect } from './lua-effect.ts';
import { findBranches } from './platforms.ts';
import { chooseScheme, hexOf, settleStates, describeFlags } from './states.ts';

export interface BuiltEffect {
  bytes: Uint8Array;
  scheme: Choice;
  /** The byte and its meaning, for people. */
  state: string;
  /** Preprocessed, by their paths under `data/`. */
  shaders: { path: string; text: string }[];
  platform?: string;
  diagnostics: Diagnostic[];
}

/** Lua effect to binary effect. Unless the shaders are wanted too, it is only a warning when they are missing. */
export function buildEffect(source: Uint8Array, context: EffectContext, wantsShaders: boolean): BuiltEffect {
  const { file, choices } = context;
  if (readBinaryEffect(source)) throw new InputError('this effect is built already: give its Lua source', { file });
  const kind = kindOfLuaFile(source) ?? 'effect';
  if (kind !== 'effect') throw new InputError(`this is a ${kind}, not an effect`, { file });
  const diagnostics: Diagnostic[] = [];
  const description = describeLuaEffect(readLuaData(source, file), diagnostics);
  if (description.extension) {
    const own = '"passes", "target", "draws" and front culling are Drydock\'s own';
    throw new InputError(`${own}, and a binary effect cannot hold them`, description.extension);
  }
  const [pass] = description.passes;
  const [vertex, fragment] = [pass.vertex, pass.fragment].map(builtPathOf);
  const trees = new ContentTrees(context);
  let built: Pick<BuiltEffect, 'shaders' | 'platform'> = { shaders: [] };
  try {
    built = preprocessBoth(pass, trees, choices.platform, wantsShaders ? diagnostics : []);
  } catch (error) {
    if (wantsShaders || !(error instanceof InputError)) throw error;
    diagnostics.push(warning(error.message, { file, ...error.place }));
  }
  const scheme = chooseScheme(description, [...trees.sources.values()], choices.scheme);
  const { byte, flags } = settleStates(pass, scheme.taken, { file }, diagnostics);
  return {
    ...built,
    bytes: Uint8Array.from(writeBinaryEffect(byte, vertex, fragment).bytes),
    scheme,
    state: `${hexOf(byte)} (${describeFlags(flags)})`,
    diagnostics,
  };
}

function builtPathOf({ path, place }: NamedPath): string {
  const built = pathUnderData(path);
  if (/^\/|[:\p{Cc}]|(^|\/)\.\.(\/|$)/u.test(built))
    throw new InputError(`"${path}" cannot lie under data/: write it from the content folder down`, place);
  return built;
}

/** OpenGL comes first, since its build of a shader is just this text. */
function preprocessBoth(
  pass: PassDescription,
  trees: ContentTrees,
  wanted: string | undefined,
  diagnostics: Diagnostic[],
): Pick<BuiltEffect, 'shaders' | 'platform'> {
  const found = [...findBranches([pass], trees, ['gl', 'd3d'])].find(([name]) => name === (wanted ?? name));
  if (!found) throw new InputError(`the shaders have no ${wanted} branch`, pass.vertex.place);
  const [platform, [branches]] = found;
  diagnostics.push(...branches.flatMap((branch) => branch.diagnostics));
  const paths = [pass.vertex, pass.fragment].map(builtPathOf);
  return { platform, shaders: branches.map(({ preprocessed }, stage) => ({ path: paths[stage], text: preprocessed })) };
}
