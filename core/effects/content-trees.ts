import { basename, stemOf } from '../files/paths.ts';
import { isImagePath } from '../images/image.ts';
import { FileSearch, MOST_NEARBY_FOLDERS, type SearchScope } from '../maps/file-search.ts';
import { foldName } from '../maps/names.ts';
import { parseStoredPath } from '../maps/stored-path.ts';
import type { SourceText } from '../shaders/program.ts';
import { Allowance } from '../shaders/runaway.ts';
import type { TextureFile } from './effect.ts';
import { EFFECT_LIMITS } from './limits.ts';
import { ShaderFiles } from './shader-files.ts';

/** Finds the files that an effect names. Its paths often start from a `Content`, `Assets` or `data` folder. */
export class ContentTrees {
  /** Every shader text that has been read, by path. */
  readonly sources = new Map<string, SourceText>();
  readonly shaders: ShaderFiles;
  private readonly file: string;
  private readonly search: FileSearch;
  private readonly searches = new Allowance(EFFECT_LIMITS.searches);

  constructor(scope: SearchScope) {
    this.file = scope.file;
    this.search = new FileSearch(scope);
    this.shaders = new ShaderFiles(scope.files);
  }

  /** What an `#include` names in the file `from`. */
  readonly include = (name: string, from: string): SourceText | undefined =>
    this.noted(this.shaders.firstOf(this.find(name, from, false), name));

  /** Undefined for what is no shader's text. */
  readShader(file: string): SourceText | undefined {
    return this.noted(this.shaders.read(file));
  }

  findImage(asked: string, from: string): TextureFile {
    this.searches.spend(1, { file: from });
    for (const found of this.find(asked, from)) if (isImagePath(found)) return { asked, found };
    return { asked, found: null };
  }

  /** Each file that could answer, best first: by the whole path, and then by less and less of it. */
  *find(asked: string, from: string, mayBeRenamed = true): Generator<string> {
    const { ups, folders, name } = parseStoredPath(asked);
    if (/^data$/i.test(folders[0] ?? '')) folders.shift();
    const starts = (): Iterable<string> => this.starts(from, ups);
    const seen = new Set<string>();
    for (const holders of [this.search.along(folders, starts), starts()]) {
      for (const holder of holders) {
        for (const path of this.filesIn(holder, name, mayBeRenamed)) {
          if (!seen.has(path) && this.search.allows(path)) yield path;
          seen.add(path);
        }
      }
    }
  }

  private noted(source: SourceText | undefined): SourceText | undefined {
    if (source) this.sources.set(source.file, source);
    return source;
  }

  /** Builders often change the extension, or drop one. */
  private filesIn(folder: string, name: string, mayBeRenamed: boolean): string[] {
    const { index } = this.search;
    const stems = [stemOf(name), name].map(foldName);
    const alike = mayBeRenamed ? index.filesIn(folder).filter((path) => stems.includes(foldName(stemOf(path)))) : [];
    return [...index.matches(folder, [name], false), ...alike];
  }

  private *starts(from: string, ups: number): Generator<string> {
    const { index, bases } = this.search;
    yield* this.search.startOf(from, ups);
    for (const base of bases) {
      yield base;
      for (const name of ['Content', 'Assets', 'data']) yield* index.descend(base, [name]);
      for (const project of this.projectsIn(base)) yield* index.descend(project, ['Content']);
    }
  }

  /** Beside an `Engine` folder: the effect's own game, the engine, and then other games. */
  private projectsIn(base: string): string[] {
    const engines = this.search.index.descend(base, ['Engine']);
    if (engines.length === 0) return [];
    const all = this.search.index.subfolders(base).slice(0, MOST_NEARBY_FOLDERS);
    const way = this.file.slice(base.length);
    return [...new Set([...all.filter((project) => way.includes(`/${basename(project)}/`)), ...engines, ...all])];
  }
}
