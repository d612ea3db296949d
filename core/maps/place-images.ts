import { basename, normalize } from 'pathe';
import { stemOf } from '../files/paths.ts';
import { mapsOf, type Material } from '../model/material.ts';
import { targetOf, type MapChoice, type MapTarget } from './map-choice.ts';
import { byFoldedName, foldName, spellingsOf, splitSuffix } from './names.ts';

/** Puts images into the slots that ask for their names and have found nothing. */
export function fillMissingMaps(materials: Material[], images: string[]): MapChoice[] {
  const byName = byFoldedName(images, basename);
  return materials.flatMap((material, index) =>
    mapsOf(material).flatMap(([slot, { asked, found }]): MapChoice[] => {
      const names = found === null ? spellingsOf(basename(normalize(asked)), slot).flat() : [];
      const file = names.map((name) => byName.get(foldName(name))?.at(-1)).find(Boolean);
      return file ? [{ ...targetOf(materials, index, slot), file }] : [];
    }),
  );
}

/**
 * Where images go that were dropped on the model, and not on a slot: to the maps that ask for them, else to the slot
 * that their suffix names. If some materials miss that map, only those take it.
 */
export function placeImages(materials: Material[], images: string[]): MapChoice[] {
  const named = fillMissingMaps(materials, images);
  const others = images.filter((image) => !named.some(({ file }) => file === image));
  return [
    ...others.flatMap((file): MapChoice[] => {
      const slot = splitSuffix(stemOf(file).replace(/\.ao$/i, '_ao')).slot ?? 'diffuse';
      const lacking = materials.flatMap(({ maps }, index) =>
        maps[slot]?.found === null ? [targetOf(materials, index, slot)] : [],
      );
      return lacking.length > 0 ? lacking.map((target) => ({ ...target, file })) : [{ slot, file }];
    }),
    ...named,
  ];
}

/** Every slot whose map has this path in the model. */
export function targetsAskingFor(materials: Material[], path: string): MapTarget[] {
  return materials.flatMap((material, index) =>
    mapsOf(material).flatMap(([slot, { asked }]) => (asked === path ? [targetOf(materials, index, slot)] : [])),
  );
}
