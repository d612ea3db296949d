import { turnAbout } from '../../animation/turns.ts';
import { POSE_RANGES, type Pose } from '../../model/clip.ts';
import { Elements } from './elements.ts';
import type { Bone, Skeleton } from './parts.ts';

export function readXmlSkeleton(bytes: Uint8Array, path: string): Skeleton {
  const file = new Elements(path);
  const skeleton: Skeleton = { bones: [], animations: [], links: [] };
  const { bones, animations, links } = skeleton;
  const byName = new Map<string, Bone>();
  const named = (attribute: string): Bone => file.owner(byName.get(file.text(attribute)));

  // Bones and keys are built of the same elements, which fill the newest pose.
  let [pose, angle]: [Pose, number] = [[], 0];
  const startPose = (): Pose => (pose = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
  const fill = (part: keyof typeof POSE_RANGES, values: number[]): unknown =>
    pose.splice(POSE_RANGES[part][0], values.length, ...values);
  const readTranslation = (): unknown => fill('translation', file.vector());
  const readAngle = (): number => (angle = file.number('angle'));

  file.readAll(bytes, 'skeleton', {
    bone: () => {
      const bone = { id: file.index('id'), name: file.text('name'), pose: startPose() };
      bones.push(bone);
      byName.set(bone.name, bone);
    },
    position: readTranslation,
    translate: readTranslation,
    rotation: readAngle,
    rotate: readAngle,
    axis: () => fill('rotation', turnAbout(file.vector(), angle)),
    scale: () =>
      fill(
        'scale',
        ['x', 'y', 'z'].map((axis) => file.number(axis, file.number('factor', 1))),
      ),
    boneparent: () => (named('bone').parent = named('parent')),
    animation: () => animations.push({ name: file.text('name'), length: file.number('length'), tracks: [] }),
    track: () => file.owner(animations.at(-1)).tracks.push({ bone: named('bone'), keys: [] }),
    keyframe: () =>
      file.owner(animations.at(-1)?.tracks.at(-1)).keys.push({ time: file.number('time'), pose: startPose() }),
    animationlink: () => links.push({ name: file.text('skeletonName'), scale: file.number('scale', 1) }),
    baseinfo: () => (file.owner(animations.at(-1)).isAdditive = true),
  });
  return skeleton;
}
