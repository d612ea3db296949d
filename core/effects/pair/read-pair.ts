import { InputError } from '../../diagnostic.ts';
import { basename, dirname, join } from '../../files/paths.ts';
import { compileProgram } from '../../shaders/compile.ts';
import type { StageRequest } from '../../shaders/compile-request.ts';
import { OPENGL } from '../../shaders/conventions.ts';
import { preprocess } from '../../shaders/preprocess.ts';
import { toText, type Token } from '../../shaders/preprocessor/tokens.ts';
import { Problems } from '../../shaders/problems.ts';
import type { SourceText, StageName } from '../../shaders/program.ts';
import { parse } from '../../shaders/syntax/parse.ts';
import { NameBinder } from '../bind-by-name.ts';
import { ContentTrees } from '../content-trees.ts';
import { OPAQUE, type Effect, type EffectContext, type EffectFile } from '../effect.ts';
import { isCompiledShader, languageOf, notShaderText } from '../shader-text.ts';
import { otherStage } from '../stage-words.ts';
import { partnerNames, stageNamed } from './stage-names.ts';

/** What three.js declares for a ShaderMaterial, and its authors therefore do not. */
const THREE_DECLARATIONS: [name: string, declaration: string][] = [
  ['modelMatrix', 'uniform mat4'],
  ['modelViewMatrix', 'uniform mat4'],
  ['projectionMatrix', 'uniform mat4'],
  ['viewMatrix', 'uniform mat4'],
  ['normalMatrix', 'uniform mat3'],
  ['cameraPosition', 'uniform vec3'],
  ['position', 'attribute vec3'],
  ['normal', 'attribute vec3'],
  ['uv', 'attribute vec2'],
];

/** Reads a vertex or a fragment shader, with its partner from the same folder. */
export function readShaderPair(bytes: Uint8Array, context: EffectContext): EffectFile {
  const { file } = context;
  const trees = new ContentTrees(context);
  const [stage, own] = [stageNamed(basename(file)), trees.readShader(file)];
  if (isCompiledShader(bytes))
    throw new InputError('this is a compiled Direct3D shader (DXBC): open its source', { file });
  if (!stage) throw new InputError('its name does not tell whether this is a vertex or a fragment shader', { file });
  if (!own) throw new InputError(notShaderText(basename(file)), { file });
  const partner = findPartner(stage, context, trees);
  const sources = stage === 'vertex' ? [own, partner] : [partner, own];
  const tokens = sources.map((source) => preprocess(source, { include: trees.include }));
  const codes = tokens.map(toText);
  const language = codes.some((code) => languageOf(code) === 'hlsl') ? 'hlsl' : 'glsl';
  const conventions = language === 'hlsl' ? { ...OPENGL, hasZeroToOneDepth: true, hasVDown: true } : OPENGL;
  const [vertex, fragment] = sources.map((source, index): StageRequest =>
    language === 'hlsl'
      ? { source, language, entry: entryOf(tokens[index], source.file) }
      : { source: withThreeDeclarations(source, codes[index], index === 0), language },
  );

  const { program, diagnostics } = compileProgram({ vertex, fragment, conventions, include: trees.include });
  if (!program) return { effects: [], diagnostics };
  const binder = new NameBinder();
  const pass = { name: '0', program: binder.bind(program), state: OPAQUE, draws: 'model' } as const;
  const effect: Effect = {
    name: basename(file).replace(/(?<=.)\..*/, ''),
    dialect: `${language.toUpperCase()} pair`,
    conventions,
    techniques: [{ name: 'main', passes: [pass] }],
    parameters: binder.parameters,
    targets: [],
    choices: [],
    sources: [...trees.sources.values()],
  };
  return { effects: [effect], diagnostics };
}

/** By name, or else the folder's only shader of the other stage. */
function findPartner(stage: StageName, { file, files }: EffectContext, trees: ContentTrees): SourceText {
  const [folder, other] = [dirname(file), otherStage(stage)];
  const names = files.list(folder).flatMap(({ name, isFolder }) => (isFolder ? [] : [name]));
  const wanted = partnerNames(basename(file), stage);
  const named = wanted.flatMap((each) => names.filter((name) => name.toLowerCase() === each));
  const others = names.filter((name) => stageNamed(name) === other);
  for (const name of [...named, ...(others.length === 1 ? others : [])]) {
    const [found] = trees.find(name, file, false);
    const source = found === join(folder, name) && trees.readShader(found);
    if (source) return source;
  }
  throw new InputError(`there is no ${other} shader beside it, such as ${wanted[0]}`, { file });
}

/** `main`, or else the last function, since helpers come before their callers. */
function entryOf(tokens: Token[], file: string): string {
  const declarations = parse(tokens, file, 'hlsl', new Problems());
  const names = declarations.flatMap((each) => (each.kind === 'function' && each.body ? each.token.text : []));
  return names.includes('main') ? 'main' : (names.at(-1) ?? 'main');
}

/** `#line` keeps the author's numbering. */
function withThreeDeclarations(source: SourceText, code: string, isVertex: boolean): SourceText {
  const missing = THREE_DECLARATIONS.filter(([name, declaration]) => {
    const firstUse = new RegExp(String.raw`(?<![.\w])((?:[biu]?vec|mat)\d\s+(?:\w+\s*,\s*)*|float\s+)?${name}\b`).exec(
      code,
    );
    return firstUse && !firstUse[1] && (isVertex || declaration.startsWith('uniform'));
  });
  if (missing.length === 0 || code.startsWith('#version')) return source;
  const declarations = missing.map(([name, declaration]) => `${declaration} ${name};`).join(' ');
  return { ...source, text: `${declarations}\n#line 1\n${source.text}` };
}
