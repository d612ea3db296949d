import type { Warn } from '../../asset/asset.ts';
import { spanOf, type Span } from '../../asset/sample-motion.ts';
import { groupBy } from '../../group-by.ts';
import type { Clip } from '../../model/clip.ts';
import { byId, type Element } from './element.ts';
import { extrasOf } from './extras.ts';
import type { Library } from './library.ts';
import { drives, morphTracks, nodeTracks, readChannels, type Channel } from './motion.ts';
import type { NodeTree } from './node-tree.ts';

const withInner = (tops: Element[]): Element[] => tops.flatMap((top) => [top, ...top.all('animation')]);

export function readClips(root: Element, library: Library, tree: NodeTree, warn: Warn): Clip[] {
  const clipOf = (name: string, tops: Element[], span: Span): Clip => {
    const unplayed = new Set(withInner(tops).flatMap(readChannels));
    const channels = groupBy(unplayed, ({ target }) => target);
    const play = (own: Channel[] = []): Channel[] => {
      for (const channel of own) unplayed.delete(channel);
      return own;
    };
    const moves = [...tree.sources].flatMap(([node, { element, steps }]) => {
      const id = element.attribute('id');
      const own = library.nodes.get(id) === element ? channels.get(id) : undefined;
      return nodeTracks(node, steps, play(own?.filter((each) => steps.some((step) => drives(each, step)))), span);
    });
    const morphs = [...tree.morphed].flatMap(([node, { weights, weightsId }]) =>
      morphTracks(node, weights, play(channels.get(weightsId)), span),
    );
    for (const { target, sid, isStill } of unplayed)
      if (!isStill) warn(`the animation of ${sid ? `the ${sid} of ` : ''}"${target}" is left out`);
    return { name, tracks: [...moves, ...morphs] };
  };

  const listed = root.all('animation_clip');
  if (listed.length === 0) {
    const takes = takesOf(root.childrenNamed('library_animations').flatMap((each) => each.childrenNamed('animation')));
    const unnamed = (take: number): string => (takes.length > 1 ? `Animation ${take + 1}` : 'Animation');
    return takes.map((tops, take) => clipOf(nameOf(tops, library) || unnamed(take), tops, spanOf()));
  }
  const named = byId(root.all('animation'));
  return listed.map((clip) => {
    const tops = clip.all('instance_animation').flatMap((instance) => named.get(instance.reference('url')) ?? []);
    const [start, end] = ['start', 'end'].map((name) => clip.numbers(clip.attribute(name)).at(0));
    return {
      ...clipOf(clip.attribute('name') || clip.attribute('id'), tops, spanOf(start, end)),
      extras: extrasOf(clip),
    };
  });
}

/** Where a file lists no clips, its animations play together, until one sets what another has set already. */
function takesOf(tops: Element[]): Element[][] {
  const takes: Element[][] = [];
  const taken = new Set<string>();
  for (const top of tops) {
    const targets = top.all('channel').map((channel) => channel.attribute('target'));
    if (targets.length === 0) continue;
    if (takes.length === 0 || targets.some((target) => taken.has(target))) {
      takes.push([]);
      taken.clear();
    }
    takes[takes.length - 1].push(top);
    for (const target of targets) taken.add(target);
  }
  return takes;
}

/** Most exporters name an animation after the node that it moves, which is no name for a clip. */
function nameOf(tops: Element[], { nodes, writer }: Library): string | undefined {
  if (tops.length > 1) return undefined;
  const name = tops[0].attribute('name');
  if (writer.isPrincipled) return actionOf(tops[0]);
  return nodes.has(name) || [...nodes.values()].some((node) => node.attribute('name') === name) ? undefined : name;
}

/** Blender keeps an action's name only in the ids of its curves: `OBJECT_ACTION_transform`, `OBJECT_ACTION_BONE_pose_matrix`. */
function actionOf(container: Element): string | undefined {
  const object = container.attribute('id').replace('action_container-', '');
  const curve = container.first('animation');
  const [id, target] = [curve?.attribute('id') ?? '', curve?.first('channel')?.attribute('target') ?? ''];
  const bone = target.split('/')[0].slice(object.length);
  const end = bone
    ? id.lastIndexOf(`${bone}_pose_matrix`)
    : id.search(/_(transform|(location|rotation_euler|scale)_[XYZ])$/);
  return id.startsWith(`${object}_`) && end > 0 ? id.slice(object.length + 1, end) : undefined;
}
