import { getOrInsert } from '../../memoize.ts';
import { findNamed, nameOf, variablesOf, type Statement } from './script.ts';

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
