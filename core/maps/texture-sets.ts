import { basename, dirname, extensionOf, stemOf } from '../files/paths.ts';
import { groupBy } from '../group-by.ts';
import { IMAGE_EXTENSIONS } from '../images/image.ts';
import { NO_MATERIAL } from '../model/material.ts';
import type { AssetFinder } from './asset-finder.ts';
import { readImageName, subjectOf, type ImageName } from './image-names.ts';
import { isPbrKind, MAP_KINDS, type MapKind } from './map-kinds.ts';
import { MODEL } from './owners.ts';

/** One image of a set: those in one folder whose names differ only in their kind and size. */
export interface SetImage extends ImageName {
  file: string;
  kind: MapKind;
}

interface Folder {
  sets: Map<string, SetImage[]>;
  /** The keys of the models in it. */
  models: string[];
}

/** An export's own bake, as in `ship.ao.png`, and a letter that is more likely a label, as in `wall-e.png`. */
const NOT_OF_A_SET = /\.ao(\.\d+)?\.png$|[-. ][a-z]\.\w+$/i;
const FOLDERS = new WeakMap<string[], Folder>();

/** The same however the words are parted, and whatever size they give, as in ambientCG's `Bricks_2K-JPG`. */
const keyOf = (name: string): string => subjectOf(name).replace(/ \d+k( jpg| png)?(?= |$)| /g, '');

/** Finds the texture sets of one model. */
export class TextureSets {
  private folders?: string[];
  /** The model's name, and that without the level of detail. */
  private readonly modelKeys: string[];
  private readonly materialKeys: Set<string>;

  constructor(
    private readonly finder: AssetFinder,
    materials: string[],
  ) {
    const stem = stemOf(finder.scope.file);
    this.modelKeys = [...new Set([stem, stem.replace(/[-_. ](lod\d+|low|high|lp|hp)$/i, '')].map(keyOf))];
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
  namedAfter(material: string): SetImage[] {
    const { finder } = this;
    const folders = (this.folders ??= finder.setFolders((name) => this.isOwnFolder(name)));
    if (folders.every((folder) => this.folder(folder).sets.size === 0)) return [];
    for (const { key, model } of this.keysOf(material)) {
      for (const folder of folders) {
        const images = withoutVariants(this.folder(folder).sets.get(key) ?? []);
        // An AO or a normal map alone may be a bake that the model is not meant to show.
        if (!images.some(({ kind }) => kind.fills.diffuse ?? isPbrKind(kind))) continue;
        if (this.isOfOtherModel(key, model)) break;
        const free = images.filter((image) => !this.isPaint(image) && finder.mayGuess(image.file));
        if (free.length > 0) return bestFirst(free);
      }
    }
    return [];
  }

  /** Each with the part of it that is the model's name. */
  private keysOf(material: string): { key: string; model?: string }[] {
    const { modelKeys, materialKeys } = this;
    // Painter's name for a mesh without a material.
    const own = keyOf(material === NO_MATERIAL ? 'DefaultMaterial' : material);
    const keys = [
      ...modelKeys.map((model) => ({ key: model + own, model })),
      { key: own },
      // Unreal's `T_Rock_ORM` is for `M_Rock` or `MI_Rock`.
      { key: `t${keyOf(material.replace(/^mi?_/i, ''))}` },
    ].filter(() => own !== '');
    const isAlone = materialKeys.size === (material === NO_MATERIAL ? 0 : 1);
    if (isAlone) keys.push(...modelKeys.map((model) => ({ key: model, model })));
    return keys.filter(({ key }) => key !== '' && (key === own || !materialKeys.has(key)));
  }

  /** Beside `crate_lid.obj`, the set `crate_lid` is not for the material `lid` of `crate.obj`. */
  private isOfOtherModel(key: string, model: string | undefined): boolean {
    return this.folder(dirname(this.finder.scope.file)).models.some(
      (other) =>
        !this.modelKeys.includes(other) &&
        (model === undefined ? key === other : other.length > model.length && key.startsWith(other)),
    );
  }

  /** `robot_arm.png` is no ARM map where a material or a model is called `robot_arm`, or a material `arm`. */
  private isPaint({ file, kind, suffix = '' }: SetImage): boolean {
    if (!isPbrKind(kind)) return false;
    const key = keyOf(stemOf(file));
    const isPart = ['arm', 'metal'].includes(suffix) && key.endsWith(suffix) && this.materialKeys.has(suffix);
    return isPart || this.materialKeys.has(key) || this.folder(dirname(this.finder.scope.file)).models.includes(key);
  }

  /** Such as `Crate`, `Crate.fbm` or `Crate_Textures`. */
  private isOwnFolder(name: string): boolean {
    return this.modelKeys.includes(keyOf(name).replace(/(fbm|textures?|maps)$/, ''));
  }

  private folder(path: string): Folder {
    const files = this.finder.filesIn(path);
    const folder = FOLDERS.get(files) ?? indexFolder(files);
    FOLDERS.set(files, folder);
    return folder;
  }
}

function indexFolder(files: string[]): Folder {
  const images = files
    .filter((file) => IMAGE_EXTENSIONS.includes(extensionOf(file)) && !NOT_OF_A_SET.test(basename(file)))
    .map((file) => ({ file, ...readImageName(file) }))
    .filter((image): image is SetImage => image.kind !== undefined);
  // An export claims nothing.
  const models = files.filter((file) => MODEL.test(file) && !/\.glb$/i.test(file));
  return { sets: groupBy(images, ({ subject }) => keyOf(subject)), models: models.map((file) => keyOf(stemOf(file))) };
}

/** The first UDIM tile is a whole map only where there is no second. */
function withoutVariants(images: SetImage[]): SetImage[] {
  const isOneTile = images.every(({ variant }) => !variant || variant === '1001');
  return isOneTile ? images : images.filter(({ variant }) => !variant);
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
