import { hasErrors, InputError, type Diagnostic } from '../../diagnostic.ts';
import { OPENGL, type Conventions } from '../../shaders/conventions.ts';
import { preprocessToText } from '../../shaders/preprocess.ts';
import type { SourceText } from '../../shaders/program.ts';
import type { Language } from '../../shaders/syntax/tree.ts';
import type { ContentTrees } from '../content-trees.ts';
import { hasShaderExtension, isCompiledShader, languageOf, notShaderText } from '../shader-text.ts';
import type { NamedPath, PassDescription } from './description.ts';

export type Platform = 'd3d' | 'gl';

/** EAE6320's world is right-handed on both. Some authors drop its name from the macros. */
export const PLATFORMS: Record<
  Platform,
  { language: Language; defines: Record<string, string>; conventions: Conventions }
> = {
  d3d: {
    language: 'hlsl',
    defines: { EAE6320_PLATFORM_D3D: '1', PLATFORM_D3D: '1' },
    conventions: { hasZeroToOneDepth: true, hasVDown: true, isLeftHanded: false },
  },
  gl: { language: 'glsl', defines: { EAE6320_PLATFORM_GL: '1', PLATFORM_GL: '1' }, conventions: OPENGL },
};

/** One shader, for one platform. */
export interface Branch {
  source: SourceText;
  preprocessed: string;
  diagnostics: Diagnostic[];
  /** How many files nearer to the effect were passed over. */
  detours: number;
}

export type Branches = [vertex: Branch, fragment: Branch][];

/**
 * The platforms for which every pass has both shaders: those with the nearest files first, and else as in `order`.
 * A branch that is there but broken counts, so that its errors are never hidden by the other.
 */
export function findBranches(
  passes: PassDescription[],
  trees: ContentTrees,
  order: Platform[],
): Map<Platform, Branches> {
  const found = order.flatMap((platform): [Platform, Branches][] => {
    const pairs = passes.map(({ vertex, fragment }) =>
      [vertex, fragment].map((path) => findBranch(path, platform, trees)),
    );
    return pairs.flat().includes(undefined) ? [] : [[platform, pairs as Branches]];
  });
  if (found.length === 0)
    throw new InputError('neither platform has a "main" in each of these shaders', passes[0].vertex.place);
  const detoursOf = ([, branches]: [Platform, Branches]): number =>
    Math.max(...branches.flat().map((branch) => branch.detours));
  return new Map(found.sort((a, b) => detoursOf(a) - detoursOf(b)));
}

function findBranch({ path, place }: NamedPath, platform: Platform, trees: ContentTrees): Branch | undefined {
  const { language, defines } = PLATFORMS[platform];
  let [detours, hasText] = [0, false];
  let fault: string | undefined;
  for (const file of trees.find(path, place.file)) {
    const source = trees.readShader(file);
    if (!source) {
      if (isCompiledShader(trees.shaders.bytesOf(file)))
        fault = `"${path}" is a compiled Direct3D shader (DXBC), and its source was not found; --root can name the project's folder`;
      else if (hasShaderExtension(file)) fault ??= notShaderText(path);
      continue;
    }
    const { text, diagnostics } = preprocessToText(source, { defines, include: trees.include });
    const isThere = /\bmain\s*\(/.test(text) && languageOf(text) === language;
    if (isThere || hasErrors(diagnostics)) return { source, preprocessed: text, diagnostics, detours };
    // What an OpenGL build leaves under data/ has one branch, and its source may have the other.
    if (!/\/data\//i.test(file) || /#\s*(if|include)/.test(source.text)) return undefined;
    [detours, hasText] = [detours + 1, true];
  }
  if (hasText) return undefined;
  const missing = `the shader "${path}" was not found; --root can name the folder that holds Engine/Content`;
  throw new InputError(fault ?? missing, place);
}
