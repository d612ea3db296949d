import { SaxesParser } from 'saxes';
import { InputError } from '../../diagnostic.ts';
import { LIMITS, overLimit } from '../../limits.ts';
import { decodeText, parseNumber } from '../../text/scanner.ts';

/** What to do for each element, by `parent/name` or by name alone. */
export type ElementReaders = Record<string, () => unknown>;

/** Reads XML an element at a time, since a DOM of a mesh takes forty times the size of its file. */
export class Elements {
  private readonly parser = new SaxesParser();
  private readonly file: string;
  private readonly open: string[] = [];
  private attributes: Partial<Record<string, string>> = {};

  constructor(file: string) {
    this.file = file;
  }

  readAll(bytes: Uint8Array, root: string, readers: ElementReaders): void {
    const { parser, open } = this;
    const [byName, byParent] = [new Map<string, () => unknown>(), new Map<string, Map<string, () => unknown>>()];
    for (const [path, read] of Object.entries(readers)) {
      const [name, parent] = path.split('/').reverse() as [string, string?];
      if (parent) byParent.set(parent, new Map(byParent.get(parent)).set(name, read));
      else byName.set(name, read);
    }
    parser.on('opentag', ({ name, attributes }) => {
      if (open.length === 0 && name !== root) throw this.error(`this is not an OGRE ${root}: it starts with <${name}>`);
      if (open.push(name) > LIMITS.nesting.most) throw this.error(overLimit(LIMITS.nesting));
      this.attributes = attributes;
      (byParent.get(open[open.length - 2])?.get(name) ?? byName.get(name))?.();
    });
    parser.on('closetag', () => open.pop());
    parser.on('error', ({ message }) => {
      throw this.error(`the XML is damaged or cut short: ${message.replace(/^[\d:]+ |\.$/g, '')}`);
    });
    parser.write(decodeText(bytes)).close();
  }

  isInside(name: string): boolean {
    return this.open.includes(name);
  }

  has(attribute: string): boolean {
    return this.attributes[attribute] !== undefined;
  }

  text(attribute: string, fallback?: string): string {
    const value = this.attributes[attribute] ?? fallback;
    if (value === undefined) throw this.error(`<${this.open.at(-1)}> lacks "${attribute}"`);
    return value;
  }

  number(attribute: string, fallback?: number): number {
    return fallback === undefined || this.has(attribute) ? this.toNumber(this.text(attribute)) : fallback;
  }

  toNumber(word: string): number {
    const value = parseNumber(word.trim());
    if (value === undefined) throw this.error(`expected a number, but found "${word.slice(0, 24)}"`);
    return value;
  }

  index(attribute: string, fallback?: number): number {
    const value = this.number(attribute, fallback);
    if (value !== value >>> 0) throw this.error(`"${attribute}" cannot be ${value}`);
    return value;
  }

  vector(prefix = ''): number[] {
    return [this.number(`${prefix}x`), this.number(`${prefix}y`), this.number(`${prefix}z`)];
  }

  /** The part that the element in hand belongs to. */
  owner<Part>(part: Part | undefined): Part {
    if (part === undefined) throw this.error(`<${this.open.at(-1)}> refers to something that is not there`);
    return part;
  }

  error(message: string): InputError {
    return new InputError(message, { file: this.file, line: this.parser.line });
  }
}
