import { InputError, listOf } from '../../diagnostic.ts';
import { stemOf } from '../../files/paths.ts';
import { countingUp } from '../../geometry/attribute.ts';
import { NO_TRIANGLES, type LoosePart } from '../../model/model.ts';
import { toFloats } from '../far-positions.ts';
import { showVertexColours } from '../reader.ts';
import { sceneReader } from '../scene-reader.ts';
import { readElements } from './elements.ts';
import { INDEX_NAMES, readFaces } from './faces.ts';
import { PlyMaterials } from './materials.ts';
import { Properties } from './properties.ts';
import { checkRows, pickRows, pickVertices, type Vertices } from './vertices.ts';

const KNOWN_ELEMENTS = ['vertex', 'face', 'tristrips', 'edge', 'material'];
const UV_NAMES = ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'];

/** three's loader drops faces with over four corners, and takes a file that is cut short, both without a word. */
export const readPly = sceneReader((bytes, { file, warn }) => {
  const { header, elements } = readElements(bytes, file, warn);
  const known = KNOWN_ELEMENTS.map((name) => new Properties(elements.get(name)));
  const [vertex, face, strips, edge, material] = known;
  if (vertex.count === 0) throw new InputError(NO_TRIANGLES);
  const points = vertex.takeExactly('x y z');
  if (!points) throw new InputError('its header gives the vertices no "x", "y" and "z"');
  const { positions, origin } =
    points instanceof Float64Array ? toFloats(points, warn) : { positions: points, origin: undefined };
  const vertexMaterials = material.count > 0 ? vertex.takeFloats('material_index') : undefined;
  const uvs = vertex.takeFloats(...UV_NAMES);
  const vertices: Vertices = {
    positions,
    normals: vertex.takeFloats('nx ny nz', 'normal_x normal_y normal_z'),
    uvSets: uvs ? [uvs] : [],
    ...vertex.takeColours(),
    further: vertex.takeFurther(),
  };

  const materials = new PlyMaterials(header, material, file);
  const surfaces = readFaces({ face, strips, vertexMaterials }, vertices, materials, warn);
  const isCloud = surfaces.length === 0 && face.count + strips.count === 0;
  const loose = (readEdges(edge, vertices) ?? (isCloud ? [{ ...vertices, kind: 'points' as const }] : [])).map(
    ({ uvSets: _, ...part }): LoosePart => ({ ...part, material: materials.numberOf(0, -1) }),
  );
  for (const part of [...surfaces, ...loose])
    if (part.colours) showVertexColours(materials.list[part.material], part.alphas);

  const leftOut = [
    ...[...elements].flatMap(([name, { count }]) => (count > 0 && !KNOWN_ELEMENTS.includes(name) ? [name] : [])),
    ...known.flatMap(({ untaken }, at) => untaken.map((name) => `${KNOWN_ELEMENTS[at]} ${name}`)),
  ];
  if (leftOut.length > 0)
    warn(`its header lists what a model has no place for, which is left out: ${listOf('item', leftOut)}`);
  return { nodes: [{ name: stemOf(file), parent: -1, mesh: { surfaces, loose, origin } }], materials: materials.list };
});

function readEdges(edge: Properties, vertices: Vertices): (Vertices & Pick<LoosePart, 'kind'>)[] | undefined {
  const pairs = edge.takeExactly('vertex1 vertex2') ?? edge.takeList(...INDEX_NAMES)?.values.view();
  if (!pairs) return undefined;
  if (pairs.length !== 2 * edge.count) throw new InputError('an edge needs two vertices');
  const rows = new Int32Array(pairs);
  checkRows(rows, vertices);
  const { colours, alphas } = edge.takeColours();
  const edges = countingUp(rows.length).map((end) => end >> 1);
  const own = colours && { colours: pickRows(colours, 3, edges), alphas: pickRows(alphas, 1, edges) };
  return [{ ...pickVertices(vertices, rows), ...own, kind: 'lines' }];
}
