import { type Diagnostic, InputError } from '../../../diagnostic.ts';
import { stemOf } from '../../../files/paths.ts';
import { groupBy } from '../../../group-by.ts';
import { enforceLimit } from '../../../limits.ts';
import { LineCounter } from '../../../text/line-counter.ts';
import { decodeText } from '../../../text/text-file.ts';
import type { Effect, EffectFile, EffectReader } from '../../effect.ts';
import { EFFECT_LIMITS } from '../../limits.ts';
import { joinParts, readPart } from '../../problems.ts';
import { LONGEST_LINE, type Line } from '../assembly/parse-line.ts';
import { readComments } from '../binding/notes.ts';
import { lower } from '../lower.ts';
import { findPairs, offsetOf, type Pair } from './find-programs.ts';
import { addHostNotes, hostState } from './host-calls.ts';
import { parsePair } from './parse-pair.ts';
import { outline } from './statements.ts';
import { Survey } from './survey.ts';
import { type Comment, tokenize } from './tokens.ts';

const PIECE_OF_AGAL = /["']\s*(mov|add|sub|mul|div|dp3|dp4|m33|m44|nrm|tex)\s+(["']|[vf][act]?\d)/;

function linesIn(text: string, offsetAt: (at: number) => number, counter: LineCounter): Line[] {
  return [...text.matchAll(/[^\r\n]+/g)].map(({ 0: line, index }) => ({
    text: line.slice(0, LONGEST_LINE),
    placeAt: (at) => counter.place(offsetAt(index + Math.min(at, line.length - 1))),
  }));
}

function commentLines(comments: readonly Comment[], counter: LineCounter): Line[] {
  return comments
    .flatMap(({ text, at }) => linesIn(text, (offset) => at + offset, counter))
    .map((line) => (line.text.startsWith('//') ? line : { ...line, text: `//${line.text}` }));
}

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

function withOwnNames(effects: readonly Effect[], file: string): Effect[] {
  return effects.map((effect, at) => {
    const before = effects.slice(0, at).filter(({ name }) => name === effect.name).length;
    const name = before > 0 ? `${effect.name}-${before + 1}` : effect.name;
    return { ...effect, name: effects.length === 1 ? stemOf(file) : name };
  });
}

function explainNone(counter: LineCounter, file: string): InputError {
  const piece = counter.text.search(PIECE_OF_AGAL);
  if (piece < 0) return new InputError('there is no AGAL in the strings of this file', { file });
  return new InputError('this file has only pieces of AGAL: no string writes op or oc', counter.place(piece));
}

/** The AGAL programs in the strings of an ActionScript file. */
export const readActionScript: EffectReader = (bytes, { file }) => {
  enforceLimit(EFFECT_LIMITS.actionScriptBytes, bytes.length, { file });
  const text = decodeText(bytes);
  const counter = new LineCounter(text, file);
  const { tokens, comments } = tokenize(text);
  const shape = outline(tokens);
  const surveys = [true, false].map((side) => new Survey(shape, side));
  const remarks = commentLines(comments, counter);
  const state = hostState(surveys);
  const isAway3dPass = shape.routines.some(({ name }) => name === 'getVertexCode');

  function lowerPair(pair: Pair, survey: Survey): EffectFile {
    const found: Diagnostic[] = [];
    const [vertex, fragment] = [pair.vertex?.text, pair.fragment?.text].map(
      (program) => program && linesIn(program.text, (at) => program.offsets[at], counter),
    );
    const at = Math.max(...Object.values(pair).map(offsetOf));
    const shaders = parsePair({ vertex, fragment }, { place: counter.place(at), isAway3dPass }, found);
    if (!shaders) return { effects: [], diagnostics: found };
    const notes = { ...readComments([...(vertex ?? []), ...(fragment ?? []), ...remarks]), state };
    addHostNotes(notes.registers, survey, at);
    const name = pair.fragment?.name ?? pair.vertex?.name ?? 'program';
    const { effects, diagnostics } = lower(name, shaders, notes, [{ file, text }]);
    return { effects, diagnostics: [...found, ...diagnostics] };
  }

  const pairs = distinct(
    findPairs(surveys).flatMap((seen, at) => seen.map((pair) => ({ pair, survey: surveys[at] }))),
    ({ pair }) => `${pair.vertex?.text.text}${pair.fragment?.text.text}`,
  );
  if (pairs.length === 0) throw explainNone(counter, file);
  enforceLimit(EFFECT_LIMITS.agalPrograms, pairs.length, { file });
  // A name may be shared, or change when another program fails, so a pair is known by its number.
  const parts = pairs.map(({ pair, survey }, number) => {
    const part = readPart(String(number), file, () => lowerPair(pair, survey));
    for (const effect of part.effects) effect.techniques[0].passes[0].madeFrom = [String(number)];
    return part;
  });
  const { effects, ...rest } = joinParts(parts);
  const different = distinct(effects, ({ binary }) => String(binary?.bytes));
  return { ...rest, effects: withOwnNames(different, file) };
};
