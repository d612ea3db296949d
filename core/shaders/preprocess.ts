import { InputError, toDiagnostic, warning, type Diagnostic } from '../diagnostic.ts';
import { enforceLimit, LIMITS } from '../limits.ts';
import type { CompileRequest } from './compile-request.ts';
import { isConditionTrue } from './preprocessor/condition.ts';
import { Macros } from './preprocessor/macros.ts';
import { errorAt, placeOf, spell, tokenise, toText, type Token } from './preprocessor/tokens.ts';
import type { SourceText } from './program.ts';

export interface PreprocessOptions {
  defines?: Record<string, string>;
  include: CompileRequest['include'];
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

const MOST_PROBLEMS = 20;

class Preprocessor {
  readonly output: Token[] = [];
  readonly diagnostics: Diagnostic[] = [];
  private readonly macros = new Macros();
  private readonly onlyOnce = new Set<string>();
  /** Text is expanded only when the macros are about to change, so that arguments can span an `#if`. */
  private unexpanded: Token[] = [];
  private isAbandoned = false;
  private readonly options: PreprocessOptions;

  constructor(options: PreprocessOptions) {
    this.options = options;
  }

  run(source: SourceText): void {
    this.attempt(source.file, () => {
      for (const [name, value] of Object.entries(this.options.defines ?? {})) this.predefine(name, value, source.file);
      this.read(source, 0);
    });
  }

  private predefine(name: string, value: string, file: string): void {
    const [first, ...rest] = tokenise({ file, text: `${name} ${value}` });
    if (first) this.macros.define(first, rest);
  }

  private attempt(file: string, step: () => void): void {
    if (this.isAbandoned) return;
    try {
      step();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.diagnostics.push(toDiagnostic(error, file));
      this.isAbandoned ||= this.macros.isExhausted || this.diagnostics.length >= MOST_PROBLEMS;
    }
  }

  private flush(): void {
    const tokens = this.unexpanded;
    this.unexpanded = [];
    if (tokens.length === 0) return;
    this.attempt(tokens[0].file, () => {
      for (const token of this.macros.expand(tokens)) this.output.push(token);
    });
  }

  private read(source: SourceText, depth: number): void {
    const tokens = tokenise(source);
    const reading: Reading = { source, depth, conditionals: [] };
    for (let start = 0, end = 1; start < tokens.length && !this.isAbandoned; start = end++) {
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
        this.attempt(source.file, () => {
          if (/^(?:(?:el)?if(?:n?def)?|else|endif)$/.test(line[1].text)) this.branch(line, reading, isTaken);
          else if (isTaken) this.obey(line, reading);
        });
      }
    }
    this.flush();
    const open = reading.conditionals.at(-1)?.opener;
    if (open && !this.isAbandoned) throw errorAt(open, `this #${open.text} has no #endif`);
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
        return void this.diagnostics.push(warning(`#warning ${spell(rest)}`, placeOf(hash)));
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
    const included = this.options.include(name, source.file);
    if (!included) throw errorAt(rest[0], `cannot find the included file ${name}`);
    if (this.onlyOnce.has(included.file)) return;
    this.isAbandoned = depth >= LIMITS.includes.most;
    enforceLimit(LIMITS.includes, depth + 1, placeOf(rest[0]));
    // Files that each include the next one twice grow as fast as macros do.
    this.macros.charge(Math.max(included.text.length, 1000), rest[0]);
    this.read(included, depth + 1);
  }

  private renumber(directive: Token, rest: Token[], reading: Reading): void {
    const [number, name] = this.macros.expand(rest);
    if (!/^\d{1,9}$/.test(number?.text ?? '')) throw errorAt(directive, '#line needs a line number');
    reading.renamed = {
      file: name?.kind === 'string' ? name.text.slice(1, -1).replaceAll('\\\\', '\\') : directive.file,
      lineShift: (reading.renamed?.lineShift ?? 0) + Number(number.text) - directive.line - 1,
    };
  }
}

function nameAfter(directive: Token, [name]: Token[]): Token {
  if (name?.kind !== 'name') throw errorAt(directive, `#${directive.text} needs a name`);
  return name;
}

/** The C preprocessor. Each token keeps its place in the author's files. */
export function preprocess(
  source: SourceText,
  options: PreprocessOptions,
): { tokens: Token[]; diagnostics: Diagnostic[] } {
  const preprocessor = new Preprocessor(options);
  preprocessor.run(source);
  return { tokens: preprocessor.output, diagnostics: preprocessor.diagnostics };
}

/** As `cpp -P` gives it. `#version`, `#extension` and `#pragma` lines stay. */
export function preprocessToText(
  source: SourceText,
  options: PreprocessOptions,
): { text: string; diagnostics: Diagnostic[] } {
  const { tokens, diagnostics } = preprocess(source, options);
  return { text: toText(tokens), diagnostics };
}
