import type { Warn } from '../../asset/asset.ts';
import type { TcbKey } from '../tcb.ts';
import type { Chunk } from './chunk.ts';
import type { NamedObject } from './objects.ts';

/** An object's place in the tree, and its motion. */
export interface Placing {
  id: number;
  parentId: number;
  /** A camera or a spot has a second placing of its name, for its target. */
  kind: NamedObject['kind'] | 'target';
  /** The name of its object. */
  object: string;
  name: string;
  isHidden: boolean;
  pivot: number[];
  keys: Record<'translation' | 'rotation' | 'scale' | 'roll', TcbKey[]>;
  /** At each, the mesh has the shape of the object that it names. */
  morphKeys: (TcbKey & { object: string })[];
}

const AMBIENT_LIGHT = 0xb001;
const KINDS = new Map<number, Placing['kind']>([
  [0xb002, 'mesh'],
  [0xb003, 'camera'],
  [0xb004, 'target'],
  [0xb005, 'light'],
  [0xb006, 'target'],
  [0xb007, 'light'],
]);
const NODE = { header: 0xb010, name: 0xb011, pivot: 0xb013, id: 0xb030 };
const TRACK = { translation: 0xb020, rotation: 0xb021, scale: 0xb022, roll: 0xb024, morph: 0xb026, hide: 0xb029 };
/** With the numbers in a key. */
const UNPLAYED_TRACKS: [id: number, name: string, size: number][] = [
  [0xb023, 'field of view', 1],
  [0xb025, 'colour', 3],
  [0xb027, 'cone', 1],
  [0xb028, 'cone', 1],
];
const [HIDDEN, REPEATS] = [0x800, 0x2];
const FRAMES_A_SECOND = 30;
const SPLINE_FLAGS = [1, 2, 4, 8, 16];

export function readPlacings(keyframer: Chunk | undefined, warn: Warn): Placing[] {
  return (keyframer?.all(AMBIENT_LIGHT, ...KINDS.keys()) ?? []).flatMap((chunk, index): Placing[] => {
    const kind = KINDS.get(chunk.id);
    if (!kind) return [];
    const header = chunk.first(NODE.header);
    const object = header?.text() ?? '';
    const [flags, , parentId] = header?.words(3) ?? [0, 0, -1];
    const name = chunk.first(NODE.name)?.text() || object;
    const read = <Value>(id: number, readValue: (track: Chunk) => Value): (Omit<TcbKey, 'values'> & Value)[] =>
      readKeys(chunk.first(id), readValue, () => warn(`the keys of "${name}" play once, though the file repeats them`));
    const numbers = (id: number, size: number): TcbKey[] => read(id, (track) => ({ values: [...track.floats(size)] }));

    const toggles = read(TRACK.hide, () => ({}));
    if (toggles.some(({ time }) => time > 0)) warn(`the animation of the visibility of "${name}" is left out`);
    for (const [id, what, size] of UNPLAYED_TRACKS) {
      if (new Set(numbers(id, size).map(({ values }) => values.join())).size > 1)
        warn(`the animation of the ${what} of "${name}" is left out`);
    }
    return [
      {
        id: chunk.first(NODE.id)?.word() ?? index,
        parentId,
        kind,
        object,
        name,
        isHidden: (flags & HIDDEN) !== 0 || toggles.filter(({ time }) => time <= 0).length % 2 === 1,
        pivot: [...(chunk.first(NODE.pivot)?.floats(3) ?? [0, 0, 0])],
        keys: {
          translation: numbers(TRACK.translation, 3),
          rotation: numbers(TRACK.rotation, 4),
          scale: numbers(TRACK.scale, 3),
          roll: numbers(TRACK.roll, 1),
        },
        morphKeys: read(TRACK.morph, (track) => ({ object: track.text(), values: [] })),
      },
    ];
  });
}

function readKeys<Value>(
  track: Chunk | undefined,
  readValue: (track: Chunk) => Value,
  onRepeat: () => void,
): (Omit<TcbKey, 'values'> & Value)[] {
  if (!track) return [];
  const [trackFlags] = track.words(5);
  const keys = [];
  for (let left = track.long(); left > 0; left--) {
    const [frame, flags] = [track.long() | 0, track.word()];
    const extras = SPLINE_FLAGS.map((flag) => (flags & flag ? track.float() : 0));
    keys.push({ time: frame / FRAMES_A_SECOND, extras, ...readValue(track) });
  }
  if (trackFlags & REPEATS && keys.length > 1) onRepeat();
  return keys;
}
