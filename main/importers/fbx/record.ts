export type NumberList = Float64Array | Float32Array | Int32Array;
/** A text file's numbers, and 64-bit ids, stay as text until they are asked for. */
export type Value = number | string | NumberList | Uint8Array;

const NO_NUMBERS = new Float64Array(0);

/** Both kinds of FBX are a tree of these. */
export class FbxRecord {
  readonly name: string;
  readonly values: Value[] = [];
  readonly children: FbxRecord[] = [];

  constructor(name: string) {
    this.name = name;
  }

  all(name: string): FbxRecord[] {
    return this.children.filter((child) => child.name === name);
  }

  first(name: string): FbxRecord | undefined {
    return this.children.find((child) => child.name === name);
  }

  textAt(index: number): string {
    const value = this.values[index] ?? '';
    return typeof value === 'object' ? '' : String(value);
  }

  textOf(name: string): string {
    return this.first(name)?.textAt(0) ?? '';
  }

  listOf(name: string): NumberList {
    const value = this.first(name)?.values[0];
    return typeof value === 'object' && !(value instanceof Uint8Array) ? value : NO_NUMBERS;
  }
}
