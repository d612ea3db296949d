import { BY_ANGLE, FLAT } from '../../geometry/normals.ts';
import { floatList, integerList, type IntegerList } from '../../growing-list.ts';
import { LIMITS, overLimit } from '../../limits.ts';
import { END, isDigit } from '../../text/scanner.ts';
import { CLOSE, OBJECT_KEYWORDS, OPEN, type AseScanner } from './ase-scanner.ts';
import { NumberedRows, type FaceRows, type FloatRows } from './numbered-rows.ts';

/** Values, and the three that each face uses. */
export interface IndexedList {
  points: FloatRows;
  faces: FaceRows;
}

/** A `*MESH` block as written, except that positions and normals are turned Y up. */
export interface MeshLists {
  geometry: IndexedList;
  /** These three have an entry for each face. */
  smoothingMasks: IntegerList;
  smoothingGroups: IntegerList;
  materialIds: IntegerList;
  channels: Map<number, IndexedList>;
  colours: IndexedList;
  vertexNormals: FloatRows;
  /** Each face normal's one value is the count of vertex normals before it. */
  faceNormals: FaceRows;
  declaredFaces: number;
}

/** These only wrap their rows, whose keywords say all there is to know. */
const WRAPPERS = new Set([
  'MESH_VERTEX_LIST',
  'MESH_FACE_LIST',
  'MESH_TVERTLIST',
  'MESH_TFACELIST',
  'MESH_CVERTLIST',
  'MESH_CFACELIST',
  'MESH_NORMALS',
  'MESH_MAPPINGCHANNEL',
]);
const COLON = 58;
const COMMA = 44;
const LOWER_A = 97;

/** At the opening brace of a `*MESH`, `depth` blocks deep. */
export function readMeshLists(scanner: AseScanner, depth: number): MeshLists {
  const mesh = emptyMesh(scanner);
  const open = [{ keyword: 'MESH', offset: scanner.at++, channel: channelOf(scanner, mesh, 1) }];
  let { channel } = open[0];
  let keyword = '';

  for (;;) {
    const code = scanner.skipValues();
    const offset = scanner.at;
    if (code === END) throw scanner.unclosed(open[open.length - 1].keyword, open[open.length - 1].offset);
    if (code === OPEN) {
      if (!WRAPPERS.has(keyword)) scanner.skipBlock(keyword, depth + open.length);
      else scanner.checkDepth(depth + open.push({ keyword, offset: scanner.at++, channel }));
      continue;
    }
    if (code === CLOSE) {
      scanner.at++;
      open.pop();
      if (open.length === 0) return mesh;
      channel = open[open.length - 1].channel;
      continue;
    }

    keyword = scanner.keyword();
    if (readRow(scanner, keyword, mesh, channel)) continue;
    if (keyword === 'MESH_MAPPINGCHANNEL') {
      channel = channelOf(scanner, mesh, scanner.integer());
    } else if (OBJECT_KEYWORDS.has(keyword) || keyword === 'MATERIAL_REF' || keyword === 'WIREFRAME_COLOR') {
      const { keyword: list, offset: start } = open[open.length - 1];
      if (open.length > 1)
        throw scanner.error(`the *${list} of line ${scanner.place(start).line} is not closed`, offset);
      scanner.at = offset;
      return mesh;
    }
  }
}

function readRow(scanner: AseScanner, keyword: string, mesh: MeshLists, channel: IndexedList): boolean {
  switch (keyword) {
    case 'MESH_VERTEXNORMAL':
      readVector(scanner, mesh.vertexNormals);
      return true;
    case 'MESH_FACENORMAL':
      mesh.faceNormals.begin();
      mesh.faceNormals.values.push(mesh.vertexNormals.count);
      return true;
    case 'MESH_VERTEX':
      readVector(scanner, mesh.geometry.points);
      return true;
    case 'MESH_FACE':
      readFace(scanner, mesh);
      return true;
    case 'MESH_SMOOTHING':
      readSmoothing(scanner, mesh);
      return true;
    case 'MESH_MTLID':
      mesh.materialIds.items[mesh.materialIds.length - 1] = scanner.integer();
      return true;
    case 'MESH_TVERT':
      readNumbers(scanner, channel.points, 2);
      return true;
    case 'MESH_TFACE':
      readCorners(scanner, channel.faces);
      return true;
    case 'MESH_VERTCOL':
      readNumbers(scanner, mesh.colours.points, 3);
      return true;
    case 'MESH_CFACE':
      readCorners(scanner, mesh.colours.faces);
      return true;
    case 'MESH_NUMFACES':
      mesh.declaredFaces = Number(scanner.word());
      return true;
    default:
      return false;
  }
}

function readVector(scanner: AseScanner, rows: FloatRows): void {
  rows.begin();
  const x = scanner.number();
  const y = scanner.number();
  const z = scanner.number();
  rows.values.push(x);
  rows.values.push(z);
  rows.values.push(-y);
}

function readNumbers(scanner: AseScanner, rows: FloatRows, count: number): void {
  rows.begin();
  for (let index = 0; index < count; index++) rows.values.push(scanner.number());
}

function readCorners(scanner: AseScanner, rows: FaceRows): void {
  rows.begin();
  for (let corner = 0; corner < 3; corner++) rows.values.push(scanner.integer());
}

/** `*MESH_FACE 0: A: 0 B: 2 C: 3`, where the first colon may be absent. */
function readFace(scanner: AseScanner, mesh: MeshLists): void {
  const { faces } = mesh.geometry;
  if (faces.count === LIMITS.triangles.most) throw scanner.error(overLimit(LIMITS.triangles));
  faces.begin();
  if (scanner.skipSpace() === COLON) scanner.at++;
  for (let corner = 0; corner < 3; corner++) {
    const lowerCase = scanner.skipSpace() | 0x20;
    if (lowerCase !== LOWER_A + corner || scanner.peek(scanner.at + 1) !== COLON) {
      throw scanner.unexpected(`corner ${'ABC'[corner]}:`);
    }
    scanner.at += 2;
    faces.values.push(scanner.integer());
  }
  mesh.smoothingMasks.push(0);
  mesh.smoothingGroups.push(FLAT);
  mesh.materialIds.push(0);
}

/** Max numbers groups 1 to 32. Other exporters count on past that, and write 0 for flat and smooth faces alike. */
function readSmoothing(scanner: AseScanner, { smoothingMasks, smoothingGroups }: MeshLists): void {
  const face = smoothingMasks.length - 1;
  while (isDigit(scanner.skipSpace())) {
    const group = scanner.integer();
    if (group >= 1 && group <= 32) smoothingMasks.items[face] |= 1 << (group - 1);
    else smoothingGroups.items[face] = group || BY_ANGLE;
    if (scanner.skipSpace() === COMMA) scanner.at++;
  }
}

function indexedList(scanner: AseScanner, point: string, face: string): IndexedList {
  return {
    points: new NumberedRows(scanner, point, floatList()),
    faces: new NumberedRows(scanner, face, integerList()),
  };
}

function channelOf(scanner: AseScanner, { channels }: MeshLists, number: number): IndexedList {
  const channel = channels.get(number) ?? indexedList(scanner, 'texture vertex', 'texture face');
  channels.set(number, channel);
  return channel;
}

function emptyMesh(scanner: AseScanner): MeshLists {
  return {
    geometry: indexedList(scanner, 'vertex', 'face'),
    smoothingMasks: integerList(),
    smoothingGroups: integerList(),
    materialIds: integerList(),
    channels: new Map(),
    colours: indexedList(scanner, 'vertex colour', 'colour face'),
    vertexNormals: new NumberedRows(scanner, 'vertex normal', floatList()),
    faceNormals: new NumberedRows(scanner, 'face normal', integerList()),
    declaredFaces: 0,
  };
}
