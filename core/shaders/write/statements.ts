import { InputError, type Place } from '../../diagnostic.ts';
import { isEndless } from '../typed/loops.ts';
import type { Statement } from '../typed/tree.ts';
import { LEVELS } from './expressions.ts';
import type { Writer } from './writer.ts';

export interface Line {
  text: string;
  place?: Place;
}

function indent(lines: Line[]): Line[] {
  return lines.map(({ text, place }) => ({ text: `  ${text}`, place }));
}

export function braced(head: string, body: Line[], place?: Place, tail = ''): Line[] {
  return [{ text: `${head} {`.trimStart(), place }, ...indent(body), { text: `}${tail}` }];
}

function writeScope(body: Statement[], writer: Writer): Line[] {
  return writer.namer.scoped(() => writeStatements(body, writer));
}

function writeIf({ condition, body, otherwise, place }: Statement & { kind: 'if' }, writer: Writer): Line[] {
  const lines = braced(`if (${writer.expression(condition)})`, writeScope(body, writer), place);
  if (otherwise.length === 0) return lines;
  const inner = writeScope(otherwise, writer);
  const [head, ...rest] = otherwise.length === 1 && otherwise[0].kind === 'if' ? inner : braced('', inner);
  return [...lines.slice(0, -1), { ...head, text: `} else ${head.text}` }, ...rest];
}

function writeLoop(loop: Statement & { kind: 'for' | 'while' | 'do' }, writer: Writer): Line[] {
  if (isEndless(loop)) throw new InputError('this loop never ends', loop.place);
  const start = writeStatements(loop.start, writer);
  const [condition, step] = [loop.condition, loop.step].map((value) => (value ? writer.expression(value) : ''));
  const body = writeScope(loop.body, writer);
  if (loop.kind === 'do') return braced('do', body, loop.place, ` while (${condition});`);
  if (loop.kind === 'while') return braced(`while (${condition})`, body, loop.place);
  const lines = braced(`for (${start.pop()?.text ?? ';'} ${condition}; ${step})`, body, loop.place);
  return start.length > 0 ? braced('', [...start, ...lines]) : lines;
}

function writeSwitch({ value, cases, place }: Statement & { kind: 'switch' }, writer: Writer): Line[] {
  const head = `switch (${writer.expression(value)})`;
  const body = cases.flatMap(({ label, body: statements }) => [
    { text: label ? `case ${writer.expression(label)}:` : 'default:' },
    ...indent(writeStatements(statements, writer)),
  ]);
  return braced(head, body, place);
}

function writeStatement(statement: Statement, writer: Writer): Line[] {
  const { place } = statement;
  writer.usage.noteStatement(statement, writer.current.routine);
  switch (statement.kind) {
    case 'declare':
      return [{ text: writer.declareLocal(statement.variable), place }];
    case 'expression':
      return [{ text: `${writer.expression(statement.value, LEVELS.assignment)};`, place }];
    case 'block':
      return braced('', writeScope(statement.body, writer), place);
    case 'if':
      return writeIf(statement, writer);
    case 'for':
    case 'while':
    case 'do':
      return writer.namer.scoped(() => writeLoop(statement, writer));
    case 'switch':
      return writer.namer.scoped(() => writeSwitch(statement, writer));
    case 'return':
      return [{ text: statement.value ? `return ${writer.expression(statement.value)};` : 'return;', place }];
    default:
      return [{ text: `${statement.kind};`, place }];
  }
}

export function writeStatements(statements: Statement[], writer: Writer): Line[] {
  return statements.flatMap((statement) => writer.budget.at(statement.place, () => writeStatement(statement, writer)));
}
