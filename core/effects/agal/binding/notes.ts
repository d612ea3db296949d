import type { Place } from '../../../diagnostic.ts';
import type { RenderState } from '../../effect.ts';
import type { Line } from '../assembly/parse-line.ts';
import { LANE_LETTERS } from '../assembly/registers.ts';

/** What is said about a register, outside the instructions. */
export interface Note {
  /** "modelview matrix", or the name of the variable that fills it. */
  words: string;
  /** By lane: a number, a name, or arithmetic on them. */
  lanes: (string | undefined)[];
  /** The host's own numbers suit its own scene, so its lights and camera give way to Drydock's. */
  isFromHost?: boolean;
  /** For an attribute: how many numbers the host gives it. */
  size?: number;
}

/** A comment such as `// @bind vc0 world`. */
export interface Directive {
  name: string;
  rest: string;
  place: Place;
}

export interface Notes {
  registers: Map<string, Note>;
  directives: Directive[];
  state: Partial<RenderState>;
}

const DESCRIPTION =
  /^[\s/*]*((?:va|vc|fc|fs)\d+)(?:\.([xyzw]+))?(?:\s*(?:-|\.\.|~|to)\s*(?:[vf]c)?\d+(?=\s*[=:-]|\s+[a-z]))?\s*(?:=|:|->|-|is\b|\s)\s*(\S.*)/;
const NUMBERS = /^[-+\d.\s]+(,[-+\d.\s]+)*(?=$|\s\()/;

/** Splits at the commas of the list that `text` starts with, if it does, and gives what follows the list too. */
function splitList(text: string): { items: string[]; rest: string } | undefined {
  const items = [''];
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    if (')]}'.includes(text[at]) && --depth === 0) return { items, rest: text.slice(at + 1) };
    if (text[at] === ',' && depth === 1) items.push('');
    else if (depth > 0) items[items.length - 1] += text[at];
    if ('([{'.includes(text[at])) depth++;
  }
  return undefined;
}

/** `[1, 0, 0, 0] (remark)`, `1, 0, 0, 0`, `light colour (1, 1, 1, 1)`, or only words. */
export function parseNote(text: string): Note {
  const bare = NUMBERS.exec(text)?.[0];
  const listed = bare ? `[${bare}]${text.slice(bare.length)}` : text;
  const start = listed.search(/[([{]/);
  const list = start < 0 ? undefined : splitList(listed.slice(start));
  if (!list || list.items.length > 16 || (list.items.length < 2 && !bare)) return { words: text.trim(), lanes: [] };
  const words = `${listed.slice(0, start)} ${list.rest}`.trim().replace(/^\((.*)\)$/, '$1');
  return { words, lanes: list.items.map((item) => item.trim()) };
}

function addDescription(registers: Notes['registers'], comment: string): void {
  const [, register, letters, text] = DESCRIPTION.exec(comment) ?? [];
  // Some authors restate each instruction as a formula, which describes nothing.
  if (!register || /^\W*([vf][act]|v)\d/.test(text)) return;
  const note = parseNote(text);
  const known = registers.get(register) ?? { words: '', lanes: [] };
  if (letters) {
    const items = note.lanes.length === 0 && letters.length === 1 ? [note.words] : note.lanes;
    letters.split('').forEach((letter, at) => (known.lanes[LANE_LETTERS.indexOf(letter)] ??= items[at]));
  } else note.lanes.forEach((item, lane) => (known.lanes[lane] ??= item));
  if (letters?.length !== 1) known.words ||= note.words;
  registers.set(register, known);
}

export function readComments(lines: readonly Line[]): Notes {
  const notes: Notes = { registers: new Map(), directives: [], state: {} };
  for (const line of lines) {
    const start = line.text.indexOf('//');
    if (start < 0) continue;
    const comment = line.text.slice(start + 2).trim();
    const [, name, rest] = /^@(bind|blend|cull|draw)\b(.*)/.exec(comment) ?? [];
    if (name) notes.directives.push({ name, rest: rest.trim(), place: line.placeAt(start) });
    else addDescription(notes.registers, comment);
  }
  return notes;
}

/** Lower case, with a space at each change of case and for each mark, so that rules can look for whole words. */
export function plainWords(text = ''): string {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .toLowerCase();
}
