import { basename, dirname, join, normalize } from 'pathe';
import { InputError } from '../../diagnostic.ts';
import type { FileSource } from '../../files/file-source.ts';
import { isInside } from '../../files/paths.ts';
import { searchBases } from '../../maps/asset-finder.ts';
import { FolderIndex } from '../../maps/folder-index.ts';
import { foldName, spellingsOf } from '../../maps/names.ts';
import { compilingOnce } from '../../shaders/compile-once.ts';
import type { SourceText } from '../../shaders/program.ts';
import { Allowance } from '../../shaders/runaway.ts';
import { decodeText } from '../../text/scanner.ts';
import type { EffectContext } from '../effect.ts';
import { EFFECT_LIMITS } from '../limits.ts';
import { ShaderFiles } from '../shader-files.ts';
import { ScriptIndex } from './script-index.ts';
import { parseScript, type Statement } from './script.ts';

/** Under each ancestor. Every folder that is searched is then watched. */
const MOST_FOLDERS = 512;
const SCRIPT = /\.(material|program)$/i;

/** The folders under one ancestor that are under no nearer one. */
interface Ring {
  base: string;
  folders: string[];
  scripts?: string[];
}

/**
 * OGRE's names are global across its resource folders, which only the game knows. So the search starts under the
 * file's own folder, and widens one ancestor at a time for as long as a name is missing.
 */
export class Resources {
  readonly shaders: ShaderFiles;
  readonly compile = compilingOnce();
  /** What resolving all its objects may take. */
  readonly words = new Allowance(EFFECT_LIMITS.inheritedWords);
  private readonly searches = new Allowance(EFFECT_LIMITS.searches);
  private readonly files: FileSource;
  private readonly index: FolderIndex;
  private readonly bases: string[];
  private readonly rings: Ring[] = [];
  private readonly texts = new Map<string, string>();
  private readonly scripts = new Map<string, ScriptIndex | InputError>();
  private readonly named = new Map<string, string | undefined>();

  constructor({ file, files, root, folder }: Pick<EffectContext, 'file' | 'files' | 'root' | 'folder'>) {
    this.files = files;
    this.shaders = new ShaderFiles(files);
    this.index = new FolderIndex(files);
    this.bases = searchBases(file, files.home, root, folder);
  }

  /** The text of a script. */
  read(file: string): SourceText {
    const text = this.texts.get(file) ?? decodeText(this.files.read(file, EFFECT_LIMITS.fileBytes));
    this.texts.set(file, text);
    return { file, text };
  }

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
    const path = normalize(asked.trim());
    yield* this.matching([basename(path)], (found) =>
      path.includes('/') && foldName(found).endsWith(foldName(path.replace(/^[./]*/, '/')))
        ? 2
        : Number(isPreferred?.(dirname(found)) ?? false),
    );
  }

  /** As written, or else with another extension. */
  image(asked: string): string | undefined {
    return this.remembered(`image ${asked}`, () => {
      const [written, renamed] = spellingsOf(basename(normalize(asked)), 'diffuse');
      const [exact] = written.length > 0 ? this.filesNamed(asked) : [];
      const [found] = exact ? [exact] : this.matching(renamed, () => 0);
      return found;
    });
  }

  private imported(asked: string): string | undefined {
    return this.remembered(`script ${asked}`, () => {
      const [found] = SCRIPT.test(asked) ? this.filesNamed(asked) : [];
      return found && this.isScript(found) ? found : undefined;
    });
  }

  private remembered(key: string, search: () => string | undefined): string | undefined {
    if (!this.named.has(key)) {
      this.searches.spend(1);
      this.named.set(key, search());
    }
    return this.named.get(key);
  }

  private *matching(names: string[], rank: (path: string) => number): Generator<string> {
    for (const { base, folders } of this.widening()) {
      const found = folders.flatMap((folder) => this.index.matches(folder, names, false));
      yield* found.filter((path) => this.staysInside(base, path)).sort((a, b) => rank(b) - rank(a));
    }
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
    for (const ring of this.widening()) {
      yield* (ring.scripts ??= ring.folders
        .flatMap((folder) =>
          this.files
            .list(folder)
            .flatMap(({ name, isFolder }) => (!isFolder && SCRIPT.test(name) ? join(folder, name) : []))
            .sort(),
        )
        .filter((path) => this.staysInside(ring.base, path) && this.isScript(path)));
    }
  }

  private *widening(): Generator<Ring> {
    for (const [at, base] of this.bases.entries()) {
      if (at === this.rings.length) {
        const known = new Set(this.rings.flatMap(({ folders }) => folders));
        // A download that lies in the home folder is no reason to search all of that.
        const all = isInside(base, this.files.home) ? [base] : this.index.below([base], MOST_FOLDERS);
        this.rings.push({ base, folders: all.filter((folder) => !known.has(folder)) });
      }
      yield this.rings[at];
    }
  }

  /** Its lines may be quoted, so it must not be a link to another kind of file. */
  private isScript(path: string): boolean {
    return SCRIPT.test(this.files.realPath(path));
  }

  private staysInside(base: string, path: string): boolean {
    return isInside(this.files.realPath(base), this.files.realPath(path));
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
    let script = this.scripts.get(file);
    try {
      script ??= new ScriptIndex(parseScript(this.read(file)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      script = error;
    }
    this.scripts.set(file, script);
    return script;
  }
}
