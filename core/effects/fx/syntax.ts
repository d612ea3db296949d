import { errorOf, InputError } from '../../diagnostic.ts';
import { LIMITS } from '../../limits.ts';
import { errorAt, placeOf, spell, type Token } from '../../shaders/preprocessor/tokens.ts';
import type { Problems } from '../../shaders/problems.ts';
import { stopRunaway } from '../../shaders/runaway.ts';
import { Cursor } from '../../shaders/syntax/cursor.ts';
import { parseBindings } from '../../shaders/syntax/declarations.ts';
import { parseAssignment, parseLengths } from '../../shaders/syntax/expressions.ts';
import { parseTopLevel } from '../../shaders/syntax/parse.ts';
import type { DeclarationSyntax, ExpressionSyntax, VariableSyntax } from '../../shaders/syntax/tree.ts';
import { didYouMean } from '../../suggest.ts';
import { EFFECT_LIMITS } from '../limits.ts';

export type AssemblySyntax = { kind: 'asm'; token: Token; text: string };
export type ShaderSyntax = { kind: 'compile'; token: Token; given: ExpressionSyntax[] } | AssemblySyntax;

export interface StateSyntax {
  token: Token;
  /** Lower case. */
  name: string;
  index: number;
  value: ExpressionSyntax | ShaderSyntax;
}

interface Block {
  token: Token;
  name: string;
  annotations?: VariableSyntax[];
}

export interface PassSyntax extends Block {
  states: StateSyntax[];
}

export interface TechniqueSyntax extends Block {
  passes: PassSyntax[];
}

export interface EffectSyntax {
  declarations: DeclarationSyntax[];
  techniques: TechniqueSyntax[];
  /** `VertexShader` and `PixelShader` variables, each as an array. */
  shaders: Map<string, StateSyntax['value'][]>;
}

/** Direct3D 10 sets a shader with a call, and CgFX has its own names for the stages. */
const STATE_SYNONYMS = new Map([
  ['setvertexshader', 'vertexshader'],
  ['setpixelshader', 'pixelshader'],
  ['vertexprogram', 'vertexshader'],
  ['fragmentprogram', 'pixelshader'],
]);

const atWord = (cursor: Cursor, word: RegExp): boolean => word.test(cursor.peek().text);

/** The text keeps its lines, counted from the line of the opening brace. */
function parseAssembly(cursor: Cursor): ShaderSyntax {
  const token = cursor.peek();
  cursor.expect('{');
  let [text, line] = ['', token.line];
  while (!cursor.accept('}')) {
    const next = cursor.take();
    const breaks = Math.max(Number(next.gap === '\n'), next.file === token.file ? next.line - line : 0);
    stopRunaway(LIMITS.assemblyLength, text.length + breaks, token);
    text += (breaks > 0 ? '\n'.repeat(breaks) : next.gap) + next.text;
    line += breaks;
  }
  return { kind: 'asm', token, text };
}

/** What follows the profile, which changes nothing here. */
function parseCall(cursor: Cursor): ShaderSyntax {
  while (cursor.peek().kind === 'string') cursor.take();
  const token = cursor.name('the name of a function');
  cursor.expect('(');
  return { kind: 'compile', token, given: cursor.list(')', () => parseAssignment(cursor)) };
}

function parseValue(cursor: Cursor): StateSyntax['value'] {
  // Direct3D 8 declared the vertex streams first.
  if (atWord(cursor, /^decl$/i) && cursor.at('{', 1)) cursor.skipGroup('{', '}');
  if (atWord(cursor, /^asm$/i) && cursor.take()) return parseAssembly(cursor);
  if (cursor.accept('compile') && cursor.name('a profile')) return parseCall(cursor);
  if (cursor.accept('CompileShader')) {
    cursor.expect('(');
    cursor.name('a profile');
    cursor.expect(',');
    const shader = parseCall(cursor);
    cursor.expect(')');
    return shader;
  }
  if (!cursor.accept('<')) return parseAssignment(cursor);
  const inside: Token[] = [];
  while (!cursor.at('>') && !cursor.at(';')) inside.push(cursor.take());
  cursor.expect('>');
  return parseAssignment(new Cursor(inside, cursor.peek(-1).file, 'hlsl', cursor.problems));
}

function parseState(cursor: Cursor): StateSyntax[] {
  if (cursor.accept(';')) return [];
  const token = cursor.name('the name of a state');
  const [written] = parseLengths(cursor);
  const index = written ? Number(written.token.text) : 0;
  if (!Number.isInteger(index) || index > 255) throw errorAt(token, 'the index of a state is a number up to 255');
  const name = STATE_SYNONYMS.get(token.text.toLowerCase()) ?? token.text.toLowerCase();
  const isCall = cursor.accept('(');
  if (!isCall) cursor.expect('=');
  const value = (isCall ? cursor.list(')', () => parseValue(cursor)) : [parseValue(cursor)]).at(0);
  cursor.expect(';');
  return value ? [{ token, name, index, value }] : [];
}

/** A faulty name is reported, and the block is read all the same. */
function parseHeading(cursor: Cursor, siblings: Block[]): Block {
  const token = cursor.take();
  stopRunaway(EFFECT_LIMITS.passes, siblings.length + 1, token);
  const words: Token[] = [];
  while (!cursor.at('{') && !cursor.at('<') && !cursor.at(':')) words.push(cursor.take());
  const name = spell(words) || String(siblings.length);
  const fault = words.find(({ kind }, at) => at > 0 || kind !== 'name');
  if (fault) {
    const [what, rule] = [fault.text === '-' ? 'a hyphen' : `'${fault.text}'`, 'letters, digits and underscores'];
    const message = `${what} cannot be in the name of the ${token.text} '${name}': a name is one word of ${rule}`;
    cursor.problems.add(errorOf(message, placeOf(fault)));
  }
  const bindings: Partial<VariableSyntax> = {};
  parseBindings(cursor, bindings);
  cursor.expect('{');
  const isTaken = siblings.some((other) => other.name === name);
  return { token, name: isTaken ? `${name}_${siblings.length}` : name, annotations: bindings.annotations };
}

function parseBody<Item>(cursor: Cursor, { token, name }: Block, parseItem: (earlier: Item[]) => Item[]): Item[] {
  const items: Item[] = [];
  while (!cursor.isDone && !cursor.at('}')) items.push(...cursor.recovering(() => parseItem(items)));
  if (!cursor.accept('}')) throw new InputError(`the ${token.text} '${name}' is never closed`, placeOf(token));
  return items;
}

function parsePass(cursor: Cursor, earlier: PassSyntax[]): PassSyntax[] {
  if (cursor.accept(';')) return [];
  if (!atWord(cursor, /^pass$/i)) throw cursor.expected('a pass');
  const heading = parseHeading(cursor, earlier);
  return [{ ...heading, states: parseBody(cursor, heading, () => parseState(cursor)) }];
}

function parseShaderVariable(cursor: Cursor, { shaders }: EffectSyntax): void {
  cursor.take();
  const { text } = cursor.name();
  parseLengths(cursor);
  parseBindings(cursor, {});
  if (cursor.accept('='))
    shaders.set(text, cursor.accept('{') ? cursor.list('}', () => parseValue(cursor)) : [parseValue(cursor)]);
  cursor.expect(';');
}

/** A misspelt one is reported, and read all the same. As a variable, it would fail only at the end of its block. */
function atTechnique(cursor: Cursor): boolean {
  if (atWord(cursor, /^technique(9|10|11)?$/i)) return true;
  const token = cursor.peek();
  const hint = cursor.atName() && !cursor.atType() && didYouMean(token.text, ['technique']);
  if (hint) cursor.problems.add(errorOf(`'${token.text}' is not a type${hint}`, placeOf(token)));
  return Boolean(hint);
}

/** HLSL with techniques. It goes on after a fault. */
export function parseEffect(tokens: Token[], file: string, problems: Problems): EffectSyntax {
  const cursor = new Cursor(tokens, file, 'hlsl', problems);
  const effect: EffectSyntax = { declarations: [], techniques: [], shaders: new Map() };
  const parseNext = (): DeclarationSyntax[] => {
    if (atTechnique(cursor)) {
      const heading = parseHeading(cursor, effect.techniques);
      const passes = parseBody<PassSyntax>(cursor, heading, (earlier) => parsePass(cursor, earlier));
      effect.techniques.push({ ...heading, passes });
    } else if (atWord(cursor, /^(vertex|pixel)shader$/i) && !cursor.atType()) parseShaderVariable(cursor, effect);
    else return parseTopLevel(cursor);
    return [];
  };
  while (!cursor.isDone) for (const declared of cursor.recovering(parseNext)) effect.declarations.push(declared);
  return effect;
}
