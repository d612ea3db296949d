import { ARITHMETIC } from '../../../arithmetic.ts';
import { endsValue, splitAt, type Token } from './tokens.ts';
import {
  concatenate,
  fillIn,
  join,
  literal,
  MOST_ITEMS,
  numberIn,
  saidOf,
  sliceOf,
  term,
  textAt,
  weightOf,
  type List,
  type Value,
} from './values.ts';

/** What an expression needs of its surroundings. Names are dotted paths, without `this`. */
export interface Scope {
  get(name: string): Value;
  set(name: string, value: Value): void;
  call(name: string, values: Value[], at: number): Value;
  /** Takes a side where the file does not settle the condition. */
  decide(condition: Value): boolean;
  /** Counts work, so that no file can make too much of it. */
  spend(amount: number): void;
}

const ASSIGNMENTS = ['=', '+=', '-=', '*=', '/='];
/** From the loosest to the tightest. */
const OPERATORS = [
  ['||'],
  ['&&'],
  ['==', '!=', '===', '!==', '<', '>', '<=', '>='],
  ['|', '&', '<<', '>>', '>>>', '%'],
  ['+', '-'],
  ['*', '/'],
];
const OPERATIONS: Record<string, ((a: number, b: number) => number) | undefined> = {
  ...ARITHMETIC,
  '&': (a, b) => a & b,
  '>>': (a, b) => a >> b,
};
const CONSTANTS = new Map<string, number | boolean>([
  ['true', true],
  ['false', false],
  ['Math.PI', Math.PI],
]);

function operate(operator: string, a: Value, b: Value, at: number, scope: Scope): Value {
  if (operator === '+' && (a.kind === 'text' || b.kind === 'text')) return concatenate([a, b], at);
  if (operator === '||') return term('?', scope.decide(a) || scope.decide(b));
  if (operator === '&&') return term('?', scope.decide(a) && scope.decide(b));
  const [x, y] = [numberIn(a), numberIn(b)];
  if (/^[=!]=/.test(operator)) {
    const isSettled =
      x !== undefined && y !== undefined && ![a, b].some((each) => each.kind === 'term' && each.isField);
    const differ = isSettled ? x !== y : scope.decide(term('?'));
    return term('?', differ === operator.startsWith('!'));
  }
  return term(
    `(${saidOf(a)} ${operator} ${saidOf(b)})`,
    x === undefined || y === undefined ? undefined : OPERATIONS[operator]?.(x, y),
  );
}

function assign(target: Token[], value: Value, scope: Scope): void {
  const last = target.at(-1);
  if (last?.text !== '[') {
    const name = target.map(({ text }) => text).join('');
    return scope.set(name.replace(/^this\./, ''), value);
  }
  const list = evaluate(target.slice(0, -1), scope);
  const index = numberIn(evaluate(last.inside, scope));
  if (list.kind !== 'list' || index === undefined || index > MOST_ITEMS) return;
  scope.spend(Math.max(index - list.items.length, 0));
  while (list.items.length < index) list.items.push(term('?'));
  list.items[index] = value;
}

/** The methods of strings and arrays that programs are put together with. */
function method(owner: Value, name: string, values: Value[], at: number): Value | undefined {
  if (owner.kind === 'list') {
    if (name === 'join') return join(owner, values.at(0) ?? textAt(',', at), at);
    if (name === 'push') owner.items = [...owner.items, ...values].slice(0, MOST_ITEMS);
    if (name !== 'concat') return undefined;
    return {
      kind: 'list',
      items: [owner, ...values].flatMap((each) => (each.kind === 'list' ? each.items : [each])).slice(0, MOST_ITEMS),
    };
  }
  if (owner.kind === 'term') return name === 'toString' ? owner : undefined;
  if (name === 'concat') return concatenate([owner, ...values], at);
  const [sought, replacement] = values;
  const start = name === 'replace' && sought?.kind === 'text' && replacement ? owner.text.indexOf(sought.text) : -1;
  if (start < 0) return ['replace', 'toString'].includes(name) ? owner : undefined;
  return concatenate([sliceOf(owner, 0, start), replacement, sliceOf(owner, start + saidOf(sought).length)], at);
}

function builtIn(name: string, values: Value[], isNew: boolean): Value | undefined {
  const [first] = values;
  if (name === 'getTimer') return term('(1000 * time)');
  if (['Number', 'int', 'uint', 'String'].includes(name)) return first;
  if (/(^|\.)(format|formatString|substitute)$/.test(name) && first?.kind === 'text')
    return fillIn(first, values.slice(1));
  if (name !== 'Vector' && name !== 'Array') return undefined;
  if (!isNew && first?.kind === 'list') return first;
  return { kind: 'list', items: name === 'Array' && first?.kind === 'text' ? values : [] };
}

function listIn({ inside }: Token, scope: Scope): List {
  return {
    kind: 'list',
    items: splitAt(inside, ',')
      .slice(0, MOST_ITEMS)
      .map((item) => evaluate(item, scope)),
  };
}

function primary(token: Token, scope: Scope): Value {
  if (token.kind === 'string') return literal(token);
  if (token.kind === 'number') return term(String(Number(token.text)), Number(token.text));
  if (token.text === '[') return listIn(token, scope);
  return token.text === '(' ? evaluate(token.inside, scope) : term('?');
}

/** A value with all the members, items and calls that follow it. */
function chain(tokens: Token[], scope: Scope): Value {
  const isNew = tokens[0].text === 'new';
  const [first, ...rest] = tokens.slice(Number(isNew));
  if (!first) return term('?');
  let path = first.kind === 'word' && first.text !== 'this' ? [first.text] : [];
  let base = primary(first, scope);
  const resolve = (names: string[]): Value => {
    const name = names.join('.');
    if (CONSTANTS.has(name)) return term(name, CONSTANTS.get(name));
    const value = name ? scope.get(name) : base;
    scope.spend(weightOf(value));
    return value;
  };
  for (const token of rest) {
    if (token.text === 'as') break;
    if (token.kind === 'word') path.push(token.text);
    else if (token.text === '[') {
      const [list, index] = [resolve(path), evaluate(token.inside, scope)];
      const item = list.kind === 'list' ? list.items.at(numberIn(index) ?? Infinity) : undefined;
      [base, path] = [item ?? term(`${saidOf(list)}[${saidOf(index)}]`), []];
    } else if (token.text === '(') {
      const { items } = listIn(token, scope);
      const name = path.join('.');
      const known =
        method(resolve(path.slice(0, -1)), path.at(-1) ?? '', items, token.at) ?? builtIn(name, items, isNew);
      [base, path] = [known ?? scope.call(name, items, token.at), []];
    }
  }
  return resolve(path);
}

function unary(tokens: Token[], scope: Scope): Value {
  const start = tokens.findIndex(({ kind }) => kind !== 'mark');
  if (start < 0) return term('?');
  const value = chain(tokens.slice(start), scope);
  const marks = tokens.slice(0, start).map(({ text }) => text);
  const isPostfix = tokens.at(-1)?.text === '++';
  if (isPostfix || marks.includes('++')) {
    const next = operate('+', value, term('1', 1), 0, scope);
    assign(
      tokens.filter(({ text }) => text !== '++'),
      next,
      scope,
    );
    return isPostfix ? value : next;
  }
  if (marks.includes('!')) return term('?', scope.decide(value) === (marks.length % 2 === 0));
  return marks.includes('-') ? operate('-', term('0', 0), value, 0, scope) : value;
}

function binary(tokens: Token[], level: number, scope: Scope): Value {
  if (level === OPERATORS.length) return unary(tokens, scope);
  const cuts = [...tokens.keys()].filter(
    (at) => at > 0 && OPERATORS[level].includes(tokens[at].text) && endsValue(tokens[at - 1]),
  );
  let value = binary(tokens.slice(0, cuts.at(0)), level + 1, scope);
  for (const [number, cut] of cuts.entries()) {
    const right = binary(tokens.slice(cut + 1, cuts.at(number + 1)), level + 1, scope);
    value = operate(tokens[cut].text, value, right, (tokens.at(cut + 1) ?? tokens[cut]).at, scope);
    scope.spend(weightOf(value));
  }
  return value;
}

function conditional(tokens: Token[], scope: Scope): Value {
  for (let rest = tokens; ;) {
    scope.spend(rest.length);
    const [question, colon] = ['?', ':'].map((mark) => rest.findIndex(({ text }) => text === mark));
    if (question < 0 || colon < question) return binary(rest, 0, scope);
    rest = scope.decide(binary(rest.slice(0, question), 0, scope))
      ? rest.slice(question + 1, colon)
      : rest.slice(colon + 1);
  }
}

/** Folds what is constant in an expression. All else becomes a term with no value. */
export function evaluate(tokens: Token[], scope: Scope): Value {
  const cuts = [...tokens.keys()].filter((at) => ASSIGNMENTS.includes(tokens[at].text));
  let value = conditional(tokens.slice((cuts.at(-1) ?? -1) + 1), scope);
  for (const [number, cut] of [...cuts.entries()].reverse()) {
    const target = tokens.slice(number > 0 ? cuts[number - 1] + 1 : 0, cut);
    const { text, at } = tokens[cut];
    if (text !== '=') value = operate(text[0], conditional(target, scope), value, at, scope);
    scope.spend(weightOf(value));
    assign(target, value, scope);
  }
  return value;
}
