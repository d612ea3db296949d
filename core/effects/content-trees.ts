import { basename, dirname, join, normalize } from 'pathe';
import type { FileSource } from '../files/file-source.ts';
import { isInside, stemOf } from '../files/paths.ts';
import { isImagePath } from '../images/image.ts';
import { searchBases } from '../maps/asset-finder.ts';
import { FolderIndex } from '../maps/folder-index.ts';
import { foldName } from '../maps/names.ts';
import type { SourceText } from '../shaders/program.ts';
import { Allowance } from '../shaders/runaway.ts';
import type { EffectContext, TextureFile } from './effect.ts';
import { EFFECT_LIMITS } from './limits.ts';
import { ShaderFiles } from './shader-files.ts';

/** Bounds the search for sibling projects' trees, each of which is then watched. */
const MOST_PROJECTS = 64;
const MOST_STEPS = 16;

/** A folder that paths may start from, and the ancestor of the effect that holds it. */
interface Tree {
  folder: string;
  base: string;
}

/**
 * Finds the files that an effect names. Its paths start from a `Content`, `Assets` or `data` folder, and seldom from
 * its own. They are only ever matched against listings, nearest first, so nothing outside the asset root is opened.
 */
export class ContentTrees {
  /** Every shader text that has been read, by path. */
  readonly sources = new Map<string, SourceText>();
  private readonly file: string;
  private readonly files: FileSource;
  private readonly index: FolderIndex;
  private readonly bases: string[];
  private readonly shaders: ShaderFiles;
  private readonly searches = new Allowance(EFFECT_LIMITS.searches);

  constructor({ file, files, root, folder }: Pick<EffectContext, 'file' | 'files' | 'root' | 'folder'>) {
    this.file = file;
    this.files = files;
    this.index = new FolderIndex(files);
    this.shaders = new ShaderFiles(files);
    this.bases = searchBases(file, files.home, root, folder);
  }

  /** What an `#include` names in the file `from`. */
  readonly include = (name: string, from: string): SourceText | undefined =>
    this.noted(this.shaders.firstOf(this.find(name, from, false), name));

  /** Undefined for what is no shader's text. */
  readShader(file: string): SourceText | undefined {
    return this.noted(this.shaders.read(file));
  }

  /** Empty for a file that is too large to be an effect or a shader. */
  read(file: string): Uint8Array {
    return this.shaders.bytesOf(file);
  }

  findImage(asked: string, from: string): TextureFile {
    this.searches.spend(1, { file: from });
    for (const found of this.find(asked, from)) if (isImagePath(found)) return { asked, found };
    return { asked, found: null };
  }

  /** Each file that could answer, best first: by the whole path, and then by less and less of it. */
  *find(asked: string, from: string, mayBeRenamed = true): Generator<string> {
    const steps = normalize(asked.trim())
      .split('/')
      .filter((step) => !/^(\.?|[a-z]:)$/i.test(step));
    const down = steps.filter((step) => step !== '..').slice(-MOST_STEPS);
    const name = down.pop() ?? '';
    if (/^data$/i.test(down[0] ?? '')) down.shift();
    const beside = join(dirname(from), ...steps.filter((step) => step === '..'));
    const seen = new Set<string>();
    for (let dropped = 0; dropped <= down.length; dropped++) {
      for (const { folder, base } of this.trees(beside)) {
        for (const holder of this.index.descend(folder, down.slice(dropped))) {
          for (const path of this.filesIn(holder, name, mayBeRenamed)) {
            if (!seen.has(path) && isInside(this.files.realPath(base), this.files.realPath(path))) yield path;
            seen.add(path);
          }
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
    const exact = this.index.matches(folder, [name], false);
    if (!mayBeRenamed) return exact;
    const stems = [stemOf(name), name].map(foldName);
    const alike = this.files
      .list(folder)
      .filter((entry) => !entry.isFolder && stems.includes(foldName(stemOf(entry.name))));
    return [...exact, ...alike.map((entry) => join(folder, entry.name)).sort()];
  }

  private *trees(beside: string): Generator<Tree> {
    const holder = this.bases.find((base) => isInside(base, beside));
    if (holder !== undefined) yield { folder: beside, base: holder };
    for (const base of this.bases) {
      yield { folder: base, base };
      for (const name of ['Content', 'Assets', 'data'])
        for (const folder of this.index.descend(base, [name])) yield { folder, base };
      for (const project of this.projectsIn(base))
        for (const folder of this.index.descend(project, ['Content'])) yield { folder, base };
    }
  }

  /** Beside an `Engine` folder: the effect's own game, the engine, and then other games. */
  private projectsIn(base: string): string[] {
    const engines = this.index.descend(base, ['Engine']);
    if (engines.length === 0) return [];
    const all = this.index.subfolders(base).slice(0, MOST_PROJECTS);
    const way = this.file.slice(base.length);
    return [...new Set([...all.filter((project) => way.includes(`/${basename(project)}/`)), ...engines, ...all])];
  }
}
