import { errorAt, spell, type Token } from '../preprocessor/tokens.ts';
import type { Cursor } from './cursor.ts';
import { endOfType, parseAssignment, parseLengths, parseType } from './expressions.ts';
import type { DeclarationSyntax, Qualifiers, StatementSyntax, TypeSyntax, VariableSyntax } from './tree.ts';

const QUALIFIERS = {
  hlsl: new Set('const in out inout uniform static extern inline typedef row_major column_major'.split(' ')),
  glsl: new Set('const in out inout uniform attribute varying invariant highp mediump lowp subroutine'.split(' ')),
};

/** These qualify a declaration, but are also good names for variables. */
const SOFT_QUALIFIERS = new Set(
  `flat smooth noperspective nointerpolation linear centroid sample patch precise shared groupshared volatile varying
  coherent restrict readonly writeonly snorm unorm point line triangle lineadj triangleadj
  POINT LINE TRIANGLE LINE_ADJ TRIANGLE_ADJ POINT_OUT LINE_OUT TRIANGLE_OUT`.split(/\s+/),
);

/** Cg lets a function have a version of its own for some hardware. */
const PROFILE = /^(?:[vp]s(?:_\d\w*)?|arb[vf]p1|[vf]p[234]0|gp[45][vf]p|glsl[vf])$/;

type BodyParser = (cursor: Cursor) => StatementSyntax[];

const STATE_BLOCKS = new Set(['sampler_state', 'stateblock_state']);

function atQualifier(cursor: Cursor): boolean {
  const { text } = cursor.peek();
  if (QUALIFIERS[cursor.language].has(text)) return true;
  if (cursor.language === 'glsl' && text === 'layout') return cursor.at('(', 1);
  if (cursor.language === 'glsl' && text === 'buffer') return cursor.atName(1);
  const isSoft = SOFT_QUALIFIERS.has(text) || (cursor.language === 'hlsl' && PROFILE.test(text));
  return isSoft && cursor.atName(1) && (cursor.atName(2) || cursor.at('layout', 1));
}

export function atDeclaration(cursor: Cursor): boolean {
  if (cursor.at('struct') || atQualifier(cursor)) return true;
  return cursor.atName() && cursor.atName(endOfType(cursor, 0) ?? 1);
}

/** `[unroll]` and its like are hints. */
export function skipAttributes(cursor: Cursor): void {
  while (cursor.language === 'hlsl' && cursor.at('[')) cursor.skipGroup('[', ']');
}

function parseQualifiers(cursor: Cursor): Qualifiers {
  const qualifiers: Qualifiers = { words: new Set(), layout: new Map() };
  while (atQualifier(cursor)) {
    const { text } = cursor.take();
    qualifiers.words.add(PROFILE.test(text) ? 'profile' : text);
    if (text === 'subroutine') throw errorAt(cursor.peek(-1), 'WebGL2 has no subroutines', 'unsupported');
    if (text === 'layout' && cursor.accept('('))
      cursor.list(')', () => {
        qualifiers.layout.set(cursor.name().text, cursor.accept('=') ? parseAssignment(cursor) : undefined);
      });
  }
  return qualifiers;
}

function parseStates(cursor: Cursor): Record<string, string> {
  const states: [string, string][] = [];
  cursor.expect('{');
  while (!cursor.accept('}')) {
    const tokens: Token[] = [];
    while (!cursor.accept(';') && !cursor.at('}')) tokens.push(cursor.take());
    const [name, value] = spell(tokens).split('=', 2);
    if (value) states.push([name.trim(), value.trim().replace(/^[<(] ?(\w+) ?[>)]$/, '$1')]);
  }
  return Object.fromEntries(states);
}

/** Semantics, registers and annotations. */
export function parseBindings(cursor: Cursor, variable: Partial<VariableSyntax>): void {
  while (cursor.accept(':')) {
    const word = cursor.name('a semantic').text.toUpperCase();
    if (cursor.accept('(')) {
      const slot = /^[st](\d+)$/i.exec(cursor.list(')', () => parseAssignment(cursor)).at(-1)?.token.text ?? '');
      if (word === 'REGISTER' && slot) variable.register = Number(slot[1]);
    } else if (word.startsWith('TEXUNIT')) variable.register = Number(word.slice('TEXUNIT'.length)) || 0;
    else variable.semantic = word;
  }
  if (cursor.language !== 'hlsl' || !cursor.accept('<')) return;
  variable.annotations = [];
  while (!cursor.at('>') && !cursor.at('>=')) {
    if (cursor.accept(';')) continue;
    const [qualifiers, type] = [parseQualifiers(cursor), parseType(cursor)];
    do variable.annotations.push(cursor.nested(() => parseVariable(cursor, qualifiers, type)));
    while (cursor.accept(','));
  }
  if (cursor.take().text === '>=') variable.initial = parseAssignment(cursor);
}

function parseVariable(
  cursor: Cursor,
  qualifiers: Qualifiers,
  base: TypeSyntax,
  token = cursor.name(),
): VariableSyntax {
  const type = { ...base, lengths: [...parseLengths(cursor), ...base.lengths] };
  const variable: VariableSyntax = { kind: 'variable', token, order: cursor.position, type, qualifiers };
  parseBindings(cursor, variable);
  if (cursor.language === 'hlsl' && cursor.at('{')) variable.states = parseStates(cursor);
  else if (cursor.accept('=')) {
    if (STATE_BLOCKS.has(cursor.peek().text.toLowerCase()) && cursor.take()) variable.states = parseStates(cursor);
    else variable.initial = parseAssignment(cursor);
  }
  return variable;
}

/** The variables between braces. Any types that are declared among them go to `others`. */
function parseMembers(cursor: Cursor, others: DeclarationSyntax[]): VariableSyntax[] {
  const members: VariableSyntax[] = [];
  cursor.expect('{');
  while (!cursor.isDone && !cursor.at('}'))
    for (const member of cursor.recovering(() => cursor.nested(() => parseDeclaration(cursor)))) {
      if (member.kind === 'variable') members.push(member);
      else others.push(member);
    }
  cursor.expect('}');
  return members;
}

function parseStruct(cursor: Cursor, declared: DeclarationSyntax[]): TypeSyntax {
  const keyword = cursor.take();
  const token = cursor.at('{') ? { ...keyword, text: `Struct${cursor.position}` } : cursor.name();
  cursor.typeNames.add(token.text);
  if (cursor.at('{')) declared.push({ kind: 'struct', token, members: parseMembers(cursor, declared) });
  return { token, parameters: [], lengths: [] };
}

/** A `cbuffer`, or a GLSL `uniform`, `in` or `out` block. */
export function parseInterfaceBlock(cursor: Cursor, qualifiers: Qualifiers): DeclarationSyntax[] {
  const declared: DeclarationSyntax[] = [];
  const token = cursor.at('{') ? cursor.peek() : cursor.name();
  parseBindings(cursor, {});
  const members = parseMembers(cursor, declared);
  const block = { name: token.text, isInstance: cursor.language === 'glsl' && cursor.atName() };
  if (block.isInstance) {
    const type: TypeSyntax = { token: { ...token, text: `${token.text} block` }, parameters: [], lengths: [] };
    const instance = { ...parseVariable(cursor, qualifiers, type), block };
    return [...declared, { kind: 'struct', token: type.token, members }, instance];
  }
  for (const member of members) for (const word of qualifiers.words) member.qualifiers.words.add(word);
  return [...declared, ...members.map((member) => ({ ...member, block }))];
}

function parseFunction(
  cursor: Cursor,
  qualifiers: Qualifiers,
  type: TypeSyntax,
  parseBody?: BodyParser,
): DeclarationSyntax {
  const token = cursor.name();
  cursor.expect('(');
  if (cursor.at(')', 1)) cursor.accept('void');
  const parameters = cursor.list(')', () => {
    const [own, ownType] = [parseQualifiers(cursor), parseType(cursor)];
    const name = cursor.atName() ? cursor.name() : { ...cursor.peek(), text: `unnamed${cursor.position}` };
    return parseVariable(cursor, own, ownType, name);
  });
  const result: VariableSyntax = { kind: 'variable', token, order: cursor.position, type, qualifiers };
  parseBindings(cursor, result);
  if (cursor.accept(';')) return { kind: 'function', token, result, parameters };
  if (!parseBody) throw errorAt(token, 'a function cannot be defined inside a function or a struct');
  return { kind: 'function', token, result, parameters, body: parseBody(cursor) };
}

/** Without `parseBody`, a function can only be a prototype. */
export function parseDeclaration(cursor: Cursor, parseBody?: BodyParser): DeclarationSyntax[] {
  const token = cursor.peek();
  const qualifiers = parseQualifiers(cursor);
  const declared: DeclarationSyntax[] = [];
  if (cursor.accept(';')) return [{ kind: 'defaults', token, qualifiers }];
  if (cursor.language === 'glsl' && cursor.at('{', 1) && cursor.atName() && qualifiers.words.size > 0)
    return parseInterfaceBlock(cursor, qualifiers);
  const type = cursor.at('struct') ? parseStruct(cursor, declared) : parseType(cursor);
  if (cursor.atName() && cursor.at('(', 1)) return [...declared, parseFunction(cursor, qualifiers, type, parseBody)];
  for (const variable of cursor.at(';') ? [] : parseVariables(cursor, qualifiers, type)) {
    const isTypedef = qualifiers.words.has('typedef');
    if (isTypedef) cursor.typeNames.add(variable.token.text);
    declared.push(isTypedef ? { kind: 'typedef', token: variable.token, type: variable.type } : variable);
  }
  cursor.expect(';');
  return declared;
}

function parseVariables(cursor: Cursor, qualifiers: Qualifiers, type: TypeSyntax): VariableSyntax[] {
  const variables: VariableSyntax[] = [];
  do variables.push(parseVariable(cursor, qualifiers, type));
  while (cursor.accept(','));
  return variables;
}
