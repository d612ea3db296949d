import type { Warn } from './inherit.ts';
import { keywordsIn } from './keywords.ts';
import { childrenOf, propertyIn, type Statement } from './script.ts';

const SWITCH = { on: true, true: true, yes: true, off: false, false: false, no: false };

export function numberOf(word: string): number {
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?f?$/i.test(word) ? Number.parseFloat(word) : Number.NaN;
}

/** One line of a script. As in OGRE, a value that makes no sense is reported and the rest still loads. */
export class Property {
  readonly values: string[];

  constructor(
    private readonly statement: Statement,
    private readonly warn: Warn,
  ) {
    this.values = statement.values;
  }

  option<Meaning>(meanings: Record<string, Meaning>, at = 0): Meaning | undefined {
    const word = this.values.at(at) ?? '';
    if (Object.hasOwn(meanings, word)) return meanings[word];
    return this.complain(`one of ${Object.keys(meanings).join(', ')}`, word);
  }

  isOn(): boolean | undefined {
    return this.option(SWITCH);
  }

  /** All from `at` on, of which there must be `least`. */
  numbers(least: number, at = 0): number[] | undefined {
    const words = this.values.slice(at);
    const odd = words.find((word) => !Number.isFinite(numberOf(word)));
    if (odd === undefined && words.length >= least) return words.map(numberOf);
    return this.complain(least > 1 ? `${least} numbers` : 'a number', odd ?? words.join(' '));
  }

  private complain(wanted: string, found: string): undefined {
    const { keyword, place } = this.statement;
    this.warn(`${keyword} needs ${wanted}${found && `, not "${found}"`}, so it is ignored`, place);
  }
}

/** The properties of a pass, a texture unit or a program. */
export class Properties {
  constructor(
    readonly block: Statement,
    readonly warn: Warn,
  ) {}

  get(keyword: string): Property | undefined {
    const statement = propertyIn(this.block, keyword);
    return statement && new Property(statement, this.warn);
  }

  all(keyword: string): Property[] {
    return childrenOf(this.block, keyword).map((statement) => new Property(statement, this.warn));
  }
}

export function warnOfUnknownWords({ keyword: type, children = [] }: Statement, warn: Warn): void {
  const known = keywordsIn(type);
  for (const child of known ? children : []) {
    if (known?.has(child.keyword)) warnOfUnknownWords(child, warn);
    else if (child.keyword !== 'set')
      warn(`"${child.keyword}" means nothing in a ${type}, so it is ignored`, child.place);
  }
}
