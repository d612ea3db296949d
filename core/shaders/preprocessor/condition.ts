import { enforceLimit, LIMITS } from '../../limits.ts';
import { PRECEDENCE } from '../precedence.ts';
import type { Macros } from './macros.ts';
import { errorAt, placeOf, type Token } from './tokens.ts';

interface Integer {
  value: bigint;
  isUnsigned: boolean;
}

const OPERATIONS: Record<string, (a: bigint, b: bigint) => bigint | boolean> = {
  '||': (a, b) => a !== 0n || b !== 0n,
  '^^': (a, b) => (a !== 0n) !== (b !== 0n),
  '&&': (a, b) => a !== 0n && b !== 0n,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '&': (a, b) => a & b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '<<': (a, b) => a << BigInt.asIntN(8, b),
  '>>': (a, b) => a >> BigInt.asIntN(8, b),
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => b && a / b,
  '%': (a, b) => b && a % b,
};

function integer(value: bigint | boolean, isUnsigned = false): Integer {
  if (typeof value === 'boolean') return { value: BigInt(value), isUnsigned: false };
  return { value: isUnsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value), isUnsigned };
}

function readInteger(token: Token): Integer {
  if (/^'.'$/.test(token.text)) return integer(BigInt(token.text.charCodeAt(1)));
  const match = /^(0x[\da-f]+|0[0-7]*|[1-9]\d*)([ul]*)$/.exec(token.text.toLowerCase());
  if (!match) throw errorAt(token, `a condition needs a whole number here, not '${token.text}'`);
  return integer(BigInt(match[1].replace(/^0(?=\d)/, '0o')), match[2].includes('u'));
}

/** Keeps the name after `defined` from being expanded. */
function shieldDefined(tokens: Token[]): Token[] {
  return tokens.map((token, index) => {
    const before = tokens[index - (tokens[index - 1]?.text === '(' ? 2 : 1)];
    return before?.text === 'defined' ? { ...token, isSpent: true } : token;
  });
}

/** The value of what follows `#if`, in C's 64-bit arithmetic. */
export function isConditionTrue(directive: Token, written: Token[], macros: Macros): boolean {
  const pending = macros.expand(shieldDefined(written)).reverse();
  const accept = (text: string): boolean => pending.at(-1)?.text === text && Boolean(pending.pop());

  function take(text?: string): Token {
    const token = pending.pop();
    if (!token) throw errorAt(directive, 'this condition ends too soon');
    if (text && token.text !== text) throw errorAt(token, `expected '${text}' in this condition`);
    return token;
  }

  function operand(isLive: boolean, depth: number): Integer {
    enforceLimit(LIMITS.nesting, depth, placeOf(directive));
    const token = take();
    if (token.text === 'defined') {
      const isBracketed = accept('(');
      const name = take();
      if (isBracketed) take(')');
      return integer(macros.has(name.text));
    }
    if (token.text === '(') {
      const inner = choice(isLive, depth + 1);
      take(')');
      return inner;
    }
    if (token.kind === 'name') return integer(false);
    if (!['+', '-', '~', '!'].includes(token.text)) return readInteger(token);
    const { value, isUnsigned } = operand(isLive, depth + 1);
    return integer({ '-': -value, '~': ~value, '!': value === 0n }[token.text] ?? value, isUnsigned);
  }

  function binary(lowest: number, isLive: boolean, depth: number): Integer {
    let left = operand(isLive, depth);
    for (;;) {
      const level = PRECEDENCE.get(pending.at(-1)?.text ?? '') ?? 0;
      if (level < lowest) return left;
      const operator = take();
      const isDecided = operator.text === (left.value === 0n ? '&&' : '||');
      const right = binary(level + 1, isLive && !isDecided, depth);
      if (isLive && right.value === 0n && '/%'.includes(operator.text)) throw errorAt(operator, 'division by zero');
      const isUnsigned = left.isUnsigned || (right.isUnsigned && !['<<', '>>'].includes(operator.text));
      const [a, b] = [left, right].map(({ value }) => integer(value, isUnsigned).value);
      left = integer(OPERATIONS[operator.text](a, b), isUnsigned);
    }
  }

  function choice(isLive: boolean, depth: number): Integer {
    const condition = binary(1, isLive, depth);
    if (!accept('?')) return condition;
    const yes = choice(isLive && condition.value !== 0n, depth + 1);
    take(':');
    const no = choice(isLive && condition.value === 0n, depth + 1);
    return integer((condition.value ? yes : no).value, yes.isUnsigned || no.isUnsigned);
  }

  const { value } = choice(true, 0);
  const extra = pending.pop();
  if (extra) throw errorAt(extra, `unexpected '${extra.text}' in this condition`);
  return value !== 0n;
}
