import type { StageName } from '../../shaders/program.ts';
import { decodeText } from '../../text/text-file.ts';
import type { Effect } from '../effect.ts';

export type BinaryForm = NonNullable<Effect['binary']>;

export interface BinaryEffect extends BinaryForm {
  state?: number;
  vertex: string;
  fragment: string;
}

type Field = 'state' | StageName | `${StageName} ${1 | 2}`;

/** A number after a stage is the size of a field that holds its path's length. Those with the most to check come first. */
const LAYOUTS: Field[][] = [
  ['state', 'vertex 2', 'fragment 2', 'vertex', 'fragment'],
  ['state', 'vertex 1', 'vertex', 'fragment 1', 'fragment'],
  ['state', 'vertex 2', 'vertex', 'fragment'],
  ['vertex 2', 'state', 'vertex', 'fragment'],
  ['state', 'vertex 1', 'vertex', 'fragment'],
  ['state', 'vertex', 'fragment'],
  ['vertex', 'fragment', 'state'],
  ['vertex', 'fragment'],
];

export const STATE_LABEL = 'render state';
const STATE_VALUES = 0x20;
/** Two of the longest paths that Windows takes, in UTF-8. */
const MOST_BYTES = 2048;
const PATH = /^[^\p{Cc}"*<>?|]+\.\w+$/u;
const BUILT_PREFIX = /^data[\\/]/i;

/** Undefined if no layout takes up the file exactly. */
export function readBinaryEffect(bytes: Uint8Array): BinaryEffect | undefined {
  if (bytes.length > MOST_BYTES) return undefined;
  const readings = LAYOUTS.flatMap((layout) => readAs(layout, bytes) ?? []);
  // The "d" of "data/" is also the length of a path of 100 bytes.
  const isConsistent = ({ vertex, fragment }: BinaryEffect): boolean =>
    BUILT_PREFIX.test(vertex) === BUILT_PREFIX.test(fragment);
  return readings.find(isConsistent) ?? readings.at(0);
}

/** The state byte, then both paths, each with `data/` in front and a NUL behind. */
export function writeBinaryEffect(state: number, vertex: string, fragment: string): BinaryForm {
  const [first, second] = [vertex, fragment].map((path) => new TextEncoder().encode(`data/${pathUnderData(path)}\0`));
  return {
    bytes: [state, ...first, ...second],
    fields: [
      { label: STATE_LABEL, length: 1 },
      { label: 'vertex shader path', length: first.length },
      { label: 'fragment shader path', length: second.length },
    ],
  };
}

export function pathUnderData(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replace(/^(\.\/)+/, '')
    .replace(BUILT_PREFIX, '');
}

function readAs(layout: Field[], bytes: Uint8Array): BinaryEffect | undefined {
  const effect: BinaryEffect = { vertex: '', fragment: '', bytes: [...bytes], fields: [] };
  const lengths: Partial<Record<StageName, number>> = {};
  let at = 0;
  for (const field of layout) {
    const [name, size] = field.split(' ') as [StageName | 'state', string?];
    const fixedLength = name === 'state' ? 1 : Number(size);
    const length = fixedLength || bytes.indexOf(0, at) + 1 - at;
    if (length < 1 || at + length > bytes.length) return undefined;
    const part = bytes.subarray(at, (at += length));
    let label = STATE_LABEL;
    if (name === 'state') effect.state = part[0];
    else if (size) [lengths[name], label] = [part[0] + 256 * (part.at(1) ?? 0), `length of the ${name} shader path`];
    else {
      [effect[name], label] = [decodeText(part.subarray(0, -1)), `${name} shader path`];
      // A length may leave out the NUL.
      if (!PATH.test(effect[name]) || ![length, length - 1].includes(lengths[name] ?? length)) return undefined;
    }
    effect.fields.push({ label, length });
  }
  return at === bytes.length && (effect.state ?? 0) < STATE_VALUES ? effect : undefined;
}
