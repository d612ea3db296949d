import { appendFileSync, writeFileSync } from 'node:fs';

/** A hilly square of this many quads a side has two million triangles. */
const SIDE = 1000;

type Row = (number: number, values: number[]) => string;

const fixed = (values: number[]): string => values.map((value) => value.toFixed(4)).join(' ');

function appendVertices(path: string, row: Row): void {
  for (let y = 0; y <= SIDE; y++) {
    const rows = Array.from({ length: SIDE + 1 }, (_, x) =>
      row(y * (SIDE + 1) + x, [x, y, 9 * Math.sin(x / 20) * Math.cos(y / 30), x / SIDE, y / SIDE]),
    );
    appendFileSync(path, `${rows.join('\n')}\n`);
  }
}

function appendFaces(path: string, row: Row): void {
  for (let y = 0; y < SIDE; y++) {
    const rows = Array.from({ length: 2 * SIDE }, (_, at) => {
      const [near, far] = [y, y + 1].map((line) => line * (SIDE + 1) + (at >> 1));
      return row(2 * SIDE * y + at, at % 2 ? [near, far + 1, far] : [near, near + 1, far + 1]);
    });
    appendFileSync(path, `${rows.join('\n')}\n`);
  }
}

/** One object with UVs. With corner normals too, it would be over the limit for a text file. */
export function writeHugeAse(path: string): void {
  const list = (name: string, append: typeof appendFaces, row: Row): void => {
    appendFileSync(path, `*${name} {\n`);
    append(path, row);
    appendFileSync(path, '}\n');
  };
  writeFileSync(path, '*3DSMAX_ASCIIEXPORT 200\n*GEOMOBJECT {\n*NODE_NAME "Hills"\n*MESH {\n');
  list('MESH_VERTEX_LIST', appendVertices, (at, [x, y, z]) => `\t\t\t*MESH_VERTEX ${at} ${fixed([x, y, z])}`);
  list('MESH_FACE_LIST', appendFaces, (at, [a, b, c]) => {
    return `\t\t\t*MESH_FACE ${at}: A: ${a} B: ${b} C: ${c} AB: 1 BC: 1 CA: 0 *MESH_SMOOTHING 1 *MESH_MTLID 0`;
  });
  list('MESH_TVERTLIST', appendVertices, (at, values) => `\t\t\t*MESH_TVERT ${at} ${fixed([...values.slice(3), 0])}`);
  list('MESH_TFACELIST', appendFaces, (at, corners) => `\t\t\t*MESH_TFACE ${at} ${corners.join(' ')}`);
  appendFileSync(path, '}\n}\n');
}

export function writeHugeObj(path: string): void {
  writeFileSync(path, 's 1\n');
  appendVertices(path, (_, [x, y, z, u, v]) => `v ${fixed([x, z, -y])}\nvt ${fixed([u, v])}`);
  appendFaces(path, (_, corners) => `f ${corners.map((corner) => `${corner + 1}/${corner + 1}`).join(' ')}`);
}
