import type { AssetMesh } from '../../asset/asset.ts';
import { sceneBudget } from '../../asset/budget.ts';
import { getOrInsert } from '../../memoize.ts';
import type { Clip } from '../../model/clip.ts';
import { sceneReader } from '../scene-reader.ts';
import { readBinaryMesh } from './binary-mesh.ts';
import { findSkeleton, isXml } from './find-skeleton.ts';
import { findMaterials } from './material-scripts.ts';
import { weightsTrackOf } from './morphs.ts';
import type { Geometry } from './parts.ts';
import { rigOf } from './rigging.ts';
import { partsOf, verticesOf, type Vertices } from './submeshes.ts';

/** Reads a `.mesh` or a `.mesh.xml`, with its skeleton and its materials. Each submesh becomes an object. */
export const readOgre = sceneReader(async (bytes, context) => {
  const { file, warn } = context;
  const isInXml = isXml(file, bytes);
  const mesh = isInXml ? (await import('./xml-mesh.ts')).readXmlMesh(bytes, file) : readBinaryMesh(bytes, context);
  const skeleton = mesh.skeleton ? await findSkeleton(mesh.skeleton, isInXml, context) : undefined;
  const { nodes, joints, clips } = rigOf(skeleton ?? { bones: [], animations: [], links: [] });
  const names = [...new Set(mesh.submeshes.map(({ material }) => material))];

  const coloured = new Set<string>();
  const spend = sceneBudget();
  const converted = new Map<Geometry, Vertices>();
  for (const [index, submesh] of mesh.submeshes.entries()) {
    const [target, geometry] = submesh.geometry ? [index + 1, submesh.geometry] : [0, mesh.shared];
    const shapes = mesh.shapes.filter((shape) => shape.target === target);
    const vertices = getOrInsert(converted, geometry, () => verticesOf(geometry, shapes, skeleton !== undefined));
    const name = submesh.name ?? `Submesh ${index}`;
    const parts = partsOf(submesh, vertices, names.indexOf(submesh.material), warn);
    if (vertices.colours) coloured.add(submesh.material);
    spend(parts.surfaces);
    const morphNames = shapes.map((shape, at) => shape.name || `Pose ${at + 1}`);
    const own: AssetMesh = { ...parts, name, morphNames };
    const node = nodes.push({ name, parent: -1, mesh: own, joints }) - 1;
    for (const animation of mesh.animations) {
      const track = animation.tracks.find((each) => each.target === target && each.keys.length > 0);
      if (track && shapes.length > 0 && parts.surfaces.length > 0)
        clipNamed(animation.name, clips).tracks.push(weightsTrackOf(track, shapes, node, animation.length));
    }
  }
  // Any submesh may be given a normal map later, and tangents are made for a whole model or not at all.
  const surfaces = nodes.flatMap((node) => node.mesh?.surfaces ?? []);
  if (!surfaces.every(({ tangents }) => tangents)) for (const surface of surfaces) surface.tangents = undefined;
  if (mesh.hasLevelsOfDetail) warn('its levels of detail are left out');
  for (const { name, isAdditive } of [...mesh.animations, ...(skeleton?.animations ?? [])])
    if (isAdditive) warn(`the clip "${name}" plays alone, though the file adds it to others`);
  return { nodes, clips, materials: findMaterials(names, coloured, context) };
});

/** OGRE plays a skeleton's animation and a mesh's together when they have one name. */
function clipNamed(name: string, clips: Clip[]): Clip {
  return clips.find((clip) => clip.name === name) ?? clips[clips.push({ name, tracks: [] }) - 1];
}
