import { extensionOf, stemOf } from '../files/paths.ts';
import { IMAGE_EXTENSIONS } from '../images/image.ts';
import type { Slot } from '../model/material.ts';
import { plainSuffixesOf } from './map-kinds.ts';

/** Images that Drydock cannot read. A model that names one is told so, or gets the readable file beside it. */
export const OTHER_IMAGE_EXTENSIONS = ['gif', 'pcx', 'psb', 'ktx', 'crn'];

/** macOS stores an accent apart from its letter. */
export function foldName(name: string): string {
  return (/\P{ASCII}/u.test(name) ? name.normalize('NFC') : name).toLowerCase();
}

/** A name without the extension of an image. Any other dot is part of the name, as in `Material.001`. */
export function imageStem(name: string): string {
  return [...IMAGE_EXTENSIONS, ...OTHER_IMAGE_EXTENSIONS].includes(extensionOf(name)) ? stemOf(name) : name;
}

/** Stands for the image of this stem that has the best extension. No real name has a slash. */
export function anyImage(stem: string): string {
  return `${stem}/image`;
}

/** Each file under its folded name, and each image under `anyImage` too. Names that differ only in case share a list. */
export function byFoldedName<File>(files: readonly File[], nameOf: (file: File) => string): Map<string, File[]> {
  const index = new Map<string, File[]>();
  const bestRanks = new Map<string, number>();
  const add = (key: string, file: File): unknown => index.get(key)?.push(file) ?? index.set(key, [file]);
  for (const file of files) {
    const name = foldName(nameOf(file));
    add(name, file);
    const dot = name.lastIndexOf('.');
    const [key, rank] = [anyImage(name.slice(0, dot)), IMAGE_EXTENSIONS.indexOf(name.slice(dot + 1))];
    const best = bestRanks.get(key) ?? Infinity;
    if (dot < 1 || rank < 0 || rank > best) continue;
    if (rank < best) index.delete(key);
    bestRanks.set(key, rank);
    add(key, file);
  }
  return index;
}

function suffixedNames(stem: string, slot: Slot): string[] {
  return plainSuffixesOf(slot).map((suffix) => anyImage(`${stem}_${suffix}`));
}

/** Names to try for a map, in rounds: as written, with another extension, then with the slot's suffix. */
export function spellingsOf(name: string, slot: Slot): string[][] {
  const stem = imageStem(name);
  return [IMAGE_EXTENSIONS.includes(extensionOf(name)) ? [name] : [], [anyImage(stem)], suffixedNames(stem, slot)];
}
