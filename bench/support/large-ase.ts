import { TorusKnotGeometry } from 'three';

const fixed = (values: number[]): string => values.map((value) => value.toFixed(4)).join('\t');

/** An ASE laid out as 3ds Max writes it, with UVs and corner normals: about 400 bytes a triangle. */
export function largeAse(objects: number, trianglesEach: number): string {
  const material = '*MATERIAL_LIST {\n\t*MATERIAL_COUNT 1\n\t*MATERIAL 0 {\n\t\t*MATERIAL_NAME "hull"\n\t}\n}\n';
  const blocks = Array.from({ length: objects }, (_, index) => knot(index, trianglesEach));
  return `*3DSMAX_ASCIIEXPORT\t200\n${material}${blocks.join('')}`.replaceAll('\n', '\r\n');
}

function knot(number: number, triangles: number): string {
  const geometry = new TorusKnotGeometry(100, 20, triangles / 100, 50, 2, 3 + 2 * (number % 3));
  const { attributes, index } = geometry.translate(400 * number, 0, 0);
  const rowsOf = (array: ArrayLike<number>, size: number): number[][] =>
    Array.from({ length: array.length / size }, (_, row) =>
      Array.from({ length: size }, (_, at) => array[size * row + at]),
    );
  const [positions, normals] = [attributes.position, attributes.normal].map(({ array }) => rowsOf(array, 3));
  const faces = rowsOf(index?.array ?? [], 3);
  const list = (name: string, rows: string[]): string =>
    `\t\t*${name} {\n${rows.map((row) => `\t\t\t*${row}\n`).join('')}\t\t}\n`;

  return [
    `*GEOMOBJECT {\n\t*NODE_NAME "Knot${number}"\n\t*MESH {\n\t\t*TIMEVALUE 0\n`,
    `\t\t*MESH_NUMVERTEX ${positions.length}\n\t\t*MESH_NUMFACES ${faces.length}\n`,
    list(
      'MESH_VERTEX_LIST',
      positions.map((position, at) => `MESH_VERTEX ${at}\t${fixed(position)}`),
    ),
    list(
      'MESH_FACE_LIST',
      faces.map(
        ([a, b, c], at) =>
          `MESH_FACE ${at}:    A: ${a} B: ${b} C: ${c} AB:    1 BC:    1 CA:    0\t *MESH_SMOOTHING 1 \t*MESH_MTLID 0`,
      ),
    ),
    `\t\t*MESH_NUMTVERTEX ${positions.length}\n`,
    list(
      'MESH_TVERTLIST',
      rowsOf(attributes.uv.array, 2).map((uv, at) => `MESH_TVERT ${at}\t${fixed([...uv, 0])}`),
    ),
    `\t\t*MESH_NUMTVFACES ${faces.length}\n`,
    list(
      'MESH_TFACELIST',
      faces.map((face, at) => `MESH_TFACE ${at}\t${face.join('\t')}`),
    ),
    list(
      'MESH_NORMALS',
      faces.flatMap((face, at) => [
        `MESH_FACENORMAL ${at}\t${fixed(normals[face[0]])}`,
        ...face.map((vertex) => `MESH_VERTEXNORMAL ${vertex}\t${fixed(normals[vertex])}`),
      ]),
    ),
    '\t}\n\t*MATERIAL_REF 0\n}\n',
  ].join('');
}
