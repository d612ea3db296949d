import type { ReadContext } from '../reader.ts';
import { geometryReaders } from './binary-geometry.ts';
import { Chunks, type ChunkReaders } from './chunks.ts';
import {
  emptyGeometry,
  emptyMesh,
  geometryOf,
  nextKeyName,
  OPERATIONS,
  type Geometry,
  type OgreMesh,
  type Shape,
  type ShapeTrack,
  type Submesh,
} from './parts.ts';

const VERSIONS = ['1.10', '1.20', '1.30', '1.40', '1.41', '1.8', '1.100'];
/** Old materials, the parts of levels of detail, edge lists and extremes. */
const UNUSED_CHUNKS = [0x2000, 0x8100, 0x8110, 0x8120, 0xb000, 0xb100, 0xe000];

export function readBinaryMesh(bytes: Uint8Array, { file: path, warn }: ReadContext): OgreMesh {
  const file = new Chunks(bytes, path, 'mesh');
  if (!VERSIONS.includes(file.version)) {
    throw file.error(`this mesh is of version ${file.version}, and Drydock reads ${VERSIONS.join(', ')}`);
  }
  const mesh = emptyMesh();
  const submesh = (): Submesh => file.owner(mesh.submeshes.at(-1));
  const readInfluence = ({ influences }: Geometry): number =>
    influences.push({ vertex: file.u32(), bone: file.u16(), weight: file.float() });
  let [isShort, hasBounds] = [true, false];

  file.readAll({
    ...Object.fromEntries(UNUSED_CHUNKS.map((id) => [id, (length: number) => file.block(length)])),
    ...geometryReaders(file, () => mesh.submeshes.at(-1)?.geometry ?? mesh.shared),
    ...shapeReaders(file, mesh),
    0x3000: (length) => {
      isShort = length > file.left;
      file.flag();
    },
    0x4000: () => {
      const [material, isShared, count, isWide] = [file.line(), file.flag(), file.u32(), file.flag()];
      const indices = file.indices(count, isWide ? 4 : 2);
      mesh.submeshes.push({
        material,
        indices,
        operation: 'triangle_list',
        geometry: isShared ? undefined : emptyGeometry(),
      });
    },
    0x4010: () => (submesh().operation = OPERATIONS[file.u16() - 1] ?? ''),
    0x4100: () => readInfluence(submesh().geometry ?? emptyGeometry()),
    0x4200: () => [file.line(), file.line()],
    0x6000: () => (mesh.skeleton = file.line()),
    0x7000: () => readInfluence(mesh.shared),
    0x8000: (length) => {
      file.block(length);
      mesh.hasLevelsOfDetail = true;
    },
    0x9000: () => {
      file.floats(7);
      hasBounds = true;
    },
    0xa000: () => undefined,
    0xa100: () => {
      const [named, name] = [mesh.submeshes.at(file.u16()), file.line()];
      if (named) named.name = name;
    },
  });
  // Old versions of OGRE declare too long a mesh. The bounds follow all the geometry, so they vouch for that.
  if (isShort && !hasBounds) throw file.cutShort();
  if (isShort && file.version === '1.100')
    warn('the file is shorter than it says: if it was cut short, poses and their animations may be missing');
  return mesh;
}

/** Poses, and animations of poses or of morph keys. */
function shapeReaders(file: Chunks, mesh: OgreMesh): ChunkReaders {
  const { shapes, animations } = mesh;
  const track = (): ShapeTrack => file.owner(animations.at(-1)?.tracks.at(-1));
  let hasNormals = false;
  const startShape = (name: string, target: number, vertices?: number[]): Shape => {
    hasNormals = VERSIONS.indexOf(file.version) >= VERSIONS.indexOf('1.8') && file.flag();
    return shapes[shapes.push({ name, target, vertices, positions: [], normals: [] }) - 1];
  };
  const readVertex = ({ positions, normals }: Shape): void => {
    positions.push(...file.floats(3));
    if (hasNormals) normals.push(...file.floats(3));
  };
  return {
    0xc000: () => undefined,
    0xc100: () => startShape(file.line(), file.u16(), []),
    0xc111: () => {
      const pose = file.owner(shapes.at(-1));
      pose.vertices?.push(file.u32());
      readVertex(pose);
    },
    0xd000: () => undefined,
    0xd100: () => animations.push({ name: file.line(), length: file.float(), tracks: [] }),
    0xd105: () => {
      file.line();
      file.float();
      file.owner(animations.at(-1)).isAdditive = true;
    },
    0xd110: () => {
      const [, target] = [file.u16(), file.u16()];
      file.owner(animations.at(-1)).tracks.push({ target, keys: [] });
    },
    0xd111: () => {
      const [{ target, keys }, time] = [track(), file.float()];
      const [shape, { positions }] = [startShape(nextKeyName(mesh), target), file.owner(geometryOf(mesh, target))];
      while (shape.positions.length < positions.length) readVertex(shape);
      keys.push({ time, weights: new Map([[shape, 1]]) });
    },
    0xd112: () => track().keys.push({ time: file.float(), weights: new Map() }),
    0xd113: () => file.owner(track().keys.at(-1)).weights.set(file.owner(shapes.at(file.u16())), file.float()),
  };
}
