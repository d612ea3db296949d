import { mat4, vec3 } from 'gl-matrix';
import { InputError } from '../../diagnostic.ts';
import { groupBy } from '../../group-by.ts';
import { LIMITS, tally } from '../../limits.ts';
import type { Track } from '../../model/clip.ts';
import { matrixOf } from '../../model/frame.ts';
import { IDENTITY_FRAME } from '../../model/model.ts';
import { sceneBudget } from '../../asset/budget.ts';
import { identity, inverseOf } from '../../asset/place-nodes.ts';
import { Z_UP, type AssetNode, type Surface } from '../../asset/asset.ts';
import { sceneReader } from '../scene-reader.ts';
import { Chunk } from './chunk.ts';
import { readPlacings, type Placing } from './keyframer.ts';
import { readMaterial } from './materials.ts';

const FILE = { editor: 0x3d3d, object: 0x4000, mesh: 0x4100, material: 0xafff, keyframer: 0xb000 };
const MESH = { points: 0x4110, faces: 0x4120, material: 0x4130, uvs: 0x4140, smoothing: 0x4150, frame: 0x4160 };

/** Its vertices are in world space, where `frame` had put the object when it was saved. */
interface NamedMesh {
  name: string;
  frame: mat4;
  surfaces: Surface[];
}

/** three's loader gives faces the wrong materials, and reads no smoothing groups, hierarchy or animation. */
export const read3ds = sceneReader((bytes, { warn }) => {
  if (bytes[0] !== 0x4d || bytes[1] !== 0x4d)
    throw new InputError('this is not a 3DS file: it does not start with "MM"');
  const file = new Chunk(0, new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  // Some exporters pad the file, and some get its size wrong. The chunks inside have sizes of their own.
  const main = file.next(bytes.length);
  const editor = main.first(FILE.editor);
  const materials = editor?.all(FILE.material).map((chunk) => readMaterial(chunk, warn)) ?? [];
  const numbers = new Map(materials.map(({ name }, index) => [name.toLowerCase(), index]));
  const meshes = editor?.all(FILE.object).flatMap((chunk) => readMesh(chunk, numbers) ?? []) ?? [];

  const nodes: AssetNode[] = [{ name: 'Z up', parent: -1, transform: Z_UP }];
  const tracks: Track[] = [];
  const nodeOfId = new Map<number, number>();
  const unplaced = new Set(meshes);
  for (const { mesh, ...placing } of pairUp(readPlacings(main.first(FILE.keyframer)), meshes)) {
    if (mesh) unplaced.delete(mesh);
    const [node, parent] = [nodes.length, nodeOfId.get(placing.parentId) ?? 0];
    nodes.push({
      name: placing.name,
      parent,
      transform: placing.pose,
      mesh: mesh && { surfaces: aboutPivot(mesh, placing.pivot) },
    });
    nodeOfId.set(placing.id, node);
    tracks.push(...placing.tracks.map((track) => ({ ...track, node })));
  }
  for (const { name, surfaces } of unplaced) nodes.push({ name, parent: 0, mesh: { surfaces } });
  return { nodes, materials, clips: [{ name: 'Keyframes', tracks }] };
});

/** Names are cut to ten letters, so meshes may share one. Each is placed once before any is repeated. */
function pairUp(placings: Placing[], meshes: NamedMesh[]): (Placing & { mesh?: NamedMesh })[] {
  const [namesakes, uses] = [groupBy(meshes, ({ name }) => name), new Map<string, number>()];
  const [spend, allocate] = [sceneBudget(), tally(LIMITS.binaryBytes)];
  return placings.map((placing) => {
    const [candidates, used] = [namesakes.get(placing.object), uses.get(placing.object) ?? 0];
    uses.set(placing.object, used + 1);
    const mesh = candidates?.[used] ?? candidates?.[0];
    spend(mesh?.surfaces ?? []);
    allocate(mesh?.surfaces[0]?.positions.byteLength ?? 0);
    return { ...placing, mesh };
  });
}

function readMesh(object: Chunk, materials: Map<string, number>): NamedMesh | undefined {
  const name = object.text();
  const mesh = object.first(FILE.mesh);
  const [points, faces, mapping] = [MESH.points, MESH.faces, MESH.uvs].map((id) => mesh?.first(id));
  if (!mesh || !points || !faces) return undefined;
  const positions = points.floats(3 * points.word());
  const uvs = mapping?.floats(2 * mapping.word());
  const count = faces.word();
  const corners = faces.words(4 * count);
  const masks = faces.first(MESH.smoothing)?.masks(count);

  const materialOfFace = new Int32Array(count).fill(-1);
  for (const group of faces.all(MESH.material)) {
    const material = materials.get(group.text().toLowerCase()) ?? -1;
    for (const face of group.words(group.word())) materialOfFace[face] = material;
  }
  const facesOf = groupBy(materialOfFace.keys(), (face) => materialOfFace[face]);
  const surfaces = [...facesOf].map(([material, own]): Surface => ({
    material,
    positions,
    indices: new Uint32Array(3 * own.length).map((_, at) => corners[4 * own[Math.floor(at / 3)] + (at % 3)]),
    smoothing: masks ? Int32Array.from(own, (face) => masks[face]) : 'creased',
    uvSets: uvs && uvs.length / 2 >= positions.length / 3 ? [uvs] : [],
  }));
  return { name, surfaces, frame: matrixOf([...(mesh.first(MESH.frame)?.floats(12) ?? IDENTITY_FRAME)]) };
}

/** Takes the vertices back into the object's own space. The keyframer leaves a mirror out, so x is turned over. */
function aboutPivot({ frame, surfaces }: NamedMesh, pivot: number[]): Surface[] {
  if (surfaces.length === 0) return [];
  const matrix = mat4.fromTranslation(identity(), vec3.negate([0, 0, 0], pivot as vec3));
  mat4.scale(matrix, matrix, [mat4.determinant(frame) < 0 ? -1 : 1, 1, 1]);
  mat4.multiply(matrix, matrix, inverseOf(frame) ?? identity());
  const positions = surfaces[0].positions.slice();
  vec3.forEach(positions as never, 3, 0, 0, vec3.transformMat4, matrix as never);
  return surfaces.map((surface) => ({ ...surface, positions }));
}
