import { enforceLimit, LIMITS } from '../../../limits.ts';

export interface Token {
  kind: 'word' | 'number' | 'string' | 'mark' | 'group';
  /** As written. For a group, its opening bracket. */
  text: string;
  at: number;
  startsLine: boolean;
  /** What lies between a group's brackets. */
  inside: Token[];
}

export interface Comment {
  text: string;
  at: number;
}

const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/,
    /(?<string>"(?:[^"\\\r\n]|\\\r\n|\\[^])*"?|'(?:[^'\\\r\n]|\\\r\n|\\[^])*'?|(?:<\w*>\s*)?<!\[CDATA\[[^]*?(?:\]\]>(?:\s*<\/\w*>)?|$))/,
    // Type arguments, as in Vector.<Number> and new <Number>[], say nothing about values.
    /(?<type>\.<[\w.<* ]{1,80}>+|<\w+>(?=\s*\[))/,
    /(?<number>0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/,
    /(?<word>[a-z_$\u00c0-\u1fff\u3040-\ud7ff][\w$\u00c0-\u1fff\u3040-\ud7ff]*)/,
    /(?<=[(,=:]\s{0,8})\/(?:[^/\\\r\n]|\\.){1,200}\/[a-z]*/,
    /[=!]==?|&&|\|\||\+\+|--|<<|>>>?|::|[-+*/<>|&]=|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);
const KINDS = ['word', 'number', 'string'] as const;

/** Brackets become groups. It is lenient: what does not compile may still hold good AGAL. */
export function tokenize(source: string): { tokens: Token[]; comments: Comment[] } {
  const open: Token[][] = [[]];
  const comments: Comment[] = [];
  let end = 0;
  for (const { 0: text, index: at, groups = {} } of source.matchAll(TOKEN)) {
    if (groups.comment) comments.push({ text, at });
    if (groups.comment || groups.type) continue;
    const startsLine = /[\r\n]/.test(source.slice(end, at));
    end = at + text.length;
    if (/^[)\]}]$/.test(text)) {
      if (open.length > 1) open.pop();
      continue;
    }
    const kind = /^[([{]$/.test(text) ? 'group' : (KINDS.find((each) => groups[each]) ?? 'mark');
    const token: Token = { kind, text, at, startsLine, inside: [] };
    open[open.length - 1].push(token);
    if (kind === 'group') enforceLimit(LIMITS.nesting, open.push(token.inside));
  }
  return { tokens: open[0], comments };
}

export function splitAt(tokens: readonly Token[], mark: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === mark) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts.filter((part) => part.length > 0);
}

export const endsValue = ({ kind, text }: Token): boolean => kind !== 'mark' || text === '++' || text === '--';
