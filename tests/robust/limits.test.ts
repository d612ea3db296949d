// Each limit is met by the built command, with a small heap.
import { truncateSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { LIMITS, type Limit } from '../../core/limits.ts';
import { chunk, longs, node, text, words } from '../support/3ds.ts';
import { aseFile } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { collada, geometry, library, SQUARE } from '../support/collada.ts';
import { asBinary, asText, object, scene, type Entry } from '../support/fbx.ts';
import { tempFolder, type Contents } from '../support/files.ts';
import { gltf } from '../support/gltf.ts';
import { PLY } from '../support/stl-ply.ts';
import { IMAGES, MODELS } from './samples.ts';

/** A file's start, and its size where that is larger. The rest is a hole, which takes no room on disk. */
type Case = [name: string, make: () => Made, size?: number];
type Made = string | Uint8Array | Contents;

const MOST_SECONDS = 5;
const TOO_MANY = LIMITS.triangles.most + 1;
const DEEP = 100_000;
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
/** Other tests load the machine, so the command reports its own processor time. */
const REPORT_TIME = `process.on('exit', () => console.log(JSON.stringify(process.cpuUsage())))`;
const NODE_OPTIONS = `--max-old-space-size=512 --import data:text/javascript,${encodeURIComponent(REPORT_TIME)}`;

const times = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, at) => make(at));

function edited(sample: string, edit: (bytes: Buffer) => unknown) {
  const bytes = Buffer.from(Object.values({ ...MODELS, ...IMAGES }[sample].files)[0]);
  edit(bytes);
  return bytes;
}

function refuses(limit: Pick<Limit, 'text'>, cases: Case[]) {
  test.each(cases)(`%s is refused at once: ${limit.text}`, async (name, make, size) => {
    const made = make();
    const isAlone = typeof made === 'string' || made instanceof Uint8Array;
    const folder = tempFolder(isAlone ? { [name]: made } : { [name]: '', ...made });
    if (size) truncateSync(join(folder, name), size);
    const opened = isAlone ? name : Object.keys(made)[0];
    const { status, stdout, stderr } = await drydock(['check', opened], folder, { NODE_OPTIONS });
    expect(stderr).toMatch(new RegExp(`^${name}[:\\d]* error: .*${limit.text}\\n$`));
    expect(status).toBe(1);
    const { user, system } = JSON.parse(/\{.*/.exec(stdout)![0]);
    expect((user + system) / 1e6).toBeLessThan(MOST_SECONDS);
  });
}

const oversized = ({ most }: Limit, starts: Record<string, Made>) =>
  Object.entries(starts).map(([name, start]): Case => [name, () => start, most + 1]);

refuses(
  LIMITS.textBytes,
  oversized(LIMITS.textBytes, {
    'a.ase': '',
    'a.obj': '',
    'a.mtl': { 'a.obj': `mtllib a.mtl\n${TRIANGLE}` },
    'a.obj.drydock.json': { 'a.obj': TRIANGLE },
    'a.gltf': '',
    'a.dae': '',
    'a.mesh.xml': '',
    'a.fbx': '; FBX 7.4.0 project file',
    'a.stl': 'solid'.padEnd(512),
    'a.ply': PLY,
  }),
);
refuses(
  LIMITS.luaBytes,
  oversized(LIMITS.luaBytes, { 'a.lua': 'return { vertices = {}, indices = {', 'a.mesh': 'return {' }),
);

refuses(LIMITS.binaryBytes, [
  ...oversized(LIMITS.binaryBytes, {
    ...Object.fromEntries('bin glb fbx 3ds stl ply mesh bmesh png'.split(' ').map((kind) => [`a.${kind}`, ''])),
    'buffer.bin': { 'a.gltf': gltf({ buffers: [{ uri: 'buffer.bin', byteLength: 4 }] }) },
  }),
  ['sparse-accessor.gltf', () => gltf({ accessors: [{ type: 'VEC3', componentType: 5126, count: 1e9 }] })],
  [
    'meshopt-bomb.gltf',
    () => {
      const EXT_meshopt_compression = { buffer: 0, byteLength: 4, byteStride: 256, count: 1e8, mode: 'ATTRIBUTES' };
      const bufferViews = [{ buffer: 0, byteLength: 4, extensions: { EXT_meshopt_compression } }];
      return gltf({ bufferViews, extensionsUsed: ['EXT_meshopt_compression'] });
    },
  ],
  ['zlib-bomb.fbx', () => asBinary([['Lists', Array(26).fill(new Float64Array(1e7))]])],
]);

/** A strip of 100,000 triangles, and an accessor of `copies` places. */
function instancedGltf(nodes: object[], copies = 1, corners = 100_002) {
  const accessors = [corners, copies].map((count) => ({ type: 'VEC3', componentType: 5126, count }));
  const meshes = [{ primitives: [{ mode: 5, attributes: { POSITION: 0 } }] }];
  return gltf({ accessors, meshes, nodes, extensionsUsed: ['EXT_mesh_gpu_instancing'] });
}
const BATCH = { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } } };

const colladaStrip = (triangles: number) => geometry('square', 0, 'tristrips', `<p>${'0 '.repeat(triangles + 2)}</p>`);

/** Each node shows the last one twice. */
function doublingCollada(levels: number, square?: string) {
  const nodes = times(levels, (at) => `<node id="n${at + 1}">${`<instance_node url="#n${at}"/>`.repeat(2)}</node>`);
  const more = library('nodes', `<node id="n0">${SQUARE}</node>${nodes.join('')}`);
  return collada(`<node><instance_node url="#n${levels}"/></node>`, more, square);
}

/** One polygon, shown by each of the models. */
function fbxPolygon(triangles: number, models = 0) {
  const ids = times(models, (at) => 100 + at);
  const entries = scene(
    {},
    ids.map((id) => object('Model', id, 'Mesh')),
    ids.map((id) => [2, id]),
  );
  entries[2][3].splice(3, Infinity, ['PolygonVertexIndex', [new Int32Array(triangles + 2)]]);
  return asBinary(entries);
}

function instanced3ds() {
  const faces = chunk(0x4120, words(50_000), Buffer.alloc(8 * 50_000));
  const mesh = chunk(0x4000, text('wing'), chunk(0x4100, chunk(0x4110, words(1), Buffer.alloc(12)), faces));
  return chunk(0x4d4d, chunk(0x3d3d, mesh), chunk(0xb000, ...times(401, () => node('wing', 0xffff))));
}

const plyList = (element: string) =>
  Buffer.concat([
    Buffer.from(
      `ply\nformat binary_little_endian 1.0\nelement vertex 1\n${times(3, (at) => `property uchar ${'xyz'[at]}\n`).join('')}`,
    ),
    Buffer.from(`element ${element} 1\nproperty list uint uchar vertex_indices\nend_header\n\0\0\0`),
    longs(TOO_MANY + 2),
    Buffer.alloc(TOO_MANY + 2),
  ]);

function ogreList() {
  const submesh = Buffer.concat([words(0x4000, 0, 0), Buffer.from('hull\n\x01'), longs(3 * TOO_MANY), Buffer.of(0)]);
  return Buffer.concat([Buffer.from('\0\x10[MeshSerializer_v1.8]\n'), chunk(0x3000, Buffer.of(0)), submesh]);
}

// An ASE or a text STL would pass the limit of its size first.
refuses(LIMITS.triangles, [
  ['polygon.obj', () => `v 0 0 0\nf ${'1 '.repeat(TOO_MANY + 2)}\n`],
  ['strip.gltf', () => instancedGltf([{ mesh: 0 }], 1, TOO_MANY + 2)],
  ['instances.gltf', () => instancedGltf(times(201, () => ({ mesh: 0 })))],
  ['gpu-instances.gltf', () => instancedGltf([BATCH, BATCH], 101)],
  ['polygon.fbx', () => fbxPolygon(TOO_MANY)],
  ['instances.fbx', () => fbxPolygon(100_000, 200)],
  ['strip.dae', () => doublingCollada(0, colladaStrip(TOO_MANY))],
  ['instances.dae', () => doublingCollada(8, colladaStrip(100_000))],
  ['instances.3ds', instanced3ds],
  ['facets.stl', () => Buffer.concat([Buffer.alloc(80), longs(TOO_MANY)]), 84 + 50 * TOO_MANY],
  ['declared.ply', () => PLY.replace('face 1', `face ${TOO_MANY}`)],
  ['polygon.ply', () => plyList('face')],
  ['strip.ply', () => plyList('tristrips')],
  ['list.mesh', ogreList, ogreList().length + 6 * TOO_MANY],
  ['declared.mesh.xml', () => `<mesh><submeshes><submesh><faces count="${TOO_MANY}">`],
  ['list.bmesh', () => longs(1, 3 * TOO_MANY), 20 + 6 * TOO_MANY],
]);

refuses(LIMITS.objects, [
  ['helpers.ase', () => aseFile('*HELPEROBJECT {\n*NODE_NAME "a"\n}\n'.repeat(LIMITS.objects.most + 1))],
  ['empties.gltf', () => gltf({ nodes: times(LIMITS.objects.most + 1, () => ({})) })],
  ['groups.obj', () => TRIANGLE + times(LIMITS.objects.most, (at) => `o ${at}\nf 1 2 3\n`).join('')],
  ['doubling.dae', () => doublingCollada(60)],
  ['gpu-instances.gltf', () => instancedGltf([BATCH], 10_000_000, 3)],
]);

const RECORDS = LIMITS.records.most + 1;
const repeated = (piece: Uint8Array) => Buffer.alloc(RECORDS * piece.length, piece);

refuses(LIMITS.records, [
  ['tags.dae', () => `<COLLADA>${'<a/>'.repeat(RECORDS)}`],
  ['items.lua', () => `return { vertices = {}, indices = { ${'0,'.repeat(RECORDS)} } }`],
  ['lines.fbx', () => `FBXVersion: 7400\n${'A:\n'.repeat(RECORDS)}`],
  ['flat.fbx', () => Buffer.concat([asBinary([]).subarray(0, 27), repeated(Buffer.from(`${'\0'.repeat(12)}\x01A`))])],
  ['chunks.3ds', () => chunk(0x4d4d, repeated(chunk(1)))],
]);

const boneChain = () =>
  `<skeleton><bones>${times(DEEP, (at) => `<bone id="${at}" name="${at}"/>`).join('')}</bones>
  ${times(DEEP - 1, (at) => `<boneparent bone="${at + 1}" parent="${at}"/>`).join('')}</skeleton>`;

function fbxChain() {
  const models = times(10_000, (at) => object('Model', 100 + at, 'Null'));
  return scene(
    {},
    models,
    models.map((_, at) => [101 + at, 100 + at]),
  )
    .map(asText)
    .join('');
}

const nestedRecords = (depth: number): Entry => (depth > 0 ? ['A', [], nestedRecords(depth - 1)] : ['A', []]);

refuses(LIMITS.nesting, [
  ['groups.ase', () => aseFile('*GROUP "a" {\n'.repeat(DEEP))],
  ['a.obj.drydock.json', () => ({ 'a.obj': TRIANGLE, 'a.obj.drydock.json': '['.repeat(DEEP) })],
  ['nodes.gltf', () => gltf({ nodes: [...times(10_000, (at) => ({ children: [at + 1] })), { mesh: 0 }] })],
  ['blocks.fbx', () => `FBXVersion: 7400\n${'A: {\n'.repeat(DEEP)}`],
  ['records.fbx', () => asBinary([nestedRecords(300)])],
  ['nodes.fbx', fbxChain],
  ['elements.dae', () => `<COLLADA>${'<node>'.repeat(DEEP)}`],
  ['loop.dae', () => collada('<node id="n"><instance_node url="#n"/><instance_node url="#n"/></node>')],
  ['nodes.3ds', () => chunk(0x4d4d, chunk(0xb000, ...times(10_000, (at) => node('a', at - 1))))],
  ['elements.mesh.xml', () => `<mesh>${'<a>'.repeat(DEEP)}`],
  [
    'bones.mesh.xml',
    () => ({ 'bones.mesh.xml': '<mesh><skeletonlink name="a"/></mesh>', 'a.skeleton.xml': boneChain() }),
  ],
  ['tables.lua', () => `return ${'{'.repeat(DEEP)}`],
]);

/** Each sample's header says that it is this wide and this high. */
const claiming = (side: number): Case[] => [
  [
    'a.png',
    () =>
      edited('PNG', (bytes) => {
        for (const at of [16, 20]) bytes.writeUInt32BE(side, at);
        bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
      }),
  ],
  ['a.tga', () => edited('packed TGA', (bytes) => words(side, side).copy(bytes, 12))],
  ['a.bmp', () => edited('BMP', (bytes) => longs(side, side).copy(bytes, 18))],
  ['a.dds', () => edited('BC7 DDS', (bytes) => longs(side, side).copy(bytes, 12))],
  ['etc1s.ktx2', () => edited('ETC1S KTX2', (bytes) => longs(side, side).copy(bytes, 20))],
  ['uastc.ktx2', () => edited('UASTC KTX2', (bytes) => longs(side, side).copy(bytes, 20))],
  ['a.psd', () => edited('PSD', (bytes) => longs(side, side).swap32().copy(bytes, 14))],
  [
    'a.exr',
    () => edited('ZIP OpenEXR', (bytes) => longs(1, 1, side, side).copy(bytes, bytes.indexOf('dataWindow') + 21)),
  ],
  ['a.hdr', () => `#?RADIANCE\n\n-Y ${side} +X ${side}\n`],
  [
    'a.jpg',
    () =>
      edited('JPEG', (bytes) =>
        words(side, side)
          .swap16()
          .copy(bytes, bytes.indexOf('ffc0', 'hex') + 5),
      ),
  ],
];

refuses(LIMITS.imageSide, claiming(LIMITS.imageSide.most + 1));
// A few bytes of ETC1S can truly hold a flat picture of any size.
refuses(
  { text: 'damaged or cut short' },
  claiming(LIMITS.imageSide.most).filter(([name]) => name !== 'etc1s.ktx2'),
);
