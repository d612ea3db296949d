import { basename, dirname, join, normalize } from 'pathe';
import { InputError } from '../../diagnostic.ts';
import type { FileSource } from '../../files/file-source.ts';
import { isInside } from '../../files/paths.ts';
import { LIMITS } from '../../limits.ts';
import { searchBases } from '../../maps/asset-finder.ts';
import { FolderIndex } from '../../maps/folder-index.ts';
import { foldName, spellingsOf } from '../../maps/names.ts';
import type { SourceText } from '../../shaders/program.ts';
import { decodeText } from '../../text/scanner.ts';
import type { EffectContext } from '../effect.ts';
import { findNamed, parseScript, type Statement } from './script.ts';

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
  private readonly files: FileSource;
  private readonly index: FolderIndex;
  private readonly bases: string[];
  private readonly rings: Ring[] = [];
  private readonly texts = new Map<string, string>();
  private readonly scripts = new Map<string, Statement[] | InputError>();

  constructor({ file, files, root }: Pick<EffectContext, 'file' | 'files' | 'root'>) {
    this.files = files;
    this.index = new FolderIndex(files);
    this.bases = searchBases(file, files.home, root);
  }

  read(file: string): SourceText {
    const text = this.texts.get(file) ?? decodeText(this.files.read(file, LIMITS.textBytes));
    this.texts.set(file, text);
    return { file, text };
  }

  /** Throws an InputError if it cannot be parsed. */
  statementsOf(file: string): Statement[] {
    const script = this.parsed(file);
    if (script instanceof InputError) throw script;
    return script;
  }

  /** The object of this name: in the file that asks, else in what that imports, else in the nearest script. */
  definition(name: string, fits: (keyword: string) => boolean, from?: Statement): Statement | undefined {
    let fault: InputError | undefined;
    for (const file of this.scriptsFor(from?.place.file)) {
      const script = this.mentions(file, name) ? this.parsed(file) : [];
      if (script instanceof InputError) fault ??= script;
      else {
        const found = findNamed(
          script.filter((each) => each.children && each !== from && fits(each.keyword)),
          name,
        );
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
    const [written, renamed] = spellingsOf(basename(normalize(asked)), 'diffuse');
    const [exact] = written.length > 0 ? this.filesNamed(asked) : [];
    const [found] = exact ? [exact] : this.matching(renamed, () => 0);
    return found;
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
      for (const { keyword, values } of this.statementsOf(from)) {
        const asked = values.at(-1) ?? '';
        const [imported] = keyword === 'import' && SCRIPT.test(asked) ? this.filesNamed(asked) : [];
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
        .filter((path) => this.staysInside(ring.base, path)));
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

  private staysInside(base: string, path: string): boolean {
    return isInside(this.files.realPath(base), this.files.realPath(path));
  }

  /** Far quicker than parsing. A script that cannot be read mentions nothing. */
  private mentions(file: string, name: string): boolean {
    try {
      return this.read(file).text.includes(name.split(' ')[0]);
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  private parsed(file: string): Statement[] | InputError {
    let script = this.scripts.get(file);
    try {
      script ??= parseScript(this.read(file));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      script = error;
    }
    this.scripts.set(file, script);
    return script;
  }
}
