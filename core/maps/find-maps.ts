import { warning, type Diagnostic, type Place } from '../diagnostic.ts';
import type { FileSource } from '../files/file-source.ts';
import { basename, dirname, extensionOf, stemOf } from '../files/paths.ts';
import { IMAGE_FORMAT_NAMES } from '../images/image.ts';
import { getOrInsert } from '../memoize.ts';
import { LAYER_SLOTS, layerChannelsOf, withLayers } from '../model/layers.ts';
import { createMapRef, mapsOf, roughnessOf, type MapRef, type Material, type Slot } from '../model/material.ts';
import { isShape } from '../model/shapes.ts';
import { didYouMean } from '../suggest.ts';
import { notFound, type AssetFinder, type Finding } from './asset-finder.ts';
import { readImageName } from './image-names.ts';
import { covers, targetOf, type MapChoice } from './map-choice.ts';
import { isPbrKind, PBR_SLOTS, readingOf, slotsOf, type Reading } from './map-kinds.ts';
import { imageStem, OTHER_IMAGE_EXTENSIONS, spellingsOf } from './names.ts';
import { parseStoredPath } from './stored-path.ts';
import { TextureSets, type SetImage } from './texture-sets.ts';
import { hasTileToken, pathOfTile } from './udim.ts';

/** What a model says about its maps. It is small, so maps can be looked for again without reading the model. */
export interface DeclaredMaps {
  file: string;
  materials: Material[];
  /** Where each path was first named. */
  places: Map<string, Place>;
  /** The slots that are filled from the folder when the model names no map for them. */
  guessedSlots: readonly Slot[];
  /** A texture set may be found by the names of the model and its materials. */
  takesNamedSets?: boolean;
  /** The UV set that a chosen AO map reads. */
  occlusionUvSet: number;
}

/** `remark` is for an image that is taken, though it may be the wrong one. */
type ImageFinding = Finding & { remark?: string };

/** Where a reader takes these to be in a packed image. Any other channel is one that the file states. */
const GUESSED_CHANNELS: Partial<Record<Slot, string>> = {
  normal: 'rgba',
  ao: 'rrr1',
  roughness: 'ggg1',
  metalness: 'bbb1',
};

/**
 * Fills in `found`, the maps of each material's texture set, and the user's choices, of which the last wins. `tiled`
 * lists the materials that have a map for each UDIM tile, and get those only once they are split by tile.
 */
export function findMaps(
  declared: DeclaredMaps,
  choices: MapChoice[],
  finder: AssetFinder,
  files: FileSource,
  isMiscLeftOut: (file: string) => boolean = () => false,
): { materials: Material[]; diagnostics: Diagnostic[]; tiled: number[] } {
  const { file, guessedSlots } = declared;
  const findings = new Map<string, ImageFinding>();
  const search = (asked: string, slot: Slot): Finding =>
    getOrInsert(findings, `${slot} ${asked}`, () => findImage(finder, asked, slot, declared.places.get(asked)?.file));

  const names = declared.materials.map(({ name }) => name);
  const sets = new TextureSets(finder, names);
  // In a finished file, the factors are meant for whatever map is there, and green is up whatever a name says.
  const isFinished = !guessedSlots.includes('diffuse');
  // `rusty_metal.png` may be one material's paint, and is then not the metalness of `rusty.png`.
  const paints = new Set(
    declared.materials.flatMap(({ maps: { diffuse } }) =>
      diffuse && !diffuse.embedded ? (search(diffuse.asked, 'diffuse').found ?? []) : [],
    ),
  );
  const isFree = (image: SetImage): boolean =>
    (image.kind.fills.diffuse !== undefined || !paints.has(image.file)) &&
    !(image.kind.fills.misc && isMiscLeftOut(image.file));
  const miscSets = guessedSlots.includes('misc') && !isShape(file) ? new TextureSets(finder, names, true) : undefined;
  const diffuseNames = new Set(declared.materials.flatMap(({ maps }) => maps.diffuse?.asked ?? []));

  const materials = declared.materials.map((material, index): Material => {
    const maps: Material['maps'] = {};
    const { tile } = material;
    for (const [slot, named] of mapsOf(material)) {
      const asked = inTile(named.asked, tile, (path) => !named.embedded && search(path, slot).found !== undefined);
      const map: MapRef = asked === named.asked ? named : { ...named, asked, wrap: ['repeat', 'repeat'] };
      const found = map.embedded ? file : (search(map.asked, slot).found ?? null);
      maps[slot] = { ...map, ...(!isFinished && namedReading(slot, map)), found };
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
      const chosen = inTile(choice.file, tile, (path) => files.exists(path));
      maps[choice.slot] = createMapRef(chosen, { ...layout, found: files.exists(chosen) ? chosen : null });
    }
    const isMiscOpen = !maps.misc;
    for (const diffuse of new Set([maps.diffuse, own.diffuse])) {
      if (diffuse?.found && !diffuse.embedded && guessedSlots.length > 0)
        addSet(maps, sets.beside(diffuse.found).filter(isFree), diffuse, guessedSlots);
    }
    const isUnpainted = !maps.diffuse;
    if (declared.takesNamedSets && (!own.diffuse || !hasPbrMap(maps))) {
      const set = sets.namedAfter(material).filter(isFree);
      if (!own.diffuse || set.some(({ kind }) => isPbrKind(kind))) addSet(maps, set, maps.diffuse, guessedSlots);
    }
    if (isMiscOpen && miscSets) {
      const isOnlyLayout = diffuseNames.size === 1 && own.diffuse !== undefined;
      const ofBoth = miscSets.miscOfBoth(material).filter(isFree);
      // One that is named after both is meant for this material alone, so it wins over that of a shared texture.
      if (ofBoth.length > 0) delete maps.misc;
      const found =
        ofBoth.length > 0 || maps.misc ? ofBoth : miscSets.miscOfEither(material, isOnlyLayout).filter(isFree);
      addSet(maps, found, maps.diffuse, ['misc']);
    }
    const becomesPbr =
      !material.pbr && PBR_SLOTS.some((slot) => maps[slot]?.found && maps[slot].asked !== material.maps[slot]?.asked);
    const filled = isFinished ? { ...material, maps } : withNewMaps(material, maps);
    const result = becomesPbr ? asPbr(filled) : filled;
    if (result.pbr && !isFinished) leaveToPixels(maps, material.maps);
    // As where the file names its diffuse map. Under a painted set they are mostly the IDs that it was masked with.
    if (isUnpainted && maps.diffuse) result.usesVertexColours = false;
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
  for (const [{ tile }, image] of sets.tiled)
    if (tile) diagnostics.push(warning(`the texture set of ${basename(image)} has no UDIM tile ${tile}`, { file }));
  for (const { material } of choices) {
    if (material === undefined || names.includes(material)) continue;
    const message = `a map was chosen for the material "${material}", which the model does not have`;
    diagnostics.push({ ...warning(message + didYouMean(material, names), { file }), rule: 'unmatched-setting' });
  }
  const tiled = declared.materials.flatMap((material, at) => {
    const isTiled = sets.tiled.has(material) || mapsOf(materials[at]).some(([, { asked }]) => hasTileToken(asked));
    return isTiled && !material.tile ? at : [];
  });
  return { materials, diagnostics, tiled };
}

/** A path with a token always stands for the tile's image, and one with a number does if that is there. */
function inTile(path: string, tile: number | undefined, exists: (path: string) => boolean): string {
  const own = tile ? pathOfTile(path, tile) : path;
  return own !== path && (hasTileToken(path) || exists(own)) ? own : path;
}

/** What the name of a file's own map says, and its format cannot: whose green is down, and how it is packed. */
function namedReading(slot: Slot, { asked, swizzle }: MapRef): Reading | undefined {
  const guess = GUESSED_CHANNELS[slot];
  const kind = guess && readImageName(asked).kind;
  const reading = kind && readingOf(kind, slot);
  if (!reading || (swizzle !== 'rgba' && swizzle !== guess)) return undefined;
  if (reading.isGreenDown) return reading;
  return reading.swizzle && reading.swizzle !== 'rgba' ? { isInverted: undefined, ...reading } : undefined;
}

/** A map in a slot that was empty takes the place of the flat value, which as a factor would tint it or hide it. */
function withNewMaps(material: Material, maps: Material['maps']): Material {
  const isNew = (...slots: Slot[]): boolean =>
    slots.some((slot) => maps[slot]?.found) && !slots.some((slot) => material.maps[slot]);
  const result = { ...material, maps };
  if (isNew('opacity') && material.alphaMode === 'opaque') result.alphaMode = 'mask';
  if (!material.pbr) return result;
  for (const slot of ['diffuse', 'emissive'] as const) if (isNew(slot)) result[slot] = [1, 1, 1];
  if (isNew('opacity')) result.opacity = 1;
  result.pbr = { ...material.pbr };
  for (const slot of ['roughness', 'metalness'] as const) if (isNew(slot, 'metalrough')) result.pbr[slot] = 1;
  return result;
}

/** Painter's presets differ in what `_Normal` means, and write `_Opacity` for glass and for leaves alike. */
function leaveToPixels(maps: Material['maps'], own: Material['maps']): void {
  const { normal, opacity } = maps;
  const isNamed =
    normal &&
    own.normal &&
    stemOf(parseStoredPath(own.normal.asked).name) === stemOf(parseStoredPath(normal.asked).name);
  if (normal?.found && !isNamed && !readImageName(normal.found).kind?.tellsGreen) normal.mayBeGreenDown = true;
  if (opacity?.found && !own.opacity) opacity.mayBlend = true;
}

const hasPbrMap = (maps: Material['maps']): boolean => PBR_SLOTS.some((slot) => maps[slot]);

/** A ship material's maps replace its colours, and only its glass has an opacity. */
function asPbr(material: Material): Material {
  const { maps, shine, alphaMode } = material;
  return {
    ...material,
    diffuse: maps.diffuse ? [1, 1, 1] : material.diffuse,
    emissive: maps.emissive?.found ? [1, 1, 1] : material.emissive,
    opacity: alphaMode === 'blend' ? material.opacity : 1,
    pbr: {
      metalness: (maps.metalness?.found ?? maps.metalrough?.found) ? 1 : 0,
      roughness: (maps.roughness?.found ?? maps.metalrough?.found) ? 1 : roughnessOf(shine),
      normalScale: 1,
      occlusionStrength: 1,
    },
  };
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

/** Fills the empty ones of these slots. */
function addSet(maps: Material['maps'], set: SetImage[], diffuse: MapRef | undefined, slots: readonly Slot[]): void {
  const isWanted = (slot: Slot): boolean => {
    if (maps[slot] || !slots.includes(slot)) return false;
    if (slot === 'metalrough') return !maps.roughness || !maps.metalness;
    // A library's specular map is for another way of lighting than its roughness.
    if (slot === 'specular') return !hasPbrMap(maps);
    return !PBR_SLOTS.includes(slot) || !maps.metalrough;
  };
  for (const { file, kind } of set) {
    for (const slot of slotsOf(kind).filter(isWanted))
      maps[slot] = createMapRef(basename(file), { ...layoutOf(diffuse), ...kind.fills[slot], found: file });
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
  const { kind } = readImageName(choice.file);
  const reading = kind && readingOf(kind, choice.slot);
  if (!own) {
    const isBake = choice.slot === 'ao' && !(kind && isPbrKind(kind));
    return { ...(isBake ? { uv: declared.occlusionUvSet } : layoutOf(neighbour)), ...reading };
  }
  const isNamesake = stemOf(parseStoredPath(own.asked).name) === stemOf(choice.file);
  // A swizzle in a `.bin` says how that one image was packed, and would misread another.
  const isOtherImage = own.found !== null && stemOf(own.asked) !== stemOf(choice.file);
  // So would one that reads alpha alone, if the new image is plain grey.
  const isOwnSwizzle = extensionOf(declared.file) === 'bin' || layerChannelsOf(choice.slot) === 'a';
  const swizzle = isOwnSwizzle && isOtherImage ? 'rgba' : own.swizzle;
  return {
    ...layoutOf(own),
    isPixelated: own.isPixelated,
    minFilter: own.minFilter,
    swizzle,
    ...(own.mayBlend && { mayBlend: true }),
    ...(own.isInverted && !isOtherImage && !reading && { isInverted: true }),
    ...(isNamesake
      ? { isInverted: own.isInverted, isGreenDown: own.isGreenDown, isCoverage: own.isCoverage }
      : reading),
  };
}

function layoutOf(map: MapRef | undefined): Partial<MapRef> {
  return map ? { uv: map.uv, transform: map.transform, wrap: map.wrap, bumpScale: map.bumpScale } : {};
}
