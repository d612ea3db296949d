import { accessSync, constants } from 'node:fs';
import { hasEffectExtension } from '../../../core/effects/dialects.ts';
import { ancestorsOf, basename, dirname, extensionOf, join } from '../../../core/files/paths.ts';
import { isImagePath } from '../../../core/images/image.ts';
import type { FolderView } from '../../../core/commands.ts';
import type { Question } from '../../../core/questions.ts';
import { EXPORT_FORMATS } from '../../../core/recipe/export-settings.ts';
import { DiskFiles, isFolder } from '../../../pipeline/files/disk-files.ts';
import { describeSystemError } from '../../../pipeline/files/system-error.ts';
import { absolute } from '../../../pipeline/files/typed-path.ts';
import { looksLikeModel } from '../../../pipeline/open/list-assets.ts';

/** What a model names beside its maps: a material library, a glTF buffer or a skeleton. */
const COMPANION = /\.(mtl|bin|glbin|glbuf|skeleton(\.xml)?)$/i;

const KINDS: Record<Question['takes'], (path: string) => boolean> = {
  model: looksLikeModel,
  image: isImagePath,
  effect: hasEffectExtension,
  any: (path) => isImagePath(path) || COMPANION.test(path) || hasEffectExtension(path) || looksLikeModel(path),
  folder: () => false,
  output: (path) => EXPORT_FORMATS.some((format) => format === extensionOf(path)),
};

/** Whether the picker could have given this path. A folder to export into need not be there yet. */
export function isPickable(path: string, takes: Question['takes']): boolean {
  return takes === 'folder' ? !new DiskFiles().exists(path) : !isFolder(path) && KINDS[takes](path);
}

/** The folder at a typed or suggested path, or else the nearest that holds it. It lists only what is being asked for. */
export function viewFolder({ path: typed = '~', takes }: { path?: string; takes: Question['takes'] }): FolderView {
  const files = new DiskFiles();
  // Windows puts quotes around a path that is copied.
  const path = absolute(
    typed
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .replace(/^~(?=$|[\\/])/, () => files.home),
  );
  const folder = [path, ...ancestorsOf(path)].find(isFolder) ?? files.home;
  const { compare } = new Intl.Collator('en', { numeric: true });
  const entries = files
    .list(folder)
    .filter(({ name, isFolder: opens }) => !name.startsWith('.') && (opens || KINDS[takes](join(folder, name))))
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || compare(a.name, b.name));
  const name = path !== folder && dirname(path) === folder ? basename(path) : undefined;
  const isLost = path !== folder && name === undefined;
  const problem = isLost ? `There is no folder ${dirname(path)}.` : whyUnreadable(folder);
  return { folder, entries, name, problem, places: [files.home, ...drives()] };
}

function whyUnreadable(folder: string): string | undefined {
  try {
    accessSync(folder, constants.R_OK);
    return undefined;
  } catch (error) {
    return `This folder cannot be read: ${describeSystemError(error)}.`;
  }
}

function drives(): string[] {
  const letters = Array.from({ length: 24 }, (_, at) => `${String.fromCharCode(67 + at)}:/`);
  return process.platform === 'win32' ? letters.filter(isFolder) : ['/'];
}
