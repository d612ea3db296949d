import type { Cursor } from './cursor.ts';
import { atDeclaration, parseDeclaration, skipAttributes } from './declarations.ts';
import { parseBracketed, parseExpression } from './expressions.ts';
import type { CaseSyntax, ExpressionSyntax, StatementSyntax } from './tree.ts';

function parseUntil(cursor: Cursor, closers: string[]): StatementSyntax[] {
  const statements: StatementSyntax[][] = [];
  while (!cursor.isDone && !closers.includes(cursor.peek().text))
    statements.push(cursor.recovering(() => parseStatement(cursor)));
  return statements.flat();
}

export function parseBlock(cursor: Cursor): StatementSyntax[] {
  cursor.expect('{');
  const statements = parseUntil(cursor, ['}']);
  cursor.expect('}');
  return statements;
}

function parseOptional(cursor: Cursor, closer: string): ExpressionSyntax | undefined {
  const value = cursor.at(closer) ? undefined : parseExpression(cursor);
  cursor.expect(closer);
  return value;
}

function parseBody(cursor: Cursor): StatementSyntax[] {
  const statements = parseStatement(cursor);
  return statements[0]?.kind === 'block' ? statements[0].body : statements;
}

function parseCases(cursor: Cursor): CaseSyntax[] {
  const cases: CaseSyntax[] = [];
  cursor.expect('{');
  while (!cursor.accept('}')) {
    const token = cursor.peek();
    if (!cursor.accept('default')) cursor.expect('case');
    const label = token.text === 'case' ? parseExpression(cursor) : undefined;
    cursor.expect(':');
    cases.push({ token, label, body: parseUntil(cursor, ['case', 'default', '}']) });
  }
  return cases;
}

/** A declaration, an expression or nothing, with its semicolon. */
function parseSimple(cursor: Cursor): StatementSyntax[] {
  if (atDeclaration(cursor)) return parseDeclaration(cursor);
  const token = cursor.peek();
  const value = parseOptional(cursor, ';');
  return value ? [{ kind: 'expression', token, value }] : [];
}

function parseControl(cursor: Cursor): StatementSyntax | undefined {
  const token = cursor.peek();
  if (cursor.at('{')) return { kind: 'block', token, body: parseBlock(cursor) };
  if (cursor.accept('if')) {
    const [condition, body] = [parseBracketed(cursor), parseBody(cursor)];
    return { kind: 'if', token, condition, body, otherwise: cursor.accept('else') ? parseBody(cursor) : [] };
  }
  if (cursor.accept('for')) {
    cursor.expect('(');
    const [start, condition, step] = [parseSimple(cursor), parseOptional(cursor, ';'), parseOptional(cursor, ')')];
    return { kind: 'for', token, start, condition, step, body: parseBody(cursor) };
  }
  if (cursor.accept('while'))
    return { kind: 'while', token, start: [], condition: parseBracketed(cursor), body: parseBody(cursor) };
  if (cursor.accept('do')) {
    const body = parseBody(cursor);
    cursor.expect('while');
    const condition = parseBracketed(cursor);
    cursor.expect(';');
    return { kind: 'do', token, start: [], condition, body };
  }
  if (cursor.accept('switch'))
    return { kind: 'switch', token, value: parseBracketed(cursor), cases: parseCases(cursor) };
  if (cursor.accept('return')) return { kind: 'return', token, value: parseOptional(cursor, ';') };
  const kind = (['break', 'continue', 'discard'] as const).find((word) => cursor.accept(word));
  if (kind) cursor.expect(';');
  return kind && { kind, token };
}

function parseStatement(cursor: Cursor): StatementSyntax[] {
  return cursor.nested(() => {
    skipAttributes(cursor);
    const control = parseControl(cursor);
    return control ? [control] : parseSimple(cursor);
  });
}
