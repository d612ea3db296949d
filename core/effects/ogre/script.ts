import type { Place } from '../../diagnostic.ts';
import { getOrInsert } from '../../memoize.ts';

/** A property, or with `children` an object. An object's first value is its name. */
export interface Statement {
  keyword: string;
  values: string[];
  place: Place;
  children?: Statement[];
  parents?: string[];
  isAbstract?: boolean;
}

/** For what a script leaves unsaid. */
export function impliedObject(keyword: string, place: Place, ...children: Statement[]): Statement {
  return { keyword, values: [], place, children };
}

export function childrenOf({ children = [] }: Statement, keyword: string): Statement[] {
  return children.filter((child) => child.keyword === keyword);
}

/** Those of a material's first technique. */
export function firstPassesOf(material: Statement): Statement[] {
  const technique = childrenOf(material, 'technique').at(0);
  return technique ? childrenOf(technique, 'pass') : [];
}

/** The last one counts, as an heir's come after its parent's. */
export function propertyIn(block: Statement, keyword: string): Statement | undefined {
  return childrenOf(block, keyword).at(-1);
}

export function valuesIn(block: Statement, keyword: string): string[] {
  return propertyIn(block, keyword)?.values ?? [];
}

/** Exporters leave the spaces in a material's name unquoted. */
export function nameOf({ keyword, values }: Statement): string {
  return keyword === 'material' ? values.join(' ') : (values.at(0) ?? '');
}

export function variablesOf(statements: Statement[]): Map<string, string> {
  const settings = statements.filter(({ keyword }) => keyword === 'set');
  return new Map(settings.map(({ values: [name, ...rest] }) => [name, rest.join(' ')]));
}

/** OGRE itself knows an object by its first word alone. */
export function findNamed(objects: Statement[], name: string): Statement | undefined {
  return objects.find((each) => nameOf(each) === name) ?? objects.find(({ values }) => values[0] === name);
}

/** The top of a parsed script, ready for the many look-ups that its materials make. */
export class ScriptIndex {
  readonly variables: Map<string, string>;
  /** The names of the files that it imports. */
  readonly imports: Set<string>;
  private readonly objects = new Map<string, Statement[]>();

  constructor(readonly statements: Statement[]) {
    this.variables = variablesOf(statements);
    this.imports = new Set(statements.flatMap(({ keyword, values }) => (keyword === 'import' ? values.slice(-1) : [])));
    for (const object of statements.filter(({ children }) => children))
      for (const name of new Set([nameOf(object), ...object.values.slice(0, 1)]))
        getOrInsert(this.objects, name, () => []).push(object);
  }

  find(name: string, fits: (object: Statement) => boolean): Statement | undefined {
    return findNamed(this.objects.get(name)?.filter(fits) ?? [], name);
  }
}
