import { InputError, type Place } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { Resources } from './resources.ts';
import { childrenOf, nameOf, type Statement } from './script.ts';

export type Warn = (message: string, place: Place) => void;

/** An object with all that it inherits, and with its variables filled in. */
export function resolveObject(object: Statement, resources: Resources, warn: Warn): Statement {
  let statements = 0;
  const count = ({ children = [] }: Statement): void =>
    enforceLimit(LIMITS.scriptStatements, (statements += children.length + 1), object.place);

  const inherit = (heir: Statement, lineage: Statement[]): Statement => {
    if (!heir.children) return heir;
    if (lineage.includes(heir)) throw new InputError(`"${nameOf(heir)}" inherits from itself`, heir.place);
    enforceLimit(LIMITS.nesting, lineage.length, heir.place);
    count(heir);
    const inner = (each: Statement): Statement => inherit(each, [...lineage, heir]);
    const parents = (heir.parents ?? []).map((name) => {
      const parent = resources.definition(name, (keyword) => keyword === heir.keyword, heir);
      if (!parent) throw new InputError(`no script defines the ${heir.keyword} "${name}" to inherit from`, heir.place);
      return inner(parent);
    });
    return parents.reduceRight((own, parent) => overlay(parent, own), { ...heir, children: heir.children.map(inner) });
  };

  const expand = (statement: Statement, outer: Map<string, string>): Statement => {
    count(statement);
    const variables = statement.children ? new Map([...outer, ...variablesOf(statement)]) : outer;
    const values = statement.values.flatMap((value) => {
      if (!value.startsWith('$') || statement.keyword === 'set') return value;
      if (!variables.has(value)) warn(`the variable ${value} is not set`, statement.place);
      return variables.get(value)?.match(/\S+/g) ?? [];
    });
    return { ...statement, values, children: statement.children?.map((child) => expand(child, variables)) };
  };

  const script = { ...object, children: resources.statementsOf(object.place.file) };
  return expand(inherit(object, []), new Map(variablesOf(script)));
}

function variablesOf(block: Statement): [string, string][] {
  return childrenOf(block, 'set').map(({ values: [name, ...rest] }) => [name, rest.join(' ')]);
}

/** Named objects merge by name, and unnamed ones in order. The rest of the heir's come after the parent's. */
function overlay(parent: Statement, heir: Statement): Statement {
  const children = [...(parent.children ?? [])];
  const inherited = children.length;
  const taken = new Set<number>();
  for (const child of heir.children ?? []) {
    const name = nameOf(child);
    const places = children.slice(0, child.children ? inherited : 0).flatMap((other, at) => {
      const isAlike = other.children && other.keyword === child.keyword;
      return isAlike &&
        (name.includes('*') ? fitsPattern(nameOf(other), name) : nameOf(other) === name && !taken.has(at))
        ? at
        : [];
    });
    if (name.includes('*') && child.children) {
      for (const at of places) children[at] = { ...overlay(children[at], child), values: children[at].values };
    } else if (places.length > 0) {
      children[places[0]] = overlay(children[places[0]], child);
      taken.add(places[0]);
    } else children.push(child);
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
