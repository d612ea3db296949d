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

export function asBinary(entries: Entry[], version = 7400) {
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
  return Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(version), list(27, entries)]);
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

/** The scene as that program would sign it. */
export function writtenBy(program: string, version: string, [header, ...rest]: Entry[]): Entry[] {
  const info = properties({ 'Original|ApplicationName': program, 'Original|ApplicationVersion': version });
  const creator = program === 'Blender' ? `Blender (stable FBX IO) - ${version} - 4.37.1` : 'FBX SDK/FBX Plugins';
  return [[...header, ['Creator', [creator]], ['SceneInfo', [], info]], ...rest];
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

/** A quarter of a cylinder of radius 1, from z = 0 to 2. */
export const quarterPipe = (id: number) =>
  object(
    'Geometry',
    id,
    'NurbsSurface',
    ['NurbsSurfaceOrder', [3, 2]],
    ['Dimensions', [3, 2]],
    ...fields({
      Points: [0, 2].flatMap((z) => [1, 0, z, 1, 1, 1, z, Math.SQRT1_2, 0, 1, z, 1]),
      KnotVectorU: [0, 0, 0, 1, 1, 1],
      KnotVectorV: [0, 0, 1, 1],
    }),
  );

/** A physical material, a camera, a light, a line, a NURBS surface, and a take with two layers. */
export function furnished(): Entry[] {
  const [objects, links] = animated(1, 'Lcl Rotation', 'Y', [0, 90]);
  const shader = { 'Maya|baseColor': [1, 0.5, 0], 'Maya|metalness': 0.5, 'Maya|coat': 1, 'Maya|transmission': 0.5 };
  const contents = [
    object('NodeAttribute', 31, 'Camera', properties({ FieldOfView: 50, NearPlane: 1, AspectWidth: 4 })),
    object('NodeAttribute', 32, 'Light', properties({ LightType: 2, Intensity: 50, OuterAngle: 40 })),
    object('Geometry', 33, 'Line', ...fields({ Points: [0, 0, 0, 1, 1, 1], PointsIndex: [0, ~1] })),
    quarterPipe(34),
  ];
  return scene(
    {},
    [
      ...objects,
      ...contents.flatMap((content, at) => [content, object('Model', 41 + at, 'Null')]),
      object('Material', 3, '', properties(shader)),
      object('Texture', 4, '', ['RelativeFilename', ['a.png']], properties({ Rotation: [0, 0, 30] })),
      object('AnimationLayer', 24, '', properties({ Weight: 50 })),
      object('AnimationCurveNode', 25, '', properties({ 'd|X': 40 })),
    ],
    [
      ...links,
      ...contents.map((_, at) => [31 + at, 41 + at]),
      [3, 1],
      [4, 3, 'Maya|specularRoughness'],
      [24, 20],
      [25, 24],
      [25, 1, 'Lcl Rotation'],
    ],
    { UnitScaleFactor: 2.54 },
  );
}

// Version 6 has no lists and no ids: each number is a value, and objects go by name.

type Loose = Record<string, number | string | (number | string)[]>;
export const loose = (values: Loose) => Object.entries(values).map(([name, value]): Entry => [name, [value].flat()]);
export const properties6 = (values: Loose): Entry => [
  'Properties60',
  [],
  ...loose(values).map(([name, value]): Entry => ['Property', [name, 'Vector', 'A+', ...value]]),
];
export const object6 = (type: string, name: string, subtype: string, ...children: Entry[]): Entry => [
  type,
  [`${type}::${name}`, subtype],
  ...children,
];
export const element = (type: string, mapping: string, values: Loose, index = 0): Entry => [
  `LayerElement${type}`,
  [index],
  ...loose({ MappingInformationType: mapping, ReferenceInformationType: 'IndexToDirect', ...values }),
];
/** A unit square and a triangle. */
export const mesh6 = (name: string, ...children: Entry[]) =>
  object6(
    'Model',
    name,
    'Mesh',
    ...children,
    ...loose({ Vertices: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], PolygonVertexIndex: [0, 1, 2, ~3, 2, 1, ~0] }),
  );
export const texture6 = (name: string) => object6('Texture', name, '', ...loose({ RelativeFilename: `${name}.png` }));
export const channel = (name: string, ...children: Entry[]): Entry => ['Channel', [name], ...children];
/** It starts at 1 s. */
export const take6 = (model: string, ...channels: Entry[]): Entry => [
  'Take',
  ['walk'],
  ['LocalTime', [SECOND, 3 * SECOND]],
  ['Model', [`Model::${model}`], ...channels],
];
export const slide = (values: Loose) => channel('Transform', channel('T', channel('Z', ...loose(values))));

export const scene6 = (objects: Entry[], links: string[][] = [], takes: Entry[] = []): Entry[] => [
  ['FBXHeaderExtension', [], ['FBXVersion', [6100]]],
  ['Objects', [], ...objects],
  ['Connections', [], ...links.map((link): Entry => ['Connect', [link.length > 2 ? 'OP' : 'OO', ...link]])],
  ['Takes', [], ...takes],
];

/** The letters of keys stand bare. */
export const asText6 = (entries: Entry[]) =>
  entries
    .map(asText)
    .join('')
    .replace(/, "([a-z])"/gi, ',$1');

export function asBinary6(entries: Entry[]) {
  const renamed = ([name, values, ...children]: Entry): Entry => [
    name,
    values.map((value) => (typeof value === 'string' ? value.replace(/^(\w+)::(.*)/, '$2\0\x01$1') : value)),
    ...children.map(renamed),
  ];
  return asBinary(entries.map(renamed), 6100);
}

/** The first three vertices follow a bone that moves 40 along z, and the shape lifts the fourth by 8. */
export const rigged6 = () =>
  scene6(
    [
      mesh6(
        'body',
        properties6({ smile: 25 }),
        ['Shape', ['smile'], ...loose({ Indexes: 3, Vertices: [0, 0, 8] })],
        element('UV', 'ByVertice', { UV: [0, 0, 0.5, 1], UVIndex: [1, 0, 0, 0] }),
        element('Texture', 'ByPolygon', { TextureId: [0, -1] }),
      ),
      object6('Model', 'bone', 'Limb', properties6({ 'Lcl Translation': [2, 0, 0] })),
      object6('Material', 'paint', '', properties6({ DiffuseColor: [1, 0, 0] })),
      texture6('wood'),
      object6('Deformer', 'skin', 'Skin'),
      object6(
        'Deformer',
        'tie',
        'Cluster',
        ...loose({
          Indexes: [0, 1, 2],
          Weights: [1, 1, 1],
          Transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1],
        }),
      ),
    ],
    [
      ['Material::paint', 'Model::body'],
      ['Texture::wood', 'Model::body'],
      ['Deformer::skin', 'Model::body'],
      ['Deformer::tie', 'Deformer::skin'],
      ['Model::bone', 'Deformer::tie'],
    ],
    [
      [
        ...take6('bone', slide({ Key: [SECOND, 0, 'U', 's', 20, 20, 'n', 3 * SECOND, 40, 'L'] })),
        ['Model', ['Model::body'], channel('smile', ...loose({ Key: [SECOND, 0, 'L', 3 * SECOND, 100, 'L'] }))],
      ],
    ],
  );
