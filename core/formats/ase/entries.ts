import { enforceLimit, LIMITS } from '../../limits.ts';
import { parseNumber } from '../../text/scanner.ts';
import { END } from '../../text/text-file.ts';
import { CLOSE, OBJECT_KEYWORDS, OPEN, STAR, type AseScanner } from './ase-scanner.ts';
import { CONTROLLER, KeyRows } from './key-rows.ts';
import { readMeshLists, type MeshLists } from './mesh-lists.ts';

/** Everything but a mesh or a controller is small, and is read into a plain tree. */
export class Entry {
  readonly children: Entry[] = [];
  mesh?: MeshLists;
  keys?: KeyRows;
  /** What lies between the braces of a block of user properties. */
  inside?: string;
  constructor(
    private readonly scanner: AseScanner,
    readonly keyword: string,
    readonly offset: number,
    private readonly written: string | string[],
  ) {}

  get values(): string[] {
    return typeof this.written === 'string' ? (this.written.match(/[^\0- \xa0]+/g) ?? []) : this.written;
  }

  child(keyword: string): Entry | undefined {
    return this.children.find((child) => child.keyword === keyword);
  }

  all(keyword: string): Entry[] {
    return this.children.filter((child) => child.keyword === keyword);
  }

  text(keyword: string): string | undefined {
    return this.child(keyword)?.values.join(' ');
  }

  /** Undefined when the child is absent, or holds a NaN. */
  numbers(keyword: string, count: number): number[] | undefined {
    const child = this.child(keyword);
    if (!child) return undefined;
    const numbers = child.values.slice(0, count).flatMap((value) => parseNumber(value) ?? []);
    if (numbers.length < count) throw child.error(`*${keyword} needs ${count === 1 ? 'a number' : `${count} numbers`}`);
    return numbers.every((number) => Number.isFinite(Math.fround(number))) ? numbers : undefined;
  }

  number(keyword: string): number | undefined {
    return this.numbers(keyword, 1)?.[0];
  }

  error(message: string): Error {
    return this.scanner.error(message, this.offset);
  }
}

const BLOCKS = new Set([
  ...OBJECT_KEYWORDS,
  'SCENE',
  'MATERIAL_LIST',
  'MATERIAL',
  'SUBMATERIAL',
  'NODE_TM',
  'TM_ANIMATION',
  'MESH_ANIMATION',
  'SHAPE_LINE',
  'CAMERA_SETTINGS',
  'LIGHT_SETTINGS',
]);
/** Max's own exporter has none, and those that add them each chose a keyword. */
export const USER_PROPERTIES = /USER_?(PROP|DEF)/;

const MANY_OBJECTS = 20_000;
/** The end of `*GEOMOBJECT {` and its kin. */
const OBJECT_OPENING = /(?<=CT\s?)\{/gi;

export function readEntries(scanner: AseScanner): Entry {
  const root = new Entry(scanner, '', scanner.at, []);
  const open = [root];
  let objects = 0;
  let lastLeaf: Entry | undefined;

  for (let code = scanner.skipSpace(); code !== END; code = scanner.skipSpace()) {
    lastLeaf = undefined;
    if (code === CLOSE) {
      if (open.pop() === root) throw scanner.error('this } closes nothing');
      scanner.at++;
      continue;
    }
    if (code !== STAR) throw scanner.unexpected('a *KEYWORD');
    const offset = scanner.at;
    const entry = new Entry(scanner, scanner.keyword(), offset, scanner.values());
    if (OBJECT_KEYWORDS.has(entry.keyword) && ++objects === MANY_OBJECTS) checkObjectsAhead(scanner);
    enforceLimit(LIMITS.objects, objects);
    closeBlocksBefore(entry.keyword, open);
    const parent = open[open.length - 1];
    if (parent.keys) throw entry.error(`*${entry.keyword} is a key of *${parent.keyword}, and may hold only numbers`);
    parent.children.push(entry);

    if (scanner.peek() !== OPEN) {
      lastLeaf = entry;
    } else if (entry.keyword === 'MESH' && (parent.keyword === 'GEOMOBJECT' || parent.keyword === 'MESH_ANIMATION')) {
      entry.mesh = readMeshLists(scanner, open.length);
    } else if (BLOCKS.has(entry.keyword) || entry.keyword.startsWith('MAP_') || parent.keyword === 'TM_ANIMATION') {
      scanner.checkDepth(open.length);
      open.push(entry);
      scanner.at++;
      if (CONTROLLER.test(entry.keyword)) entry.keys = new KeyRows(scanner);
    } else {
      const start = scanner.at + 1;
      scanner.skipBlock(entry.keyword, open.length - 1);
      if (USER_PROPERTIES.test(entry.keyword)) entry.inside = scanner.text.slice(start, scanner.at - 1);
    }
  }

  const unfinished = lastLeaf?.values.length === 0 || lastLeaf?.keyword === 'GROUP' ? lastLeaf : undefined;
  const last = open.length > 1 ? open.at(-1) : unfinished;
  if (last) throw scanner.unclosed(last.keyword, last.offset);
  return root;
}

/** Their entries would fill the heap before the limit was reached. */
function checkObjectsAhead({ text, at }: AseScanner): void {
  for (let count = MANY_OBJECTS; (at = text.find(OBJECT_OPENING, at + 1)) < text.bytes.length;)
    enforceLimit(LIMITS.objects, ++count);
}

/** Some exporters drop a closing brace. A keyword that can stand in only one place shows where it belonged. */
function closeBlocksBefore(keyword: string, open: Entry[]): void {
  if (OBJECT_KEYWORDS.has(keyword) || keyword === 'MATERIAL_LIST') {
    open.length = open.findLastIndex((entry) => entry.keyword === 'GROUP') + 1 || 1;
  } else if (keyword === 'MATERIAL') {
    open.length = open.findLastIndex((entry) => entry.keyword === 'MATERIAL_LIST') + 1 || open.length;
  }
}
