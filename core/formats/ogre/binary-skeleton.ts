import { Chunks } from './chunks.ts';
import type { Bone, Skeleton } from './parts.ts';

/** Only a longer chunk has a scale. OGRE leaves a bone's name out of its length. */
const [UNSCALED_BONE, UNSCALED_KEY] = [30, 32];

export function readBinarySkeleton(bytes: Uint8Array, path: string): Skeleton {
  const file = new Chunks(bytes, path, 'skeleton');
  const bones = new Map<number, Bone>();
  const [animations, links]: [Skeleton['animations'], Skeleton['links']] = [[], []];
  const readBone = (): Bone => file.owner(bones.get(file.u16()));
  const readScale = (isThere: boolean): number[] => (isThere ? file.floats(3) : [1, 1, 1]);

  file.readAll({
    0x1010: () => file.u16(),
    0x2000: (length) => {
      const [name, id] = [file.line(), file.u16()];
      bones.set(id, { id, name, pose: [...file.floats(7), ...readScale(length > UNSCALED_BONE)] });
    },
    0x3000: () => (readBone().parent = readBone()),
    0x4000: () => animations.push({ name: file.line(), length: file.float(), tracks: [] }),
    0x4010: () => {
      file.line();
      file.float();
      file.owner(animations.at(-1)).isAdditive = true;
    },
    0x4100: () => file.owner(animations.at(-1)).tracks.push({ bone: readBone(), keys: [] }),
    0x4110: (length) => {
      const [time, rotation, translation] = [file.float(), file.floats(4), file.floats(3)];
      const pose = [...translation, ...rotation, ...readScale(length > UNSCALED_KEY)];
      file.owner(animations.at(-1)?.tracks.at(-1)).keys.push({ time, pose });
    },
    0x5000: () => links.push({ name: file.line(), scale: file.float() }),
  });
  return { bones: [...bones.values()], animations, links };
}
