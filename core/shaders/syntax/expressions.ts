import { PRECEDENCE } from '../precedence.ts';
import type { Token } from '../preprocessor/tokens.ts';
import type { Cursor } from './cursor.ts';
import type { ExpressionSyntax, TypeSyntax } from './tree.ts';

const ASSIGNMENTS = new Set('= += -= *= /= %= &= |= ^= <<= >>='.split(' '));
const PREFIXES = new Set('+ - ! ~ ++ --'.split(' '));
const TEMPLATES = /^(?:vector|matrix|AttribArray|\w*(?:Texture|Buffer|Stream|Patch)\w*)$/;

export function parseLengths(cursor: Cursor): TypeSyntax['lengths'] {
  const lengths: TypeSyntax['lengths'] = [];
  while (cursor.accept('[')) {
    lengths.push(cursor.at(']') ? undefined : parseAssignment(cursor));
    cursor.expect(']');
  }
  return lengths;
}

export function parseType(cursor: Cursor): TypeSyntax {
  let token = cursor.name('a type');
  if (token.text === 'unsigned') token = { ...token, text: `u${cursor.atType() ? cursor.take().text : 'int'}` };
  const parameters: string[] = [];
  if (TEMPLATES.test(token.text) && cursor.accept('<'))
    while (!cursor.accept('>')) if (!cursor.accept(',')) parameters.push(cursor.take().text);
  return { token, parameters, lengths: parseLengths(cursor) };
}

function parseArguments(cursor: Cursor): ExpressionSyntax[] {
  cursor.expect('(');
  if (cursor.at(')', 1)) cursor.accept('void');
  return cursor.list(')', () => {
    const value = parseAssignment(cursor);
    // Cg's geometry shaders give their arguments semantics, and may share a file with the other stages.
    if (cursor.language === 'hlsl' && cursor.accept(':')) cursor.name('a semantic');
    return value;
  });
}

/** How far ahead the type that starts at `ahead` ends, if one does start there. */
export function endOfType(cursor: Cursor, ahead: number): number | undefined {
  if (!cursor.atType(ahead)) return undefined;
  let end = ahead + (cursor.at('unsigned', ahead) && cursor.atType(ahead + 1) ? 2 : 1);
  const pass = (closer: string): void => {
    while (end < ahead + 32 && !cursor.at(closer, end++));
  };
  if (cursor.at('<', end) && TEMPLATES.test(cursor.peek(ahead).text) && cursor.atType(end + 1)) pass('>');
  while (cursor.at('[', end) && end < ahead + 32) pass(']');
  return end;
}

/** To the preprocessor, `0.5.xxx` is one number. */
function parseNumber(token: Token): ExpressionSyntax {
  const [, number, lanes] = /^(.+)\.([xr]{1,4})$/.exec(token.text) ?? [];
  if (!lanes) return { kind: 'number', token };
  const operand: ExpressionSyntax = { kind: 'number', token: { ...token, text: number } };
  return { kind: 'member', token: { ...token, text: lanes }, operand };
}

function parsePrimary(cursor: Cursor): ExpressionSyntax {
  const token = cursor.peek();
  if (token.kind === 'number') return parseNumber(cursor.take());
  if (token.kind === 'string') {
    let text = '';
    while (cursor.peek().kind === 'string') text += cursor.take().text.slice(1, -1);
    return { kind: 'string', token, text: text.replace(/\\(["\\])/g, '$1') };
  }
  if (cursor.at('(')) return parseBracketed(cursor);
  if (cursor.accept('{')) return { kind: 'list', token, operands: cursor.list('}', () => parseAssignment(cursor)) };
  if (cursor.accept('true') || cursor.accept('false')) return { kind: 'name', token };
  const typeEnd = endOfType(cursor, 0);
  if (typeEnd && cursor.at('(', typeEnd) && token.text !== 'texture')
    return { kind: 'construct', token, type: parseType(cursor), operands: parseArguments(cursor) };
  cursor.name('a value');
  return cursor.at('(') ? { kind: 'call', token, operands: parseArguments(cursor) } : { kind: 'name', token };
}

function parsePostfix(cursor: Cursor): ExpressionSyntax {
  for (let operand = parsePrimary(cursor); ; cursor.deepen()) {
    const token = cursor.peek();
    if (cursor.accept('[')) {
      operand = { kind: 'index', token, left: operand, right: parseExpression(cursor) };
      cursor.expect(']');
    } else if (cursor.accept('.')) {
      const name = cursor.name();
      operand = cursor.at('(')
        ? { kind: 'method', token: name, object: operand, operands: parseArguments(cursor) }
        : { kind: 'member', token: name, operand };
    } else if (cursor.accept('++') || cursor.accept('--')) operand = { kind: 'postfix', token, operand };
    else return operand;
  }
}

/** A variable may be called `matrix` or `texture`, so a cast needs an operand behind it. */
function atCast(cursor: Cursor): boolean {
  if (cursor.language !== 'hlsl' || !cursor.at('(')) return false;
  const end = endOfType(cursor, cursor.at('const', 1) ? 2 : 1);
  if (!end || !cursor.at(')', end)) return false;
  const next = cursor.peek(end + 1);
  return next.kind !== 'symbol' || next.text === '(' || PREFIXES.has(next.text);
}

function parseUnary(cursor: Cursor): ExpressionSyntax {
  const token = cursor.peek();
  return cursor.nested(() => {
    if (PREFIXES.has(token.text)) return { kind: 'prefix', token: cursor.take(), operand: parseUnary(cursor) };
    if (!atCast(cursor)) return parsePostfix(cursor);
    cursor.take();
    cursor.accept('const');
    const type = parseType(cursor);
    cursor.expect(')');
    return { kind: 'cast', token, type, operand: parseUnary(cursor) };
  });
}

/** Operators that bind at least as tightly as `lowest`. */
function parseBinary(cursor: Cursor, lowest: number): ExpressionSyntax {
  let left = parseUnary(cursor);
  for (;;) {
    const level = PRECEDENCE.get(cursor.peek().text) ?? 0;
    if (level < lowest) return left;
    left = { kind: 'binary', token: cursor.take(), left, right: cursor.nested(() => parseBinary(cursor, level + 1)) };
  }
}

export function parseAssignment(cursor: Cursor): ExpressionSyntax {
  const left = parseBinary(cursor, 1);
  const token = cursor.peek();
  if (ASSIGNMENTS.has(token.text))
    return { kind: 'assignment', token: cursor.take(), left, right: cursor.nested(() => parseAssignment(cursor)) };
  if (!cursor.accept('?')) return left;
  return cursor.nested(() => {
    const yes = parseExpression(cursor);
    cursor.expect(':');
    return { kind: 'conditional', token, operands: [left, yes, parseAssignment(cursor)] };
  });
}

export function parseExpression(cursor: Cursor): ExpressionSyntax {
  let left = parseAssignment(cursor);
  while (cursor.at(',')) left = { kind: 'binary', token: cursor.take(), left, right: parseAssignment(cursor) };
  return left;
}

export function parseBracketed(cursor: Cursor): ExpressionSyntax {
  cursor.expect('(');
  const value = parseExpression(cursor);
  cursor.expect(')');
  return value;
}
