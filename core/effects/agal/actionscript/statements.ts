import { enforceLimit, LIMITS } from '../../../limits.ts';
import { endsValue, splitAt, type Token } from './tokens.ts';

export type Statement =
  | { kind: 'plain' | 'declare' | 'return'; tokens: Token[] }
  | { kind: 'branch'; condition: Token[]; either: Statement[]; or: Statement[] };

export interface Routine {
  name: string;
  parameters: Token[][];
  body: Statement[];
  accessor?: 'get' | 'set';
}

/** The statements outside all functions, which declare the fields, and the functions. */
export interface Outline {
  fields: Statement[];
  routines: Routine[];
}

const PREFIXES = new Set(['var', 'const', 'new', 'return', 'as', 'is', 'in']);

/** A semicolon may be left out at the end of a line. */
function startsStatement(before: Token, token: Token): boolean {
  if (token.text === 'function') return before.kind !== 'mark';
  const isAfterValue = endsValue(before) && !PREFIXES.has(before.text);
  return token.startsLine && token.kind === 'word' && isAfterValue && !['as', 'is'].includes(token.text);
}

class Parser {
  private at = 0;

  constructor(
    private readonly tokens: Token[],
    private readonly routines: Routine[],
    private depth: number,
  ) {}

  all(): Statement[] {
    const statements: Statement[] = [];
    while (this.at < this.tokens.length) for (const statement of this.next()) statements.push(statement);
    return statements;
  }

  private within(tokens: Token[] = []): Statement[] {
    return new Parser(tokens, this.routines, this.depth + 1).all();
  }

  private take(text: string): Token | undefined {
    return this.tokens.at(this.at)?.text === text ? this.tokens[this.at++] : undefined;
  }

  private nested(): Statement[] {
    enforceLimit(LIMITS.nesting, ++this.depth);
    const statements = this.next();
    this.depth--;
    return statements;
  }

  private next(): Statement[] {
    if (this.at >= this.tokens.length || this.take(';')) return [];
    const block = this.take('{');
    if (block) return this.within(block.inside);
    if (this.take('if')) {
      const condition = this.take('(')?.inside ?? [];
      return [{ kind: 'branch', condition, either: this.nested(), or: this.take('else') ? this.nested() : [] }];
    }
    if (this.take('for') || this.take('while')) {
      // A loop is never run: its body, which comes next, is read once, with the counter at its first value.
      this.take('each');
      return this.within(splitAt(this.take('(')?.inside ?? [], ';').at(0));
    }
    if (this.take('do')) return [];
    if (this.take('switch')) return this.cases();
    if (this.take('function')) return this.routine();
    return this.simple();
  }

  /** A switch is taken for a branch between its first case and its last. */
  private cases(): Statement[] {
    this.take('(');
    const bodies = splitAt(this.take('{')?.inside ?? [], 'break')
      .filter((body) => body.length > 1)
      .map((body) => this.within(body.slice(body.findIndex(({ text }) => text === ':') + 1)));
    return [{ kind: 'branch', condition: [], either: bodies.at(0) ?? [], or: bodies.at(-1) ?? [] }];
  }

  private routine(): Statement[] {
    const head = this.rest();
    const list = head.findIndex(({ text }) => text === '(');
    if (list < 1) return [];
    const accessor = (['get', 'set'] as const).find((word) => list > 1 && head[0].text === word);
    const body = this.within(this.take('{')?.inside);
    this.routines.push({ name: head[list - 1].text, parameters: splitAt(head[list].inside, ','), body, accessor });
    return [];
  }

  private simple(): Statement[] {
    const tokens = this.rest();
    if (tokens.at(0)?.text === 'return') return [{ kind: 'return', tokens: tokens.slice(1) }];
    const keyword = tokens.findIndex(({ text }) => text === 'var' || text === 'const');
    if (keyword < 0) return [{ kind: 'plain', tokens }];
    return splitAt(tokens.slice(keyword + 1), ',').map((each) => ({ kind: 'declare', tokens: each }));
  }

  private rest(): Token[] {
    const start = this.at;
    for (; this.at < this.tokens.length; this.at++) {
      const token = this.tokens[this.at];
      if (token.text === ';' || token.text === '{') break;
      if (this.at > start && startsStatement(this.tokens[this.at - 1], token)) break;
    }
    const tokens = this.tokens.slice(start, this.at);
    this.take(';');
    return tokens;
  }
}

export function outline(tokens: Token[]): Outline {
  const routines: Routine[] = [];
  return { fields: new Parser(tokens, routines, 0).all(), routines };
}
