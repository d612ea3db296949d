import { warning, type Diagnostic, type Place } from '../diagnostic.ts';
import type { FileSource } from '../files/file-source.ts';
import { basename, dirname, extensionOf, stemOf } from '../files/paths.ts';
import { IMAGE_FORMAT_NAMES } from '../images/image.ts';
import { getOrInsert } from '../memoize.ts';
import { LAYER_SLOTS, layerChannelsOf, withLayers } from '../model/layers.ts';
import { createMapRef, mapsOf, type MapRef, type Material, type Slot } from '../model/material.ts';
import { didYouMean } from '../suggest.ts';
import { notFound, type AssetFinder, type Finding } from './asset-finder.ts';
import { covers, targetOf, type MapChoice } from './map-choice.ts';
import { imageStem, OTHER_IMAGE_EXTENSIONS, spellingsOf, suffixedNames, SUFFIXES } from './names.ts';

/** What a model says about its maps. It is small, so maps can be looked for again without reading the model. */
export interface DeclaredMaps {
  file: string;
  materials: Material[];
  /** Where each path was first named. */
  places: Map<string, Place>;
  /** The slots that are filled from the folder when the model names no map for them. */
  guessedSlots: readonly Slot[];
  /** The UV set that a chosen AO map reads. */
  occlusionUvSet: number;
}

const DIFFUSE_SUFFIX = new RegExp(`_(${SUFFIXES.diffuse?.join('|')})$`, 'i');

/** `remark` is for an image that is taken, though it may be the wrong one. */
type ImageFinding = Finding & { remark?: string };

/** Fills in `found`, the maps that lie beside a diffuse map, and the user's choices, of which the last wins. */
export function findMaps(
  declared: DeclaredMaps,
  choices: MapChoice[],
  finder: AssetFinder,
  files: FileSource,
): { materials: Material[]; diagnostics: Diagnostic[] } {
  const { file, guessedSlots } = declared;
  const findings = new Map<string, ImageFinding>();
  const search = (asked: string, slot: Slot): Finding =>
    getOrInsert(findings, `${slot} ${asked}`, () => findImage(finder, asked, slot, declared.places.get(asked)?.file));

  const materials = declared.materials.map((material, index): Material => {
    const maps: Material['maps'] = {};
    for (const [slot, map] of mapsOf(material)) {
      maps[slot] = { ...map, found: map.embedded ? file : (search(map.asked, slot).found ?? null) };
    }
    // Quake and Doom tools keep the texture's path in the material's name.
    const byName =
      guessedSlots.includes('diffuse') &&
      !maps.diffuse?.found &&
      /[\\/]/.test(material.name) &&
      search(material.name, 'diffuse').found;
    if (byName) maps.diffuse = { ...(maps.diffuse ?? createMapRef(material.name)), found: byName };
    const own = { ...maps };

    for (const choice of choices) {
      if (!covers(choice, targetOf(declared.materials, index, choice.slot))) continue;
      const layout = chosenLayout(choice, own[choice.slot], neighbourOf(choice.slot, maps), declared);
      const found = files.exists(choice.file) ? choice.file : null;
      maps[choice.slot] = createMapRef(choice.file, { ...layout, found });
    }
    for (const diffuse of new Set([maps.diffuse, own.diffuse])) addCompanions(maps, diffuse, guessedSlots, finder);
    // In a finished file, the factors are meant for whatever map is there.
    const isFinished = !guessedSlots.includes('diffuse');
    const result = isFinished ? { ...material, maps } : withNewMaps(material, maps);
    const layers = LAYER_SLOTS.filter((slot) => maps[slot]?.found && !material.maps[slot]);
    if (layers.length > 0) result.extensions = withLayers(material.extensions, layers, isFinished ? 'keep' : 'replace');
    return result;
  });

  const distinct = new Map(materials.flatMap(mapsOf).map((entry) => [`${entry[1].asked} ${entry[1].found}`, entry]));
  const diagnostics = [...distinct.values()].flatMap(([slot, { asked, found }]) => {
    const { doubt, remark } = findings.get(`${slot} ${asked}`) ?? {};
    const message = found ? remark : `the ${slot} map ${notFound(asked, doubt)}`;
    return message ? warning(message, declared.places.get(asked) ?? { file }) : [];
  });
  const names = materials.map(({ name }) => name);
  for (const { material } of choices) {
    if (material === undefined || names.includes(material)) continue;
    const message = `a map was chosen for the material "${material}", which the model does not have`;
    diagnostics.push(warning(message + didYouMean(material, names), { file }));
  }
  return { materials, diagnostics };
}

/** A map in a slot that was empty takes the place of the flat value, which as a factor would tint it or hide it. */
function withNewMaps(material: Material, maps: Material['maps']): Material {
  const isNew = (...slots: Slot[]): boolean =>
    slots.some((slot) => maps[slot]?.found) && !slots.some((slot) => material.maps[slot]);
  const result = { ...material, maps };
  if (isNew('opacity') && material.alphaMode === 'opaque') result.alphaMode = 'mask';
  if (!material.pbr) return result;
  for (const slot of ['diffuse', 'emissive'] as const) if (isNew(slot)) result[slot] = [1, 1, 1];
  result.pbr = { ...material.pbr };
  for (const slot of ['roughness', 'metalness'] as const) if (isNew(slot, 'metalrough')) result.pbr[slot] = 1;
  return result;
}

function findImage(finder: AssetFinder, asked: string, slot: Slot, namedIn?: string): ImageFinding {
  const finding = finder.find(asked, (name) => spellingsOf(name, slot), namedIn);
  if (finding.found && OTHER_IMAGE_EXTENSIONS.includes(extensionOf(asked))) {
    const named = finder.find(asked, (name) => [[name]]).found;
    if (named && dirname(named) !== dirname(finding.found))
      return { ...finding, remark: `${basename(named)} cannot be read, so ${finding.found} is shown in its place` };
  }
  if (finding.found ?? finding.doubt) return finding;
  const other = finder.find(asked, (name) => [
    OTHER_IMAGE_EXTENSIONS.map((extension) => `${imageStem(name)}.${extension}`),
  ]);
  return other.found ? { doubt: `${basename(other.found)} is there, but only ${IMAGE_FORMAT_NAMES} are read` } : {};
}

/** Beside `hull.tga` or `hull_d.tga`, the files `hull_misc`, `hull_n` and the like fill the empty slots. */
function addCompanions(
  maps: Material['maps'],
  diffuse: MapRef | undefined,
  slots: readonly Slot[],
  finder: AssetFinder,
): void {
  if (!diffuse?.found || diffuse.embedded) return;
  const stem = stemOf(diffuse.found);
  const stems = [...new Set([stem.replace(DIFFUSE_SUFFIX, ''), stem])];
  for (const slot of slots.filter((candidate) => !maps[candidate])) {
    const found = finder.beside(
      diffuse.found,
      stems.flatMap((each) => suffixedNames(each, slot)),
    );
    if (found) maps[slot] = createMapRef(basename(found), { ...layoutOf(diffuse), found });
  }
}

/** The map that an image in an empty slot follows: one that it will share an image with, or else the diffuse map. */
function neighbourOf(slot: Slot, { metalrough, roughness, metalness, diffuse }: Material['maps']): MapRef | undefined {
  return slot === 'roughness' || slot === 'metalness' ? (metalrough ?? roughness ?? metalness ?? diffuse) : diffuse;
}

/** A chosen image is laid out as the model's own map was. In an empty slot, it follows its neighbour or the bake. */
function chosenLayout(
  choice: MapChoice,
  own: MapRef | undefined,
  neighbour: MapRef | undefined,
  declared: DeclaredMaps,
): Partial<MapRef> {
  if (!own) return choice.slot === 'ao' ? { uv: declared.occlusionUvSet } : layoutOf(neighbour);
  // A swizzle in a `.bin` says how that one image was packed, and would misread another.
  const isOtherImage = own.found !== null && stemOf(own.asked) !== stemOf(choice.file);
  // So would one that reads alpha alone, if the new image is plain grey.
  const isOwnSwizzle = extensionOf(declared.file) === 'bin' || layerChannelsOf(choice.slot) === 'a';
  const swizzle = isOwnSwizzle && isOtherImage ? 'rgba' : own.swizzle;
  return {
    ...layoutOf(own),
    isPixelated: own.isPixelated,
    swizzle,
    ...(own.mayBlend && { mayBlend: true }),
    ...(own.isInverted && !isOtherImage && { isInverted: true }),
  };
}

function layoutOf(map: MapRef | undefined): Partial<MapRef> {
  return map ? { uv: map.uv, transform: map.transform, wrap: map.wrap, bumpScale: map.bumpScale } : {};
}
