import { Matrix4, Sphere } from 'three';
import { durationOf, findClip, type Clip } from '../../core/model/clip.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import type { ModelView } from '../../runtime/model-view.ts';
import type { PlacedCloud, Reach } from '../../runtime/reach.ts';
import type { Outline } from './outline.ts';
import type { SceneObject } from './scene-object.ts';

/** Of all the objects, with each one's clouds in its own space. */
export type SceneReach = Omit<Reach, 'clouds'> & { clouds: PlacedCloud[][] };

/** The model's clip that is on show, and the time into it. A clip repeats. */
export function momentOf({ model }: ModelView, { clip: name, time }: Settings): [clip: Clip | undefined, time: number] {
  const clip = findClip(model.clips ?? [], name);
  const duration = clip ? durationOf(clip) : 0;
  return [clip, time > duration && duration > 0 ? time % duration : time];
}

/** Wherever their clips take them. */
export function reachOfScene(objects: SceneObject[], settings: Settings): SceneReach {
  const all: SceneReach = { sphere: new Sphere(), floor: Infinity, clouds: [] };
  for (const { view, position } of objects) {
    const { sphere, floor, clouds } = view.vertices.reachOf(momentOf(view, settings)[0], view.isShown);
    all.clouds.push(clouds);
    all.sphere.union(sphere.translate(position));
    all.floor = Math.min(all.floor, floor + position.y);
  }
  return all;
}

/** What framing fits: the pose on show, or with `wholeClip`, every pose. */
export function outlineOf(
  objects: SceneObject[],
  settings: Settings,
  { clouds, toWorld, wholeClip }: Pick<SceneReach, 'clouds'> & { toWorld: Matrix4; wholeClip: boolean },
): Outline {
  return objects.map(({ view, position }, at) => {
    const [clip, time] = momentOf(view, settings);
    const matrix = new Matrix4().makeTranslation(position).premultiply(toWorld);
    if (!clip) return { clouds: clouds[at], matrix };
    if (!wholeClip) return { clouds: view.vertices.cloudsAt(clip, [time], view.isShown), matrix };
    return { clouds: [...clouds[at], ...view.vertices.cloudsBetween(clip, time, view.isShown)], matrix };
  });
}
