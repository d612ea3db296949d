import { InputError } from '../../diagnostic.ts';
import type { FileSource } from '../../files/file-source.ts';
import { dirname } from '../../files/paths.ts';
import { FileSearch, type SearchScope } from '../../maps/file-search.ts';
import { spellingsOf } from '../../maps/names.ts';
import { parseStoredPath, sharedTail } from '../../maps/stored-path.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import { compilingOnce } from '../../shaders/compile-once.ts';
import type { SourceText } from '../../shaders/program.ts';
import { Allowance } from '../../shaders/runaway.ts';
import { decodeText } from '../../text/text-file.ts';
import { EFFECT_LIMITS } from '../limits.ts';
import { ShaderFiles } from '../shader-files.ts';
import { parseScript } from './parse-script.ts';
import { ScriptIndex, type Statement } from './script.ts';

const SCRIPT = /\.(material|program)$/i;

/**
 * OGRE's names are global across its resource folders, which only the game knows. So the search starts under the
 * file's own folder, and widens one ancestor at a time for as long as a name is missing.
 */
export class Resources {
  readonly search: FileSearch;
  readonly shaders: ShaderFiles;
  readonly compile = compilingOnce();
  /** What resolving all its objects may take. */
  readonly words = new Allowance(EFFECT_LIMITS.inheritedWords);
  private readonly searches = new Allowance(EFFECT_LIMITS.searches);
  private readonly files: FileSource;
  /** For each base of the search, as far as it has gone. */
  private readonly scriptFiles: string[][] = [];
  private readonly fartherScripts: Iterator<string[], undefined>;
  private readonly scripts = new Map<string, ScriptIndex | InputError>();
  private readonly named = new Map<string, string | undefined>();

  constructor(scope: SearchScope) {
    this.files = scope.files;
    this.shaders = new ShaderFiles(scope.files);
    this.search = new FileSearch(scope);
    this.fartherScripts = this.search.outwards(SCRIPT);
  }

  /** The text of a script. */
  readonly read = memoize((file: string): SourceText => ({
    file,
    text: decodeText(this.files.read(file, EFFECT_LIMITS.fileBytes)),
  }));

  /** Throws an InputError if it cannot be parsed. */
  scriptIn(file: string): ScriptIndex {
    const script = this.parsed(file);
    if (script instanceof InputError) throw script;
    return script;
  }

  /** The object of this name: in the file that asks, else in what that imports, else in the nearest script. */
  definition(name: string, fits: (keyword: string) => boolean, from?: Statement): Statement | undefined {
    let fault: InputError | undefined;
    for (const file of this.scriptsFor(from?.place.file)) {
      const script = this.mentions(file, name) ? this.parsed(file) : undefined;
      if (script instanceof InputError) fault ??= script;
      else {
        const found = script?.find(name, (each) => each !== from && fits(each.keyword));
        if (found) return found;
      }
    }
    if (fault) throw fault;
    return undefined;
  }

  /** Each file of this name, nearest first. Among equals, folders that end like the path or are preferred lead. */
  *filesNamed(asked: string, isPreferred?: (folder: string) => boolean): Generator<string> {
    const path = parseStoredPath(asked);
    const rank = (file: string): number => 2 * sharedTail(path, file) + Number(isPreferred?.(dirname(file)) ?? false);
    for (const found of this.search.outwards([path.name])) yield* found.sort((a, b) => rank(b) - rank(a));
  }

  /** As written, or else with another extension. */
  image(asked: string): string | undefined {
    return this.remembered(`image ${asked}`, () => {
      const [written, renamed] = spellingsOf(parseStoredPath(asked).name, 'diffuse');
      const [exact] = written.length > 0 ? this.filesNamed(asked) : [];
      if (exact) return exact;
      for (const [found] of this.search.outwards(renamed)) if (found) return found;
      return undefined;
    });
  }

  private imported(asked: string): string | undefined {
    return this.remembered(`script ${asked}`, () => {
      const [found] = SCRIPT.test(asked) ? this.filesNamed(asked) : [];
      return found && this.isScript(found) ? found : undefined;
    });
  }

  private remembered(key: string, search: () => string | undefined): string | undefined {
    return getOrInsert(this.named, key, () => {
      this.searches.spend(1);
      return search();
    });
  }

  private *scriptsFor(from: string | undefined): Generator<string> {
    if (from !== undefined) {
      yield from;
      for (const asked of this.scriptIn(from).imports) {
        this.words.spend(1, { file: from });
        const imported = this.imported(asked);
        if (imported) yield imported;
      }
    }
    for (const at of this.search.bases.keys())
      yield* (this.scriptFiles[at] ??= this.fartherScripts.next().value?.filter((path) => this.isScript(path)) ?? []);
  }

  /** Its lines may be quoted, so it must not be a link to another kind of file. */
  private isScript(path: string): boolean {
    return SCRIPT.test(this.files.realPath(path));
  }

  /** Far quicker than parsing. A script that cannot be read mentions nothing. */
  private mentions(file: string, name: string): boolean {
    try {
      return this.scripts.get(file) instanceof ScriptIndex || this.read(file).text.includes(name.split(' ')[0]);
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  private parsed(file: string): ScriptIndex | InputError {
    return getOrInsert(this.scripts, file, () => {
      try {
        return new ScriptIndex(parseScript(this.read(file)));
      } catch (error) {
        if (error instanceof InputError) return error;
        throw error;
      }
    });
  }
}
