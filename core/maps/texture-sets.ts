import { basename, dirname, extensionOf, relative, stemOf } from '../files/paths.ts';
import { groupBy } from '../group-by.ts';
import { IMAGE_EXTENSIONS } from '../images/image.ts';
import { memoizeWeakly } from '../memoize.ts';
import { NO_MATERIAL, type Material } from '../model/material.ts';
import type { AssetFinder } from './asset-finder.ts';
import { readImageName, readImageNames, type ImageName } from './image-names.ts';
import { isPbrKind, MAP_KINDS, type MapKind } from './map-kinds.ts';
import { MODEL } from './owners.ts';
import {
  imageKeysOf,
  isDefaultMaterial,
  isDefaultName,
  keyOf,
  isVersionOf,
  materialKeysOf,
  modelKeysOf,
  namesOfModel,
  PAINTERS_DEFAULTS,
} from './set-keys.ts';

/** One image of a set: those in one folder whose names differ only in their kind and size. */
export interface SetImage extends ImageName {
  file: string;
  kind: MapKind;
}

interface SetKey {
  key: string;
  /** The start of it that is the model's name. */
  model?: string;
}

interface Folder {
  sets: Map<string, SetImage[]>;
  hasMisc: boolean;
  /** The keys of the models in it. */
  models: Set<string>;
  /** With those of the GLBs. */
  allModels: Set<string>;
}

/** An export's own bake, as in `ship.ao.png`, and a letter that is more likely a label, as in `wall-e.png`. */
const NOT_OF_A_SET = /\.ao(\.\d+)?\.png$|[-. ][a-z]\.\w+$/i;
const folderWith = memoizeWeakly(indexFolder);
const UDIM = /^1\d{3}$/;
/** A kind that may as well be a part or a paint, as in `robot_arm.png`. */
const PART = /^(arm|metal)$/;

/** Finds the texture sets of one model. */
export class TextureSets {
  /** By material: an image of the set that would have been taken, but for having only other UDIM tiles. */
  readonly tiled = new Map<Material, string>();
  private folders?: string[];
  private readonly modelKeys: string[];
  private readonly materialKeys: Set<string>;

  constructor(
    private readonly finder: AssetFinder,
    materials: string[],
    /** A GLB is mostly an export, which claims no maps. But a misc map may be all that one has outside. */
    private readonly glbsClaim = false,
  ) {
    this.modelKeys = modelKeysOf(stemOf(finder.scope.file));
    this.materialKeys = new Set(materials.filter((name) => name !== NO_MATERIAL).map(keyOf));
  }

  /** The set that `hull.tga` or `hull_d.tga` belongs to, best first. */
  beside(diffuse: string): SetImage[] {
    const { subject, kind, variant, size } = readImageName(diffuse);
    const { sets } = this.folder(dirname(diffuse));
    const own = kind?.fills.diffuse ? (sets.get(keyOf(subject)) ?? []) : [];
    const images = [
      ...own.filter((image) => image.variant === variant || (!image.variant && variant?.startsWith('var'))),
      ...(sets.get(keyOf(stemOf(diffuse))) ?? []).filter((image) => !image.variant),
    ];
    const allowed = images.filter((image) => !this.isPaint(image) && this.finder.allowsBeside(diffuse, image.file));
    return bestFirst(allowed, size);
  }

  /** The set that is named after a material, or after a model that has no other, best first. */
  namedAfter(material: Material): SetImage[] {
    const { finder } = this;
    const folders = (this.folders ??= this.foldersWithSets());
    for (const { key, model } of folders.length > 0 ? this.keysOf(material.name) : []) {
      for (const folder of folders) {
        const all = this.folder(folder).sets.get(key) ?? [];
        // An AO or a normal map alone may be a bake that the model is not meant to show.
        const main = all.filter(({ kind }) => kind.fills.diffuse ?? isPbrKind(kind));
        if (main.length === 0 || this.isOfOtherModel(main[0], key, model)) continue;
        if (this.isAnyones({ key, model }, folder)) continue;
        const images = withoutVariants(all, material.tile).filter((image) => !this.isPaint(image));
        if (images.some((image) => main.includes(image))) {
          const free = images.filter((image) => finder.mayGuess(image.file));
          if (free.length > 0) return bestFirst(free);
        } else if (UDIM.test(main[0].variant ?? '')) this.tiled.set(material, main[0].file);
      }
    }
    return [];
  }

  /** The misc maps that are named after both the model and this material, best first. */
  miscOfBoth(material: Material): SetImage[] {
    const isOfBoth = ({ key, model }: SetKey): boolean =>
      model !== undefined && materialKeysOf(material.name).includes(key.slice(model.length));
    return this.miscUnder(material, () => this.keysOf(material.name).filter(isOfBoth));
  }

  /** Those that are named after its embedded diffuse map, after it, or after a model whose materials lie on one map. */
  miscOfEither(material: Material, isOnlyLayout: boolean): SetImage[] {
    const { diffuse } = material.maps;
    return this.miscUnder(material, () => [
      ...(diffuse?.embedded ? imageKeysOf(diffuse.asked) : []).map((key) => ({ key })),
      ...this.keysOf(material.name),
      ...(isOnlyLayout ? this.modelKeys : [])
        .filter((key) => !this.materialKeys.has(key))
        .map((key) => ({ key, model: key })),
    ]);
  }

  private miscUnder({ tile }: Material, keys: () => SetKey[]): SetImage[] {
    const folders = (this.folders ??= this.foldersWithSets()).filter((path) => this.folder(path).hasMisc);
    return (folders.length > 0 ? keys() : []).flatMap(({ key, model }) =>
      folders.flatMap((folder) => {
        if (this.isAnyones({ key, model }, folder)) return [];
        const images = (this.folder(folder).sets.get(key) ?? []).filter(({ kind }) => kind.fills.misc);
        return bestFirst(withoutVariants(images, tile)).filter(
          (image) => !this.isOfOtherModel(image, key, model) && this.finder.mayGuess(image.file),
        );
      }),
    );
  }

  /** Any model may have a `lambert1`, so beside others only a folder can say whose set that is. */
  private isAnyones({ key, model }: SetKey, folder: string): boolean {
    return !model && isDefaultName(key) && this.hasNeighbours && !this.namesOn(folder).some(this.isOwn);
  }

  /** Those that are named after the model come first, and those that are named after another are left out. */
  private foldersWithSets(): string[] {
    const folders = this.finder
      .setFolders((name) => this.isOwn(folderKeyOf(name)))
      .filter((path) => this.folder(path).sets.size > 0 && !this.namesOn(path).some(this.isOther));
    const own = folders.filter((path) => this.namesOn(path).some(this.isOwn));
    return [...new Set([...own, ...folders])];
  }

  /** The keys of the folders that lead from the model's to this one. */
  private namesOn(folder: string): string[] {
    return relative(dirname(this.finder.scope.file), folder).split('/').map(folderKeyOf);
  }

  /** Best first. Unreal's names start with `T_`. */
  private keysOf(material: string): SetKey[] {
    const { modelKeys, materialKeys } = this;
    const [exact, ...looser] = materialKeysOf(material);
    const names = [exact, ...looser.filter((name) => !materialKeys.has(name))].filter(Boolean);
    const ofModel = (name: string): SetKey[] => modelKeys.map((model) => ({ key: model + name, model }));
    const keys: SetKey[] = names.flatMap((name) => [...ofModel(name), { key: name }]);
    const isAlone = materialKeys.size === (material === NO_MATERIAL ? 0 : 1);
    if (isAlone) keys.push(...['', ...PAINTERS_DEFAULTS].flatMap(ofModel));
    // A name that nobody chose says nothing, and the set may have been given a better one.
    if (isAlone && isDefaultMaterial(exact)) keys.push(...this.onlySetOfModel());
    return keys
      .filter(({ key }) => key === exact || !materialKeys.has(key))
      .flatMap(({ key, model }) => [
        { key, model },
        { key: `t${key}`, model: model && `t${model}` },
      ]);
  }

  /** That of the one set whose name is the model's and a word more, if there is just one. */
  private onlySetOfModel(): SetKey[] {
    const [model] = this.modelKeys;
    const sets = (this.folders ?? []).flatMap((path) => [...this.folder(path).sets]);
    const keys = sets.filter(
      ([, [{ subject }]]) => / \D\S*$/.test(subject) && keyOf(subject.replace(/ \S+$/, '')) === model,
    );
    return new Set(keys.map(([key]) => key)).size === 1 ? [{ key: keys[0][0], model }] : [];
  }

  /** Beside `crate_lid.obj`, the set `crate_lid` is not for the material `lid` of `crate.obj`. */
  private isOfOtherModel({ subject }: SetImage, key: string, model: string | undefined): boolean {
    // `rifle_clip.obj` may well share the material `rifle` with `rifle.obj`.
    if (model === undefined) return this.isOther(key) && !this.modelKeys[0].startsWith(key);
    const words = subject.split(' ');
    return words.some((_, at) => {
      const start = keyOf(words.slice(0, at + 1).join(' '));
      return start.length > model.length && this.isOther(words[0] === 't' ? start.slice(1) : start);
    });
  }

  /** `robot_arm.png` is no ARM map where a material or a model is called `robot_arm`, or a material `arm`. */
  private isPaint({ file, kind, suffix = '' }: SetImage): boolean {
    if (!isPbrKind(kind)) return false;
    const key = keyOf(stemOf(file));
    const isPart = PART.test(suffix) && key.endsWith(suffix) && this.materialKeys.has(suffix);
    return isPart || this.materialKeys.has(key) || this.models.has(key);
  }

  private get models(): Set<string> {
    const { models, allModels } = this.folder(dirname(this.finder.scope.file));
    return this.glbsClaim ? allModels : models;
  }

  /** Other models lie beside it, and not just its own levels of detail. */
  private get hasNeighbours(): boolean {
    return [...this.models].some((key) => !this.modelKeys.some((own) => isVersionOf(key, own)));
  }

  private readonly isOwn = (key: string): boolean => this.modelKeys.includes(key);

  private readonly isOther = (key: string): boolean => this.models.has(key) && !this.isOwn(key);

  private folder(path: string): Folder {
    return folderWith(this.finder.filesIn(path));
  }
}

/** Such as `Crate`, `Crate.fbm` or `Crate_Textures`. */
const folderKeyOf = (name: string): string => keyOf(name).replace(/(fbm|textures?|maps)$/, '');

function indexFolder(files: string[]): Folder {
  const paths = files.filter(
    (file) => IMAGE_EXTENSIONS.includes(extensionOf(file)) && !NOT_OF_A_SET.test(basename(file)),
  );
  const images = readImageNames(paths)
    .map((name, at) => ({ file: paths[at], ...name }))
    .filter((image): image is SetImage => image.kind !== undefined);
  const sets = groupBy(images, ({ subject }) => keyOf(subject));
  for (const [key, set] of sets) if (set.every(({ suffix = '' }) => PART.test(suffix))) sets.delete(key);
  const models = files.filter((file) => MODEL.test(file));
  const keysOf = (some: string[]): Set<string> => new Set(some.flatMap((file) => namesOfModel(stemOf(file))));
  return {
    sets,
    hasMisc: images.some(({ kind }) => kind.fills.misc),
    models: keysOf(models.filter((file) => !/\.glb$/i.test(file))),
    allModels: keysOf(models),
  };
}

/** A UDIM tile is a whole map where there is no second, since maps repeat. */
function withoutVariants(images: SetImage[], tile?: number): SetImage[] {
  const variants = [...new Set(images.flatMap(({ variant }) => variant || []))];
  if (variants.length === 1 && UDIM.test(variants[0])) return images;
  return images.filter(({ variant }) => !variant || variant === String(tile));
}

/** By kind, then the wanted size or else the largest, then by suffix and extension. */
function bestFirst(images: SetImage[], wanted?: number): SetImage[] {
  const ranksOf = ({ file, kind, suffix = '', size }: SetImage): number[] => [
    MAP_KINDS.indexOf(kind),
    Number(size !== wanted),
    -(size ?? 0),
    kind.suffixes.includes(suffix) ? kind.suffixes.indexOf(suffix) : kind.suffixes.length,
    IMAGE_EXTENSIONS.indexOf(extensionOf(file)),
  ];
  return images.toSorted((first, second) => {
    const [a, b] = [first, second].map(ranksOf);
    return a.map((rank, at) => rank - b[at]).find(Boolean) ?? 0;
  });
}
