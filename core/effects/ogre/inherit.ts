import { InputError, type Place } from '../../diagnostic.ts';
import { LIMITS } from '../../limits.ts';
import { Allowance, stopRunaway } from '../../shaders/runaway.ts';
import type { Resources } from './resources.ts';
import { nameOf, variablesOf, type Statement } from './script.ts';

export type Warn = (message: string, place: Place) => void;

/** An object with all that it inherits, and with its variables filled in. */
export function resolveObject(object: Statement, resources: Resources, warn: Warn): Statement {
  const statements = new Allowance(LIMITS.scriptStatements);
  const spend = (words: number): void => resources.words.spend(words, object.place);
  const count = ({ children = [] }: Statement): void => {
    statements.spend(children.length + 1, object.place);
    spend(children.length + 1);
  };

  const inherit = (heir: Statement, lineage: Statement[]): Statement => {
    if (!heir.children) return heir;
    if (lineage.includes(heir)) throw new InputError(`"${nameOf(heir)}" inherits from itself`, heir.place);
    stopRunaway(LIMITS.nesting, lineage.length, heir.place);
    count(heir);
    const inner = (each: Statement): Statement => inherit(each, [...lineage, heir]);
    const parents = (heir.parents ?? []).map((name) => {
      const parent = resources.definition(name, (keyword) => keyword === heir.keyword, heir);
      if (!parent) throw new InputError(`no script defines the ${heir.keyword} "${name}" to inherit from`, heir.place);
      return inner(parent);
    });
    return parents.reduceRight((own, parent) => overlay(parent, own, spend), {
      ...heir,
      children: heir.children.map(inner),
    });
  };

  /** `outer` has the variables of each enclosing block, the innermost last. */
  const expand = (statement: Statement, outer: Map<string, string>[]): Statement => {
    count(statement);
    const scopes = statement.children ? [...outer, variablesOf(statement.children)] : outer;
    const values = statement.values.flatMap((value) => {
      const words = value.startsWith('$') && statement.keyword !== 'set' ? wordsOf(value, scopes, statement) : [value];
      spend(words.length);
      return words;
    });
    return { ...statement, values, children: statement.children?.map((child) => expand(child, scopes)) };
  };

  const wordsOf = (variable: string, scopes: Map<string, string>[], { place }: Statement): string[] => {
    const text = scopes.findLast((scope) => scope.has(variable))?.get(variable);
    if (text === undefined) warn(`the variable ${variable} is not set`, place);
    return text?.match(/\S+/g) ?? [];
  };

  return expand(inherit(object, []), [resources.scriptIn(object.place.file).variables]);
}

/** Named objects merge by name, and unnamed ones in order. The rest of the heir's come after the parent's. */
function overlay(parent: Statement, heir: Statement, spend: (words: number) => void): Statement {
  const children = [...(parent.children ?? [])];
  const objects = [...children.keys()].filter((at) => children[at].children);
  const taken = new Set<number>();
  spend(children.length);
  for (const child of heir.children ?? []) {
    const name = nameOf(child);
    const alike = child.children ? objects.filter((at) => children[at].keyword === child.keyword) : [];
    spend(child.children ? objects.length : 1);
    if (child.children && name.includes('*')) {
      for (const at of alike.filter((each) => fitsPattern(nameOf(children[each]), name)))
        children[at] = { ...overlay(children[at], child, spend), values: children[at].values };
      continue;
    }
    const at = alike.find((each) => nameOf(children[each]) === name && !taken.has(each));
    if (at === undefined) children.push(child);
    else {
      children[at] = overlay(children[at], child, spend);
      taken.add(at);
    }
  }
  return { ...heir, children };
}

function fitsPattern(name: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop() ?? '';
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const part of rest) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : Infinity;
  return at <= name.length - last.length && name.endsWith(last);
}
