import luaparse, {
  type Expression,
  type Node,
  type TableConstructorExpression,
  type TableKey,
  type TableKeyString,
} from 'luaparse';
import { ARITHMETIC } from '../arithmetic.ts';
import { InputError, type Place } from '../diagnostic.ts';
import { enforceLimit, LIMITS, overLimit } from '../limits.ts';
import { memoize } from '../memoize.ts';
import { LineCounter } from '../text/line-counter.ts';
import { decodeText } from '../text/text-file.ts';
import { foldKey } from './keys.ts';
import { checkListLengths } from './list-lengths.ts';

export type LuaValue = string | number | boolean | LuaTable;

export interface LuaTable {
  items: LuaValue[];
  fields: LuaField[];
  /** Where it starts in the text. */
  offset: number;
}

export interface LuaField {
  name: string;
  /** The name, as `foldKey` gives it. */
  key: string;
  value: LuaValue;
  offset: number;
}

export interface LuaFile {
  text: string;
  table: LuaTable;
  placeOf: (part: { offset: number }) => Place;
}

const OPERATIONS: Partial<Record<string, (a: number, b: number) => number>> = ARITHMETIC;

export function isTable(value: LuaValue | undefined): value is LuaTable {
  return typeof value === 'object';
}

/** Reads a file that is one `return { ... }` of literals and sums of numbers. Nothing in it is run. */
export function readLuaData(bytes: Uint8Array, file: string): LuaFile {
  enforceLimit(LIMITS.luaBytes, bytes.length, { file });
  const text = decodeText(bytes);
  checkListLengths(text, file);
  const lines = new LineCounter(text, file);
  const evaluator = new Evaluator(lines);
  try {
    const [statement] = luaparse.parse(text, {
      comments: false,
      ranges: true,
      onCreateNode: (node) => evaluator.take(node),
    }).body as Node[];
    if (!statement) throw new InputError('the file is empty', { file });
    const table = statement.type === 'ReturnStatement' ? evaluator.valueOf(statement.arguments.at(0)) : undefined;
    if (!isTable(table)) throw evaluator.notData(statement);
    return { text, table, placeOf: ({ offset }) => lines.place(offset) };
  } catch (error) {
    if (error instanceof RangeError) throw new InputError(overLimit(LIMITS.nesting), { file });
    // luaparse trips over itself when the very first token is illegal.
    if (error instanceof TypeError)
      throw new InputError('this is not valid Lua: it must start with "return {"', { file });
    if (!(error instanceof SyntaxError && 'index' in error)) throw error;
    const message = error.message.replace(/^\[\d+:\d+\] /, '').slice(0, 120);
    throw new InputError(`this is not valid Lua: ${message}`, lines.place(Number(error.index)));
  }
}

/** Every field at any depth, each before those inside it. */
export function allFields({ fields, items }: LuaTable): LuaField[] {
  const inside = (value: LuaValue): LuaField[] => (isTable(value) ? allFields(value) : []);
  return [...fields.flatMap((field) => [field, ...inside(field.value)]), ...items.flatMap(inside)];
}

export function fieldOf(table: LuaTable, key: RegExp): LuaField | undefined {
  return table.fields.find((field) => key.test(field.key));
}

/** Turns each table into data as the parser finishes it, so that a large mesh is never held as a whole syntax tree. */
class Evaluator {
  private readonly finished = new Map<Node, { table: LuaTable; depth: number }>();
  private readonly keyOf = memoize(foldKey);
  private deepestItem = 0;

  constructor(private readonly lines: LineCounter) {}

  take(node: Node): void {
    if (node.type !== 'TableConstructorExpression') return;
    this.deepestItem = 0;
    const table = this.tableOf(node);
    if (this.deepestItem >= LIMITS.nesting.most)
      throw new InputError(overLimit(LIMITS.nesting), this.lines.place(table.offset));
    this.finished.set(node, { table, depth: this.deepestItem + 1 });
    node.fields = [];
  }

  /** Undefined for `nil`. */
  valueOf(node: Expression | undefined): LuaValue | undefined {
    if (!node || node.type === 'NilLiteral') return undefined;
    if (node.type === 'NumericLiteral' || node.type === 'BooleanLiteral') return node.value;
    if (node.type === 'StringLiteral') return textOf(node.raw);
    if (node.type === 'UnaryExpression' && node.operator === '-') return -this.numberOf(node.argument);
    const operation = node.type === 'BinaryExpression' && OPERATIONS[node.operator];
    if (operation) return operation(this.numberOf(node.left), this.numberOf(node.right));
    const finished = this.finished.get(node);
    if (!finished) throw this.notData(node);
    this.finished.delete(node);
    this.deepestItem = Math.max(this.deepestItem, finished.depth);
    return finished.table;
  }

  notData(node: Node): InputError {
    return new InputError(
      'Drydock never runs Lua: the file must be one "return { ... }" of tables, strings, numbers and booleans',
      this.lines.place(offsetOf(node)),
    );
  }

  private numberOf(node: Expression): number {
    const value = this.valueOf(node);
    if (typeof value !== 'number') throw this.notData(node);
    return value;
  }

  private tableOf(node: TableConstructorExpression): LuaTable {
    const table: LuaTable = { items: [], fields: [], offset: offsetOf(node) };
    const byName = new Map<string, LuaField>();
    for (const entry of node.fields) {
      const value = this.valueOf(entry.value);
      if (value === undefined) continue;
      const name = entry.type === 'TableValue' ? table.items.length + 1 : this.nameOf(entry);
      if (name === table.items.length + 1) table.items.push(value);
      else if (typeof name === 'string')
        byName.set(name, { name, key: this.keyOf(name), value, offset: offsetOf(entry) });
      else throw new InputError('a list must be numbered 1, 2, 3 and so on', this.lines.place(offsetOf(entry)));
    }
    table.fields = [...byName.values()];
    return table;
  }

  private nameOf(entry: TableKey | TableKeyString): LuaValue | undefined {
    return entry.type === 'TableKey' ? this.valueOf(entry.key) : entry.key.name;
  }
}

function offsetOf(node: Node): number {
  return (node as Node & { range: number[] }).range[0];
}

/** These strings are names and paths, so a lone backslash is a Windows separator and never a control character. */
function textOf(raw: string): string {
  const long = /^\[(=*)\[\r?\n?(.*)\]\1\]$/s.exec(raw);
  return long ? long[2] : raw.slice(1, -1).replace(/\\(["'\\])/g, '$1');
}
