// Writes small FBX files, as text and in binary.
import { deflateSync } from 'node:zlib';

export type Value = number | string | number[] | Int32Array | Float64Array;
export type Entry = [name: string, values: Value[], ...children: Entry[]];

export function asText([name, values, ...children]: Entry): string {
  const written = values.map((value) => {
    if (typeof value === 'object') return `*${value.length} {\r\n a: ${value.join(',\r\n')} }`;
    return typeof value === 'string' ? `"${value}"` : value;
  });
  return `${name}: ${written.join(', ')}${children.length > 0 ? ` { ; a comment\r\n${children.map(asText).join('')}}` : ''}\r\n`;
}

export function asBinary(entries: Entry[]) {
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const doubles = (values: number[]) => Buffer.from(Float64Array.from(values).buffer);
  const deflated = new Map<Value, Buffer>();
  const encode = (value: Value) => {
    if (typeof value === 'number') return [Buffer.from('D'), doubles([value])];
    if (typeof value === 'string') return [Buffer.from('S'), words(value.length), Buffer.from(value)];
    const packed = deflated.get(value) ?? deflateSync(Array.isArray(value) ? doubles(value) : value, { level: 1 });
    deflated.set(value, packed);
    return [Buffer.from(value instanceof Int32Array ? 'i' : 'd'), words(value.length, 1, packed.length), packed];
  };
  const list = (start: number, records: Entry[]): Buffer => {
    let bytes = Buffer.alloc(0);
    for (const [name, values, ...children] of records) {
      const encoded = Buffer.concat(values.flatMap(encode));
      const innerStart = start + bytes.length + 13 + name.length + encoded.length;
      const inner = children.length > 0 ? list(innerStart, children) : Buffer.alloc(0);
      bytes = Buffer.concat([
        bytes,
        words(innerStart + inner.length, values.length, encoded.length),
        Buffer.of(name.length),
        Buffer.from(name),
        encoded,
        inner,
      ]);
    }
    return Buffer.concat([bytes, Buffer.alloc(13)]);
  };
  return Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(7400), list(27, entries)]);
}

export const SECOND = 46_186_158_000;
export const properties = (values: Record<string, Value>): Entry => [
  'Properties70',
  [],
  ...Object.entries(values).map(([name, value]): Entry => ['P', [name, '', '', '', ...[value].flat()]]),
];
export const object = (type: string, id: number, subtype: string, ...children: Entry[]): Entry => [
  type,
  [id, `${type}::${type} ${id}`, subtype],
  ...children,
];
export const fields = (values: Record<string, Value>) =>
  Object.entries(values).map(([name, value]): Entry => [name, [value]]);

/** Model 1 shows a unit square and a triangle. */
export function scene(
  model: Record<string, Value>,
  objects: Entry[] = [],
  links: Value[][] = [],
  settings = {},
): Entry[] {
  const uvs = fields({
    Name: 'second',
    MappingInformationType: 'ByVertice',
    ReferenceInformationType: 'IndexToDirect',
    UV: [0, 0, 0.5, 1],
    UVIndex: [1, 0, 0, 0],
  });
  return [
    ['FBXHeaderExtension', [], ['FBXVersion', [7400]]],
    ['GlobalSettings', [], properties(settings)],
    [
      'Objects',
      [],
      object('Model', 1, 'Mesh', properties(model)),
      object(
        'Geometry',
        2,
        'Mesh',
        ...fields({ Vertices: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], PolygonVertexIndex: [0, 1, 2, ~3, 2, 1, ~0] }),
        ['LayerElementUV', [0], ...uvs.slice(1)],
        ['LayerElementUV', [1], ...uvs],
        ['LayerElementMaterial', [0], ...fields({ MappingInformationType: 'ByPolygon', Materials: [0, 1] })],
      ),
      ...objects,
    ],
    [
      'Connections',
      [],
      ...[[1, 0], [2, 1], ...links].map((link): Entry => ['C', [link.length > 2 ? 'OP' : 'OO', ...link]]),
    ],
  ];
}

/** One curve, from 1 s to 3 s, in a take that starts at 1 s. */
export function animated(
  target: number,
  property: string,
  lane: string,
  values: number[],
  flags = 4,
): [Entry[], Value[][]] {
  const keys = {
    KeyTime: [SECOND, 3 * SECOND],
    KeyValueFloat: values,
    KeyAttrFlags: [flags],
    KeyAttrDataFloat: [0, 0, 0, 0],
    KeyAttrRefCount: [2],
  };
  return [
    [
      object('AnimationStack', 20, '', properties({ LocalStart: SECOND })),
      object('AnimationLayer', 21, ''),
      object('AnimationCurveNode', 22, ''),
      object('AnimationCurve', 23, '', ...fields(keys)),
    ],
    [
      [21, 20],
      [22, 21],
      [22, target, property],
      [23, 22, `d|${lane}`],
    ],
  ];
}

export const rigged = (): Parameters<typeof scene> => {
  const [objects, links] = animated(9, 'Lcl Translation', 'Z', [0, 40]);
  const cluster = fields({
    Indexes: [0, 1, 2],
    Weights: [1, 1, 1],
    Transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  });
  const rig = [
    object('Model', 9, 'LimbNode', properties({ 'Lcl Scaling': [100, 100, 100] })),
    object('Deformer', 10, 'Skin'),
    object('Deformer', 11, 'Cluster', ...cluster),
  ];
  return [{ 'Lcl Scaling': [100, 100, 100] }, [...objects, ...rig], [...links, [10, 2], [11, 10], [9, 11]]];
};
