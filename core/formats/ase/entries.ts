import { END, parseNumber } from '../../text/scanner.ts';
import { CLOSE, OBJECT_KEYWORDS, OPEN, QUOTE, STAR, type AseScanner } from './ase-scanner.ts';
import { readMeshLists, type MeshLists } from './mesh-lists.ts';

/** Everything but a mesh is small, and is read into a plain tree. */
export class Entry {
  readonly keyword: string;
  readonly offset: number;
  readonly values: string[] = [];
  readonly children: Entry[] = [];
  mesh?: MeshLists;
  private readonly scanner: AseScanner;

  constructor(scanner: AseScanner, keyword: string, offset: number) {
    this.scanner = scanner;
    this.keyword = keyword;
    this.offset = offset;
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
]);

export function readEntries(scanner: AseScanner): Entry {
  const root = new Entry(scanner, '', 0);
  const open = [root];
  let unfinished: Entry | undefined;

  for (let code = scanner.skipSpace(); code !== END; code = scanner.skipSpace()) {
    unfinished = undefined;
    if (code === CLOSE) {
      if (open.pop() === root) throw scanner.error('this } closes nothing');
      scanner.at++;
      continue;
    }
    if (code !== STAR) throw scanner.unexpected('a *KEYWORD');
    const offset = scanner.at;
    const entry = new Entry(scanner, scanner.keyword(), offset);
    closeBlocksBefore(entry.keyword, open);
    const parent = open[open.length - 1];
    parent.children.push(entry);

    if (readValues(scanner, entry.values) !== OPEN) {
      if (entry.values.length === 0 || entry.keyword === 'GROUP') unfinished = entry;
    } else if (entry.keyword === 'MESH' && parent.keyword === 'GEOMOBJECT') {
      entry.mesh = readMeshLists(scanner, open.length);
    } else if (BLOCKS.has(entry.keyword) || entry.keyword.startsWith('MAP_') || parent.keyword === 'TM_ANIMATION') {
      scanner.checkDepth(open.length);
      open.push(entry);
      scanner.at++;
    } else {
      scanner.skipBlock(entry.keyword, open.length - 1);
    }
  }

  const last = open.length > 1 ? open.at(-1) : unfinished;
  if (last) throw scanner.unclosed(last.keyword, last.offset);
  return root;
}

function readValues(scanner: AseScanner, values: string[]): number {
  for (;;) {
    const code = scanner.skipSpace();
    if (code === STAR || code === OPEN || code === CLOSE || code === END) return code;
    values.push(code === QUOTE ? scanner.string() : scanner.word());
  }
}

/** Some exporters drop a closing brace. A keyword that can stand in only one place shows where it belonged. */
function closeBlocksBefore(keyword: string, open: Entry[]): void {
  if (OBJECT_KEYWORDS.has(keyword) || keyword === 'MATERIAL_LIST') {
    open.length =
      Math.max(
        0,
        open.findLastIndex((entry) => entry.keyword === 'GROUP'),
      ) + 1;
  } else if (keyword === 'MATERIAL') {
    open.length = open.findLastIndex((entry) => entry.keyword === 'MATERIAL_LIST') + 1 || open.length;
  }
}
