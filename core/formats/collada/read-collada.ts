import { mat4 } from 'gl-matrix';
import { groupBy } from '../../group-by.ts';
import type { Clip } from '../../model/clip.ts';
import { identity } from '../../asset/place-nodes.ts';
import { spanOf, type Span } from '../../asset/sample-motion.ts';
import { Z_UP } from '../../asset/asset.ts';
import { sceneReader } from '../scene-reader.ts';
import { byId, parseDocument, type Element } from './element.ts';
import { Library } from './library.ts';
import { readMaterials } from './materials.ts';
import { morphTracks, nodeTracks, readChannels } from './motion.ts';
import { NodeTree } from './node-tree.ts';
import { stepsOf } from './transform.ts';

const X_UP = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** three's loader needs a page, skips strips and morphs, and meets a damaged file with a TypeError. */
export const readCollada = sceneReader((bytes, { file, warn }) => {
  const root = parseDocument(bytes, file);
  const library = new Library(root, warn);
  const tree = new NodeTree(library, readMaterials(root, warn), warn);
  const fix = axesAndUnit(root.childrenNamed('asset').at(0));
  if (!mat4.exactEquals(fix, identity())) tree.nodes.push({ name: 'Y up, in metres', parent: -1, transform: fix });
  const scenes = root.all('visual_scene');
  const scene = byId(scenes).get(root.first('instance_visual_scene')?.reference('url') ?? '') ?? scenes.at(0);
  if (scene) tree.addScene(scene, tree.nodes.length - 1);
  return { nodes: tree.nodes, materials: tree.materials, clips: readClips(root, library, tree) };
});

function axesAndUnit(asset: Element | undefined): mat4 {
  const turn = { Z_UP, X_UP }[asset?.textOf('up_axis').toUpperCase() ?? ''] ?? identity();
  const unit = asset?.first('unit');
  const metres = unit?.looseNumbers(unit.attribute('meter')).at(0) ?? 1;
  const scale = metres > 0 ? metres : 1;
  return mat4.scale(identity(), Array.from(turn) as mat4, [scale, scale, scale]);
}

/** A file that lists no clips has one, with all its animations. */
function readClips(root: Element, library: Library, tree: NodeTree): Clip[] {
  const clipOf = (name: string, animations: Element[], span: Span): Clip => {
    const channels = groupBy(animations.flatMap(readChannels), ({ target }) => target);
    const moves = [...tree.sources].flatMap(([node, source]) => {
      const own = channels.get(source.attribute('id'));
      return own && library.nodes.get(source.attribute('id')) === source
        ? nodeTracks(node, stepsOf(source), own, span)
        : [];
    });
    const morphs = [...tree.morphed].flatMap(([node, { weights, weightsId }]) =>
      morphTracks(node, weights, channels.get(weightsId) ?? [], span),
    );
    return { name, tracks: [...moves, ...morphs] };
  };

  const [animations, listed] = [root.all('animation'), root.all('animation_clip')];
  if (listed.length === 0) return [clipOf('Animation', animations, spanOf())];
  const named = byId(animations);
  return listed.map((clip) => {
    const tops = clip.all('instance_animation').flatMap((instance) => named.get(instance.reference('url')) ?? []);
    const [start, end] = ['start', 'end'].map((name) => clip.numbers(clip.attribute(name)).at(0));
    const own = tops.flatMap((top) => [top, ...top.all('animation')]);
    return clipOf(clip.attribute('name') || clip.attribute('id'), own, spanOf(start, end));
  });
}
