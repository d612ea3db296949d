import { extensionOf } from '../files/paths.ts';
import type { AssetFinder, Finding } from '../maps/asset-finder.ts';

/** A file other than a map that a model names, such as a material library, and what answered to it. */
export interface Companion {
  asked: string;
  /** The names that would do, best first. */
  names: string[];
  found?: string;
}

/** The files that the user has put in place of companions, by what the model asks for. */
export type Links = Record<string, string>;

export function withExtension(name: string, extension: string): string {
  return extensionOf(name.trim()) === extension ? name : `${name.trim()}.${extension}`;
}

export function mayStandFor({ names }: Companion, file: string): boolean {
  return names.some((name) => extensionOf(name) === extensionOf(file));
}

export function findCompanion(companion: Companion, finder: AssetFinder, links: Links = {}): Finding {
  const { asked, names } = companion;
  const linked = Object.hasOwn(links, asked) ? links[asked] : undefined;
  if (linked !== undefined && mayStandFor(companion, linked) && finder.scope.files.exists(linked))
    return { found: linked };
  let doubt: string | undefined;
  for (const name of names) {
    const finding = finder.find(name, (written) => [[written]]);
    if (finding.found !== undefined) return finding;
    doubt ??= finding.doubt;
  }
  return { doubt };
}
