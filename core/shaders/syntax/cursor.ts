import type { InputError } from '../../diagnostic.ts';
import { LIMITS } from '../../limits.ts';
import { errorAt, type Token } from '../preprocessor/tokens.ts';
import type { Problems } from '../problems.ts';
import { stopRunaway } from '../runaway.ts';
import { isBuiltInType } from '../typed/type-names.ts';
import type { Language } from './tree.ts';

const KEYWORDS = new Set('if else for while do switch case return break continue discard struct true false'.split(' '));

function isStrange({ kind, text }: Token): boolean {
  return kind === 'symbol' && /[^ -~]/.test(text);
}

/** The parser's position in the tokens. */
export class Cursor {
  position = 0;
  /** Structs and typedefs so far. A cast cannot be told from brackets without them. */
  readonly typeNames = new Set<string>();
  private readonly tokens: Token[];
  private readonly end: Token;
  private depth = 0;

  constructor(
    tokens: Token[],
    file: string,
    readonly language: Language,
    readonly problems: Problems,
  ) {
    this.tokens = tokens.filter((token) => token.kind !== 'directive');
    this.end = { file, line: 1, column: 1, ...this.tokens.at(-1), kind: 'end', text: '', gap: '' };
  }

  get isDone(): boolean {
    return this.position >= this.tokens.length || this.problems.isFull;
  }

  peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.end;
  }

  at(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  atName(ahead = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return kind === 'name' && !KEYWORDS.has(text);
  }

  atType(ahead = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return kind === 'name' && (this.typeNames.has(text) || isBuiltInType(text, this.language));
  }

  take(): Token {
    if (this.position >= this.tokens.length) throw errorAt(this.end, 'the file ends too soon');
    return this.tokens[this.position++];
  }

  accept(text: string): boolean {
    if (!this.at(text)) return false;
    this.position++;
    return true;
  }

  expect(text: string): void {
    if (this.accept(text)) return;
    const before = this.peek(-1);
    // A missing semicolon belongs to the line that lacks it.
    if (text !== ';' || before.macro || isStrange(this.peek())) throw this.expected(`'${text}'`);
    throw errorAt({ ...before, column: before.column + before.text.length }, `expected ';' after '${before.text}'`);
  }

  name(what = 'a name'): Token {
    if (!this.atName()) throw this.expected(what);
    stopRunaway(LIMITS.shaderNameLength, this.peek().text.length, this.peek());
    return this.take();
  }

  expected(what: string): InputError {
    const { kind, text } = this.peek();
    if (isStrange(this.peek())) {
      const code = text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
      return errorAt(this.peek(), `the character U+${code} can stand only in a comment or a string`);
    }
    return errorAt(this.peek(), `expected ${what}, not ${kind === 'end' ? 'the end of the file' : `'${text}'`}`);
  }

  /** Items between commas, up to and including `closer`. */
  list<Item>(closer: string, parseItem: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.at(closer)) {
      items.push(parseItem());
      if (!this.accept(',')) break;
    }
    this.expect(closer);
    return items;
  }

  /** Passes over everything up to and including the `closer` that matches the next `opener`. */
  skipGroup(opener: string, closer: string): void {
    while (!this.accept(opener)) this.take();
    for (let depth = 1; depth > 0;) {
      const { text } = this.take();
      depth += Number(text === opener) - Number(text === closer);
    }
  }

  /** Counts a level of the tree, until the enclosing `nested` ends. */
  deepen(): void {
    stopRunaway(LIMITS.nesting, ++this.depth, this.peek());
  }

  nested<Result>(parse: () => Result): Result {
    const { depth } = this;
    try {
      this.deepen();
      return parse();
    } finally {
      this.depth = depth;
    }
  }

  /** Parses a statement or a declaration. After a fault, it goes on behind the next `;` or block. */
  recovering<Item>(parse: () => Item[]): Item[] {
    const start = this.position;
    const items = this.problems.attempt(this.peek(), parse);
    if (items) return items;
    const failed = Math.max(this.position, start + 1);
    let depth = 0;
    for (this.position = start; !this.isDone;) {
      if (this.at('}') && depth === 0 && this.position >= failed) break;
      const { text } = this.take();
      depth = Math.max(0, depth + Number(text === '{') - Number(text === '}'));
      if (depth === 0 && this.position >= failed && (text === ';' || (text === '}' && !this.at('else')))) break;
    }
    return [];
  }
}
