// The limits that count millions of triangles, nodes or records.
import { LIMITS } from '../../core/limits.ts';
import { refuses, times, TRIANGLE } from '../robust/refuses.ts';
import { chunk, longs, node, text, words } from '../support/3ds.ts';
import { aseFile } from '../support/ase.ts';
import { collada, geometry, library, SQUARE } from '../support/collada.ts';
import { asBinary, object, scene } from '../support/fbx.ts';
import { gltf } from '../support/gltf.ts';
import { PLY } from '../support/stl-ply.ts';

const TOO_MANY = LIMITS.triangles.most + 1;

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
