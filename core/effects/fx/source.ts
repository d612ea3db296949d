import { InputError } from '../../diagnostic.ts';
import { extensionOf } from '../../files/paths.ts';
import { preprocess } from '../../shaders/preprocess.ts';
import type { Token } from '../../shaders/preprocessor/tokens.ts';
import type { Problems } from '../../shaders/problems.ts';
import type { SourceText } from '../../shaders/program.ts';
import type { DeclarationSyntax, FunctionSyntax, VariableSyntax } from '../../shaders/syntax/tree.ts';
import { decodeText } from '../../text/text-file.ts';
import type { ContentTrees } from '../content-trees.ts';
import { ownSection, sectionIn } from './sections.ts';
import { parseEffect, type EffectSyntax, type StateSyntax, type TechniqueSyntax } from './syntax.ts';

/** The first bytes of what `fxc` and XNA's content pipeline write. */
const COMPILED = ['\x01\x09\xff\xfe', '\xcf\x0b\xf0\xbc', 'DXBC', 'XNB', 'MGFX'];
/** A sentence starts with a capital, and seldom ends as a statement does. */
const CODE_LINE =
  /^\s*(\/[/*]|#|(technique|struct|extern|uniform|static|const|texture|sampler|float|half)\w*\s)|[;{]\s*$/;
/** No code has so many bare words in a row. */
const SENTENCE = /(?: [a-z]{1,20}){10}/;

/** Preprocesses and parses a file. Undefined if the preprocessor failed, since all else would be its echo. */
export function readSource(
  bytes: Uint8Array,
  file: string,
  trees: ContentTrees,
  problems: Problems,
): (EffectSyntax & { tokens: Token[] }) | undefined {
  if (COMPILED.some((start) => String.fromCharCode(...bytes.subarray(0, 4)).startsWith(start)))
    throw new InputError('this is a compiled effect: open its source', { file });
  const source = { file, text: decodeText(bytes) };
  if (source.text.includes('\0'))
    throw new InputError('this is not the text of an effect: it holds a NUL character', { file });
  trees.sources.set(file, source);

  const sections = new Set<string>();
  const include = (name: string, from: string): SourceText | undefined => {
    const found = trees.include(name, from);
    if (found || !/^\w+$/.test(name)) return found;
    const section = sectionIn(trees.include('default.fx', file), name) ?? ownSection(name);
    if (!section) return undefined;
    sections.add(section.file);
    if (!trees.sources.has(section.file)) trees.sources.set(section.file, section);
    return section;
  };
  const tokens = preprocess(withoutProse(source, problems), { include }, problems);
  if (problems.hasErrors) return undefined;

  const effect = parseEffect(tokens, file, problems);
  const declarations = withoutRepeats(effect.declarations, sections);
  const drawn = effect.techniques.filter(({ passes }) => passes.length > 0);
  // Beside those for Direct3D 9, a `technique10` is the same thing again.
  const older = drawn.filter(({ token }) => !/1\d$/.test(token.text));
  const techniques = older.length > 0 ? older : drawn;
  if (techniques.length === 0 && !problems.hasErrors) techniques.push(impliedTechnique(declarations, file));
  return { ...effect, declarations, techniques, tokens };
}

/** A listing that is saved from a web page often has the page's text above it. */
function withoutProse({ file, text }: SourceText, problems: Problems): SourceText {
  const lines = text.split(/\r\n?|\n/);
  const start = lines.findIndex((line) => CODE_LINE.test(line));
  const prose = extensionOf(file) === 'txt' ? /\S/ : SENTENCE;
  if (!lines.slice(0, Math.max(start, 0)).some((line) => prose.test(line))) return { file, text };
  problems.warn(`the code starts on line ${start + 1}, and the text above it is skipped`, { file, line: 1 });
  return { file, text: '\n'.repeat(start) + lines.slice(start).join('\n') };
}

/** An author may declare again what a section declares, and then that one counts. */
function withoutRepeats(declarations: DeclarationSyntax[], sections: Set<string>): DeclarationSyntax[] {
  const keyOf = (syntax: DeclarationSyntax): string =>
    syntax.token.text + (syntax.kind === 'function' ? syntax.parameters.map(({ type }) => type.token.text).join() : '');
  const isShared = ({ token }: DeclarationSyntax): boolean => sections.has(token.file);
  const taken = new Set(declarations.filter((syntax) => !isShared(syntax)).map(keyOf));
  return declarations.filter((syntax) => !isShared(syntax) || (!taken.has(keyOf(syntax)) && taken.add(keyOf(syntax))));
}

/** A snippet's shaders are the last functions that give a position and a colour. */
function impliedTechnique(declarations: DeclarationSyntax[], file: string): TechniqueSyntax {
  const structs = new Map(declarations.flatMap((each) => (each.kind === 'struct' ? [[each.token.text, each]] : [])));
  const semanticsOf = (variable: VariableSyntax): (string | undefined)[] =>
    (structs.get(variable.type.token.text)?.members ?? [variable]).map(({ semantic }) => semantic);
  const gives = ({ result, parameters }: FunctionSyntax, wanted: RegExp): boolean =>
    [result, ...parameters.filter(({ qualifiers: { words } }) => words.has('out') || words.has('inout'))]
      .flatMap(semanticsOf)
      .some((semantic) => wanted.test(semantic ?? ''));
  const functions = declarations.filter((each) => each.kind === 'function').filter(({ body }) => body);
  const isVertex = (each: FunctionSyntax): boolean => gives(each, /^((SV_)?POSITION|HPOS)0?$/);
  const entries = {
    vertexshader: functions.findLast(isVertex),
    pixelshader: functions.findLast((each) => !isVertex(each) && gives(each, /^(COLOR|SV_TARGET)0?$/)),
  };
  const states = Object.entries(entries).flatMap(([name, entry]): StateSyntax[] =>
    entry ? [{ token: entry.token, name, index: 0, value: { kind: 'compile', token: entry.token, given: [] } }] : [],
  );
  if (states.length === 0)
    throw new InputError('there is no technique, and no function that gives a POSITION or a COLOR', { file });
  const [{ token }] = states;
  return { token, name: 'main', passes: [{ token, name: '0', states }] };
}
