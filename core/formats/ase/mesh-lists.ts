import { doubleList, floatList, integerList, type GrowingList, type IntegerList } from '../../growing-list.ts';
import { getOrInsert } from '../../memoize.ts';
import { END } from '../../text/text-file.ts';
import { CLOSE, OBJECT_KEYWORDS, OPEN, QUOTE, type AseScanner } from './ase-scanner.ts';
import { NumberedRows, type DoubleRows, type FaceRows, type FloatRows } from './numbered-rows.ts';

/** Values, and the three that each face uses. */
export interface IndexedList<Points = FloatRows> {
  points: Points;
  faces: FaceRows;
}

/** A `*MESH` block as written, except that positions and normals are turned Y up. */
export interface MeshLists {
  geometry: IndexedList<DoubleRows>;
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
  /** Its `TIMEVALUE`, in ticks. */
  time: number;
  hasFaceMap: boolean;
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

/** At the opening brace of a `*MESH`, `depth` blocks deep. */
export function readMeshLists(scanner: AseScanner, depth: number): MeshLists {
  const mesh = emptyMesh(scanner);
  readBlocks(scanner, mesh, depth);
  scanner.kernel.call(scanner.kernel.exports.finishAseMesh);
  return mesh;
}

function readBlocks(scanner: AseScanner, mesh: MeshLists, depth: number): void {
  const { kernel } = scanner;
  let channel = useChannel(scanner, mesh, 1);
  const open = [{ keyword: 'MESH', offset: scanner.at++, channel }];
  let keyword = '';

  for (;;) {
    keyword = readRows(scanner) ?? keyword;
    const { at: offset } = scanner;
    const code = scanner.peek();
    const inner = open[open.length - 1];
    if (code === END) throw scanner.unclosed(inner.keyword, inner.offset);
    if (code === QUOTE) {
      scanner.string();
    } else if (code === OPEN) {
      if (!WRAPPERS.has(keyword)) scanner.skipBlock(keyword, depth + open.length);
      else scanner.checkDepth(depth + open.push({ keyword, offset: scanner.at++, channel }));
    } else if (code === CLOSE) {
      scanner.at++;
      open.pop();
      if (open.length === 0) return;
      const outer = open[open.length - 1].channel;
      if (outer !== channel) channel = useChannel(scanner, mesh, outer);
    } else {
      keyword = scanner.keyword();
      if (keyword === 'MESH_NUMFACES') {
        declareFaces(mesh, Number(scanner.word()));
      } else if (keyword === 'TIMEVALUE') {
        mesh.time = Number(scanner.word());
      } else if (keyword === 'MESH_FACEMAPLIST') {
        mesh.hasFaceMap = true;
      } else if (keyword === 'MESH_MAPPINGCHANNEL') {
        channel = useChannel(scanner, mesh, kernel.run(kernel.exports.readAseInteger));
      } else if (OBJECT_KEYWORDS.has(keyword) || keyword === 'MATERIAL_REF' || keyword === 'WIREFRAME_COLOR') {
        scanner.at = offset;
        if (open.length === 1) return;
        throw scanner.error(`the *${inner.keyword} of line ${scanner.place(inner.offset).line} is not closed`);
      }
    }
  }
}

function declareFaces(mesh: MeshLists, count: number): void {
  mesh.declaredFaces = mesh.smoothingMasks.expected = mesh.smoothingGroups.expected = mesh.materialIds.expected = count;
  mesh.geometry.faces.expect(count, 3);
  mesh.channels.get(1)?.faces.expect(count, 3);
  mesh.faceNormals.expect(count, 1);
  // One more is added, for the corners that have none.
  mesh.vertexNormals.expect(3 * count + 1, 3);
}

/** Reads up to a brace, a string or another keyword. Returns the keyword of the last row, if there was one. */
function readRows(scanner: AseScanner): string | undefined {
  const { kernel } = scanner;
  let lastRow = -1;
  do lastRow = Math.max(lastRow, kernel.run(kernel.exports.readAseRows));
  while (kernel.hasMore);
  if (lastRow < 0) return undefined;
  const end = scanner.at;
  scanner.at = lastRow;
  const keyword = scanner.keyword();
  scanner.at = end;
  return keyword;
}

/** Sends the rows that follow to the mesh, and its UVs to the channel of this number, which it returns. */
function useChannel(scanner: AseScanner, mesh: MeshLists, number: number): number {
  const channel = getOrInsert(mesh.channels, number, () =>
    indexedList(scanner, floatList(), ['texture vertex', 'texture face']),
  );
  scanner.kernel.call(scanner.kernel.exports.flushColumns);
  // In the order of AseColumn.
  scanner.kernel.columns = [
    ...[mesh.geometry, channel, mesh.colours].flatMap(({ points, faces }) => [...points.columns, ...faces.columns]),
    ...mesh.vertexNormals.columns,
    ...mesh.faceNormals.columns,
    mesh.smoothingMasks,
    mesh.smoothingGroups,
    mesh.materialIds,
  ];
  return number;
}

function indexedList<Values extends Float32Array | Float64Array>(
  scanner: AseScanner,
  values: GrowingList<Values>,
  [point, face]: string[],
): IndexedList<NumberedRows<Values>> {
  return { points: new NumberedRows(scanner, point, values), faces: new NumberedRows(scanner, face, integerList()) };
}

function emptyMesh(scanner: AseScanner): MeshLists {
  return {
    geometry: indexedList(scanner, doubleList(), ['vertex', 'face']),
    smoothingMasks: integerList(),
    smoothingGroups: integerList(),
    materialIds: integerList(),
    channels: new Map(),
    colours: indexedList(scanner, floatList(), ['vertex colour', 'colour face']),
    vertexNormals: new NumberedRows(scanner, 'vertex normal', floatList()),
    faceNormals: new NumberedRows(scanner, 'face normal', integerList()),
    declaredFaces: 0,
    time: 0,
    hasFaceMap: false,
  };
}
