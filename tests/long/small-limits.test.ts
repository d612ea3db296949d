// The limits that a small file can pass. `limits.test.ts` has those that count millions.
import { crc32 } from 'node:zlib';
import { LIMITS, type Limit } from '../../core/limits.ts';
import { chunk, longs, node, words } from '../support/3ds.ts';
import { aseFile } from '../support/ase.ts';
import { collada } from '../support/collada.ts';
import { asBinary, asText, object, scene, type Entry } from '../support/fbx.ts';
import { gltf } from '../support/gltf.ts';
import { PLY } from '../support/stl-ply.ts';
import { refuses, times, TRIANGLE, type Case, type Made } from '../robust/refuses.ts';
import { IMAGES, MODELS } from '../robust/samples.ts';

const DEEP = 100_000;

function edited(sample: string, edit: (bytes: Buffer) => unknown) {
  const bytes = Buffer.from(Object.values({ ...MODELS, ...IMAGES }[sample].files)[0]);
  edit(bytes);
  return bytes;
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
