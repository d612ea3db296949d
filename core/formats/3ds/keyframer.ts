import { combineTurns, turnAbout } from '../../animation/turns.ts';
import type { Pose, Track } from '../../model/clip.ts';
import type { Chunk } from './chunk.ts';

/** An object's place in the tree, and its motion. */
export interface Placing {
  id: number;
  parentId: number;
  /** The name of its mesh. */
  object: string;
  name: string;
  pivot: number[];
  pose: Pose;
  tracks: Omit<Track, 'node'>[];
}

interface Key {
  time: number;
  value: number[];
}

const NODES = [0xb001, 0xb002, 0xb003, 0xb004, 0xb005, 0xb006, 0xb007];
const NODE = {
  header: 0xb010,
  name: 0xb011,
  pivot: 0xb013,
  translation: 0xb020,
  rotation: 0xb021,
  scale: 0xb022,
  id: 0xb030,
};
const FRAMES_A_SECOND = 30;
const SPLINE_FLAGS = [1, 2, 4, 8, 16];
const MOST_STEPS_IN_A_TURN = 64;

export function readPlacings(keyframer: Chunk | undefined): Placing[] {
  return (keyframer?.all(...NODES) ?? []).map((chunk, index): Placing => {
    const header = chunk.first(NODE.header);
    const object = header?.text() ?? '';
    const keys = {
      translation: readKeys(chunk.first(NODE.translation), 3),
      rotation: addUpTurns(readKeys(chunk.first(NODE.rotation), 4)),
      scale: readKeys(chunk.first(NODE.scale), 3),
    };
    return {
      id: chunk.first(NODE.id)?.word() ?? index,
      parentId: header?.words(3)[2] ?? -1,
      object,
      name: chunk.first(NODE.name)?.text() || object,
      pivot: [...(chunk.first(NODE.pivot)?.floats(3) ?? [0, 0, 0])],
      pose: [
        ...(keys.translation[0]?.value ?? [0, 0, 0]),
        ...(keys.rotation[0]?.value ?? [0, 0, 0, 1]),
        ...(keys.scale[0]?.value.map((value) => value || 1) ?? [1, 1, 1]),
      ],
      tracks: (['translation', 'rotation', 'scale'] as const)
        .filter((path) => keys[path].length > 1)
        .map((path) => ({
          path,
          interpolation: 'linear',
          times: Float32Array.from(keys[path], ({ time }) => time),
          values: Float32Array.from(keys[path].flatMap(({ value }) => value)),
        })),
    };
  });
}

function readKeys(track: Chunk | undefined, size: number): Key[] {
  if (!track) return [];
  track.words(5);
  const keys: Key[] = [];
  for (let left = track.long(); left > 0; left--) {
    const [frame, flags] = [track.long() | 0, track.word()];
    track.floats(SPLINE_FLAGS.filter((flag) => flags & flag).length);
    keys.push({ time: frame / FRAMES_A_SECOND, value: [...track.floats(size)] });
  }
  return keys;
}

/** Each key turns on from the last, clockwise, and perhaps several times round, so it is cut into quarter turns. */
function addUpTurns(keys: Key[]): Key[] {
  let reached = [0, 0, 0, 1];
  return keys.flatMap(({ time, value: [angle, ...axis] }, index) => {
    const [from, start] = [reached, keys[index - 1]?.time ?? time];
    const length = index === 0 ? 1 : Math.min(MOST_STEPS_IN_A_TURN, Math.ceil(Math.abs(angle) / (Math.PI / 2)) || 1);
    return Array.from({ length }, (_, step) => {
      const share = (step + 1) / length;
      reached = combineTurns(turnAbout(axis, -angle * share), from);
      return { time: start + share * (time - start), value: reached };
    });
  });
}
