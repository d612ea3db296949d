import { type Diagnostic, formatPlace, hasErrors, InputError, type Place, warning } from '../../../diagnostic.ts';
import { stemOf } from '../../../files/paths.ts';
import { LineCounter } from '../../../text/line-counter.ts';
import { decodeText } from '../../../text/scanner.ts';
import type { Effect, EffectFile, EffectReader } from '../../effect.ts';
import type { Instruction } from '../assembly/instruction.ts';
import { looksLikeCode } from '../assembly/listing.ts';
import { type Line, parseLine } from '../assembly/parse-line.ts';
import { nameOf } from '../assembly/registers.ts';
import { lowestVersion } from '../assembly/validate.ts';
import { type Notes, readComments } from '../binding/notes.ts';
import { lower } from '../lower.ts';
import { findPairs, type Found, offsetOf, type Pair } from './find-programs.ts';
import { hostNotes, hostState } from './host-calls.ts';
import { outline } from './statements.ts';
import { Survey } from './survey.ts';
import { type Comment, tokenize } from './tokens.ts';
import { HOLE } from './values.ts';

const LARGEST_FILE = 4_000_000;
const MOST_EFFECTS = 64;

/** Places are worked out on demand, since most are never asked for. */
function linesIn(text: string, offsetAt: (at: number) => number, counter: LineCounter): Line[] {
  return [...text.matchAll(/[^\r\n]+/g)].map(({ 0: line, index }) => ({
    text: line,
    placeAt: (at) => counter.place(offsetAt(index + Math.min(at, line.length - 1))),
  }));
}

function commentLines(comments: readonly Comment[], counter: LineCounter): Line[] {
  return comments
    .flatMap(({ text, at }) => linesIn(text, (offset) => at + offset, counter))
    .map((line) => (line.text.startsWith('//') ? line : { ...line, text: `//${line.text}` }));
}

/** Sampler flags, and whole lines, that only the running program knows can be done without. Operands cannot. */
function parseProgram(lines: readonly Line[], found: Diagnostic[]): Instruction[] {
  return lines.flatMap((line) => {
    const text = line.text
      .split('//')[0]
      .replace(new RegExp(`<.*|(?<=fs\\d+\\s*)${HOLE}`), (flags) => flags.replaceAll(HOLE, ' '))
      .replace(new RegExp(`^[\\s${HOLE}]+`), (start) => {
        if (start.includes(HOLE))
          found.push(warning('code that is made elsewhere is left out here', line.placeAt(start.indexOf(HOLE))));
        return ' '.repeat(start.length);
      });
    if (!text.includes(HOLE)) return parseLine({ ...line, text }, found) ?? [];
    const message = 'this operand is known only when the ActionScript runs';
    found.push({ severity: 'error', message, ...line.placeAt(text.indexOf(HOLE)) });
    return [];
  });
}

/** For a class that leaves one stage to its base class: the plainest program that fits the other. */
function standIn(
  missing: Found['stage'],
  other: readonly Instruction[],
  place: Place,
  found: Diagnostic[],
): Instruction[] {
  found.push(warning(`the file has no ${missing} program, so a plain one stands in`, place));
  const operands = other.flatMap(({ destination, sources }) => [...sources, ...(destination ? [destination] : [])]);
  const varyings = [...new Set(operands.filter(({ bank }) => bank.kind === 'varying').map((each) => nameOf(each)))];
  const texts =
    missing === 'vertex'
      ? ['m44 op, va0, vc0', ...varyings.map((varying, at) => `mov ${varying}, va${at + 1}`)]
      : [varyings.length > 0 ? `tex oc, ${varyings[0]}, fs0 <2d,linear,repeat>` : 'mov oc, fc0'];
  return texts.flatMap((text) => parseLine({ text, placeAt: () => place }, found) ?? []);
}

function lowerPair(pair: Pair, notesFor: (lines: Line[], at: number) => Notes, counter: LineCounter): EffectFile {
  const diagnostics: Diagnostic[] = [];
  const lines = [pair.vertex, pair.fragment].map(
    (program) => program && linesIn(program.text.text, (at) => program.text.offsets[at], counter),
  );
  const [vertex, fragment] = lines.map((each) => each && parseProgram(each, diagnostics));
  if (hasErrors(diagnostics)) return { effects: [], diagnostics };
  const at = Math.max(...Object.values(pair).map(offsetOf));
  const place = counter.place(at);
  const programs = [
    vertex ?? standIn('vertex', fragment ?? [], place, diagnostics),
    fragment ?? standIn('fragment', vertex ?? [], place, diagnostics),
  ];
  const version = lowestVersion(programs);
  const lowered = lower(
    pair.fragment?.name ?? pair.vertex?.name ?? 'program',
    {
      vertex: { stage: 'vertex', version, instructions: programs[0] },
      fragment: { stage: 'fragment', version, instructions: programs[1] },
    },
    notesFor(
      lines.flatMap((each) => each ?? []),
      at,
    ),
    [{ file: place.file, text: counter.text }],
  );
  return { effects: lowered.effects, diagnostics: [...diagnostics, ...lowered.diagnostics] };
}

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

function withOwnNames(effects: readonly Effect[], file: string): Effect[] {
  return effects.map((effect, at) => {
    const before = effects.slice(0, at).filter(({ name }) => name === effect.name).length;
    return {
      ...effect,
      name: effects.length === 1 ? stemOf(file) : effect.name + (before > 0 ? `-${before + 1}` : ''),
    };
  });
}

function explainNone(text: string, counter: LineCounter, file: string): InputError {
  const piece = [...text.matchAll(/["']([^"'\r\n]{4,80})/g)].find(([, start]) => looksLikeCode(`${start.trim()} v0`));
  if (!piece) return new InputError('there is no AGAL in the strings of this file', { file });
  return new InputError('this file has only pieces of AGAL: no string writes op or oc', counter.place(piece.index));
}

/** The AGAL programs in the strings of an ActionScript file. */
export const readActionScript: EffectReader = (bytes, { file }) => {
  if (bytes.length > LARGEST_FILE) throw new InputError('this is over the limit of 4 MB for ActionScript', { file });
  const text = decodeText(bytes);
  const counter = new LineCounter(text, file);
  const { tokens, comments } = tokenize(text);
  const shape = outline(tokens);
  const surveys = [true, false].map((side) => new Survey(shape, side));
  const state = hostState(surveys);
  const remarks = commentLines(comments, counter);
  const pairs = distinct(
    surveys.flatMap((survey) => findPairs(survey).map((pair) => ({ pair, survey }))),
    ({ pair }) => `${pair.vertex?.text.text}${pair.fragment?.text.text}`,
  );
  if (pairs.length === 0) throw explainNone(text, counter, file);
  if (pairs.length > MOST_EFFECTS)
    throw new InputError(`this is over the limit of ${MOST_EFFECTS} programs in a file`, { file });

  const results = pairs.map(({ pair, survey }) =>
    lowerPair(
      pair,
      (lines, at) => {
        const { registers, directives } = readComments([...lines, ...remarks]);
        for (const [name, note] of hostNotes(survey, at)) {
          const said = registers.get(name);
          registers.set(name, {
            ...note,
            words: `${said?.words ?? ''} ${note.words}`.trim(),
            lanes: note.lanes.length > 0 ? note.lanes : (said?.lanes ?? []),
          });
        }
        return { registers, directives, state };
      },
      counter,
    ),
  );
  const effects = distinct(
    results.flatMap((result) => result.effects),
    ({ binary }) => String(binary?.bytes),
  );
  const diagnostics = distinct(
    results.flatMap((result) => result.diagnostics),
    (each) => formatPlace(each) + each.message,
  );
  return { effects: withOwnNames(effects, file), diagnostics };
};
