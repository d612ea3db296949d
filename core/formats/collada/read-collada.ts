import { sceneReader } from '../scene-reader.ts';
import { warnOfMixedTangents } from '../stored-tangents.ts';
import { readClips } from './clips.ts';
import { byId, parseDocument } from './element.ts';
import { extrasOf } from './extras.ts';
import { Library } from './library.ts';
import { readMaterials } from './materials.ts';
import { Meshes } from './meshes.ts';
import { NodeTree } from './node-tree.ts';
import { changeOfSpace, METRES_Y_UP, spaceOf } from './space.ts';
import { writerOf } from './writer.ts';

/** three's loader needs a page, skips strips and morphs, and meets a damaged file with a TypeError. */
export const readCollada = sceneReader((bytes, { file, warn, skipsTangents }) => {
  const root = parseDocument(bytes, file);
  const asset = root.childrenNamed('asset').at(0);
  const library = new Library(root, writerOf(asset), warn);
  const meshes = new Meshes(readMaterials(root, library.writer, warn), { warn, skipsTangents });
  const tree = new NodeTree(library, meshes, warn);
  const scenes = root.all('visual_scene');
  const scene = byId(scenes).get(root.first('instance_visual_scene')?.reference('url') ?? '') ?? scenes.at(0);
  if (scene) {
    const space = library.spaceOf(scene, spaceOf(root, METRES_Y_UP));
    const transform = changeOfSpace(space, METRES_Y_UP);
    if (transform) tree.nodes.push({ name: 'Y up, in metres', parent: -1, transform });
    tree.addScene(scene, tree.nodes.length - 1, space);
  }
  for (const other of scenes.filter((each) => each !== scene && each.first('node')))
    warn(`the scene "${other.attribute('name') || other.attribute('id')}" is left out: the file shows another`);
  const physics = root.childrenNamed('library_physics_models', 'library_kinematics_models');
  if (physics.some(({ children }) => children.length > 0)) warn('its physics and kinematics are left out');

  warnOfMixedTangents({ nodes: tree.nodes, materials: meshes.materials }, warn);

  const notices = asset?.all('copyright').flatMap(({ text }) => text.trim() || []);
  return {
    nodes: tree.nodes,
    materials: meshes.materials,
    clips: readClips(root, library, tree, warn),
    extras: scene && extrasOf(scene),
    copyright: [...new Set(notices)].join('\n') || undefined,
  };
});
