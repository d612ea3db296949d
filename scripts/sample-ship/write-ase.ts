import { Box3, Vector3 } from 'three';
import type { Mesh, Triangle } from './modelling/mesh.ts';

/** Each map's slot, its number in Max's standard material, and what follows the model's name in its file name. */
const MAPS: [slot: string, subNumber: number, suffix: string][] = [
  ['DIFFUSE', 1, ''],
  ['SPECULAR', 2, '_s'],
  ['SELFILLUM', 5, '_e'],
  ['BUMP', 8, '_n'],
];

function block(header: string, lines: string[]): string[] {
  return [`${header} {`, ...lines.map((line) => `\t${line}`), '}'];
}

function numbers(...values: number[]): string {
  return values.map((value) => value.toFixed(4).replace('-0.0000', '0.0000')).join('\t');
}

function zUp({ x, y, z }: Vector3): string {
  return numbers(x, -z, y);
}

function padded(index: number): string {
  return String(index).padStart(4);
}

function material(name: string): string[] {
  const maps = MAPS.flatMap(([slot, subNumber, suffix], index) =>
    block(`*MAP_${slot}`, [
      `*MAP_NAME "Map #${index + 1}"`,
      '*MAP_CLASS "Bitmap"',
      `*MAP_SUBNO ${subNumber}`,
      '*MAP_AMOUNT 1.0000',
      `*BITMAP "${name}${suffix}.png"`,
      '*MAP_TYPE Screen',
      ...['U_OFFSET', 'V_OFFSET', 'ANGLE'].map((field) => `*UVW_${field} 0.0000`),
      ...['U_TILING', 'V_TILING', 'BLUR'].map((field) => `*UVW_${field} 1.0000`),
      '*BITMAP_FILTER Pyramidal',
    ]),
  );
  return block('*MATERIAL 0', [
    `*MATERIAL_NAME "${name}"`,
    '*MATERIAL_CLASS "Standard"',
    `*MATERIAL_AMBIENT ${numbers(0.6, 0.6, 0.6)}`,
    `*MATERIAL_DIFFUSE ${numbers(0.6, 0.6, 0.6)}`,
    `*MATERIAL_SPECULAR ${numbers(0.9, 0.9, 0.9)}`,
    '*MATERIAL_SHINE 0.4000',
    '*MATERIAL_SHINESTRENGTH 1.0000',
    '*MATERIAL_TRANSPARENCY 0.0000',
    '*MATERIAL_SHADING Blinn',
    '*MATERIAL_SELFILLUM 0.0000',
    ...maps,
  ]);
}

function nodeTransform(name: string, pivot: Vector3): string[] {
  return block('*NODE_TM', [
    `*NODE_NAME "${name}"`,
    ...['POS', 'ROT', 'SCL'].map((field) => `*INHERIT_${field} 0 0 0`),
    `*TM_ROW0 ${numbers(1, 0, 0)}`,
    `*TM_ROW1 ${numbers(0, 1, 0)}`,
    `*TM_ROW2 ${numbers(0, 0, 1)}`,
    `*TM_ROW3 ${zUp(pivot)}`,
    `*TM_POS ${zUp(pivot)}`,
    `*TM_ROTAXIS ${numbers(0, 0, 0)}`,
    '*TM_ROTANGLE 0.0000',
    `*TM_SCALE ${numbers(1, 1, 1)}`,
    `*TM_SCALEAXIS ${numbers(0, 0, 0)}`,
    '*TM_SCALEAXISANG 0.0000',
  ]);
}

function faceLine({ vertices, neighbours, face, smoothingGroup }: Triangle, index: number): string {
  const [a, b, c] = vertices.map(padded);
  const [ab, bc, ca] = neighbours.map((neighbour) => padded(neighbour?.face === face ? 0 : 1));
  const shape = `A: ${a} B: ${b} C: ${c} AB: ${ab} BC: ${bc} CA: ${ca}`;
  return `*MESH_FACE ${padded(index)}:    ${shape}\t *MESH_SMOOTHING ${smoothingGroup} \t*MESH_MTLID 0`;
}

function mapping(triangles: Triangle[]): string[] {
  const corners = triangles.map(({ uvs }) => uvs.map(({ x, y }) => numbers(x, y, 0)));
  const indices = new Map([...new Set(corners.flat())].map((uv, index) => [uv, index]));
  const vertexLines = [...indices].map(([uv, index]) => `*MESH_TVERT ${index}\t${uv}`);
  const faceLines = corners.map((uvs, index) => `*MESH_TFACE ${index}\t${uvs.map((uv) => indices.get(uv)).join('\t')}`);
  return [
    `*MESH_NUMTVERTEX ${indices.size}`,
    ...block('*MESH_TVERTLIST', vertexLines),
    `*MESH_NUMTVFACES ${triangles.length}`,
    ...block('*MESH_TFACELIST', faceLines),
  ];
}

function geometryObject({ part, positions, triangles }: Mesh): string[] {
  const vertexLines = positions.map((position, index) => `*MESH_VERTEX ${padded(index)}\t${zUp(position)}`);
  const normalLines = triangles.flatMap(({ normal, normals, vertices }, index) => [
    `*MESH_FACENORMAL ${index}\t${zUp(normal)}`,
    ...vertices.map((vertex, corner) => `\t*MESH_VERTEXNORMAL ${vertex}\t${zUp(normals[corner])}`),
  ]);
  return block('*GEOMOBJECT', [
    `*NODE_NAME "${part.name}"`,
    ...(part.parent ? [`*NODE_PARENT "${part.parent}"`] : []),
    ...nodeTransform(part.name, new Box3().setFromPoints(positions).getCenter(new Vector3())),
    ...block('*MESH', [
      '*TIMEVALUE 0',
      `*MESH_NUMVERTEX ${positions.length}`,
      `*MESH_NUMFACES ${triangles.length}`,
      ...block('*MESH_VERTEX_LIST', vertexLines),
      ...block('*MESH_FACE_LIST', triangles.map(faceLine)),
      ...mapping(triangles),
      ...block('*MESH_NORMALS', normalLines),
    ]),
    '*PROP_MOTIONBLUR 0',
    '*PROP_CASTSHADOW 1',
    '*PROP_RECVSHADOW 1',
    '*MATERIAL_REF 0',
  ]);
}

/** The text of an ASE file, laid out as 3ds Max exports it. */
export function writeAse(name: string, meshes: Mesh[]): string {
  return [
    '*3DSMAX_ASCIIEXPORT\t200',
    '*COMMENT "Drydock sample ship, made by scripts/sample-ship"',
    ...block('*SCENE', [
      `*SCENE_FILENAME "${name}.max"`,
      '*SCENE_FIRSTFRAME 0',
      '*SCENE_LASTFRAME 100',
      '*SCENE_FRAMESPEED 30',
      '*SCENE_TICKSPERFRAME 160',
    ]),
    ...block('*MATERIAL_LIST', ['*MATERIAL_COUNT 1', ...material(name)]),
    ...meshes.flatMap(geometryObject),
    '',
  ].join('\n');
}
