import { ARITHMETIC } from '../../../arithmetic.ts';
import type { Formula } from '../../effect.ts';

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z_][\w.]*(?: +[a-z_]\w*)*|\S/gi;
const MOST_TOKENS = 64;

/** Arithmetic such as `1 / (end - start)`. Undefined when it is something else, or a name means nothing. */
export function parseFormula(text: string, meaningOf: (name: string) => Formula | undefined): Formula | undefined {
  const tokens: string[] = text.match(TOKEN) ?? [];
  if (tokens.length > MOST_TOKENS) return undefined;

  function operand(): Formula | undefined {
    const token = tokens.shift() ?? '';
    if (token === '(') {
      const inner = sum();
      return tokens.shift() === ')' ? inner : undefined;
    }
    if (token === '-') return combine('-', 0, operand());
    if (/^[\d.]/.test(token)) return Number.isFinite(Number(token)) ? Number(token) : undefined;
    return /^(math\.)?pi$/i.test(token) ? Math.PI : meaningOf(token);
  }
  function series(operators: Operator[], next: () => Formula | undefined): Formula | undefined {
    let result = next();
    for (let operator; (operator = operators.find((each) => each === tokens[0]));) {
      tokens.shift();
      result = combine(operator, result, next());
    }
    return result;
  }
  const sum = (): Formula | undefined => series(['+', '-'], () => series(['*', '/'], operand));

  const formula = sum();
  return tokens.length === 0 ? formula : undefined;
}

type Operator = keyof typeof ARITHMETIC;

function combine(operator: Operator, a?: Formula, b?: Formula): Formula | undefined {
  if (a === undefined || b === undefined) return undefined;
  if (typeof a !== 'number' || typeof b !== 'number') return [operator, a, b];
  const result = ARITHMETIC[operator](a, b);
  return Number.isFinite(result) ? result : undefined;
}
