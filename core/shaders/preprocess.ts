import { type Diagnostic, type Place } from '../diagnostic.ts';
import { basename, isAbsolute } from '../files/paths.ts';
import { LIMITS } from '../limits.ts';
import type { CompileRequest } from './compile-request.ts';
import { isConditionTrue } from './preprocessor/condition.ts';
import { Macros } from './preprocessor/macros.ts';
import { errorAt, spell, tokenise, toText, type Token } from './preprocessor/tokens.ts';
import { blame, Problems } from './problems.ts';
import type { SourceText } from './program.ts';
import { stopRunaway } from './runaway.ts';

export interface PreprocessOptions {
  defines?: Record<string, string>;
  include: CompileRequest['include'];
  /** Further files, which are read after the source. */
  attached?: SourceText[];
}

/** One `#if` and its `#elif` and `#else` branches. */
interface Conditional {
  opener: Token;
  state: 'taking' | 'waiting' | 'done';
  hasElse: boolean;
}

/** A file that is being read. `#line` changes the name and the line numbers that its tokens report. */
interface Reading {
  source: SourceText;
  depth: number;
  conditionals: Conditional[];
  renamed?: { file: string; lineShift: number };
}

/** Looking for a file takes about as long as reading this much. */
const LEAST_INCLUDE_LENGTH = 1000;

class Preprocessor {
  readonly output: Token[] = [];
  private readonly macros = new Macros();
  private readonly onlyOnce = new Set<string>();
  /** Text is expanded only when the macros are about to change, so that arguments can span an `#if`. */
  private unexpanded: Token[] = [];
  private readonly found = new Map<string, SourceText>();

  constructor(
    private readonly options: PreprocessOptions,
    private readonly problems: Problems,
  ) {}

  run(source: SourceText): void {
    const { defines = {}, attached = [] } = this.options;
    this.problems.attempt({ file: source.file }, () => {
      for (const [name, value] of Object.entries(defines)) this.predefine(name, value, source.file);
      this.read(source, 0);
      for (const other of attached) this.readFurther(other, 0, { file: other.file });
    });
  }

  private predefine(name: string, value: string, file: string): void {
    const [first, ...rest] = tokenise({ file, text: `${name} ${value}` }, this.macros.tokens);
    if (first) this.macros.define(first, rest);
  }

  private flush(): void {
    const tokens = this.unexpanded;
    this.unexpanded = [];
    if (tokens.length === 0) return;
    this.problems.attempt(tokens[0], () => {
      for (const token of this.macros.expand(tokens)) this.output.push(token);
    });
  }

  /** Files that each include the next one twice grow as fast as macros do. */
  private readFurther(source: SourceText, depth: number, place: Place): void {
    stopRunaway(LIMITS.includes, depth, place);
    this.macros.charge(source.text.length, place);
    this.read(source, depth);
  }

  private read(source: SourceText, depth: number): void {
    const tokens = tokenise(source, this.macros.tokens);
    const reading: Reading = { source, depth, conditionals: [] };
    for (let start = 0, end = 1; start < tokens.length && !this.problems.isFull; start = end++) {
      while (end < tokens.length && tokens[end].gap !== '\n') end++;
      const line = tokens.slice(start, end);
      const isTaken = (reading.conditionals.at(-1)?.state ?? 'taking') === 'taking';
      for (const token of reading.renamed ? line : []) {
        token.file = reading.renamed?.file ?? token.file;
        token.line += reading.renamed?.lineShift ?? 0;
      }
      if (line[0].text !== '#') {
        if (isTaken) for (const token of line) this.unexpanded.push(token);
      } else if (line.length > 1) {
        this.problems.attempt(line[1], () => {
          if (/^(?:(?:el)?if(?:n?def)?|else|endif)$/.test(line[1].text)) this.branch(line, reading, isTaken);
          else if (isTaken) this.obey(line, reading);
        });
      }
    }
    this.flush();
    const open = reading.conditionals.at(-1)?.opener;
    if (open) throw errorAt(open, `this #${open.text} has no #endif`);
  }

  private branch([, directive, ...rest]: Token[], { conditionals }: Reading, isTaken: boolean): void {
    const word = directive.text;
    if (word.startsWith('if'))
      conditionals.push({ opener: directive, state: isTaken ? 'waiting' : 'done', hasElse: false });
    const open = conditionals.at(-1);
    if (!open) throw errorAt(directive, `this #${word} has no #if`);
    if (word === 'endif') return void conditionals.pop();
    if (open.hasElse) throw errorAt(directive, `#${word} cannot come after #else`);
    open.hasElse = word === 'else';
    if (open.state !== 'waiting') open.state = 'done';
    else if (open.hasElse || this.holds(directive, rest)) open.state = 'taking';
  }

  private holds(directive: Token, rest: Token[]): boolean {
    if (!directive.text.endsWith('def')) return isConditionTrue(directive, rest, this.macros);
    return this.macros.has(nameAfter(directive, rest).text) !== directive.text.endsWith('ndef');
  }

  private obey([hash, directive, ...rest]: Token[], reading: Reading): void {
    this.flush();
    switch (directive.text) {
      case 'define':
        return this.macros.define(nameAfter(directive, rest), rest.slice(1));
      case 'undef':
        return this.macros.remove(nameAfter(directive, rest).text);
      case 'include':
        return this.include(directive, rest, reading);
      case 'line':
        return this.renumber(directive, rest, reading);
      case 'error':
        throw errorAt(hash, `#error ${spell(rest)}`);
      case 'warning':
        return this.problems.warn(`#warning ${spell(rest)}`, hash);
      case 'version':
        this.predefine('__VERSION__', rest[0]?.text ?? '', hash.file);
        if (rest[0]?.text === '100' || rest[1]?.text === 'es') this.predefine('GL_ES', '1', hash.file);
        break;
      case 'pragma':
        if (rest[0]?.text === 'once') return void this.onlyOnce.add(reading.source.file);
        break;
      case 'extension':
        break;
      default:
        if (directive.kind === 'number') return this.renumber(directive, [directive, ...rest], reading);
        throw errorAt(directive, `#${directive.text} is not a directive`);
    }
    this.output.push({ ...hash, kind: 'directive', text: `#${spell([directive, ...rest])}` });
  }

  private include(directive: Token, rest: Token[], { source, depth }: Reading): void {
    const written = spell(rest[0]?.kind === 'name' ? this.macros.expand(rest) : rest);
    const name = /^(?:"([^"]+)"|<([^>]+)>)/.exec(written)?.slice(1).join('');
    if (!name) throw errorAt(directive, '#include needs a "file" or a <file>');
    this.macros.charge(LEAST_INCLUDE_LENGTH, rest[0]);
    const key = `${source.file}\n${name}`;
    const included = this.found.get(key) ?? blame(rest[0], () => this.options.include(name, source.file));
    if (!included) throw errorAt(rest[0], `cannot find the included file ${name}`);
    this.found.set(key, included);
    if (!this.onlyOnce.has(included.file)) this.readFurther(included, depth + 1, rest[0]);
  }

  private renumber(directive: Token, rest: Token[], reading: Reading): void {
    const [number, name] = this.macros.expand(rest);
    if (!/^\d{1,9}$/.test(number?.text ?? '')) throw errorAt(directive, '#line needs a line number');
    reading.renamed = {
      file: (name?.kind === 'string' && labelIn(name)) || directive.file,
      lineShift: (reading.renamed?.lineShift ?? 0) + Number(number.text) - directive.line - 1,
    };
  }
}

/** A message about a whole path would have its line quoted from that file, which may be a private one. */
function labelIn({ text }: Token): string {
  const name = text.slice(1, -1).replaceAll('\\\\', '\\');
  return isAbsolute(name) ? basename(name) : name;
}

function nameAfter(directive: Token, [name]: Token[]): Token {
  if (name?.kind !== 'name') throw errorAt(directive, `#${directive.text} needs a name`);
  return name;
}

/** The C preprocessor. Each token keeps its place in the author's files. */
export function preprocess(source: SourceText, options: PreprocessOptions, problems = new Problems()): Token[] {
  const preprocessor = new Preprocessor(options, problems);
  preprocessor.run(source);
  return preprocessor.output;
}

/** As `cpp -P` gives it. `#version`, `#extension` and `#pragma` lines stay. */
export function preprocessToText(
  source: SourceText,
  options: PreprocessOptions,
): { text: string; diagnostics: Diagnostic[] } {
  const problems = new Problems();
  return { text: toText(preprocess(source, options, problems)), diagnostics: problems.diagnostics };
}
