import type { Element } from '@xmldom/xmldom';
import { mat4 } from 'gl-matrix';
import { InputError } from '../../../core/diagnostic.ts';
import type { Clip } from '../../../core/model/clip.ts';
import { identity } from '../../../core/scene/place-nodes.ts';
import { spanOf, type Span } from '../../../core/scene/sample-motion.ts';
import { Z_UP } from '../../../core/scene/scene.ts';
import { sceneReader } from '../scene-reader.ts';
import { readMorphs } from './controllers.ts';
import type { Library, Parsed } from './library.ts';
import { readMaterials } from './materials.ts';
import { morphTracks, nodeTracks, readChannels, type Channel } from './motion.ts';
import { NodeTree } from './node-tree.ts';
import { parseLibrary } from './parse-library.ts';
import { allIn, byId, firstIn, idIn, parseXml } from './xml.ts';

const X_UP = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const readCollada = sceneReader('Collada', (bytes, { warn }) => {
  const document = parseXml(bytes);
  const root = document.documentElement;
  if (root?.tagName !== 'COLLADA') throw new InputError('this is not Collada: its root element is not <COLLADA>');
  const materials = readMaterials(root, warn);
  // Parsing moves these out of the document.
  const [controllers, animations] = [allIn(root, 'controller'), allIn(root, 'animation')];
  const { library, asset } = parseLibrary(document, root, warn);

  const tree = new NodeTree(library, materials, readMorphs(controllers, library), warn);
  const fix = axesAndUnit(asset);
  if (!mat4.exactEquals(fix, identity())) tree.nodes.push({ name: 'Y up, in metres', parent: -1, transform: fix });
  const top = tree.nodes.length - 1;
  const { visualScenes } = library;
  const scene = visualScenes[idIn(firstIn(root, 'instance_visual_scene'), 'url')] ?? Object.values(visualScenes)[0];
  for (const child of scene?.children ?? []) tree.add(child, top);
  tree.bindSkins();
  return { nodes: tree.nodes, materials: tree.materials, clips: readClips(root, animations, library, tree) };
});

function axesAndUnit({ unit, upAxis }: Parsed['asset']): mat4 {
  const turn = { Z_UP, X_UP }[upAxis.trim().toUpperCase()] ?? identity();
  const scale = unit > 0 ? unit : 1;
  return mat4.scale(identity(), Array.from(turn) as mat4, [scale, scale, scale]);
}

/** A file that lists no clips has one, with all its animations. */
function readClips(root: Element, animations: Element[], library: Library, tree: NodeTree): Clip[] {
  const clipOf = (name: string, elements: Element[], span: Span): Clip => {
    const channels = new Map<string, Channel[]>();
    for (const element of elements) {
      const animation = library.animations[idIn(element, 'id')];
      for (const channel of animation ? readChannels(animation) : [])
        channels.set(channel.target, [...(channels.get(channel.target) ?? []), channel]);
    }
    const moves = [...tree.sources].flatMap(([node, source]) =>
      nodeTracks(node, source, channels.get(source.id) ?? [], span),
    );
    const morphs = [...tree.morphed].flatMap(([node, { weights, weightsId }]) =>
      morphTracks(node, weights, channels.get(weightsId) ?? [], span),
    );
    return { name, tracks: [...moves, ...morphs] };
  };

  const listed = allIn(root, 'animation_clip');
  if (listed.length === 0) return [clipOf('Animation', animations, spanOf())];
  const named = byId(animations);
  return listed.map((clip) => {
    const tops = allIn(clip, 'instance_animation').flatMap((instance) => named.get(idIn(instance, 'url')) ?? []);
    const [start, end] = ['start', 'end'].map((name) => Number(clip.getAttribute(name)) || 0);
    const elements = tops.flatMap((top) => [top, ...allIn(top, 'animation')]);
    return clipOf(clip.getAttribute('name') || idIn(clip, 'id'), elements, spanOf(start, end));
  });
}
