import { InputError } from '../diagnostic.ts';
import type { FileSource } from '../files/file-source.ts';
import { basename, dirname, stemOf } from '../files/paths.ts';
import { FolderIndex } from './folder-index.ts';
import { anyImage } from './names.ts';

/** The six files of the set that `face` belongs to: +X, -X, +Y, -Y, +Z, -Z. */
export function findSkyboxFaces(face: string, files: FileSource): string[] {
  const base = /^(.*_)[0-5]$/.exec(stemOf(face))?.[1];
  if (base === undefined) {
    const kinds = 'a cube map, a panorama twice as wide as it is high, or six images whose names end in _0 to _5';
    throw new InputError(`a skybox is ${kinds}`, { file: face });
  }
  const index = new FolderIndex(files);
  const extension = basename(face).slice(stemOf(face).length);
  const stems = [0, 1, 2, 3, 4, 5].map((side) => `${base}${side}`);
  const faces = stems.map((stem) => index.matches(dirname(face), [stem + extension, anyImage(stem)], false).at(0));
  const missing = stems.filter((_, side) => !faces[side]);
  if (missing.length > 0) throw new InputError(`the skybox lacks ${missing.join(', ')}`, { file: face });
  return faces as string[];
}
