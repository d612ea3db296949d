import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { countIn } from '../../text/count.ts';
import { XmlReader, type Attributes } from '../../text/xml.ts';
import { numbersIn } from '../../text/words.ts';

/** An element of the file, which knows its line. */
export class Element {
  readonly children: Element[] = [];
  text = '';

  constructor(
    readonly name: string,
    private readonly attributes: Attributes,
    private readonly line: number,
  ) {}

  /** Empty when it is absent. */
  attribute(name: string): string {
    return this.attributes[name] ?? '';
  }

  /** The id that an attribute such as `url="#id"` points at. */
  reference(attribute: string): string {
    return this.attribute(attribute).replace(/^#/, '');
  }

  wholeNumber(attribute: string, least: number): number {
    const value = Number(this.attribute(attribute) || least);
    if (Number.isInteger(value) && value >= least) return value;
    throw this.error(`the ${attribute} of a <${this.name}> cannot be "${this.attribute(attribute).slice(0, 24)}"`);
  }

  childrenNamed(...names: string[]): Element[] {
    return this.children.filter(({ name }) => names.includes(name));
  }

  /** At any depth. */
  all(name: string, found: Element[] = []): Element[] {
    for (const child of this.children) {
      if (child.name === name) found.push(child);
      child.all(name, found);
    }
    return found;
  }

  /** At any depth, by the first of the names that is there. */
  first(...names: string[]): Element | undefined {
    return names.reduce<Element | undefined>((found, name) => found ?? this.find(name), undefined);
  }

  private find(name: string): Element | undefined {
    for (const child of this.children) {
      const found = child.name === name ? child : child.find(name);
      if (found) return found;
    }
    return undefined;
  }

  textOf(name: string): string {
    return this.first(name)?.text.trim() ?? '';
  }

  isOn(name: string): boolean {
    return /^(1|true)$/i.test(this.textOf(name));
  }

  /** False where it is absent. */
  isOff(name: string): boolean {
    return /^(0|false)$/i.test(this.textOf(name));
  }

  numberOf(...names: string[]): number | undefined {
    return this.first(...names)
      ?.looseNumbers()
      .at(0);
  }

  words(): string[] {
    return this.text.match(/\S+/g) ?? [];
  }

  numbers(text = this.text): Float64Array {
    return numbersIn(text, (message) => this.error(message));
  }

  /** For settings, where a word in place of a number only leaves the default. A comma may part numbers or mark decimals. */
  looseNumbers(text = this.text): number[] {
    const numbers = (text.match(/\S+/g) ?? []).map((word) => parseFloat(word.replace(/,(?=\d)/, '.')));
    return numbers.every(Number.isFinite) ? numbers : [];
  }

  error(message: string): InputError {
    return new InputError(message, { line: this.line });
  }
}

/** Gives the `<COLLADA>` element. */
export function parseDocument(bytes: Uint8Array, file: string): Element {
  enforceLimit(LIMITS.records, countIn(bytes, '<'));
  const xml = new XmlReader(file);
  const open = [new Element('', {}, 1)];
  xml.read(
    bytes,
    { root: 'COLLADA', kind: 'Collada' },
    {
      open(name, attributes) {
        const element = new Element(name, attributes, xml.line);
        open[open.length - 1].children.push(element);
        open.push(element);
      },
      text(text) {
        const element = open[open.length - 1];
        if (element.children.length === 0) element.text += text;
      },
      close: () => open.pop(),
    },
  );
  return open[0].children[0];
}

/** Of several with one id, the first counts. */
export function byId(elements: Element[], attribute = 'id'): Map<string, Element> {
  return new Map(elements.toReversed().map((element) => [element.attribute(attribute), element]));
}
