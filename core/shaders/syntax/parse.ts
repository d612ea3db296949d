import type { Token } from '../preprocessor/tokens.ts';
import type { Problems } from '../problems.ts';
import { Cursor } from './cursor.ts';
import { parseBindings, parseDeclaration, parseInterfaceBlock, skipAttributes } from './declarations.ts';
import { parseBlock } from './statements.ts';
import type { DeclarationSyntax, Language } from './tree.ts';

/** Techniques and compiled shaders are an effect's business, and say nothing about the code. */
function skipEffectSyntax(cursor: Cursor): boolean {
  const { text } = cursor.peek();
  if (/^technique(?:9|10|11)?$/i.test(text)) {
    cursor.take();
    if (cursor.atName()) cursor.take();
    parseBindings(cursor, {});
    cursor.skipGroup('{', '}');
    return true;
  }
  if (!/^(?:vertex|pixel|geometry)shader$/i.test(text) || cursor.atType()) return false;
  while (!cursor.accept(';'))
    if (cursor.at('{')) cursor.skipGroup('{', '}');
    else cursor.take();
  return true;
}

export function parseTopLevel(cursor: Cursor): DeclarationSyntax[] {
  if (cursor.language === 'glsl') return parseDeclaration(cursor, parseBlock);
  skipAttributes(cursor);
  if (cursor.at('cbuffer', 1)) cursor.accept('shared');
  if (cursor.accept('cbuffer') || cursor.accept('tbuffer'))
    return parseInterfaceBlock(cursor, { words: new Set(), layout: new Map() });
  return skipEffectSyntax(cursor) ? [] : parseDeclaration(cursor, parseBlock);
}

/** Everything is written as `highp`, so these statements say nothing. */
function withoutPrecision(tokens: Token[]): Token[] {
  const startsOne = (index: number): boolean => tokens[index]?.text === 'precision' && tokens[index + 3]?.text === ';';
  return tokens.filter((_, index) => !startsOne(index) && !startsOne(index - 1) && !startsOne(index - 2));
}

export function parse(tokens: Token[], file: string, language: Language, problems: Problems): DeclarationSyntax[] {
  const cursor = new Cursor(language === 'glsl' ? withoutPrecision(tokens) : tokens, file, language, problems);
  const declarations: DeclarationSyntax[][] = [];
  while (!cursor.isDone) declarations.push(cursor.recovering(() => parseTopLevel(cursor)));
  return declarations.flat();
}
