import { countingUp } from '../../geometry/attribute.ts';
import { unrollStrip } from '../../geometry/triangulate.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { getOrInsert } from '../../memoize.ts';
import type { Clip } from '../../model/clip.ts';
import { sceneBudget } from '../../asset/budget.ts';
import { sceneReader } from '../scene-reader.ts';
import type { Surface, Warn } from '../../asset/asset.ts';
import { decodeText } from '../../text/scanner.ts';
import type { ReadContext } from '../reader.ts';
import { readBinaryMesh } from './binary-mesh.ts';
import { readBinarySkeleton } from './binary-skeleton.ts';
import { findMaterials } from './material-scripts.ts';
import { morphOf, weightsTrackOf } from './morphs.ts';
import type { Geometry, Shape, Skeleton, Submesh } from './parts.ts';
import { rigOf, skinOf } from './rigging.ts';

/** Some exporters leave the `.xml` off. */
const isXml = (file: string, bytes: Uint8Array): boolean =>
  /\.xml$/i.test(file) || /^\s*</.test(decodeText(bytes.subarray(0, 64)));

/** Reads a `.mesh` or a `.mesh.xml`, with its skeleton and its materials. Each submesh becomes an object. */
export const readOgre = sceneReader(async (bytes, context) => {
  const { file, warn } = context;
  const isInXml = isXml(file, bytes);
  const mesh = isInXml ? (await import('./xml-mesh.ts')).readXmlMesh(bytes, file) : readBinaryMesh(bytes, context);
  const skeleton = mesh.skeleton ? await findSkeleton(mesh.skeleton, isInXml, context) : undefined;
  const { nodes, joints, clips } = rigOf(skeleton ?? { bones: [], animations: [], links: [] });
  const names = [...new Set(mesh.submeshes.map(({ material }) => material))];

  const spend = sceneBudget();
  const converted = new Map<Geometry, Vertices>();
  for (const [index, submesh] of mesh.submeshes.entries()) {
    const [target, geometry] = submesh.geometry ? [index + 1, submesh.geometry] : [0, mesh.shared];
    const shapes = mesh.shapes.filter((shape) => shape.target === target);
    const vertices = getOrInsert(converted, geometry, () => verticesOf(geometry, shapes, skeleton !== undefined));
    const surface = { ...vertices, material: names.indexOf(submesh.material), indices: trianglesOf(submesh, warn) };
    spend([surface]);
    const name = submesh.name ?? `Submesh ${index}`;
    const node = nodes.push({ name, parent: -1, mesh: { surfaces: [surface] }, joints }) - 1;
    for (const animation of mesh.animations) {
      const track = animation.tracks.find((each) => each.target === target && each.keys.length > 0);
      if (track && shapes.length > 0)
        clipNamed(animation.name, clips).tracks.push(weightsTrackOf(track, shapes, node, animation.length));
    }
  }
  return { nodes, clips, materials: findMaterials(names, context) };
});

/** In the same form as the mesh, if there are both. */
async function findSkeleton(
  asked: string,
  prefersXml: boolean,
  { readCompanion, warn }: ReadContext,
): Promise<Skeleton | undefined> {
  const stem = asked.replace(/(\.skeleton)?(\.xml)?$/i, '');
  const names = [`${stem}.skeleton`, `${stem}.skeleton.xml`];
  const found = readCompanion(asked, prefersXml ? names.toReversed() : names);
  if ('missing' in found) {
    warn(`the skeleton ${found.missing}, so the mesh has no bones`);
    return undefined;
  }
  const read = isXml(found.file, found.bytes)
    ? (await import('./xml-skeleton.ts')).readXmlSkeleton
    : readBinarySkeleton;
  const skeleton = read(found.bytes, found.file);
  for (const link of skeleton.links) warn(`the animations that its skeleton borrows from "${link}" are left out`);
  return skeleton;
}

/** OGRE plays a skeleton's animation and a mesh's together when they have one name. */
function clipNamed(name: string, clips: Clip[]): Clip {
  return clips.find((clip) => clip.name === name) ?? clips[clips.push({ name, tracks: [] }) - 1];
}

type Vertices = Omit<Surface, 'material' | 'indices'>;

function verticesOf(geometry: Geometry, shapes: Shape[], hasBones: boolean): Vertices {
  const { positions, normals, colours, uvSets } = geometry;
  enforceLimit(LIMITS.binaryBytes, 8 * positions.length * shapes.length);
  return {
    positions: new Float32Array(positions),
    normals: normals && new Float32Array(normals),
    smoothing: 'creased',
    colours: colours && new Float32Array(colours),
    uvSets: uvSets.map((uvs) => new Float32Array(uvs)),
    skin: hasBones ? skinOf(geometry) : undefined,
    morphs: shapes.length > 0 ? shapes.map((shape) => morphOf(shape, geometry)) : undefined,
  };
}

function trianglesOf({ operation, indices, geometry }: Submesh, warn: Warn): Uint32Array {
  const corners =
    indices.length === 0 && geometry ? countingUp(geometry.positions.length / 3) : new Uint32Array(indices);
  if (operation === 'triangle_list') return corners;
  if (operation === 'triangle_strip' || operation === 'triangle_fan')
    return unrollStrip(corners, operation === 'triangle_fan');
  warn('points and lines are left out');
  return new Uint32Array();
}
