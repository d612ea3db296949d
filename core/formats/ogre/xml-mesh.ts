import { LIMITS, tally } from '../../limits.ts';
import { Elements, type ElementReaders } from './elements.ts';
import {
  emptyGeometry,
  emptyMesh,
  nextKeyName,
  type Geometry,
  type OgreMesh,
  type Shape,
  type ShapeTrack,
  type Submesh,
} from './parts.ts';

export function readXmlMesh(bytes: Uint8Array, path: string): OgreMesh {
  const file = new Elements(path);
  const mesh = emptyMesh();
  const submesh = (): Submesh => file.owner(mesh.submeshes.at(-1));
  let indices: number[] = [];
  let isShared = false;
  const countTriangles = tally(LIMITS.triangles);

  file.readAll(bytes, 'mesh', {
    ...geometryReaders(file, () => {
      if (!file.isInside('submesh')) return mesh.shared;
      return isShared ? emptyGeometry() : (submesh().geometry ??= emptyGeometry());
    }),
    ...shapeReaders(file, mesh),
    submesh: () => {
      [indices, isShared] = [[], /^(true|yes|1)$/i.test(file.text('usesharedvertices', ''))];
      mesh.submeshes.push({
        material: file.text('material', ''),
        operation: file.text('operationtype', 'triangle_list'),
        indices,
      });
    },
    faces: () => countTriangles(Number(file.text('count', '')) || 0),
    'faces/face': () => {
      indices.push(file.index('v1'));
      // After its first, each face of a strip or a fan adds one corner.
      if (submesh().operation === 'triangle_list' || (submesh().operation.startsWith('triangle') && file.has('v3')))
        indices.push(file.index('v2'), file.index('v3'));
      else if (submesh().operation.startsWith('line') && file.has('v2')) indices.push(file.index('v2'));
    },
    levelofdetail: () => (mesh.hasLevelsOfDetail = true),
    skeletonlink: () => (mesh.skeleton = file.text('name')),
    submeshname: () => {
      const named = mesh.submeshes.at(file.index('index'));
      if (named) named.name = file.text('name');
    },
  });
  return mesh;
}

/** `open` gives the geometry that the element in hand is for. */
function geometryReaders(file: Elements, open: () => Geometry): ElementReaders {
  let geometry = emptyGeometry();
  // A vertex is spread over several buffers, each of which lists every vertex.
  let [positions, normals, tangents]: number[][] = [[], [], []];
  let [colourSets, uvSets]: number[][][] = [[], []];
  let set = 0;
  const readColour = (kind: number): void => {
    const [red, green = '', blue = '', alpha = '1'] = file.text('value').trim().split(/\s+/);
    (geometry.colourSets[kind] = colourSets[kind] ??= []).push(
      ...[red, green, blue, alpha].map((word) => file.toNumber(word)),
    );
  };
  return {
    vertexbuffer: () => ([geometry, positions, normals, tangents, colourSets, uvSets] = [open(), [], [], [], [], []]),
    vertex: () => (set = 0),
    'vertex/position': () => (geometry.positions = positions).push(...file.vector()),
    'vertex/normal': () => (geometry.normals = normals).push(...file.vector()),
    'vertex/tangent': () => (geometry.tangents = tangents).push(...file.vector(), file.number('w', 0)),
    colour_diffuse: () => readColour(0),
    colour_specular: () => readColour(1),
    texcoord: () => {
      if (set === uvSets.length) geometry.uvSets.push((uvSets[set] = []));
      uvSets[set++].push(file.number('u'), 1 - file.number('v', 0));
    },
    vertexboneassignment: () =>
      open().influences.push({
        vertex: file.index('vertexindex'),
        bone: file.index('boneindex'),
        weight: file.number('weight', 1),
      }),
  };
}

function shapeReaders(file: Elements, mesh: OgreMesh): ElementReaders {
  const { shapes, animations } = mesh;
  const poses: Shape[] = [];
  const readTarget = (): number => (file.text('target') === 'mesh' ? 0 : 1 + file.index('index', 0));
  const track = (): ShapeTrack => file.owner(animations.at(-1)?.tracks.at(-1));
  const shape = (): Shape => file.owner(shapes.at(-1));
  let isMorph = false;
  return {
    pose: () => {
      shapes.push({ name: file.text('name', ''), target: readTarget(), vertices: [], positions: [], normals: [] });
      poses.push(shape());
    },
    poseoffset: () => {
      shape().vertices?.push(file.index('index'));
      shape().positions.push(...file.vector());
      if (file.has('nx')) shape().normals.push(...file.vector('n'));
    },
    animation: () => animations.push({ name: file.text('name'), length: file.number('length'), tracks: [] }),
    baseinfo: () => (file.owner(animations.at(-1)).isAdditive = true),
    track: () => {
      isMorph = file.text('type') === 'morph';
      file.owner(animations.at(-1)).tracks.push({ target: readTarget(), keys: [] });
    },
    keyframe: () => {
      if (isMorph) shapes.push({ name: nextKeyName(mesh), target: track().target, positions: [], normals: [] });
      track().keys.push({ time: file.number('time'), weights: new Map(isMorph ? [[shape(), 1]] : []) });
    },
    'keyframe/position': () => shape().positions.push(...file.vector()),
    'keyframe/normal': () => shape().normals.push(...file.vector()),
    poseref: () =>
      file
        .owner(track().keys.at(-1))
        .weights.set(file.owner(poses.at(file.index('poseindex'))), file.number('influence', 1)),
  };
}
