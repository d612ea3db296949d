import { InputError, type Place } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { SourceText } from '../../shaders/program.ts';
import { Allowance } from '../../shaders/runaway.ts';
import { LineCounter } from '../../text/line-counter.ts';
import { EFFECT_LIMITS } from '../limits.ts';
import { keywordsIn, opensBlock } from './keywords.ts';

/** A property, or with `children` an object. An object's first value is its name. */
export interface Statement {
  keyword: string;
  values: string[];
  place: Place;
  children?: Statement[];
  parents?: string[];
  isAbstract?: boolean;
}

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

/** For what a script leaves unsaid. */
export function impliedObject(keyword: string, place: Place, ...children: Statement[]): Statement {
  return { keyword, values: [], place, children };
}

export function childrenOf({ children = [] }: Statement, keyword: string): Statement[] {
  return children.filter((child) => child.keyword === keyword);
}

/** Those of a material's first technique. */
export function firstPassesOf(material: Statement): Statement[] {
  const technique = childrenOf(material, 'technique').at(0);
  return technique ? childrenOf(technique, 'pass') : [];
}

/** The last one counts, as an heir's come after its parent's. */
export function propertyIn(block: Statement, keyword: string): Statement | undefined {
  return childrenOf(block, keyword).at(-1);
}

export function valuesIn(block: Statement, keyword: string): string[] {
  return propertyIn(block, keyword)?.values ?? [];
}

/** Exporters leave the spaces in a material's name unquoted. */
export function nameOf({ keyword, values }: Statement): string {
  return keyword === 'material' ? values.join(' ') : (values.at(0) ?? '');
}

export function variablesOf(statements: Statement[]): Map<string, string> {
  const settings = statements.filter(({ keyword }) => keyword === 'set');
  return new Map(settings.map(({ values: [name, ...rest] }) => [name, rest.join(' ')]));
}

/** OGRE itself knows an object by its first word alone. */
export function findNamed(objects: Statement[], name: string): Statement | undefined {
  return objects.find((each) => nameOf(each) === name) ?? objects.find(({ values }) => values[0] === name);
}
