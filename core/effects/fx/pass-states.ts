import { LIMITS } from '../../limits.ts';
import { errorAt } from '../../shaders/preprocessor/tokens.ts';
import { stopRunaway } from '../../shaders/runaway.ts';
import type { ExpressionSyntax } from '../../shaders/syntax/tree.ts';
import type { Formula, Source } from '../effect.ts';
import type { Reading } from './reading.ts';
import type { StateSyntax } from './syntax.ts';

/** A state's words, in lower case, with their meanings. They are in Direct3D's order, so a number may stand for one. */
export type Words<Meaning> = Record<string, Meaning>;

const TRUTHS = new Map(Object.entries({ true: 1, false: 0, usew: 1 }));

/** 0xAARRGGBB. */
export const colourOf = (packed: number): number[] => [16, 8, 0, 24].map((shift) => ((packed >>> shift) & 255) / 255);

export const bareWord = (text: string): string => text.toLowerCase().replace(/^d3d[a-z]+_|_/g, '');

/** The states that are in force in a pass: its own, and those that earlier passes left. */
export class PassStates {
  readonly all: StateSyntax[];
  private readonly byKey: Map<string, StateSyntax>;

  constructor(
    readonly reading: Reading,
    states: StateSyntax[],
  ) {
    this.byKey = new Map(states.map((state) => [`${state.name} ${state.index}`, state]));
    this.all = [...this.byKey.values()];
  }

  find(name: string, index = 0): StateSyntax | undefined {
    return this.byKey.get(`${name} ${index}`);
  }

  /** Undefined for `NULL` too. */
  expression(name: string, index = 0): ExpressionSyntax | undefined {
    const value = this.find(name, index)?.value;
    if (value?.kind === 'asm' || value?.kind === 'compile') throw errorAt(value.token, 'a shader cannot stand here');
    return value?.token.text.toLowerCase() === 'null' ? undefined : value;
  }

  number(name: string, index = 0): number | undefined {
    const value = this.expression(name, index);
    return value && (TRUTHS.get(bareWord(value.token.text)) ?? this.constantOf(value));
  }

  /** A value that follows the variables in it. */
  source(name: string, index = 0): { lanes: Formula[] } | undefined {
    const value = this.expression(name, index);
    return value && { lanes: this.reading.binding.lanesOf(value) };
  }

  /** A colour is a vector, or 0xAARRGGBB. */
  colour(name: string, index = 0): Source | undefined {
    const { lanes } = this.source(name, index) ?? {};
    if (lanes?.length === 1) return colourOf(this.number(name, index) ?? 0);
    return lanes && { lanes: [...lanes, 1].slice(0, 4) };
  }

  /** `first` is the number of the first word. */
  word<Meaning>(name: string, words: Words<Meaning>, index = 0, first = 1): Meaning | undefined {
    const value = this.expression(name, index);
    if (!value) return undefined;
    const word = bareWord(value.token.text);
    if (Object.hasOwn(words, word)) return words[word];
    const number = (this.reading.globals.numbers(value)?.[0] ?? NaN) - first;
    if (number >= 0 && number < Object.keys(words).length) return Object.values(words)[number];
    const state = this.find(name, index)?.token.text ?? name;
    throw errorAt(
      value.token,
      `${state} cannot be '${value.token.text}': it is one of ${Object.keys(words).join(', ')}`,
    );
  }

  /** Words and numbers joined by `|`. */
  flags(name: string, words: Words<number>, index = 0): number | undefined {
    const sum = (value: ExpressionSyntax, depth = 0): number => {
      stopRunaway(LIMITS.nesting, depth, value.token);
      if (value.kind === 'binary' && value.token.text === '|')
        return sum(value.left, depth + 1) | sum(value.right, depth + 1);
      const word = bareWord(value.token.text);
      return Object.hasOwn(words, word) ? words[word] : this.constantOf(value);
    };
    const value = this.expression(name, index);
    return value && sum(value);
  }

  /** A variable that only the game would set counts as 0. */
  private constantOf(value: ExpressionSyntax): number {
    const number = this.reading.globals.numbers(value)?.[0];
    if (number === undefined) this.reading.globals.check(value);
    return number ?? 0;
  }
}
