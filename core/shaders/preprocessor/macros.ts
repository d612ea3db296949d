import { countOf, type Place } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { Allowance, stopRunaway } from '../runaway.ts';
import { errorAt, placeOf, spell, tokenise, type Token } from './tokens.ts';

interface Macro {
  parameters?: string[];
  isVariadic: boolean;
  body: Token[];
  /** Its expansion is being read, in which it does not expand again. */
  isOpen: boolean;
}

/** Tokens yet to be read, the next one last. A macro among them marks where its expansion ends. */
type Pending = (Token | Macro)[];

function readParameters(name: Token, tokens: Token[]): Pick<Macro, 'parameters' | 'isVariadic' | 'body'> {
  const end = tokens.findIndex((token) => token.text === ')');
  const list = spell(tokens.slice(1, end)).replaceAll(' ', '');
  const parameters = list ? list.split(',') : [];
  const isVariadic = list.endsWith('...');
  if (isVariadic) parameters.push(parameters.pop()?.slice(0, -3) || '__VA_ARGS__');
  if (end < 0 || !parameters.every((parameter) => /^[A-Za-z_]\w*$/.test(parameter)))
    throw errorAt(name, `the parameters of the macro ${name.text} must be names between ( and )`);
  enforceLimit(LIMITS.shaderParameters, parameters.length, placeOf(name));
  return { parameters, isVariadic, body: tokens.slice(end + 1) };
}

function stringise(tokens: Token[], at: Token): Token {
  const escaped = tokens.map((token) =>
    token.kind === 'string' ? { ...token, text: token.text.replace(/["\\]/g, '\\$&') } : token,
  );
  return { ...at, kind: 'string', text: `"${spell(escaped)}"` };
}

/** Microsoft's compiler lets `a.##b` stay two tokens, and real files rely on it. */
function paste(left: Token, right: Token): Token[] {
  const text = left.text + right.text;
  const pieces = text.startsWith('/*') ? [] : tokenise({ file: left.file, text });
  return pieces.length === 1 ? [{ ...left, kind: pieces[0].kind, text, isSpent: false }] : [left, right];
}

function withGap(token: Token, gap: Token['gap']): Token {
  return token.gap === gap ? token : { ...token, gap };
}

/** A token of a macro's body, as it stands where the macro is used. */
function placedAt({ kind, text, gap }: Token, { file, line, column, macro, text: name }: Token): Token {
  return { kind, text, gap, file, line, column, macro: macro ?? name, isSpent: false };
}

function takeToken(pending: Pending): Token | undefined {
  for (let next = pending.pop(); next; next = pending.pop()) {
    if ('text' in next) return next;
    next.isOpen = false;
  }
  return undefined;
}

export class Macros {
  private readonly byName = new Map<string, Macro>();
  private readonly bytes = new Allowance(LIMITS.macroExpansion);
  readonly tokens = new Allowance(LIMITS.shaderTokens);

  has(name: string): boolean {
    return this.byName.has(name) || name === '__LINE__' || name === '__FILE__';
  }

  define(name: Token, rest: Token[]): void {
    const hasParameters = rest[0]?.text === '(' && !rest[0].gap;
    const macro = hasParameters ? readParameters(name, rest) : { isVariadic: false, body: rest };
    if (macro.body[0]?.text === '##' || macro.body.at(-1)?.text === '##')
      throw errorAt(name, '## cannot be at either end of a macro');
    this.byName.set(name.text, { ...macro, isOpen: false });
  }

  remove(name: string): void {
    this.byName.delete(name);
  }

  /** Counts a piece of text that the source gave rise to. */
  charge(length: number, at: Place): void {
    this.bytes.spend(length, at);
    this.tokens.spend(1, at);
  }

  expand(tokens: Token[], depth = 0): Token[] {
    const pending: Pending = tokens.toReversed();
    const output: Token[] = [];
    try {
      for (let token = takeToken(pending); token; token = takeToken(pending)) {
        const macro = token.kind === 'name' && !token.isSpent ? this.byName.get(token.text) : undefined;
        if (macro?.isOpen) output.push({ ...token, isSpent: true });
        else if (macro && (!macro.parameters || pending.findLast((next) => 'text' in next)?.text === '('))
          this.open(macro, token, pending, depth);
        else if (token.text === '__LINE__') output.push({ ...token, kind: 'number', text: String(token.line) });
        else if (token.text === '__FILE__') output.push(this.fileNameAt(token));
        else output.push(token);
      }
    } finally {
      while (takeToken(pending));
    }
    return output;
  }

  private fileNameAt(use: Token): Token {
    this.charge(use.file.length, use);
    return { ...use, kind: 'string', text: JSON.stringify(use.file) };
  }

  private open(macro: Macro, use: Token, pending: Pending, depth: number): void {
    stopRunaway(LIMITS.nesting, depth, use);
    const given = macro.parameters ? this.takeArguments(macro, macro.parameters.length, use, pending) : [];
    const result = this.substitute(macro, given, use, depth);
    if (result.length > 0) result[0] = withGap(result[0], use.gap);
    macro.isOpen = true;
    pending.push(macro);
    for (let index = result.length - 1; index >= 0; index--) pending.push(result[index]);
  }

  private takeArguments({ isVariadic }: Macro, count: number, use: Token, pending: Pending): Token[][] {
    const given: Token[][] = [[]];
    takeToken(pending);
    for (let depth = 0; ;) {
      const token = takeToken(pending);
      if (!token) throw errorAt(use, `the arguments of the macro ${use.text} are never closed`);
      this.charge(token.text.length, use);
      if (token.text === '(') depth++;
      if (token.text === ')' && depth-- === 0) break;
      if (token.text === ',' && depth === 0 && !(isVariadic && given.length === count)) given.push([]);
      else given[given.length - 1].push(this.byName.get(token.text)?.isOpen ? { ...token, isSpent: true } : token);
    }
    if (count === 0 && given.length === 1 && given[0].length === 0) return [];
    if (isVariadic && given.length === count - 1) given.push([]);
    if (given.length !== count)
      throw errorAt(use, `the macro ${use.text} takes ${countOf(count, 'argument')}, not ${given.length}`);
    return given;
  }

  private substitute(
    { body, parameters = [], isVariadic }: Macro,
    given: Token[][],
    use: Token,
    depth: number,
  ): Token[] {
    const result: Token[] = [];
    const expanded: Token[][] = [];
    let isLeftEmpty = true;
    for (let index = 0; index < body.length; index++) {
      if (body[index].text === '##') continue;
      const isPasted = index > 0 && body[index - 1].text === '##';
      const own = placedAt(body[index], use);
      const parameter = parameters.indexOf(own.text);
      const quoted = own.text === '#' ? parameters.indexOf(body[index + 1]?.text) : -1;
      let piece = [own];
      if (quoted >= 0) {
        piece = [stringise(given[quoted], own)];
        index++;
      } else if (parameter >= 0) {
        const isRaw = isPasted || body[index + 1]?.text === '##';
        piece = isRaw ? given[parameter] : (expanded[parameter] ??= this.expand(given[parameter], depth + 1));
        piece = piece.map((token, at) => (at === 0 ? withGap(token, own.gap) : token));
      }
      if (isPasted && !isLeftEmpty) {
        const left = result[result.length - 1];
        // `, ## __VA_ARGS__` drops the comma when there are no further arguments.
        if (left.text === ',' && isVariadic && parameter === parameters.length - 1 && piece.length === 0) result.pop();
        else if (piece.length > 0) piece = [...paste(result.pop() ?? left, piece[0]), ...piece.slice(1)];
      }
      isLeftEmpty = piece.length === 0 && (!isPasted || isLeftEmpty || result.length === 0);
      // An empty argument gives nothing, but takes as long.
      if (piece.length === 0) this.charge(0, use);
      for (const token of piece) {
        this.charge(token.text.length + 1, use);
        result.push(token);
      }
    }
    return result;
  }
}
