import { InputError, type Place } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { SourceText } from '../../shaders/program.ts';
import { Allowance } from '../../shaders/runaway.ts';
import { LineCounter } from '../../text/line-counter.ts';
import { EFFECT_LIMITS } from '../limits.ts';
import { keywordsIn, opensBlock } from './keywords.ts';
import { impliedObject, type Statement } from './script.ts';

interface Word {
  text: string;
  isQuoted: boolean;
  place: Place;
}

const TOKEN = /\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)|"([^"\r\n]*)"|(\r\n?|[\n{}]|(?:(?!\/[/*])[^\s{}"])+)/g;

/** Throws an InputError for braces that do not match. */
export function parseScript(source: SourceText): Statement[] {
  const top = impliedObject('', { file: source.file });
  const open = [top];
  let line: Word[] = [];
  let hasEnded = false;
  const finish = (): void => {
    if (line.length > 0) open[open.length - 1].children?.push(propertyOf(line));
    line = [];
  };

  for (const word of wordsOf(source)) {
    const block = open[open.length - 1];
    const mark = word.isQuoted ? '' : word.text;
    if (mark === '\n') hasEnded = true;
    else if (mark === '{') {
      if (line.length === 0) throw new InputError('this { has nothing before it to name it', word.place);
      const object = objectOf(line);
      line = [];
      block.children?.push(object);
      enforceLimit(LIMITS.nesting, open.push(object), word.place);
    } else if (mark === '}') {
      finish();
      if (open.pop() === top) throw new InputError('this } closes nothing', word.place);
    } else {
      if ((hasEnded && !mark.startsWith(':')) || startsAnew(mark, line, block)) finish();
      line.push(word);
      hasEnded = false;
    }
  }
  finish();
  const unclosed = open[open.length - 1];
  if (unclosed !== top) throw new InputError(`this ${unclosed.keyword} has no closing }`, unclosed.place);
  return top.children ?? [];
}

/** Text that was pasted from a web page has lost its line breaks, so a keyword also ends the property before it. */
function startsAnew(word: string, line: Word[], block: Statement): boolean {
  if (line.length < 2 || opensBlock(line[0].text)) return false;
  if (line.length < 3 && /^set(_texture_alias)?$/.test(line[0].text)) return false;
  return word === 'set' || (keywordsIn(block.keyword)?.has(word) ?? false);
}

function* wordsOf({ file, text }: SourceText): Generator<Word> {
  const words = new Allowance(EFFECT_LIMITS.scriptWords);
  const lines = new LineCounter(text, file);
  for (const { 0: whole, 1: quoted, 2: plain, index } of text.matchAll(TOKEN)) {
    const place = lines.place(index);
    words.spend(1, place);
    if (/[\r\n]/.test(whole)) yield { text: '\n', isQuoted: false, place };
    else if (!whole.startsWith('/') || plain) yield { text: quoted ?? plain, isQuoted: quoted !== undefined, place };
  }
}

function propertyOf([first, ...rest]: Word[]): Statement {
  return { keyword: first.text, values: rest.map(({ text }) => text), place: first.place };
}

function objectOf(line: Word[]): Statement {
  // A colon may touch the words beside it. Two in a row are part of a name.
  const words = line.flatMap(({ text, isQuoted }) =>
    isQuoted ? text : text.split(/((?<!:):(?!:))/).filter((part) => part !== ''),
  );
  const isAbstract = words[0] === 'abstract';
  const colon = words.includes(':') ? words.indexOf(':') : words.length;
  const [keyword = '', ...values] = words.slice(Number(isAbstract), colon);
  return { keyword, values, place: line[0].place, children: [], parents: words.slice(colon + 1), isAbstract };
}
