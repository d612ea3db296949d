import { countOf } from '../../diagnostic.ts';
import { firstBadRow, zeroBadValues } from '../../geometry/finite.ts';
import { joinMorphs } from '../../geometry/morphs.ts';
import { countingUp, spread, type Attribute } from '../../geometry/attribute.ts';
import { integerList } from '../../growing-list.ts';
import { memoize } from '../../memoize.ts';
import type { TriangleList } from '../../geometry/assemble.ts';
import { MOST_UV_SETS, type Morph, type SceneNode } from '../../model/model.ts';
import type { WarnAt } from './ase-scanner.ts';
import { JoinedAttribute, toAttribute } from './attributes.ts';
import type { MaterialPicker } from './materials.ts';
import type { IndexedList, MeshLists } from './mesh-lists.ts';
import { cornerNormals } from './stored-normals.ts';

export interface AseObject {
  index: number;
  node: SceneNode;
  mesh: MeshLists;
  positions: Attribute;
  /** Their vertices are this object's corners, each of which then has a row of `positions` to itself. */
  morphs?: Morph[];
  pickMaterial: MaterialPicker;
  warn: WarnAt;
}

const ALPHA_CHANNEL = -2;

/** Checks the objects' lists against each other, and joins them. Mapping channels become UV sets in rising order. */
export function joinObjects(objects: AseObject[]): TriangleList {
  const used = objects.flatMap(({ mesh }) =>
    [...mesh.channels].filter(([, list]) => isFilled(list)).map(([number]) => number),
  );
  // Channel 0 and below are Max's vertex colour, illumination and alpha.
  const channels = [...new Set(used)].filter((number) => number > 0).sort((a, b) => a - b);
  if (channels.splice(MOST_UV_SETS).length > 0)
    objects[0].warn(`only the first ${MOST_UV_SETS} mapping channels are kept`);

  const positions = new JoinedAttribute([0, 0, 0]);
  const normals = new JoinedAttribute([0, 1, 0]);
  const colours = new JoinedAttribute([1, 1, 1]);
  const alphas = new JoinedAttribute([1]);
  const morphed: { firstCorner: number; morphs: Morph[] }[] = [];
  const uvSets = channels.map(() => new JoinedAttribute([0, 0]));
  const [nodes, materials, uvSetMasks] = [integerList(), integerList(), integerList()];

  for (const object of objects) {
    const { mesh, node, positions: points, morphs, warn } = object;
    const faceCount = mesh.geometry.faces.count;
    const firstCorner = 3 * nodes.length;
    if (mesh.declaredFaces > faceCount) warn(`declares ${countOf(mesh.declaredFaces, 'face')} but lists ${faceCount}`);

    if (mesh.hasFaceMap) warn('the UVs of its Face Map material are left out');
    if ([0, -1].some((number) => mesh.channels.has(number))) warn('its mapping channels 0 and -1 are left out');
    positions.add(firstCorner, morphs ? { size: 3, values: spread(points), rows: countingUp(3 * faceCount) } : points);
    if (morphs) morphed.push({ firstCorner, morphs });
    const { normals: own, rejected } = cornerNormals(mesh, points, node.frame);
    if (rejected) warn('its normals do not fit its faces, so they were rebuilt from the smoothing groups');
    normals.add(firstCorner, own);

    const painted = optionalAttribute(object, mesh.colours, 3, 'its vertex colours');
    if (painted) colours.add(firstCorner, painted);
    const alpha = optionalAttribute(object, mesh.channels.get(ALPHA_CHANNEL), 2, 'its vertex alphas');
    if (alpha) alphas.add(firstCorner, { ...alpha, size: 1, values: alpha.values.filter((_, at) => at % 2 === 0) });
    if (mesh.channels.get(1) && !channels.includes(1)) optionalAttribute(object, mesh.channels.get(1), 2, 'its UVs');
    let uvSetMask = 0;
    channels.forEach((number, set) => {
      const uvs = optionalAttribute(object, mesh.channels.get(number), 2, `the UVs of its channel ${number}`);
      if (!uvs) return;
      uvSets[set].add(firstCorner, uvs);
      uvSetMask |= 1 << set;
    });

    nodes.repeat(object.index, faceCount);
    uvSetMasks.repeat(uvSetMask, faceCount);
    materials.append(pickMaterials(object));
  }

  const corners = 3 * nodes.length;
  const joined = positions.finish(corners);
  const hasAlphas = used.includes(ALPHA_CHANNEL);
  return {
    positions: joined,
    morphs: joinMorphs(morphed.map(({ firstCorner, morphs }) => ({ first: joined.rows[firstCorner], morphs }))),
    normals: normals.finish(corners),
    uvSets: uvSets.map((uvs) => uvs.finish(corners)),
    colours: hasAlphas || objects.some(({ mesh }) => isFilled(mesh.colours)) ? colours.finish(corners) : undefined,
    alphas: hasAlphas ? alphas.finish(corners) : undefined,
    nodes: nodes.view(),
    materials: materials.view(),
    uvSetMasks: uvSetMasks.view(),
  };
}

/** The material of each face. */
function pickMaterials({ mesh, pickMaterial }: AseObject): Int32Array {
  const ids = mesh.materialIds.view();
  const materials = new Int32Array(ids.length);
  const materialOf = memoize(pickMaterial);
  for (let first = 0, end = 0; first < ids.length; first = end) {
    const id = ids[first];
    while (end < ids.length && ids[end] === id) end++;
    materials.fill(materialOf(id), first, end);
  }
  return materials;
}

function isFilled({ points, faces }: IndexedList): boolean {
  return points.count > 0 && faces.count > 0;
}

/** Exporters list plain white or black for an object that nobody painted. */
export function isPainted({ colours }: MeshLists): boolean {
  const values = colours.points.values.view();
  return isFilled(colours) && values.some((value) => value < 0.99) && values.some((value) => value > 0);
}

function optionalAttribute(
  { mesh, warn }: AseObject,
  list: IndexedList | undefined,
  size: number,
  subject: string,
): Attribute | undefined {
  if (!list || list.points.count + list.faces.count === 0) return undefined;
  if (!isFilled(list)) {
    warn(`${subject} are left out: no ${(list.points.count === 0 ? list.points : list.faces).noun} is listed`);
    return undefined;
  }
  const attribute = toAttribute(list, list.points.values.view(), size, mesh.geometry.faces);
  const bad = firstBadRow(attribute);
  if (bad >= 0) {
    warn(`some of ${subject} are not numbers, and are read as 0`, list.points.offsets.items[bad]);
    zeroBadValues(attribute.values);
  }
  return attribute;
}
