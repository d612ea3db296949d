// A small, sound file of each format, with as many of the format's features as fit.
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import sharp from 'sharp';
import { checksumOf } from '../../core/formats/bin/checksum.ts';
import { HEADER } from '../../core/formats/bin/layout.ts';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import { ANIMATED } from '../support/3ds.ts';
import { aseFile, aseMap, aseMaterials, aseObject, rows, SQUARE } from '../support/ase.ts';
import { RIGGED } from '../support/collada.ts';
import { asBinary, asBinary6, asText, asText6, furnished, rigged, rigged6, scene } from '../support/fbx.ts';
import { openInMemory, type Contents } from '../support/files.ts';
import { at, dataUri, gltf, MOVING, packedGlb, textured } from '../support/gltf.ts';
import { bmp, psd, tga } from '../support/image-files.ts';
import { makePng } from '../support/pictures.ts';
import { BINARY_PLY, BINARY_STL, PLY, SCANNED_PLY, STL } from '../support/stl-ply.ts';
import { makeDds, makeHdr } from '../support/textures.ts';

export interface Sample {
  /** The first is the one to open, and the last is the one to damage. */
  files: Contents;
  /** Hides the damage from a checksum, so that it reaches the parser. */
  seal?: (bytes: Buffer) => void;
}

const fixture = (path: string) => readFileSync(`${import.meta.dirname}/../${path}`);
const bytesOf = (...arrays: ArrayBufferView[]) => Buffer.concat(arrays.map(({ buffer }) => new Uint8Array(buffer)));
const one = (name: string, content: string | Uint8Array): Sample => ({ files: { [name]: content } });

const ASE = aseFile(
  aseMaterials(
    `*MATERIAL_NAME "hull"\n*NUMSUBMTLS 1\n*SUBMATERIAL 0 {\n*MATERIAL_DIFFUSE 0.5 0.25 1\n${aseMap('MAP_BUMP', 'a.png', '*UVW_U_TILING 2\n*UVW_ANGLE 1')}}`,
  ),
  '*CAMERAOBJECT {\n*NODE_NAME "Root"\n*CAMERA_SETTINGS {\n*CAMERA_FOV 0.8\n}\n}\n',
  '*SHAPEOBJECT {\n*SHAPE_LINE 0 {\n*SHAPE_VERTEX_KNOT 0 0 0 0\n*SHAPE_VERTEX_KNOT 1 1 2 3\n}\n}\n',
  aseObject({
    ...SQUARE,
    inMesh: `*MESH_CVERTLIST {\n${rows('MESH_VERTCOL', [[1, 0, 0]])}}\n*MESH_CFACELIST {\n*MESH_CFACE 0 0 0 0\n*MESH_CFACE 1 0 0 0\n}\n*MESH_NORMALS {\n*MESH_FACENORMAL 0 0 -1 0\n*MESH_VERTEXNORMAL 0 0 -1 0\n}\n`,
    inObject: `*MATERIAL_REF 0\n*NODE_PARENT "Root"\n*NODE_TM {\n*TM_ROW0 1 0 0\n*TM_ROW3 4 5 6\n}\n*TM_ANIMATION {
*CONTROL_POS_TCB {\n*CONTROL_TCB_POS_KEY 0 0 0 0 0 0 0\n*CONTROL_TCB_POS_KEY 4800 8 0 0 0 0 0 0.5 0\n}
*CONTROL_ROT_TRACK {\n*CONTROL_ROT_SAMPLE 0 0 0 1 0\n*CONTROL_ROT_SAMPLE 2400 0 0 1 1.5\n}\n}
*MESH_ANIMATION {\n*MESH {\n*TIMEVALUE 160\n${rows('MESH_VERTEX', SQUARE.vertices)}}\n}`,
  }),
);
const OBJ = `mtllib a.mtl\no hull\nv 0 0 0 1 0 0\nv 2.5 0 0\nv 1 1 0\nv 0 3 0\nvt 0 0\nvt 1 0.5\nvn 0 0 1
usemtl paint\ns 1\nf 1/1/1 2/2/1 3/1/1 4/2/1\ng lid\ns off\nf -1 -2 -3\n#MRGB ff00ff00\nl 1 \\\n2 3\np 4\n`;
const MTL =
  'newmtl paint\nKd 1 0.5 0\nNs 10\nd 0.5\nmap_Kd -s 2 1 -o 0.5 -clamp on a.png\nbump -bm 2 b.png\nPr 0.2\nPc 1\nNi 1.3\n';
const SETTINGS = {
  version: 1,
  settings: { primary: [512, 60, 40], dirt: 0.5, skybox: 'sky_0.tga', maxDistance: '25%', scale: 2, up: 'z' },
  maps: [{ slot: 'misc', file: 'team.png', material: 'paint', occurrence: 1 }],
  links: { 'a.mtl': 'b.mtl' },
  objects: [{ model: 'shape:cube', effect: 'a.fx', textures: { bump: 'b.png' } }],
};
const GLTF = gltf(
  {
    ...MOVING,
    ...textured({ normalTexture: { index: 0, extensions: { KHR_texture_transform: { scale: [2, 2] } } } }),
    scenes: [{ nodes: [0] }],
    skins: [{ joints: [0] }],
    nodes: [
      { children: [1, 2], rotation: [0, 0, 0, 1] },
      { mesh: 0, skin: 0, weights: [0.5] },
      { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: at('places') } } } },
    ],
    extensionsUsed: ['EXT_mesh_gpu_instancing'],
  },
  { targets: [{ POSITION: at('normals') }] },
  { NORMAL: at('normals'), TANGENT: at('tangents'), COLOR_0: at('colours') },
);
const JOB = { primary: [200, 0, 0], secondary: [0, 0, 200], dirt: 0.5, dirtColor: [9, 9, 9] };
const painted = (name: string) => ({
  name,
  pbrMetallicRoughness: { baseColorTexture: { index: 1 } },
  extensions: {
    DRYDOCK_livery: {
      maskTexture: { index: 0 },
      coverage: true,
      selfIllumination: 0.5,
      plain: { baseColorFactor: [1, 0.5, 1, 1], baseColorTexture: null, roughnessFactor: 0.5 },
    },
  },
});
const PAINTED_GLTF = gltf(
  {
    materials: ['hull', 'hull (Red)'].map(painted),
    textures: [{ source: 0 }, { source: 1 }],
    images: [90, 200].map((red) => ({ uri: dataUri(makePng(2, 2, () => [red, 20, 20])) })),
    extensionsUsed: ['DRYDOCK_livery', 'KHR_materials_variants'],
    extensions: {
      DRYDOCK_livery: { livery: JOB, liveries: [{ name: 'Red', ...JOB }] },
      KHR_materials_variants: { variants: [{ name: 'Red', extensions: { DRYDOCK_livery: {} } }] },
    },
  },
  { extensions: { KHR_materials_variants: { mappings: [{ material: 1, variants: [0] }] } } },
);
const GLTF_1 = {
  buffers: { data: JSON.parse(GLTF).buffers[0] },
  bufferViews: { all: { buffer: 'data', byteLength: 48 } },
  accessors: { points: { bufferView: 'all', componentType: 5126, type: 'VEC3', count: 3, byteStride: 12 } },
  materials: { paint: { values: { diffuse: [1, 0, 0] } } },
  meshes: { hull: { primitives: [{ attributes: { POSITION: 'points' }, material: 'paint' }] } },
  nodes: { top: { children: ['ship'] }, ship: { meshes: ['hull'] } },
  scenes: { main: { nodes: ['top'] } },
  scene: 'main',
};
const LUA = `-- A triangle\nreturn { vertices = {\n${[
  [0, 0],
  [1.5, 0],
  [0, 1],
]
  .map(([x, y]) => `  { position = { ${x}, ${y}, 0 }, uv = { ${x}, ${y} }, color = { 255, 51, 0 } },\n`)
  .join('')}}, indices = { 0, 1, 2 } }\n`;
const BINARY_MESH = bytesOf(Uint16Array.of(3, 3), Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0), Uint16Array.of(0, 1, 2));
const [OGRE_XML, OGRE] = ['arm.mesh.xml', 'arm-1.100.mesh'].map((name) => fixture(`formats/ogre/${name}`));
const [SKELETON_XML, SKELETON] = ['arm.skeleton.xml', 'arm.skeleton'].map((name) => fixture(`formats/ogre/${name}`));

function sealBin(bytes: Buffer) {
  if (bytes.length >= HEADER.end) bytes.writeUInt32LE(checksumOf(bytes, crc32), HEADER.checksum);
}

export const MODELS: Record<string, Sample> = {
  ASE: one('a.ase', ASE),
  OBJ: one('a.obj', OBJ),
  MTL: { files: { 'a.obj': OBJ, 'a.mtl': MTL } },
  settings: { files: { 'a.obj': OBJ, 'a.obj.drydock.json': JSON.stringify(SETTINGS, null, 2) } },
  'folder settings': {
    files: {
      'a.obj': OBJ,
      'drydock.json': JSON.stringify(
        { root: true, settings: { maxTextureMemory: '1MB', ignore: ['t-junction'], skybox: 'sky.hdr' } },
        null,
        2,
      ),
    },
  },
  'first .bin': { ...one('a.bin', fixture('formats/frozen/version-1.bin')), seal: sealBin },
  'second .bin': { ...one('a.bin', fixture('formats/frozen/version-2.bin')), seal: sealBin },
  'painted .bin': { ...one('a.bin', fixture('formats/frozen/liveries.bin')), seal: sealBin },
  'rigged .bin': { ...one('a.bin', writeBin((await openInMemory({ '/a.dae': RIGGED })).model)), seal: sealBin },
  glTF: one('a.gltf', JSON.stringify(JSON.parse(GLTF), null, 1)),
  'painted glTF': one('a.gltf', JSON.stringify(JSON.parse(PAINTED_GLTF), null, 1)),
  'glTF 1': one('a.gltf', JSON.stringify(GLTF_1, null, 1)),
  'GLB with Draco': one('a.glb', await packedGlb(KHRDracoMeshCompression)),
  'GLB with meshopt': one('a.glb', await packedGlb(EXTMeshoptCompression)),
  'text FBX': one(
    'a.fbx',
    scene(...rigged())
      .map(asText)
      .join(''),
  ),
  'FBX with all that it can hold': one('a.fbx', furnished().map(asText).join('')),
  'binary FBX': one('a.fbx', asBinary(scene(...rigged()))),
  'text FBX 6': one('a.fbx', asText6(rigged6())),
  'binary FBX 6': one('a.fbx', asBinary6(rigged6())),
  Collada: one('a.dae', RIGGED),
  '3DS': one('a.3ds', ANIMATED),
  'text STL': one('a.stl', STL),
  'binary STL': one('a.stl', BINARY_STL),
  'text PLY': one('a.ply', PLY),
  'scanned PLY': one('a.ply', SCANNED_PLY),
  'binary PLY': one('a.ply', BINARY_PLY),
  'OGRE mesh': one('arm.mesh', OGRE),
  'OGRE XML mesh': one('arm.mesh.xml', OGRE_XML),
  'OGRE skeleton': { files: { 'arm.mesh': OGRE, 'arm.skeleton': SKELETON } },
  'OGRE XML skeleton': { files: { 'arm.mesh.xml': OGRE_XML, 'arm.skeleton.xml': SKELETON_XML } },
  'Lua mesh': one('a.lua', LUA),
  'binary mesh': one('a.bmesh', BINARY_MESH),
};

const PIXELS = Array.from({ length: 8 }, (_, y) => Array.from({ length: 8 }, (_, x) => [200, 30 * x, 30 * y, 255]));
const PNG = makePng(8, 8, (x, y) => PIXELS[y][x]);
const NOISE = Uint8Array.from({ length: 384 }, (_, index) => index ** 3 % 251);
const CUBE = { 112: 0xfe00 };
const CODED_ROW = [2, 2, 0, 8, 136, 1, 136, 2, 136, 3, 136, 128];

export const IMAGES: Record<string, Sample> = {
  PNG: one('a.png', PNG),
  JPEG: one('a.jpg', await sharp(PNG).jpeg().toBuffer()),
  WebP: one('a.webp', await sharp(PNG).webp().toBuffer()),
  TGA: one('a.tga', tga(PIXELS, 32, false, false)),
  'packed TGA': one('a.tga', tga(PIXELS, 24, true, true)),
  BMP: one('a.bmp', bmp(PIXELS, 24, false)),
  '16-bit BMP': one('a.bmp', bmp(PIXELS, 16, false)),
  'DXT5 DDS': one('a.dds', makeDds(8, 8, 'DXT5', NOISE)),
  'BC6H DDS': one('a.dds', makeDds(8, 8, 95, NOISE)),
  'BC7 DDS': one('a.dds', makeDds(8, 8, 98, NOISE)),
  'masked DDS': one('a.dds', makeDds(8, 8, undefined, NOISE, { 80: 0x40, 88: 16, 92: 0xf800, 96: 0x7e0, 100: 0x1f })),
  'ETC1S KTX2': one('a.ktx2', fixture('images/fixtures/quarters-etc1s.ktx2')),
  'UASTC KTX2': one('a.ktx2', fixture('images/fixtures/quarters-uastc.ktx2')),
  PSD: one('a.psd', psd(PIXELS[0].slice(0, 4), { isPacked: true })),
  HDR: one('a.hdr', makeHdr('-Y 2 +X 8', [...CODED_ROW, ...CODED_ROW])),
  TIFF: one('a.tif', fixture('images/fixtures/alpha-16.tif')),
  'ZIP OpenEXR': one('a.exr', fixture('images/fixtures/ramps-zip.exr')),
  'PIZ OpenEXR': one('a.exr', fixture('images/fixtures/layers-piz.exr')),
  'DWA OpenEXR': one('a.exr', fixture('images/fixtures/layers-dwaa.exr')),
};

export const SKYBOXES: Record<string, Sample> = {
  'cube map': one('a.dds', makeDds(8, 8, 'DXT5', NOISE, CUBE)),
  panorama: one('a.hdr', makeHdr('-Y 4 +X 8', Array<number[]>(4).fill(CODED_ROW).flat())),
  'six faces': {
    files: Object.fromEntries([0, 1, 2, 3, 4, 5].map((face) => [`a_${face}.tga`, tga(PIXELS, 24, false, true)])),
  },
};
