/** Writes small ASE files, in Max's axes and layout. */

export interface AseMesh {
  name?: string;
  vertices: (number | string)[][];
  faces: number[][];
  /** By face: what follows the corners. */
  faceTails?: string[];
  /** By vertex. */
  uvs?: number[][];
  /** More text inside `*MESH`, and inside the object. */
  inMesh?: string;
  inObject?: string;
}

export const rows = (keyword: string, list: (number | string)[][]) =>
  list.map((row, index) => `\t\t\t*${keyword} ${index}\t${row.join('\t')}\n`).join('');

export const uvLists = (uvs: number[][], faces: number[][]) =>
  `*MESH_TVERTLIST {\n${rows(
    'MESH_TVERT',
    uvs.map((uv) => [...uv, 0]),
  )}}\n*MESH_TFACELIST {\n${rows('MESH_TFACE', faces)}}\n`;

export function aseObject({ name = 'Object', vertices, faces, faceTails, uvs, inMesh = '', inObject = '' }: AseMesh) {
  const faceRows = faces.map(
    ([a, b, c], face) =>
      `*MESH_FACE ${face}: A: ${a} B: ${b} C: ${c} AB: 1 BC: 1 CA: 0 ${faceTails?.[face] ?? '*MESH_SMOOTHING 1 *MESH_MTLID 0'}\n`,
  );
  return `*GEOMOBJECT {
*NODE_NAME "${name}"
*MESH {
*MESH_NUMVERTEX ${vertices.length}
*MESH_NUMFACES ${faces.length}
*MESH_VERTEX_LIST {
${rows('MESH_VERTEX', vertices)}}
*MESH_FACE_LIST {
${faceRows.join('')}}
${uvs ? uvLists(uvs, faces) : ''}${inMesh}}
${inObject}
}
`;
}

export const aseMap = (keyword: string, path: string, more = '') => `*${keyword} {\n*BITMAP "${path}"\n${more}\n}\n`;

export const aseMaterials = (...bodies: string[]) =>
  `*MATERIAL_LIST {\n${bodies.map((body, index) => `*MATERIAL ${index} {\n${body}\n}\n`).join('')}}\n`;

export const aseFile = (...blocks: string[]) => `*3DSMAX_ASCIIEXPORT\t200\n${blocks.join('')}`;

/** A square of side 2 that faces +Z once it is turned Y up, with the whole image upright on it. */
export const SQUARE: AseMesh = {
  vertices: [
    [-1, 0, -1],
    [1, 0, -1],
    [1, 0, 1],
    [-1, 0, 1],
  ],
  faces: [
    [0, 1, 2],
    [0, 2, 3],
  ],
  uvs: [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ],
};

export const squareAse = (material = '', mesh: Partial<AseMesh> = {}) =>
  aseFile(
    aseMaterials(`*MATERIAL_NAME "hull"\n${material}`),
    aseObject({ ...SQUARE, inObject: '*MATERIAL_REF 0', ...mesh }),
  );

export const texturedSquareAse = (path: string) => squareAse(aseMap('MAP_DIFFUSE', path));

/** The square, and a wider one just in front of it, which faces it and so cannot be seen from the front. */
export function shadedSquareAse(
  coverMaterial: string,
  uvsOf: (uv: number[], isCover: boolean) => number[] = (uv) => uv,
) {
  const [own, cover] = [false, true].map((isCover) => SQUARE.uvs!.map((uv) => uvsOf(uv, isCover)));
  const vertices = SQUARE.vertices.map(([x, , z]) => [-3 * +x, -0.01, 3 * +z]);
  return aseFile(
    aseMaterials('*MATERIAL_NAME "hull"', `*MATERIAL_NAME "cover"\n${coverMaterial}`),
    aseObject({ ...SQUARE, uvs: own, inObject: '*MATERIAL_REF 0' }),
    aseObject({ ...SQUARE, vertices, uvs: cover, inObject: '*MATERIAL_REF 1' }),
  );
}

export const sideBySide = ([u, v]: number[], isCover: boolean) => [0.45 * u + (isCover ? 0.55 : 0), v];
export const tiled = ([u, v]: number[]) => [4 * u, 4 * v];

/** One more object for `shadedSquareAse`: a flat triangle in seven pieces, which can be simplified. Its UVs fit `sideBySide`. */
export function spareTrianglesAse() {
  const corners = [
    [0, 0],
    [1, 0],
    [0, 1],
    [0.3, 0.3],
    [0.4, 0.1],
    [0.1, 0.4],
  ];
  return aseObject({
    name: 'Spare',
    vertices: corners.map(([x, z]) => [4 + x, 0, z]),
    faces: [
      [0, 1, 4],
      [1, 3, 4],
      [3, 0, 4],
      [1, 2, 3],
      [2, 0, 5],
      [0, 3, 5],
      [3, 2, 5],
    ],
    uvs: corners.map(([u, v]) => [0.46 + 0.08 * u, v]),
    inObject: '*MATERIAL_REF 0',
  });
}
