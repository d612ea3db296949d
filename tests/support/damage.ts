// Seeded damage to any file, for fuzzing its parser. Edits follow the file's own structure, so most get past the syntax.
import fc from 'fast-check';
import { expect } from 'vitest';
import { InputError } from '../../core/diagnostic.ts';

interface Picker {
  <Item>(items: Item[]): Item;
  placeIn: (file: string) => number;
}
/** Files are edited as Latin-1 text, which keeps every byte. */
type Edit = (file: string, pick: Picker) => string;

const NUMBERS = '0 -1 1 2 3 4 7 0.5 255 65536 2147483647 4294967295 99999999999 1e38 1e999 1e-40 nan 1.#IND'.split(' ');
const JUNK = ['', '\n', '\0', '\xff', '/*', '--', ...'"\'{}()[]<>/\\*#&;:,=-'.split('')];
/** Names that every JavaScript object answers to. */
const INHERITED = ['__proto__', 'constructor', 'toString', 'length'];
const JSON_VALUES = [undefined, null, true, '', 'text', -1, 0, 1, 0.5, 2 ** 31, 1e300, [], {}, [null], [[]], [0, 0]];
/** Little-endian, in hex: small counts, huge counts, and the floats NaN, infinity and the largest. */
const FIELDS = '00 01 02 07 80 ff 0000 0040 ffff 00000000 00000001 ffffff7f ffffffff 0000c07f 0000807f ffff7f7f'
  .split(' ')
  .map((hex) => Buffer.from(hex, 'hex').toString('latin1'));
const HEADER_BYTES = 160;

const NUMBER = /-?\b\d+(\.\d+)?\b/g;
const NAME = /[a-z_][\w-]*/gi;
const QUOTED = /"[^"\n]*"/g;
const LINE = /^.*\n/gm;
const ATTRIBUTE = / \w+="[^"]*"/g;
const BLOCK = /<(\w+)\b[^<>]*(\/>|>.*?<\/\1>)|\{[^{}]*\}|\([^()]*\)/gs;
const OPENING = /<\w+[^<>/]*>|[\w*]*:? *[{([]/g;

/** Replaces one match of the pattern. `other` is another match, which is how references come to dangle or to loop. */
function replacing(pattern: RegExp, change: (found: string, other: string, pick: Picker) => string): Edit {
  return (file, pick) => {
    const matches = [...file.matchAll(pattern)];
    if (matches.length === 0) return file;
    const { 0: found, index } = pick(matches);
    return file.slice(0, index) + change(found, pick(matches)[0], pick) + file.slice(index + found.length);
  };
}

const cutShort: Edit = (file, pick) => file.slice(0, pick.placeIn(file));

const splice: Edit = (file, pick) => {
  const at = pick.placeIn(file);
  return file.slice(0, at) + pick(JUNK) + file.slice(at + pick([0, 1, 4, 30]));
};

const overwrite = (file: string, at: number, field: string) =>
  file.slice(0, at) + field + file.slice(at + field.length);

const changeJsonValue: Edit = (file, pick) => {
  const root: object = JSON.parse(file);
  const slotsIn = (value: unknown): [owner: object, key: string, value: unknown][] =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, inner]) => [[value, key, inner], ...slotsIn(inner)])
      : [];
  const slots = slotsIn(root);
  if (slots.length === 0) return file;
  const [owner, key] = pick(slots);
  Object.assign(owner, { [key]: structuredClone(pick([pick(JSON_VALUES), pick(JSON_VALUES), pick(slots)[2]])) });
  return JSON.stringify(root, null, 1);
};

const TEXT_EDITS: Edit[] = [
  cutShort,
  splice,
  ...Array<Edit>(3).fill(replacing(NUMBER, (_, __, pick) => pick(NUMBERS))),
  ...[NAME, QUOTED].map((pattern) => replacing(pattern, (_, other) => other)),
  replacing(NAME, (_, __, pick) => pick(INHERITED)),
  replacing(ATTRIBUTE, () => ''),
  ...[LINE, BLOCK].flatMap((pattern) => [
    replacing(pattern, () => ''),
    replacing(pattern, (found, other, pick) => found + pick([found, other])),
  ]),
  replacing(OPENING, (found, _, pick) => found.repeat(pick([2, 300, 10_000]))),
];

const BINARY_EDITS: Edit[] = [
  cutShort,
  splice,
  (file, pick) => overwrite(file, pick.placeIn(file.slice(0, HEADER_BYTES)), pick(FIELDS)),
  ...Array<Edit>(3).fill((file, pick) => overwrite(file, pick.placeIn(file), pick(FIELDS))),
  (file, pick) => overwrite(file, pick.placeIn(file) & ~3, pick(FIELDS)),
  (file, pick) => overwrite(file, pick.placeIn(file), file.slice(pick.placeIn(file)).slice(0, pick([1, 4, 8]))),
];

function editsFor(file: string): Edit[] {
  try {
    JSON.parse(file);
    return [...TEXT_EDITS, ...TEXT_EDITS.map(() => changeJsonValue)];
  } catch {
    return file.slice(0, 512).includes('\0') ? BINARY_EDITS : TEXT_EDITS;
  }
}

function pickerOf(throws: number[]): Picker {
  let used = 0;
  const below = (end: number) => throws[used++] % end;
  const pick = <Item>(items: Item[]) => items[below(items.length)];
  return Object.assign(pick, { placeIn: (file: string) => below(file.length + 1) });
}

/** Copies of the sample with one to three things wrong. */
export function damagedCopies(sample: string | Uint8Array): fc.Arbitrary<Buffer> {
  const dice = fc.array(fc.nat(), { minLength: 8, maxLength: 8 });
  return fc.noBias(fc.array(dice, { minLength: 1, maxLength: 3 })).map((rounds) => {
    let file = Buffer.from(sample).toString('latin1');
    for (const throws of rounds) {
      const pick = pickerOf(throws);
      file = pick(editsFor(file))(file, pick);
    }
    return Buffer.from(file, 'latin1');
  });
}

/** How JavaScript and Node word a fault of the program. No user can act on these. */
export const PROGRAM_FAULT =
  /Drydock failed|Cannot (read|set|convert|destructure)|is not (a function|iterable|defined)|Invalid (typed )?array|Invalid (string|DataView)|call stack|outside (the|buffer) bounds|allocation failed|\[object Object\]|\bundefined\b/;

/**
 * Gives `read` damaged copies of the sample. It must finish, or throw an InputError that says what is wrong.
 * SEED picks other damage, and FUZZ=50 runs fifty times as many copies.
 */
export function fuzz(sample: string | Uint8Array, read: (bytes: Buffer) => unknown, runs = 100) {
  const readsOrRefuses = async (bytes: Buffer) => {
    try {
      await read(bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).not.toMatch(PROGRAM_FAULT);
    }
  };
  return fc.assert(fc.asyncProperty(damagedCopies(sample), readsOrRefuses), {
    numRuns: runs * Number(process.env.FUZZ ?? 1),
    endOnFailure: true,
  });
}
