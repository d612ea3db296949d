import { parseNumber } from '../../text/scanner.ts';
import { XmlReader, type Attributes } from '../../text/xml.ts';

/** What to do for each element, by `parent/name` or by name alone. */
export type ElementReaders = Record<string, () => unknown>;

/** The element in hand of a `.mesh.xml` or a `.skeleton.xml`. A DOM would take forty times the size of the file. */
export class Elements extends XmlReader {
  private attributes: Attributes = {};

  readAll(bytes: Uint8Array, root: string, readers: ElementReaders): void {
    const [byName, byParent] = [new Map<string, () => unknown>(), new Map<string, Map<string, () => unknown>>()];
    for (const [path, read] of Object.entries(readers)) {
      const [name, parent] = path.split('/').reverse() as [string, string?];
      if (parent) byParent.set(parent, new Map(byParent.get(parent)).set(name, read));
      else byName.set(name, read);
    }
    const open = (name: string, attributes: Attributes): void => {
      this.attributes = attributes;
      (byParent.get(this.open[this.open.length - 2])?.get(name) ?? byName.get(name))?.();
    };
    this.read(bytes, { root, kind: `an OGRE ${root}` }, { open });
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
}
