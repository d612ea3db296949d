import { basename, dirname } from '../files/paths.ts';
import { groupBy } from '../group-by.ts';
import { mapsOf, SLOTS, type MapRef, type Material, type Slot } from '../model/material.ts';
import { readImageName, readImageNames, subjectOf, type ImageName } from './image-names.ts';
import { targetOf, type MapChoice, type MapTarget } from './map-choice.ts';
import { MAP_KINDS, slotsOf } from './map-kinds.ts';
import { byFoldedName, foldName, spellingsOf } from './names.ts';
import { bestOf, parseStoredPath, sharedTail } from './stored-path.ts';

/** An image for a slot of the material at `index`. */
interface Claim {
  index: number;
  slot: Slot;
  file: string;
  /** The higher, the better. */
  fit: number;
  /** Nothing ties it to this material more than to the others. */
  isForAll?: boolean;
}

/** Puts images into the slots that ask for their names and have found nothing. */
export function fillMissingMaps(materials: Material[], images: string[]): MapChoice[] {
  const missing = askedFor(materials, images).filter(({ map }) => map.found === null);
  return winners(missing).map((claim) => choiceOf(materials, claim));
}

/**
 * Where images go that were dropped on the model, and not on a slot: to the maps that ask for them, else where their
 * names say. An image that has no slot, or no better claim to one than another image, is left out.
 */
export function placeImages(materials: Material[], images: string[]): MapChoice[] {
  const asked = askedFor(materials, images);
  const files = [...new Set(images)];
  const names = readImageNames(
    files,
    materials.map(({ name }) => name),
  );
  const claims = files.flatMap((file, at): Claim[] => {
    const askers = asked.filter((claim) => claim.file === file);
    if (askers.length === 0) return claimsByName(materials, file, names[at]);
    // Of several maps of one name, it can stand for those that are missing, but not for two different images.
    const wanting = bestOf(askers, ({ map }) => Number(map.found === null));
    return new Set(wanting.map(({ map }) => map.found)).size > 1 ? [] : wanting;
  });
  const won = winners(claims);
  return SLOTS.flatMap((slot): MapChoice[] => {
    const own = won.filter((claim) => claim.slot === slot);
    if (own.length === materials.length && own.length > 0 && own.every(({ isForAll }) => isForAll))
      return [{ slot, file: own[0].file }];
    // Beside images that have their materials, one that names none is no reason to repaint the rest.
    return own.filter(({ isForAll }) => !isForAll).map((claim) => choiceOf(materials, claim));
  });
}

/** Every slot whose map has this path in the model. */
export function targetsAskingFor(materials: Material[], path: string): MapTarget[] {
  return materials.flatMap((material, index) =>
    mapsOf(material).flatMap(([slot, { asked }]) => (asked === path ? [targetOf(materials, index, slot)] : [])),
  );
}

/** Each image with each map that it answers to. `fit` is above 0, and grows with the path's tail, then the spelling. */
function askedFor(materials: Material[], images: string[]): (Claim & { map: MapRef })[] {
  const folders = [...groupBy([...new Set(images)], dirname).values()].map((files) => byFoldedName(files, basename));
  const claims = materials.flatMap((material, index) =>
    mapsOf(material).flatMap(([slot, map]) => {
      const path = parseStoredPath(map.asked);
      const names = spellingsOf(path.name, slot).flat().map(foldName);
      return folders.flatMap((byName) => {
        const rank = names.findIndex((name) => byName.has(name));
        return (byName.get(names[rank]) ?? []).map((file) => {
          const tail = sharedTail(path, file);
          return { index, slot, file, map, tail, isWhole: tail === path.folders.length, fit: tail + 1 / (rank + 2) };
        });
      });
    }),
  );
  // `wheel/diffuse.png` is not for the map `body/diffuse.png` where another map asks for it by that folder.
  const rivals = groupBy(claims, ({ file }) => file);
  return claims.filter(({ file, tail, isWhole }) => isWhole || !rivals.get(file)?.some((rival) => rival.tail > tail));
}

/** For the materials that its name fits, else those that miss such a map, else all. `fit` is never above 0. */
function claimsByName(materials: Material[], file: string, { subject, kind }: ImageName): Claim[] {
  const slots: Slot[] = kind ? slotsOf(kind) : ['diffuse'];
  // Of a packed map and a single one, or of both kinds of normals, the one that a search would take.
  const rank = kind ? MAP_KINDS.indexOf(kind) / MAP_KINDS.length : 1;
  return slots.flatMap((slot) => {
    const scores = materials.map((each) => likeness(subject, each) || (each.maps[slot]?.found === null ? 0 : -1));
    return bestOf([...materials.keys()], (index) => scores[index]).map((index) => {
      const fit = (scores[index] > 0 ? 0 : -2) - rank;
      return { index, slot, file, fit, isForAll: scores[index] < 0 };
    });
  });
}

/** Highest where the material has a map of the same set, then by how much of the subject is its name. 0 for neither. */
function likeness(subject: string, material: Material): number {
  if (subject && mapsOf(material).some(([, { asked }]) => readImageName(asked).subject === subject)) return Infinity;
  const name = subjectOf(material.name);
  return ` ${subject} `.includes(` ${name} `) ? name.length : 0;
}

/** For each slot, the best claim, unless there are several. */
function winners(claims: Claim[]): Claim[] {
  return [...groupBy(claims, ({ index, slot }) => `${index} ${slot}`).values()].flatMap((rivals) => {
    const best = bestOf(rivals, ({ fit }) => fit);
    return best.length === 1 ? best : [];
  });
}

function choiceOf(materials: Material[], { index, slot, file }: Claim): MapChoice {
  return { ...targetOf(materials, index, slot), file };
}
