export type NumberList = Float64Array | Float32Array | Int32Array;

/** A binary file's lists are unpacked only when they are asked for, and after all their sizes are known. */
export class PackedList {
  private unpacked?: NumberList;

  constructor(
    readonly length: number,
    private readonly unpack: () => NumberList,
  ) {}

  get numbers(): NumberList {
    return (this.unpacked ??= this.unpack());
  }
}

/** A text file's numbers, and 64-bit ids, stay as text until they are asked for. */
export type Value = number | string | NumberList | PackedList | Uint8Array;

/** Version 6 has no lists: these records hold each number as a value. The parsers gather them as they go. */
export const LOOSE_LISTS = new Set([
  'Vertices',
  'PolygonVertexIndex',
  'Edges',
  'Smoothing',
  'Materials',
  'TextureId',
  'Tangents',
  'Binormals',
  'Normals',
  'NormalsIndex',
  'UV',
  'UVIndex',
  'Colors',
  'ColorIndex',
  'Indexes',
  'Weights',
  'Transform',
  'TransformLink',
  'Hole',
  'Points',
  'PointsIndex',
  'KnotVector',
  'KnotVectorU',
  'KnotVectorV',
]);

/** Asked of each whole record at the top of a file: whether the rest can be left unread. */
export type IsEnough = (record: FbxRecord) => boolean;

const NO_NUMBERS = new Float64Array(0);

/** Both kinds of FBX are a tree of these. */
export class FbxRecord {
  constructor(
    readonly name: string,
    readonly values: Value[] = [],
    readonly children: FbxRecord[] = [],
  ) {}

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

  lengthOf(name: string): number {
    const value = this.first(name)?.values[0];
    return typeof value === 'object' ? value.length : 0;
  }

  listOf(name: string): NumberList {
    const value = this.first(name)?.values[0];
    if (value instanceof PackedList) return value.numbers;
    return typeof value === 'object' && !(value instanceof Uint8Array) ? value : NO_NUMBERS;
  }
}
